package binc_test

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/binc"
	"github.com/godwit-codec/godwit/internal/conformance/testtypes"
	"github.com/godwit-codec/godwit/internal/testkit"
)

var symbolic = testkit.Pair{Format: binc.Format, Options: []godwit.Option{binc.Symbols()}}

type counts = map[string]int

func TestSymbolsStandForKeysOfTwoBytesOrMore(t *testing.T) {
	for _, c := range []row{
		{[]counts{{"ab": 1}, {"ab": 2}}, "66 75 b401026162 90 75 b001 91"},
		{[]testtypes.Hull{{Len: 1}, {Len: 2}}, "66 75 b401034c656e 90 75 b001 91"},
		{[]map[string]string{{"a": "ab"}}, "65 75 4561 466162"},
		{counts{strings.Repeat("a", 256): 1}, "75 b5010100" + strings.Repeat("61", 256) + "90"},
	} {
		symbolic.Writes(t, c.value, c.hex)
		symbolic.Writes(t, c.value, c.hex) // each call starts a new table
		pair.Reads(t, c.hex, c.value)
	}
}

func TestSymbolsAreReadWhereverAStringMayStand(t *testing.T) {
	for _, c := range []row{
		{[]string{"ab", "ab"}, "66 b400026162 b000"},
		{[]string{"ab", "cd", "cd"}, "67 b401026162 b401026364 b001"},
		{[]string{"a", "a"}, "66 bf0100 0000000000000001 61 b80100"},
		{[]string{"", ""}, "66 b40100 b001"},
		{[]any{"ab", map[string]any{"ab": "ab"}}, "66 b401026162 75 b001 b001"},
		// The definition is inside a value that is skipped, or kept encoded.
		{testtypes.Hull{Len: 2}, "76 4558 75 b401034c656e 90 b001 91"},
		{[]godwit.Raw{testkit.Hex("466162"), testkit.Hex("65466162")}, "66 b401026162 65b001"},
	} {
		pair.Reads(t, c.hex, c.value)
	}
}

func TestAnUndefinedSymbolIsRefused(t *testing.T) {
	pair.Reads(t, "b401026162", "ab") // and is forgotten when the call ends
	pair.Refuses(t, "b001", new(string), godwit.ErrSyntax)
	pair.Refuses(t, "75 b001 90", new(testtypes.Hull), godwit.ErrSyntax)
	pair.Refuses(t, "75 4558 b001", new(testtypes.Hull), godwit.ErrSyntax)
}

func TestSymbolsLastAsLongAsTheStream(t *testing.T) {
	var stream bytes.Buffer
	e := godwit.NewEncoder(binc.Format, &stream, binc.Symbols())
	if err := e.Encode(map[string]any{"no": make(chan int)}); err == nil {
		t.Fatal("a channel was encoded")
	}
	err := errors.Join(e.Encode(counts{"no": 1}), e.Encode(counts{"no": 2}))
	e.Reset(&stream)
	err = errors.Join(err, e.Encode(counts{"ab": 3}))
	if want := testkit.Hex("75 b401026e6f 90  75 b001 91  75 b401026162 92"); err != nil || !bytes.Equal(stream.Bytes(), want) {
		t.Fatalf("got %x, %v; want %x", stream.Bytes(), err, want)
	}

	d, got := binc.NewDecoder(&stream), counts{}
	if err := d.Decode(new(int)); !errors.Is(err, godwit.ErrType) {
		t.Fatalf("a map into an int: got %v", err)
	}
	if err := errors.Join(d.Decode(&got), d.Decode(&got)); err != nil || !testkit.Equal(got, counts{"no": 2, "ab": 3}) {
		t.Errorf("got %v, %v", got, err)
	}
	d.Reset(bytes.NewReader(testkit.Hex("b001")))
	if err := d.Decode(new(string)); !errors.Is(err, godwit.ErrSyntax) {
		t.Errorf("a symbol from before Reset: got %v", err)
	}
}

func TestKeysBeyondTheLastSymbolAreStrings(t *testing.T) {
	keys := counts{}
	for i := range 1<<16 + 100 {
		keys[fmt.Sprint("k", i)] = i
	}
	var got []counts
	data, err := godwit.Marshal(binc.Format, []counts{keys, keys}, binc.Symbols())
	err = errors.Join(err, binc.Unmarshal(data, &got))
	if err != nil {
		t.Fatal(err)
	}
	if d := testkit.Diff(got, []counts{keys, keys}, 0); d != "" {
		t.Error(d)
	}
}

func TestSortingAndExtensionsLeaveSymbolsIntact(t *testing.T) {
	type mixed struct {
		First counts
		Keys  map[any]int
		Boat  testtypes.Boat
		Last  []testtypes.Hull
	}
	p := testkit.Pair{Format: binc.Format, Options: []godwit.Option{binc.Symbols(), godwit.Canonical(), godwit.Extension(
		func(b testtypes.Boat) (testtypes.Hull, error) { return b.Hull, nil },
		func(h testtypes.Hull) (testtypes.Boat, error) { return testtypes.Boat{Hull: h}, nil },
		godwit.ExtNumber(1))}}
	want := mixed{counts{"Len": 1, "ab": 2}, map[any]int{"cd": 3, "ab": 4}, testtypes.Boat{Hull: testtypes.Hull{Len: 5}}, []testtypes.Hull{{Len: 6}}}
	data, err := p.Marshal(t, want)
	if err != nil {
		t.Fatal(err)
	}
	p.Reads(t, fmt.Sprintf("%x", data), want)
}

func TestSymbolsCannotInflateTheInputWithoutLimit(t *testing.T) {
	const references = 1 << 13
	hex := fmt.Sprintf("61%04x b6 01 00010000", references+1) + strings.Repeat("61", 1<<16) + strings.Repeat("b001", references)
	for _, target := range []any{new([]string), new(any), new(godwit.Raw)} {
		if err := binc.Unmarshal(testkit.Hex(hex), target); !errors.Is(err, godwit.ErrLimit) {
			t.Errorf("into %T: got %v", target, err)
		}
	}
}
