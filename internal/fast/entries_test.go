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
