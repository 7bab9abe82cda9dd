//go:build !godwit.safe

package mem

// Float64 returns f in an interface, with its value in a chunk rather than in
// an allocation of its own. rest is how much input is left.
func (s *Slab) Float64(f float64, rest int) any {
	const size = 8
	if size > s.high-s.low && !s.refill(size, rest) {
		return f
	}
	s.high -= size
	at := Add(s.chunk, s.high)
	*(*float64)(at) = f
	// An interface holds a float64 by its address, and this one is never written again.
	var v any = float64(0)
	(*words)(Pointer(&v)).data = at
	return v
}
