//go:build !godwit.safe

package jsonengine

import (
	"math"
	"math/bits"

	"github.com/godwit-codec/godwit/internal/mem"
)

// A keyIndex finds the step of a key that was not guessed, from the first bytes of the
// input and with no need to know where the key ends. It may miss one, and so is only a
// shortcut for [plan.Layout.Lookup].
type keyIndex struct {
	chains []*readStep
	shift  uint
}

const (
	// hashedBytes is how much input a keyIndex looks at: a quote and two words.
	hashedBytes = 17
	// longestChain bounds the work on keys that start alike.
	longestChain = 4
)

func keyIndexOf(steps []readStep) keyIndex {
	width := uint(bits.Len(uint(len(steps)))) + 2
	x := keyIndex{make([]*readStep, 1<<width), 64 - width}
	for i := range steps {
		padded := append([]byte(steps[i].key), make([]byte, hashedBytes)...)
		link, length := &x.chains[x.slot(mem.Data(padded))], 0
		for ; *link != nil; length++ {
			link = &(*link).alike
		}
		if length < longestChain {
			*link = &steps[i]
		}
	}
	return x
}

// slot hashes the key whose opening quote is at p, where hashedBytes are readable.
func (x *keyIndex) slot(p mem.Pointer) uint64 {
	word, ends := upToQuote(mem.Load64(p, 1))
	if !ends {
		second, _ := upToQuote(mem.Load64(p, 9))
		word += bits.RotateLeft64(second, 29)
	}
	return word * 0x9e3779b97f4a7c15 >> (x.shift & 63)
}

// upToQuote clears the bytes of w after its first quote, and reports whether it has one.
func upToQuote(w uint64) (uint64, bool) {
	const ones = 0x0101010101010101
	quotes := (w ^ '"'*ones - ones) &^ w & (0x80 * ones)
	return w & (quotes ^ (quotes - 1)), quotes != 0
}

// find returns the step whose key is at data[i:], or nil.
func (x *keyIndex) find(data []byte, i int) *readStep {
	if i+hashedBytes > len(data) {
		return nil
	}
	s := x.chains[x.slot(mem.Add(mem.Data(data), i))]
	for ; s != nil; s = s.alike {
		if s.matches(data, i) && s.matchesMiddle(data, i) {
			break
		}
		if s.span == math.MaxInt && len(s.key)+2 <= len(data)-i && string(data[i:i+len(s.key)]) == s.key {
			break
		}
	}
	return s
}

// matches reports whether data[i:] has the first and last eight bytes of the key, and two
// more bytes after it.
func (s *readStep) matches(data []byte, i int) bool {
	return s.span <= len(data)-i &&
		(mem.Load64(mem.Data(data), i)^s.head|(mem.Load64(mem.Data(data), i+s.tailAt)^s.tail))&s.mask == 0
}

// matchesMiddle compares the rest, once matches has shown that it lies in data.
func (s *readStep) matchesMiddle(data []byte, i int) bool {
	return s.tailAt <= 8 || mem.Load64(mem.Data(data), i+8)^s.second|(mem.Load64(mem.Data(data), i+s.tailAt-8)^s.third) == 0
}
