package compact_test

import (
	"errors"
	"hash/fnv"
	"math"
	"math/big"
	"net/netip"
	"net/url"
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/compact"
	"github.com/godwit-codec/godwit/internal/testkit"
)

func TestFingerprintIsTheHashOfTheShape(t *testing.T) {
	for shape, v := range map[string]any{
		"int64":                 0,
		"[]uint8":               []byte{},
		"map[string][2]float32": map[string][2]float32{},
		"[]^1":                  testkit.Nest{},
		"struct{Next *#0;}":     Link{},
		"struct{X struct{A uint8;b uint8;};Y #1;}":                       struct{ X, Y Inner }{},
		"union{1:4 *struct{side uint8;};1:g []#0;1:o struct{R int64;};}": new(Shape),
		"struct{T time;Z bigint;A binary(Addr);R text(Rat);L self(Level);V any;}": struct {
			T time.Time
			Z big.Int
			A netip.Addr
			R big.Rat
			L Level
			V any
		}{},
	} {
		h := fnv.New64a()
		h.Write([]byte(shape))
		want := h.Sum(nil)
		slices.Reverse(want)
		plain, _ := godwit.Marshal(compact.Format, v, shapes)
		if got, err := godwit.Marshal(compact.Format, v, shapes, compact.Fingerprint()); err != nil || string(got) != string(want)+string(plain) {
			t.Errorf("%s: got % x, %v; want % x and then % x", shape, got, err, want, plain)
		}
	}
}

func TestFingerprintRefusesChangedTypes(t *testing.T) {
	type renamed struct {
		A    int64
		B    uint
		Gone int `json:"-"`
	}
	data, _ := godwit.Marshal(compact.Format, struct {
		A int
		B uint
	}{1, 2}, compact.Fingerprint())
	var same renamed
	if err := godwit.Unmarshal(compact.Format, data, &same, compact.Fingerprint()); err != nil || same != (renamed{A: 1, B: 2}) {
		t.Errorf("got %v, %v", same, err)
	}
	for _, target := range []any{new(struct{ A, B int }), new(struct{ A int }), new([2]int), new(struct {
		B int
		A uint
	})} {
		expectError(t, godwit.Unmarshal(compact.Format, data, target, compact.Fingerprint()), godwit.ErrType, "", 0)
	}
}

func TestExtensionsWriteTheirWireType(t *testing.T) {
	type page struct {
		Home, None *url.URL
		When       time.Time
		Any        any
	}
	urls := godwit.Extension(func(u *url.URL) (string, error) { return u.String(), nil }, url.Parse, godwit.TagNumber(32))
	want := &page{Home: &url.URL{Path: "/"}, When: time.Unix(5, 0).UTC(), Any: &url.URL{Path: "a"}}
	for name, backEnd := range backEnds {
		c, got := godwit.MustFor[page](compact.Format, backEnd, urls, godwit.TimeAs(godwit.TimeUnix)), &page{None: new(url.URL)}
		data, err := c.Marshal(want)
		err = errors.Join(err, c.Unmarshal(data, got))
		if err != nil || !reflect.DeepEqual(got, want) ||
			string(data) != string(fromHex(t, "01022f 00 0a 08e8208161")) {
			t.Errorf("%s: got % x, %+v, %v", name, data, got, err)
		}
	}
}

func TestExtensionOfASelferToItselfIsAppliedOnce(t *testing.T) {
	next := godwit.Extension(func(l Level) (Level, error) { return Level{l.N + 1}, nil }, nil)
	got, err := godwit.Marshal(compact.Format, Level{1}, next)
	if want, _ := compact.Marshal(Level{2}); err != nil || string(got) != string(want) {
		t.Errorf("got % x, %v; want % x", got, err, want)
	}
}

func TestCanonicalOrdersEveryKindOfKey(t *testing.T) {
	for _, c := range []struct {
		value any
		bytes string
	}{
		{map[int]bool{64: true, -1: true, 1: false, 128: false}, "08 0101 0200 800101 800200"},
		{map[int8]bool{-1: true, 1: false}, "04 0100 ff01"},
		{map[Inner]bool{{2, 0}: true, {1, 9}: false}, "04 010900 020001"},
		{map[any]bool{"a": true, 1: false, nil: true}, "06 0001 020100 04816101"},
		{map[*int]uint8{new(1): 2, new(1): 1, nil: 3}, "06 0003 010201 010202"},
		{map[float32]uint8{math.Float32frombits(0x7fc00000): 2, math.Float32frombits(0x7fc00000): 1}, "04 0000c07f01 0000c07f02"},
	} {
		for name, backEnd := range backEnds {
			for range 20 {
				if got, err := godwit.Marshal(compact.Format, c.value, backEnd, godwit.Canonical()); err != nil || string(got) != string(fromHex(t, c.bytes)) {
					t.Fatalf("%s: %T: got % x, %v; want %s", name, c.value, got, err, c.bytes)
				}
			}
		}
	}
}

func TestTargetsAreMerged(t *testing.T) {
	type record struct {
		Rows    []Row
		Entries map[string]int
		Kept    *Inner
		Cleared *int
		Emptied []int
		Skipped int `json:"-"`
	}
	data, _ := compact.Marshal(record{Rows: []Row{{ID: 7}}, Entries: map[string]int{"b": 2}, Kept: &Inner{1, 2}})
	for name, backEnd := range backEnds {
		kept := new(Inner)
		got := record{[]Row{{1, make([]struct{ N int16 }, 1)}}[:0], map[string]int{"a": 1}, kept, new(1), []int{1}, 9}
		want := record{[]Row{{ID: 7}}, map[string]int{"a": 1, "b": 2}, &Inner{1, 2}, nil, []int{}, 9}
		if err := godwit.Unmarshal(compact.Format, data, &got, backEnd); err != nil || !reflect.DeepEqual(got, want) || got.Kept != kept {
			t.Errorf("%s: got %+v, %v", name, got, err)
		}
	}
}

func TestDecodedValuesOwnTheirMemory(t *testing.T) {
	for _, c := range golden {
		data, got := fromHex(t, c.bytes), fresh(c.value)
		if err := godwit.Unmarshal(compact.Format, data, got, shapes); err != nil {
			t.Fatal(err)
		}
		clear(data)
		if !testkit.Equal(got, c.value) {
			t.Errorf("%s changed with its input", c.name)
		}
	}
}
