//go:build !godwit.safe

package fast

import (
	"maps"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/godwit-codec/godwit/internal/mem"
)

func TestEntriesAreListedInOrderAtEveryExposure(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for _, exposure := range []Exposure{Sealed, ExposedByAny, Exposed, Lent} {
		lister := NewMapLister(mem.LeanMapOf(reflect.TypeFor[map[string]any]()), exposure, nil)
		for round := range 400 {
			m := map[string]any{}
			for range round % 40 {
				key := []byte("app.example/")[:random.IntN(3)*6]
				for range random.IntN(4) {
					key = append(key, "\x00\x01a\xff"[random.IntN(4)])
				}
				m[string(key)] = [1]int{len(m)}
			}
			var space MapSpace
			entries, want := lister.List(mem.Pointer(&m), &space), maps.Clone(m)
			lister.Sort(entries, &space)
			if exposure > Sealed {
				clear(m) // as a hook might
			}
			var keys []string
			for _, e := range entries {
				keys = append(keys, *(*string)(e.Key))
				if got := *(*any)(e.Value); got != want[*(*string)(e.Key)] {
					t.Fatalf("exposure %d: %q has %v in %v", exposure, *(*string)(e.Key), got, want)
				}
			}
			if !slices.Equal(keys, slices.Sorted(maps.Keys(want))) {
				t.Fatalf("exposure %d: the keys of %v are %q", exposure, want, keys)
			}
			lister.Release(&space)
		}
	}
}

// A list in place would show the change that a hook makes, wherever in the map the hook's value lies.
func TestAMapIsCopiedIfAnyPartOfItMayHaveMethods(t *testing.T) {
	type hooked struct{}
	lister := NewMapLister(mem.LeanMapOf(reflect.TypeFor[map[string]any]()), ExposedByAny, nil)
	for _, held := range []any{
		hooked{},
		[]any{1, hooked{}},
		append(make([]any, 2*fewEntries), hooked{}),
		[]any{[]any{hooked{}}},
		map[string]any{"a": 1, "b": hooked{}},
		map[string]any{"a": map[string]any{"b": hooked{}}},
	} {
		m := map[string]any{"held": held}
		var space MapSpace
		entries := lister.List(mem.Pointer(&m), &space)
		m["held"] = nil
		if got := *(*any)(entries[0].Value); !reflect.DeepEqual(got, held) {
			t.Errorf("the entry for %v has become %v", held, got)
		}
		lister.Release(&space)
	}
}
