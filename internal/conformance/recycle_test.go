package conformance_test

import (
	"bytes"
	"reflect"
	"testing"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/internal/testkit"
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
