//go:build !godwit.safe

package mem

// HasRoom reports whether [Slab.Carve] may take n bytes.
func (s *Slab) HasRoom(n int) bool { return n <= s.high-s.low }

// Carve returns n > 0 bytes for a string, which the caller fills.
func (s *Slab) Carve(n int) Pointer {
	at := Add(s.chunk, s.low)
	s.low += n
	return at
}
