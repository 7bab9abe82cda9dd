//go:build linux || darwin

package main

import (
	"cmp"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantFile(t *testing.T, name, want string) {
	t.Helper()
	if got := readFile(t, name); got != want {
		t.Errorf("%s holds %q, want %q", name, got, want)
	}
}

func drafts() []string {
	names, _ := filepath.Glob(".godwit-*")
	return names
}

func convertTo(name string) session {
	return session{line: "convert -from json -to json -o " + name, stdin: "[1]"}
}

func TestADescriptorIsWrittenWhereItStands(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, flag := range []int{os.O_APPEND, 0} {
		for _, linked := range []bool{false, true} {
			log, err := os.OpenFile("log", os.O_WRONLY|os.O_CREATE|os.O_TRUNC|flag, 0o600)
			must(t, err)
			name := fmt.Sprint("/dev/fd/", log.Fd())
			if linked {
				must(t, os.RemoveAll("link"))
				must(t, os.Symlink(name, "link"))
				name = "link"
			}
			fmt.Fprintln(log, "before")
			convertTo(name).check(t)
			fmt.Fprintln(log, "after")
			session{line: "convert -from json -to json log -o " + name, status: exitFailure, stderr: "the same file"}.check(t)
			must(t, log.Close())
			wantFile(t, "log", "before\n[1]\nafter\n")
		}
	}
}

func TestOnlyTheContentOfAFileChanges(t *testing.T) {
	const old = "an old and longer content"
	for name, prepare := range map[string]func() error{
		"mode":          func() error { return os.Chmod("file", 0o764|fs.ModeSetuid) },
		"hard link":     func() error { return os.Link("file", "twin") },
		"symbolic link": func() error { return cmp.Or(os.Rename("file", "twin"), os.Symlink("twin", "file")) },
		"owner": func() error {
			if os.Getuid() != 0 {
				return nil
			}
			return os.Chown("file", 12, 34)
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Chdir(t.TempDir())
			writeFile(t, "file", old)
			must(t, prepare())
			describe := func() (all []string) {
				entries, err := os.ReadDir(".")
				must(t, err)
				for _, entry := range entries {
					info, err := os.Stat(entry.Name())
					must(t, err)
					stat := info.Sys().(*syscall.Stat_t)
					all = append(all, fmt.Sprint(entry, info.Mode(), stat.Uid, stat.Gid, stat.Nlink, readFile(t, entry.Name()) == readFile(t, "file")))
				}
				return all
			}
			before := describe()
			session{line: "convert -to json -o file", stdin: "[1] [", status: exitFailure, stderr: "unexpected end"}.check(t)
			wantFile(t, "file", old)
			convertTo("file").check(t)
			wantFile(t, "file", "[1]\n")
			if after := describe(); !slices.Equal(after, before) {
				t.Errorf("got %q, want %q", after, before)
			}
		})
	}
}

func TestALinkToNothingGetsItsTarget(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, cmp.Or(os.MkdirAll("a/b", 0o700), os.Symlink("a/b", "short"), os.Symlink("../new", "a/b/link"), os.Symlink("loop", "loop")))
	convertTo("short/link").check(t)
	wantFile(t, "a/new", "[1]\n")
	session{line: "convert -to json -o loop", status: exitFailure, stderr: "create loop: too many"}.check(t)
}

func TestPipesAndDevicesAreWrittenDirectly(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, syscall.Mkfifo("pipe", 0o600))
	reader, err := os.OpenFile("pipe", os.O_RDONLY|syscall.O_NONBLOCK, 0)
	must(t, err)
	defer reader.Close()
	convertTo("pipe").check(t)
	if got, err := io.ReadAll(reader); string(got) != "[1]\n" || err != nil {
		t.Errorf("the pipe gives %q, %v", got, err)
	}
	session{line: "convert -to cbor -o /dev/zero", stdin: "[1]"}.check(t)
	if _, err := os.Stat("/dev/full"); err == nil {
		session{line: "convert -to cbor -o /dev/full", stdin: "[1]", status: exitFailure, stderr: "write /dev/full: no space"}.check(t)
	}
}

// The test runs itself as the command, which waits for its input.
func TestASignalLeavesNoDraft(t *testing.T) {
	const variable = "GODWIT_TEST_IGNORES_HANGUP"
	if ignores, isCommand := os.LookupEnv(variable); isCommand {
		if ignores == "true" {
			signal.Ignore(syscall.SIGHUP)
		}
		os.Exit(run(&console{os.Stdin, os.Stdout, os.Stderr}, strings.Fields("convert -from json -o out.json")))
	}
	if testing.Short() {
		t.Skip("an emulator may not be able to run the test again")
	}
	self, err := os.Executable()
	must(t, err)
	t.Chdir(t.TempDir())
	writeFile(t, "out.json", "old")
	for _, s := range []syscall.Signal{syscall.SIGHUP, syscall.SIGINT, syscall.SIGQUIT, syscall.SIGABRT, syscall.SIGTERM} {
		for _, ignores := range []bool{false, true} {
			if signal.Ignored(s) || ignores && s != syscall.SIGTERM {
				continue
			}
			cmd := exec.Command(self, "-test.run=^"+t.Name()+"$")
			cmd.Env = append(cmd.Environ(), fmt.Sprint(variable, "=", ignores))
			_, err := cmd.StdinPipe()
			must(t, cmp.Or(err, cmd.Start()))
			for tries := 0; drafts() == nil && tries < 60_000; tries++ {
				time.Sleep(time.Millisecond)
			}
			if ignores {
				must(t, cmd.Process.Signal(syscall.SIGHUP))
			}
			must(t, cmd.Process.Signal(s))
			if err := cmd.Wait(); cmd.ProcessState.ExitCode() != 128+int(s) || drafts() != nil {
				t.Fatalf("%v gives %v, and leaves %v", s, err, drafts())
			}
			wantFile(t, "out.json", "old")
		}
	}
}
