//go:build !godwit.safe

package mem_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"reflect"
	"runtime"
	"slices"
	"sync"
	"testing"

	"github.com/godwit-codec/godwit/internal/mem"
)

func TestSlabValuesStartZeroAndStayApart(t *testing.T) {
	words := mem.TypeOf(reflect.TypeFor[uint64]())
	for _, mode := range []mem.SlabMode{0, mem.NoSlabs, mem.LargeSlabs} {
		r, slab := rand.New(rand.NewPCG(1, 2)), mem.Slab{Mode: mode}
		var checks []func() bool
		for i := range 5000 {
			source, n, rest := bytes.Repeat([]byte{byte(i) | 1}, 400), 1+r.IntN(1<<r.IntN(9)), 1<<r.IntN(16)
			switch choice := r.IntN(4); {
			case choice == 0 && n <= mem.ShortString && slab.HasShort():
				s := slab.Short(mem.Data(source), n)
				checks = append(checks, func() bool { return s == string(source[:n]) })
			case choice <= 1:
				b := slab.Bytes(source[:n], rest)
				checks = append(checks, func() bool { return bytes.Equal(b, source[:n]) && cap(b) == n })
			default:
				list := new([]uint64)
				slab.MakeSlice((*mem.Slice)(mem.Pointer(list)), words, n, rest)
				if address := reflect.ValueOf(*list).Pointer(); slices.Max(*list) != 0 || address%8 != 0 || cap(*list) != n {
					t.Fatalf("mode %d: a new slice at %#x holds %x", mode, address, *list)
				}
				want := slices.Repeat([]uint64{r.Uint64()}, n)
				copy(*list, want)
				checks = append(checks, func() bool { return slices.Equal(*list, want) })
			}
		}
		runtime.GC()
		if i := slices.IndexFunc(checks, func(check func() bool) bool { return !check() }); i >= 0 {
			t.Errorf("mode %d: value %d has changed", mode, i)
		}
	}
}

// copyMap fills a new map through mem.Map, as the engines do, and then uses it natively.
func copyMap[K comparable, V any](t *testing.T, key func(int) K, value func(int) V) {
	t.Helper()
	m := mem.MapOf(reflect.TypeFor[map[K]V]())
	for _, n := range []int{1, 8, 9, 3000} {
		build := func() map[K]V {
			entries := map[K]V{}
			for i := range n {
				entries[key(i)] = value(i)
			}
			return entries
		}
		from, to := new(build()), new(map[K]V)
		pairs := new(mem.Slice)
		m.Pair.Grow(pairs, n)
		m.CopyPairs(pairs.Data, nil, mem.Pointer(from), m.Len(mem.Pointer(from)), new(reflect.MapIter))
		m.Make(mem.Pointer(to), 0)
		for i := range n {
			m.Store(mem.Pointer(to), mem.Add(pairs.Data, uintptr(i)*m.Pair.Size), true)
		}
		*from = nil
		runtime.GC() // what the new map holds must stay alive
		if want := build(); !reflect.DeepEqual(want, *to) || !reflect.DeepEqual(*to, want) {
			t.Errorf("a %T of %d differs from its copy", want, n)
		}
	}
}

func copyMapsWithKey[K comparable](t *testing.T, key func(int) K) {
	copyMap(t, key, func(i int) string { return fmt.Sprint("value ", i) })
	copyMap(t, key, func(i int) *[4]int { return &[4]int{i} })
	copyMap(t, key, func(i int) []string { return []string{fmt.Sprint(i)} })
	copyMap(t, key, func(i int) any { return fmt.Sprint(i) })
	copyMap(t, key, func(i int) float64 { return float64(i) })
	copyMap(t, key, func(i int) bool { return i%2 == 0 })
	copyMap(t, key, func(i int) [40]*int { return [40]*int{&i} })
}

func TestMapsFilledThroughViewsAreOrdinaryMaps(t *testing.T) {
	type name string
	copyMapsWithKey(t, func(i int) name { return name(fmt.Sprint("key ", i)) })
	copyMapsWithKey(t, func(i int) int { return -i })
	copyMapsWithKey(t, func(i int) int64 { return int64(i) << 32 })
	copyMapsWithKey(t, func(i int) uint16 { return uint16(i) })
}

func TestUnboxFindsTheValueWhateverItsShape(t *testing.T) {
	p := new(7)
	for _, v := range []any{
		7, "s", p, [1]*int{p}, [2]*int{p, p}, map[int]int{1: 2}, struct{ P *int }{p}, struct{}{}, uintptr(0),
		struct {
			_ struct{}
			P *int
		}{P: p},
	} {
		typ := mem.TypeOf(reflect.TypeOf(v))
		if got := typ.Value(typ.Unbox(mem.Pointer(&v))).Interface(); !reflect.DeepEqual(got, v) {
			t.Errorf("got %#v, want %#v", got, v)
		}
	}
}

func TestTypeCacheIsReadWhileItGrows(t *testing.T) {
	var cache mem.TypeCache
	var readers sync.WaitGroup
	typeOf := func(i int) reflect.Type { return reflect.ArrayOf(i, reflect.TypeFor[bool]()) }
	for i := range 200 {
		if cache.Get(typeOf(i)) != nil {
			t.Fatalf("type %d is there before it is put", i)
		}
		cache.Put(typeOf(i), i)
		readers.Go(func() {
			for j := range i + 1 {
				if cache.Get(typeOf(j)) != j {
					t.Errorf("type %d is lost", j)
				}
			}
		})
	}
	readers.Wait()
}
