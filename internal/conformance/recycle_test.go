package conformance_test

import (
	"bytes"
	"reflect"
	"testing"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/testkit"
	"github.com/godwit-codec/godwit/json"
	"github.com/godwit-codec/godwit/kv"
)

// checkRecycling decodes whole and damaged input, one after another, into one target that
// starts dirty, and compares each result with that of a zero target.
func checkRecycling(t *testing.T, f godwit.Format, g *testkit.Gen, typ reflect.Type) {
	writer := subject{format: f, options: testkit.Pick(g, losslessOptions...)}
	reader := writer.with(testkit.Pick(g, options{testkit.Reference()}, options{godwit.NoGenerated()}, nil, nil)...)
	recycler, dirty := reader.with(godwit.Recycle()), g.Value(typ)
	for range 8 {
		data, err := writer.marshal(g.Value(typ))
		if err != nil {
			continue
		}
		if g.OneIn(3) {
			data = g.Damage(data)
		}
		decode := subject.unmarshal
		if g.OneIn(4) {
			decode = func(s subject, data []byte, v any) error { return s.decoder(bytes.NewReader(data)).Decode(v) }
		}
		zero := reflect.New(typ).Interface()
		wantErr, gotErr := decode(reader, data, zero), decode(recycler, data, dirty)
		difference := testkit.DiffErrors(gotErr, wantErr)
		if difference == "" && wantErr == nil {
			difference = testkit.Diff(dirty, zero, 0)
		}
		if difference != "" {
			t.Fatalf("%v from %s: %s", typ, testkit.Show(data), difference)
		}
	}
}

func TestARecycledTargetEndsAsAZeroOneDoes(t *testing.T) {
	eachSeed(t, func(t *testing.T, f godwit.Format, g *testkit.Gen) {
		checkRecycling(t, f, g, g.Type())
		checkRecycling(t, f, g, testkit.Pick(g, namedTypes...))
	})
}

type tangle struct {
	A, B   *int
	L, M   []int
	N, O   map[string]int
	Next   *tangle
	Own    int
	Held   []any
	Hidden string `godwit:"-"`
}

func TestRecyclingSeparatesWhatTheTargetShared(t *testing.T) {
	shared := func() any {
		list, m := []int{7, 8, 9}, map[string]int{"old": 1}
		v := &tangle{L: list, M: list[1:], N: m, O: m, Held: []any{new(string)}, Hidden: "old"}
		v.A, v.B, v.Next = &v.Own, new(int), &tangle{}
		v.Next.A, v.Next.Next = v.B, v.Next
		return v
	}
	check(t, []behaviour{{
		name: "pointers, tails and maps", in: all, options: options{godwit.Recycle()}, into: shared,
		value: tangle{
			A: new(1), B: new(2), L: []int{1, 2}, M: []int{3, 4}, N: map[string]int{"n": 1}, O: map[string]int{"o": 2},
			Next: &tangle{A: new(3), Next: &tangle{Own: 5}}, Own: 4, Held: []any{"text"},
		},
	}, {
		name: "a key that comes twice merges", in: typed, options: options{godwit.Recycle()}, into: shared,
		doc:  `{"Next":{"Own":1},"N":{"a":1},"Next":{"L":[2]},"N":{"b":2}}`,
		want: tangle{Next: &tangle{Own: 1, L: []int{2}}, N: map[string]int{"a": 1, "b": 2}},
	}})
}

type shipment struct {
	ID      string
	Weight  *float64
	Seal    []byte
	Crates  []crate
	Headers map[string][]string
	Owners  map[string]*crate
}

type crate struct {
	Label string
	Sizes []int
	Inner *crate
}

func newShipment(label string) *shipment {
	return &shipment{
		ID: label, Weight: new(1.5), Seal: []byte(label),
		Crates:  []crate{{label, []int{1, 2}, &crate{Sizes: []int{3}}}, {Label: "empty"}},
		Headers: map[string][]string{"a": {label}, "b": {"x", "y", label}, "a longer name": {"z", "z"}},
		Owners:  map[string]*crate{"first": {Label: label}, "second": {Sizes: []int{4}}},
	}
}

func TestRecyclingKeepsMemoryAndSparesStrings(t *testing.T) {
	if mem.Safe {
		t.Skip("this build only zeroes the target")
	}
	all.without(kv.Format).each(t, func(t *testing.T, s subject) {
		s = s.with(godwit.Recycle())
		var v shipment
		addresses := func() []uintptr {
			parts := []any{v.Weight, v.Headers, v.Owners, v.Crates[0].Inner}
			if s.backEnd != "reference" { // which makes bytes and the values of maps anew
				parts = append(parts, v.Crates, v.Crates[0].Sizes, v.Crates[0].Inner.Sizes, v.Seal, v.Headers["b"], v.Owners["first"])
			}
			var list []uintptr
			for _, part := range parts {
				list = append(list, reflect.ValueOf(part).Pointer())
			}
			return list
		}
		must(t, s.unmarshal(s.encoded(t, newShipment("one")), &v))
		before, kept := addresses(), []string{v.ID, v.Crates[0].Label, v.Headers["a"][0]}
		must(t, s.unmarshal(s.encoded(t, newShipment("two")), &v))
		expect(t, []any{&v, kept}, []any{newShipment("two"), []string{"one", "one", "one"}})
		if s.backEnd != "reference" || s.format != json.Format {
			expect(t, addresses(), before)
		}
	})
}

func checkRecycledAllocations[T any](t *testing.T, s subject, value *T) {
	data := s.encoded(t, value)
	for want, opts := range []options{{godwit.Recycle(), godwit.ZeroCopy()}, {godwit.Recycle()}} {
		c, target := godwit.MustFor[T](s.format, s.with(opts...).options...), new(T)
		decode := func() { must(t, c.Unmarshal(data, target)) }
		decode()
		if got := testing.AllocsPerRun(50, decode); got != float64(want) {
			t.Errorf("%T takes %v allocations, want %d", value, got, want)
		}
	}
}

func TestARecycledMessageAllocatesOnlyForItsStrings(t *testing.T) {
	measures(t)
	all.without(kv.Format).each(t, func(t *testing.T, s subject) {
		if s.backEnd == "reference" || mem.Safe {
			return
		}
		checkRecycledAllocations(t, s, newShipment("label"))
		checkRecycledAllocations(t, s, &struct{ Name, Kind string }{"flat", "scalars"})
	})
}
