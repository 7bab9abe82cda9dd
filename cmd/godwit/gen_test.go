package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/testkit"
)

func skipIfSlow(t *testing.T) {
	if testing.Short() || mem.Safe {
		t.Skip("it runs the go command on code that the godwit.safe build leaves out")
	}
}

// enterModule copies a folder of testdata to a module outside the checkout, and
// makes that the working directory.
func enterModule(t *testing.T, name, path string) {
	skipIfSlow(t)
	checkout, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS(filepath.Join("testdata", name))); err != nil {
		t.Fatal(err)
	}
	t.Chdir(dir)
	t.Setenv("GOWORK", "off")

	writeFile(t, "go.mod", fmt.Sprintf("module %s\n\ngo 1.26\n\nrequire %s v0.0.0\n\nreplace %[2]s => %q\n\ntool %[2]s/cmd/godwit\n", path, modulePath, checkout))
}

func writeFile(t *testing.T, name, text string) {
	t.Helper()
	if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

func readFile(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func edit(t *testing.T, name, from, to string) {
	t.Helper()
	text := readFile(t, name)
	if !strings.Contains(text, from) {
		t.Fatalf("%s has no %q", name, from)
	}
	writeFile(t, name, strings.Replace(text, from, to, 1))
}

func runGo(t *testing.T, args ...string) string {
	t.Helper()
	out, err := exec.Command("go", args...).CombinedOutput()
	if err != nil {
		t.Fatalf("go %s: %v\n%s", strings.Join(args, " "), err, out)
	}
	return string(out)
}

func runGen(args ...string) (status int, messages string) {
	var out strings.Builder
	return run(&console{strings.NewReader(""), &out, &out}, append([]string{"gen"}, args...)), out.String()
}

func mustGenerate(t *testing.T, args ...string) string {
	t.Helper()
	status, messages := runGen(args...)
	if status != exitOK {
		t.Fatalf("gen %s: status %d\n%s", strings.Join(args, " "), status, messages)
	}
	return messages
}

func wantAll(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is missing from:\n%s", part, text)
		}
	}
}

// The module's own tests check the results.
func TestGenServesAModuleOutsideTheCheckout(t *testing.T) {
	testkit.NeedWide(t)
	enterModule(t, "shop", "example.com/shop")
	const formats = "-formats=json,cbor,msgpack,compact"
	wantAll(t, runGo(t, "tool", "godwit", "gen", "-v", formats, "-nr", "^Extra$"),
		"skipped Broken: Done: a channel cannot be serialized",
		"model.User.Token: this package cannot name the type secret.Token",
		"Order.IP: its methods serialize it")
	mustGenerate(t, formats, "-o", "more_gen.go", "more.go")
	runGo(t, "vet", ".")
	runGo(t, "test", ".")
	runGo(t, "vet", "-tags", "godwit.safe", ".")
	if code := readFile(t, "godwit_gen.go"); strings.Contains(code, `"unsafe"`) {
		t.Error("the code imports unsafe")
	}

	before := readFile(t, "godwit_gen.go")
	status, messages := runGen(formats, "-type", "Order,Broken")
	wantAll(t, messages, "type Broken", "Done")
	if status != exitFailure || readFile(t, "godwit_gen.go") != before {
		t.Errorf("an unsupported type gives status %d, or changes the output", status)
	}
}

func TestStaleCodeGivesWayToTheEngine(t *testing.T) {
	enterModule(t, "shop", "example.com/shop")
	t.Chdir("tool")
	expect := func(want string) {
		t.Helper()
		if got := runGo(t, "run", ".", "run"); got != want+" <nil>\n" {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	mustGenerate(t)
	edit(t, "main.go", "\tOld    int\n", "")
	mustGenerate(t) // though the old output no longer compiles
	edit(t, "main.go", "\tDepth int32\n", "\tDepth int32\n\tNew   bool\n")
	expect(`true {"Name":"","Limits":{"Depth":0,"New":false}}`)
	edit(t, "main.go", "Name   string", "Name   string `json:\"name\"`")
	expect(`false {"name":"","Limits":{"Depth":0,"New":false}}`)

	status, messages := runGen("-check")
	wantAll(t, messages, "godwit_gen.go is not current")
	if status != exitFailure {
		t.Errorf("-check gives status %d", status)
	}
	edit(t, "godwit_gen.go", "AgainV2", "AgainV99")
	out, _ := exec.Command("go", "vet", ".").CombinedOutput()
	wantAll(t, string(out), "undefined: genrt.UpgradeGodwitOrRunGodwitGenAgain")
}

func TestGenWritesForTheOptionsThatFlagsName(t *testing.T) {
	enterModule(t, "shop", "example.com/shop")
	t.Chdir("tool")
	edit(t, "main.go", "(json.Format)", `(json.Format, godwit.StructAsArray(), godwit.OmitEmpty(), godwit.TagKeys("db"))`)
	edit(t, "main.go", "Old    int", "Old    int `db:\"-\"`")
	mustGenerate(t, "-ta", "-oe", "-st", "db")
	if got, want := runGo(t, "run", ".", "run"), "true [\"\",[0]] <nil>\n"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestGenTakesTheCommandLineOfCodecgen(t *testing.T) {
	enterModule(t, "shop", "example.com/shop")
	t.Chdir("legacy")
	writeFile(t, "values_codecgen.go", "// Code generated by codecgen - DO NOT EDIT.\n\npackage legacy\n\nvar _ = gone\n")
	mustGenerate(t, strings.Fields("-o values_codecgen.go -r .* -nr ^Skip -t generated -rt x -st codec,json -d 1978 -nx -j=false -u values.go")...)
	code := readFile(t, "values_codecgen.go")
	wantAll(t, code, "//go:build !godwit.safe && generated\n", `Register("codec/msgpack"`, "Request_values_codecgen_1978(")
	if strings.Contains(code, "Skipped") || strings.Contains(code, "JSON") {
		t.Error("the code has a type or a format that was left out")
	}
	runGo(t, "test", "-tags", "generated", ".")
}

func TestGenRefusesBadCommandLines(t *testing.T) {
	enterModule(t, "shop", "example.com/shop")
	for _, test := range []struct {
		args, want string
		status     int
	}{
		{"-formats yaml", `unknown format "yaml"`, exitUsage},
		{"-compat -formats kv", `unknown format "kv"`, exitUsage},
		{"-names pascal", "want snake, camel or kebab", exitUsage},
		{"-compat -names snake", "-names is not for package codec", exitUsage},
		{"-r (", "-r: error parsing regexp", exitUsage},
		{"shop.go tool/main.go", "not all in one folder", exitUsage},
		{"-o out.go shop_test.go", "must end in _test.go", exitUsage},
		{"-type Missing", "no type Missing", exitFailure},
		{"missing.go", "missing.go is no file of package shop", exitFailure},
		{"-o shop.go", "is not a generated file", exitFailure},
	} {
		if status, messages := runGen(strings.Fields(test.args)...); status != test.status || !strings.Contains(messages, test.want) {
			t.Errorf("%s: got status %d and %q, want %d and %q", test.args, status, messages, test.status, test.want)
		}
	}
}

func TestCommittedOutputIsCurrent(t *testing.T) {
	skipIfSlow(t)
	for dir, args := range map[string][]string{
		"../../internal/conformance/testtypes": {"-formats", "msgpack"},
		"../../examples/generate":              {"-formats", "json,msgpack"},
	} {
		t.Run(filepath.Base(dir), func(t *testing.T) {
			t.Chdir(dir)
			mustGenerate(t, append(args, "-check")...)
		})
	}
}

func TestGeneratedCodeFollowsATimeFormThatChanges(t *testing.T) {
	enterModule(t, "shop", "example.com/shop")
	t.Chdir("forms")
	wantAll(t, mustGenerate(t, "-v"), "visit.Before: its tag has time:'2006-01-02'")
	edit(t, "main.go", "first", "time:unix")
	edit(t, "main.go", "time:date", "")
	edit(t, "main.go", "second", "time:date")
	edit(t, "main.go", "third", "time:text")
	edit(t, "main.go", "After  []time.Time", "After  []time.Time `godwit:\",time:unixmilli\"`")
	const want = `{"UserID":7,"At":86400,"Until":"1970-01-02","Stay":"1s","Before":["1970-01-02T00:00:00Z"],"After":[86400000]}` + "\n"
	if got := runGo(t, "run", "."); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestGenAndExplainTakeAStyleOfNames(t *testing.T) {
	enterModule(t, "shop", "example.com/shop")
	t.Chdir("forms")
	edit(t, "main.go", "var options []godwit.Option", "var options = []godwit.Option{godwit.FieldNames(godwit.KebabCase)}")
	mustGenerate(t, "-names", "KebabCase")
	wantAll(t, runGo(t, "run", "."), `{"user-id":7,"at":`)
	var out strings.Builder
	run(&console{nil, &out, &out}, strings.Fields("explain -format cbor -names snake visit"))
	wantAll(t, out.String(), `"user_id"`, "slice of time:'2006-01-02' as string")
}
