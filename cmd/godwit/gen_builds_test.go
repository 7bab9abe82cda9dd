package main

import (
	"os"
	"strings"
	"testing"

	"github.com/godwit-codec/godwit/internal/testkit"
)

// The module's own test checks what is generated, and the results.
func TestGenBreaksNoBuild(t *testing.T) {
	enterModule(t, "builds", "example.com/builds")
	wantAll(t, mustGenerate(t, "-v", "-formats", "json,msgpack,compact"),
		"skipped Usual: only builds with !other have it",
		"skipped Box[Usual]: only builds with !other have it",
		"skipped Restated: it differs between builds",
		"Job.Usage: its type differs between builds")
	for _, name := range []string{"Poll", "Native", "Utime"} {
		if strings.Contains(readFile(t, "godwit_gen.go"), name) {
			t.Errorf("the code names %s", name)
		}
	}
	runGo(t, "test", "-vet=off", "-tags", "other", ".")
}

func TestGenBreaksNoBuildOnAnyPlatform(t *testing.T) {
	testkit.NeedWide(t)
	enterModule(t, "builds", "example.com/builds")
	mustGenerate(t)
	mustGenerate(t, "-o", "usual_gen.go", "usual.go")
	wantAll(t, readFile(t, "usual_gen.go"), "//go:build !godwit.safe && !other\n", "v.Usual")
	mustGenerate(t, "-o", "other_gen.go", "-rt", "other", "-t", "other", "-type", "State,Job")
	wantAll(t, readFile(t, "other_gen.go"), "//go:build !godwit.safe && other\n", "v.Other")
	mustGenerate(t, "only/main.go")
	wantAll(t, readFile(t, "only/godwit_gen.go"), "!other && go1.18 && go1.26\n")
	runGo(t, "test", "-vet=off", ".")
	t.Setenv("CGO_ENABLED", "0")
	for _, platform := range []string{"linux/386", "windows/amd64", "darwin/arm64"} {
		system, architecture, _ := strings.Cut(platform, "/")
		t.Setenv("GOOS", system)
		t.Setenv("GOARCH", architecture)
		runGo(t, "build", "./...")
		runGo(t, "build", "-tags", "other", "./...")
	}
}

func TestGenSaysWhatAVendorFolderLacks(t *testing.T) {
	enterModule(t, "shop", "example.com/shop")
	t.Setenv("GOFLAGS", os.Getenv("GOFLAGS")+" -mod=vendor")
	runGo(t, "mod", "edit", "-droptool", modulePath+"/cmd/godwit")
	runGo(t, "mod", "vendor")
	t.Chdir("tool")
	session{line: "explain -format kv Missing", status: exitFailure, stderr: "\tgo mod vendor\n"}.check(t)
	status, messages := runGen()
	_, remedy, found := strings.Cut(strings.TrimSpace(messages), "again:\n")
	if status != exitFailure || !found {
		t.Fatalf("got status %d and %q", status, messages)
	}
	t.Run("the remedy works", func(t *testing.T) {
		testkit.NeedWide(t) // the copy of Godwit is compiled afresh
		for line := range strings.Lines(remedy) {
			runGo(t, strings.Fields(line)[1:]...)
		}
		mustGenerate(t)
		wantAll(t, runGo(t, "run", ".", "run"), "true {")
	})
}
