package main

import (
	"bufio"
	"cmp"
	"crypto/rand"
	"errors"
	"io"
	"io/fs"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"
)

// An output is the file or the standard output that a command writes.
type output struct {
	*bufio.Writer
	target io.Writer

	file     *os.File // if the output opened it
	replaces string   // the name that the file takes on success, if it is temporary
	signals  chan os.Signal
}

func newOutput(target io.Writer) *output {
	return &output{Writer: bufio.NewWriterSize(target, 64<<10), target: target}
}

// openOutput opens the file name, or standard output if that is "" or "-". A
// regular file is written under another name until all has gone well.
func openOutput(c *console, name string) (*output, error) {
	if name == "" || name == "-" {
		return newOutput(c.stdout), nil
	}
	old, err := os.Stat(name)
	if err == nil && !old.Mode().IsRegular() { // a device or a pipe must not be replaced
		file, err := os.OpenFile(name, os.O_WRONLY, 0)
		out := newOutput(file)
		out.file = file
		return out, err
	}
	mode := fs.FileMode(0o666)
	if old != nil {
		mode = old.Mode().Perm()
	}
	final := name
	if linked, err := filepath.EvalSymlinks(name); err == nil {
		final = linked
	}
	temporary := filepath.Join(filepath.Dir(final), ".godwit-"+rand.Text()[:10])
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	file, err := os.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		signal.Stop(signals)
		return nil, &fs.PathError{Op: "create", Path: name, Err: errors.Unwrap(err)}
	}
	if old != nil {
		_ = file.Chmod(mode) // past the umask; some file systems have no modes
	}
	go removeOnSignal(file, signals)
	out := newOutput(file)
	out.file, out.replaces, out.signals = file, final, signals
	return out, nil
}

// removeOnSignal removes a temporary file if the program is told to stop, and
// then exits as a shell reports that.
func removeOnSignal(file *os.File, signals <-chan os.Signal) {
	const interrupted, terminated = 130, 143
	if s, ok := <-signals; ok {
		file.Close()
		os.Remove(file.Name())
		if s == os.Interrupt {
			os.Exit(interrupted)
		}
		os.Exit(terminated)
	}
}

// finish ends the output, given the outcome of the work, and returns the first error.
func (out *output) finish(err error) error {
	err = cmp.Or(err, out.Flush())
	if out.replaces == "" {
		if out.file != nil {
			err = cmp.Or(err, out.file.Close())
		}
		return err
	}
	if err == nil {
		err = out.file.Sync()
	}
	err = cmp.Or(err, out.file.Close())
	if err == nil {
		err = os.Rename(out.file.Name(), out.replaces)
	}
	if err != nil {
		os.Remove(out.file.Name())
	}
	signal.Stop(out.signals)
	close(out.signals)
	return err
}
