package testkit

import (
	"bytes"
	"encoding/hex"
	"encoding/json"
	"errors"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
)

// Hex returns the bytes that s spells. Spaces and dashes are ignored.
func Hex(s string) []byte {
	data, err := hex.DecodeString(strings.NewReplacer(" ", "", "-", "").Replace(s))
	if err != nil {
		panic(err)
	}
	return Exact(data)
}

// Vectors decodes a JSON file of public test vectors into v, or skips the test
// if $GODWIT_VECTORS names no folder.
func Vectors(t testing.TB, file string, v any) {
	t.Helper()
	folder := os.Getenv("GODWIT_VECTORS")
	if folder == "" {
		t.Skip("GODWIT_VECTORS is not set, so the public vectors are not checked")
	}
	data, err := os.ReadFile(filepath.Join(folder, file))
	if err != nil {
		t.Fatal(err)
	}
	d := json.NewDecoder(bytes.NewReader(data))
	d.UseNumber()
	if err := d.Decode(v); err != nil {
		t.Fatal(err)
	}
}

// Wide reports whether the slow tests are asked for, as .ci/wide does. It has then
// generated the code of package testtypes for every format.
func Wide() bool { return os.Getenv("GODWIT_WIDE") != "" }

// NeedWide skips a slow test unless [Wide] reports true.
func NeedWide(t testing.TB) {
	t.Helper()
	if !Wide() || testing.Short() {
		t.Skip("it is slow, and runs under .ci/wide")
	}
}

// newOf returns a function that makes pointers to new values of v's type.
func newOf(v any) func() any {
	return func() any { return reflect.New(reflect.TypeOf(v)).Interface() }
}

// Writes checks that both back ends encode v as the bytes in hex.
func (p Pair) Writes(t testing.TB, v any, hex string) {
	t.Helper()
	if got, err := p.Marshal(t, v); err != nil || !bytes.Equal(got, Hex(hex)) {
		t.Errorf("%T %v: got %x, %v; want %s", v, v, got, err, hex)
	}
}

// Reads checks that both back ends decode the bytes in hex to want, in a target
// of want's type, and that no shorter part of them is a value.
func (p Pair) Reads(t testing.TB, hex string, want any) {
	t.Helper()
	p.reads(t, Hex(hex), newOf(want), want)
}

// ReadsAny is [Pair.Reads] into an any.
func (p Pair) ReadsAny(t testing.TB, hex string, want any) {
	t.Helper()
	p.reads(t, Hex(hex), func() any { return new(any) }, want)
}

func (p Pair) reads(t testing.TB, data []byte, target func() any, want any) {
	t.Helper()
	got, err := p.Unmarshal(t, data, target)
	if err != nil {
		t.Errorf("%x into %T: %v", data, got, err)
	} else if d := Diff(reflect.ValueOf(got).Elem().Interface(), want, 0); d != "" {
		t.Errorf("%x into %T%s", data, got, d)
	}
	for cut := range min(len(data), 64) {
		if _, err := p.Unmarshal(t, data[:cut], target); !errors.Is(err, io.ErrUnexpectedEOF) {
			t.Errorf("the first %d bytes of %x into %T: got %v, want an unexpected EOF", cut, data, got, err)
		}
	}
}

// Refuses checks that both back ends fail with cause to decode the bytes in hex
// into what target points to.
func (p Pair) Refuses(t testing.TB, hex string, target any, cause error) {
	t.Helper()
	fresh := func() any { return reflect.New(reflect.TypeOf(target).Elem()).Interface() }
	if got, err := p.Unmarshal(t, Hex(hex), fresh); !errors.Is(err, cause) {
		t.Errorf("%s into %T: got %v, %v; want the cause %q", hex, target, reflect.ValueOf(got).Elem(), err, cause)
	}
}
