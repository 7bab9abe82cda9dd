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
		l := NewList()
		for range r.IntN(1 << r.IntN(9)) {
			var key strings.Builder
			for range r.IntN(6) {
				key.WriteString(pieces[r.IntN(len(pieces))])
			}
			l.AddText(append(l.Text, key.String()...))
		}
		var got []string
		for _, i := range l.Sorted() {
			got = append(got, l.Keys[i])
		}
		if want := slices.Sorted(slices.Values(l.Keys)); !slices.Equal(got, want) {
			t.Fatalf("got %q, want %q", got, want)
		}
		l.Release()
	}
}
