package fast

import (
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
