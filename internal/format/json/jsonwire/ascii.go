package jsonwire

// Most strings are short and ASCII, and cost more to start on than to read. They have
// kernels of their own on amd64, and these twins elsewhere, which leave long text to
// scanPlain and copyPlain.

func scanASCIIPortable(data []byte, i int) int {
	s := window(data, i)
	if s == nil {
		return i
	}
	for n := 0; n < 24; n += 8 {
		if m := stops(load64(s[:], n)); m != 0 {
			return i + n + firstByte(m)
		}
	}
	return i + 24
}

// putASCIIPortable copies short text by two loads that may overlap, and then checks it.
func putASCIIPortable(w []byte, s string) int {
	n := len(s)
	w[0], w[1+n] = '"', '"'
	var stop uint64
	switch {
	case n > 16:
		return 0
	case n >= 8:
		head, tail := loadText64(s, 0), loadText64(s, n-8)
		store64(w, 1, head)
		store64(w, 1+n-8, tail)
		stop = htmlStops(head) | htmlStops(tail)
	case n >= 4:
		head, tail := loadString32(s, 0), loadString32(s, n-4)
		store32(w, 1, head)
		store32(w, 1+n-4, tail)
		stop = htmlStops(uint64(head) | uint64(tail)<<32)
	case n > 0:
		first, middle, last := s[0], s[n/2], s[n-1]
		w[1], w[1+n/2], w[n] = first, middle, last
		stop = htmlStops(uint64(first)|uint64(middle)<<8|uint64(last)<<16) & 0xffffff
	}
	if stop != 0 {
		return 0
	}
	return n
}
