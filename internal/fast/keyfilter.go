package fast

import (
	"encoding/binary"
	"math"

	"github.com/godwit-codec/godwit/internal/mem"
)

// A KeyFilter spares a map that refuses duplicates most searches for a key. It keeps one
// bit for each key that has been added, which other keys may share. It belongs on the stack.
type KeyFilter [16]uint64

// AddNumber adds a key, and reports whether it is certain to be new.
func (f *KeyFilter) AddNumber(key uint64) bool {
	bit := key * 0x9e3779b97f4a7c15 >> 54
	word, mask := &f[bit/64], uint64(1)<<(bit%64)
	isNew := *word&mask == 0
	*word |= mask
	return isNew
}

// AddString is [KeyFilter.AddNumber] for a string, of which it looks at the ends.
func (f *KeyFilter) AddString(key string) bool {
	le, b := binary.LittleEndian, mem.AsBytes(key)
	var sum uint64
	switch n := len(b); {
	case n >= 8:
		sum = le.Uint64(b)*0x2545f4914f6cdd1d ^ le.Uint64(b[n-8:])
	case n >= 4:
		sum = uint64(le.Uint32(b))<<32 | uint64(le.Uint32(b[n-4:]))
	case n > 0:
		sum = uint64(b[0])<<24 | uint64(b[n/2])<<16 | uint64(b[n-1])<<8
	}
	return f.AddNumber(sum ^ sum>>32 + uint64(len(b)))
}

// AddAll makes f certain of no key.
func (f *KeyFilter) AddAll() {
	for i := range f {
		f[i] = math.MaxUint64
	}
}
