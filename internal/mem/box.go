//go:build !godwit.safe

package mem

// Float64 returns f in an interface, with its value in a chunk rather than in
// an allocation of its own. rest is how much input is left.
func (s *Slab) Float64(f float64, rest int) any {
	at := s.word(rest)
	*(*float64)(at) = f
	return boxAt(float64(0), at)
}

// Int64 is [Slab.Float64] for an integer.
func (s *Slab) Int64(x int64, rest int) any {
	at := s.word(rest)
	*(*int64)(at) = x
	return boxAt(int64(0), at)
}

// word returns the address of eight bytes.
func (s *Slab) word(rest int) Pointer {
	const size = 8
	if size > s.high-s.low && !s.refill(size, rest) {
		return Pointer(new(uint64))
	}
	s.high -= size
	return Add(s.chunk, s.high)
}

// Boxed returns the string that was carved last in an interface.
func (s *Slab) Boxed(text string) any {
	if !s.sharesHeader(text) {
		return text
	}
	return boxAt("", Pointer(s.header(text)))
}

// Listed returns the string that was carved last as the only element of a slice.
func (s *Slab) Listed(text string) []string {
	if !s.sharesHeader(text) {
		return []string{text}
	}
	return Elements[string](Pointer(s.header(text)), 1)
}

func (s *Slab) sharesHeader(text string) bool {
	return len(text) > 0 && len(text) <= 2*ShortString && s.Mode != NoSlabs
}

// header returns a variable that holds text. Short strings of one chunk share the allocation
// of such variables, so to keep one keeps no other chunk.
func (s *Slab) header(text string) *string {
	const most = 8
	if len(s.headers) == cap(s.headers) {
		s.headers = make([]string, 0, min(max(s.headersBefore-s.headersUsed, s.headersUsed, 1), most))
	}
	s.headers, s.headersUsed = s.headers[:len(s.headers)+1], s.headersUsed+1
	last := &s.headers[len(s.headers)-1]
	*last = text
	return last
}

// boxAt returns an interface of like's type, which it holds by address, for the value at p.
// That is never written again.
func boxAt(like any, p Pointer) any {
	(*words)(Pointer(&like)).data = p
	return like
}
