package conformance_test

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/godwit-codec/godwit/internal/mem"
)

// A test binary links nearly everything, so these tests build programs of their own.

const smallProgram = `package main

import (
	"fmt"
	%s

	format "github.com/godwit-codec/godwit/%s"
)

func main() {
	var v %s
	data, _ := format.Marshal(%s)
	if err := format.Unmarshal(data, &v); err != nil {
		panic(err)
	}
	data, _ = format.Marshal(&v)
	fmt.Print(string(data))
}
`

// buildProgram returns the path of a program that decodes the encoding of an
// expression into a type, and prints the encoding of the result.
func buildProgram(t *testing.T, format, imports, typ, expression string) string {
	t.Helper()
	if _, err := exec.LookPath("go"); err != nil || testing.Short() || mem.Safe {
		t.Skip("runs the go tool, for the default build")
	}
	dir := t.TempDir()
	source, program := filepath.Join(dir, "main.go"), filepath.Join(dir, "main.exe")
	if err := os.WriteFile(source, fmt.Appendf(nil, smallProgram, imports, format, typ, expression), 0o600); err != nil {
		t.Fatal(err)
	}
	if out, err := exec.CommandContext(t.Context(), "go", "build", "-ldflags=-s -w", "-o", program, source).CombinedOutput(); err != nil {
		t.Fatalf("go build: %v: %s", err, out)
	}
	return program
}

func TestAProgramLinksNoFeatureThatItDoesNotUse(t *testing.T) {
	for _, format := range []string{"json", "msgpack"} {
		// Even a stripped program keeps the names of its functions.
		program, err := os.ReadFile(buildProgram(t, format, "", "[]string", `[]string{"a"}`))
		if err != nil {
			t.Fatal(err)
		}
		for function, want := range map[string]bool{
			"walk.decodeStruct":           true,
			"walk.Unions.Decode":          false,
			"walk.Extensions.Decode":      false,
			"plan.PositionalFields":       false,
			"core.Stamp.Expect":           false,
			"godwit.(*Decoder).Skip":      false,
			").Listing\x00":               false,
			"math/big.nat.expNN":          false,
			"reflect.convertOp":           false,
			"walk.skipUnique":             false,
			"seeker).Follow":              false,
			"walk.Seek":                   false,
			"plan.Naming.":                false,
			"jsonwire.(*CommentFinder)":   false,
			"time.ParseDuration":          false,
			"taggedvet.":                  false,
			"(*Input).fillFromSource":     false,
			"plan.(*Builder).TextKey":     format == "json",
			"walk.(*MapFiller).textEntry": format == "json",
			"core.profileCaches":          false,
			"core.boundUnits":             false,
			"plan.link":                   false,
			"walk.Uniqueness.":            false,
			"walk.Tags.":                  false,
			"plan.UnwrapTags":             false,
			"fast.labelMap":               false,
			"walk.breakTies":              format == "json",
			"reflect.StructOf":            format == "json",
		} {
			if got := bytes.Contains(program, []byte(function)); got != want {
				t.Errorf("%s: linking %q is %v, want %v; go build -ldflags=-dumpdep says why", format, function, got, want)
			}
		}
		// MessagePack, whose size has a target, does without these too.
		for _, name := range []string{
			"fmt.(*pp).doPrintf", "strconv.unquote", "fast.(*Pool[", "Program).NewReader", "Program).Encoder", "reflect.Value.SetInt-fm",
			"fast.ValidUTF8", "vector.NewTables", "utf8.Valid\x00", // for ValidateUTF8
			"walk.Sorting.", "(*Spec).Speller", // for Canonical
			"reflect.Value.MapIndex",                                                        // for RejectDuplicateKeys and dialects
			"walk.passTags", "(*Reader).TaggedTime", "(*Reader).SetComplement", "highTexts", // for other formats
			"runtime.mapaccess1\x00", // a lookup with one result, in a map whose keys are no strings or words
		} {
			if format == "msgpack" && bytes.Contains(program, []byte(name)) {
				t.Errorf("msgpack links %q; go build -ldflags=-dumpdep says why", name)
			}
		}
	}
}

func TestABigIntKeepsItsMethodsWhereOnlyItsTypeIsNamed(t *testing.T) {
	digits := bytes.Repeat([]byte("9876543210"), 500)
	for format, expression := range map[string]string{
		"json":    fmt.Sprintf(`[]format.Number{"-%s"}`, digits),
		"msgpack": fmt.Sprintf(`[]string{"-%s"}`, digits),
	} {
		out, err := exec.CommandContext(t.Context(), buildProgram(t, format, `"math/big"`, "[]big.Int", expression)).CombinedOutput()
		if err != nil || !bytes.Contains(out, append([]byte("-"), digits...)) {
			t.Errorf("%s: got %.200q, %v, want the number back", format, out, err)
		}
	}
}
