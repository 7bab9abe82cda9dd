//go:build !godwit.safe

package mem

// Short text is copied by a few moves that may overlap. Each returns what it has copied, so
// that the top bits show ASCII at no further cost. Both objects hold the bytes at offset i.

// Move1 copies one byte.
func Move1(to, from Pointer, i int) uint64 {
	c := Load8(from, i)
	Store8(to, i, c)
	return uint64(c)
}

// Move4 copies four bytes.
func Move4(to, from Pointer, i int) uint64 {
	half := Load32(from, i)
	Store32(to, i, half)
	return uint64(half)
}

// Move8 copies eight bytes.
func Move8(to, from Pointer, i int) uint64 {
	word := Load64(from, i)
	Store64(to, i, word)
	return word
}

// BitsOf16 returns the bits that are set in either of the two words at p+i.
func BitsOf16(p Pointer, i int) uint64 { return Load64(p, i) | Load64(p, i+8) }
