package fast

import (
	"math/bits"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestKeysComeOutInBytewiseOrder(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	pieces := []string{"", "\x00", "\x00\x00\x00\x00\x00\x00\x00\x00", "\x01", "a", "b", "\xff", "a long shared prefix"}
	for range 3000 {
		var keys []string
		var order []uint64
		for range r.IntN(1 << r.IntN(9)) {
			var key strings.Builder
			for range r.IntN(6) {
				key.WriteString(pieces[r.IntN(len(pieces))])
			}
			order, keys = append(order, uint64(len(keys))), append(keys, key.String())
		}
		Sort(order, keys)
		var got []string
		for _, i := range order {
			got = append(got, keys[i])
		}
		if want := slices.Sorted(slices.Values(keys)); !slices.Equal(got, want) {
			t.Fatalf("got %q, want %q", got, want)
		}
	}
}

func TestKeysThatKeepTyingTakeLogarithmicLooks(t *testing.T) {
	for _, ending := range []string{"b", "", "\x00"} {
		for _, n := range []int{30, 300, 3000} {
			text := strings.Repeat("a", n) + ending
			var keys []string
			var order []uint64
			for i, start := range rand.New(rand.NewPCG(1, 2)).Perm(n) {
				order, keys = append(order, uint64(i)), append(keys, text[start:])
			}
			looks := sortAfter(order, keys, 0, maxPasses)
			sorted := slices.IsSortedFunc(order, func(i, j uint64) int { return strings.Compare(keys[i], keys[j]) })
			if most := 6 * n * bits.Len(uint(n)); !sorted || looks > most {
				t.Errorf("%d keys that end in %q: sorted is %v after %d looks, want at most %d", n, ending, sorted, looks, most)
			}
		}
	}
}
