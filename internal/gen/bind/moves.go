//go:build !godwit.safe

package bind

import (
	"encoding/binary"

	"github.com/godwit-codec/godwit/internal/mem"
)

// These copy as many bytes as their names say, at the offset i of two objects that
// both hold them. They return the bytes joined by or, for a test of their high bits.

// Move1 copies a byte.
func Move1(to, from mem.Pointer, i int) uint64 {
	c := mem.Load8(from, i)
	mem.Store8(to, i, c)
	return uint64(c)
}

// Move4 copies half a word.
func Move4(to, from mem.Pointer, i int) uint64 {
	half := mem.Load32(from, i)
	mem.Store32(to, i, half)
	return uint64(half)
}

// Move8 copies a word.
func Move8(to, from mem.Pointer, i int) uint64 {
	word := mem.Load64(from, i)
	mem.Store64(to, i, word)
	return word
}

// Move16 copies two words.
func Move16(to, from mem.Pointer, i int) uint64 {
	words := (*[16]byte)(mem.Add(from, i))
	*(*[16]byte)(mem.Add(to, i)) = *words
	return binary.LittleEndian.Uint64(words[:]) | binary.LittleEndian.Uint64(words[8:])
}
