//go:build !godwit.safe

package mem

import "unsafe"

const (
	smallChunk = 1 << 10
	largeChunk = 16 << 10
	typedSlots = 64

	// ShortString is the most bytes that [Slab.Short] takes.
	ShortString = 32
)

// A Slab carves the values of one decode out of shared chunks. A chunk is
// never reused, so what is carved stays valid for as long as it is referred to.
//
// Strings fill a chunk from the front and slices from the back. Short copies a
// fixed width and so dirties up to ShortString bytes past the last string;
// a slice that reaches those is cleared.
type Slab struct {
	Mode SlabMode
	// Ample says that one allocation matters more than a close fit.
	Ample bool
	// Expected is how many bytes the next decode is likely to carve. Reset learns it.
	Expected int

	chunk     Pointer
	low, high int      // the free part of chunk
	given     int      // the size of chunk, and what was carved from earlier ones
	headers   []string // of strings in chunk that interfaces or short slices hold
	// How many headers this decode has used, and the last one that used any.
	headersUsed, headersBefore int

	typed *[typedSlots]typedChunk
}

// typedChunk is a slice of one type; its length counts the values given out.
type typedChunk struct {
	Slice
	owner *Type
}

// noBytes is where slices without capacity point.
var noBytes uint64

// NoElements returns the address for a slice that is empty and not nil.
func NoElements() Pointer { return Pointer(&noBytes) }

// Reset ends a decode. No later value shares a chunk with an earlier one.
func (s *Slab) Reset() {
	if s.chunk != nil {
		s.learn(s.carved())
		s.chunk, s.low, s.high, s.given = nil, 0, 0, 0
	}
	if s.headers != nil {
		s.headers, s.headersUsed, s.headersBefore = nil, 0, s.headersUsed
	}
	if s.typed != nil {
		clear(s.typed[:])
	}
}

func (s *Slab) carved() int { return s.given - (s.high - s.low) }

// learn adjusts Expected to a decode that needed so many bytes. It falls at once and
// rises by steps, so that a large message does not make the next small one retain much.
func (s *Slab) learn(needed int) {
	switch {
	case s.Ample && needed >= s.Expected/8:
		s.Expected = max(s.Expected, needed)
	case s.Expected == 0:
		s.Expected = needed
	case needed > s.Expected:
		s.Expected = min(needed, 2*s.Expected)
	case needed < s.Expected/2:
		s.Expected = needed + needed/2
	}
}

// refill starts a chunk with room for n bytes, and reports false if they are
// better off alone. rest is how much input is left, n included.
//
// The chunk is for what is still expected, or else doubles what has been carved.
func (s *Slab) refill(n, rest int) bool {
	most := smallChunk
	if s.Mode == LargeSlabs {
		most = largeChunk
	}
	carved := s.carved()
	size := s.Expected - carved
	if s.Mode == NoSlabs || n > most/2 && (!s.Ample || n > most) {
		return false
	}
	if size < n {
		size = n + carved
	}
	size = min(size, max(n, 2*min(rest, most)))
	size += min(size/2, ShortString) // so that the last strings may be Short too
	size = min(most, (size+15)&^15)  // a multiple of 16 is allocated 8-aligned
	s.headers = s.headers[:len(s.headers):len(s.headers)]
	s.chunk, s.low, s.high, s.given = Data(make([]byte, size)), 0, size, carved+size
	return true
}

// HasShort reports whether [Slab.Short] may be called.
func (s *Slab) HasShort() bool { return s.high-s.low >= ShortString }

// Room returns how many bytes of the current chunk are free.
func (s *Slab) Room() int { return s.high - s.low }

// Carve returns n bytes for a string, which the caller fills. n is from 1 to [Slab.Room].
func (s *Slab) Carve(n int) Pointer {
	at := Add(s.chunk, s.low)
	s.low += n
	return at
}

// SharesPointers reports whether values that hold pointers, or that pointers refer
// to, come from chunks.
func (s *Slab) SharesPointers() bool { return s.Mode == LargeSlabs }

// Short returns a copy of the n bytes at p, where 0 < n <= ShortString and
// ShortString bytes are readable.
func (s *Slab) Short(p Pointer, n int) string {
	at := unsafe.Add(s.chunk, s.low)
	*(*[16]byte)(at) = *(*[16]byte)(p)
	*(*[16]byte)(unsafe.Add(at, 16)) = *(*[16]byte)(unsafe.Add(p, 16))
	s.low += n
	return unsafe.String((*byte)(at), n)
}

// String returns a copy of b. rest is how much input is left, b included.
func (s *Slab) String(b []byte, rest int) string {
	n := len(b)
	if n == 0 || n > s.high-s.low && !s.refill(n, rest) {
		return string(b)
	}
	at := unsafe.Slice((*byte)(unsafe.Add(s.chunk, s.low)), n)
	s.low += n
	copy(at, b)
	return AsString(at)
}

// Forget takes back the room of text, which nothing refers to any more, if that is
// the last string that was carved and is short.
func (s *Slab) Forget(text string) {
	if n := len(text); n <= min(s.low, ShortString) && StringData(text) == Add(s.chunk, s.low-n) {
		s.low -= n
	}
}

// Bytes returns a copy of b that is not nil and has no spare capacity.
func (s *Slab) Bytes(b []byte, rest int) []byte {
	n := len(b)
	if n == 0 || n > s.high-s.low && !s.refill(n, rest) {
		own := make([]byte, n)
		copy(own, b)
		return own
	}
	return AsBytes(s.String(b, rest)) // the string is made here and seen by no one else
}

// MakeSlice sets dst, a slice header on the heap, to n zero values of elem.
// The caller has checked that their size is within the memory limit.
func (s *Slab) MakeSlice(dst *Slice, elem *Type, n, rest int) {
	size := (n*int(elem.Size) + 7) &^ 7
	switch {
	case size == 0:
		*dst = Slice{Pointer(&noBytes), n, n}
	case elem.Pointers && s.SharesPointers() && size <= largeChunk/4:
		*dst = Slice{s.carve(elem, n), n, n}
	case elem.Pointers:
		elem.Make(dst, n)
	case size <= s.high-s.low || s.refill(size, rest):
		s.high -= size
		if dirty := s.low + ShortString - s.high; dirty > 0 {
			clear(Elements[byte](unsafe.Add(s.chunk, s.high), min(dirty, size)))
		}
		*dst = Slice{unsafe.Add(s.chunk, s.high), n, n}
	default:
		*dst = Slice{Pointer(unsafe.SliceData(make([]uint64, size/8))), n, n} // aligned for any element
	}
}

// New returns a zero value of t for a pointer to refer to. It shares a chunk
// only under LargeSlabs, since runtime.SetFinalizer inside one is fatal.
func (s *Slab) New(t *Type) Pointer {
	if s.SharesPointers() && t.Size > 0 && t.Size <= largeChunk/4 {
		return s.carve(t, 1)
	}
	return t.New()
}

// carve takes n values from t's chunk. Chunks double, so that a small message
// stays small.
func (s *Slab) carve(t *Type, n int) Pointer {
	if s.typed == nil {
		s.typed = new([typedSlots]typedChunk)
	}
	c := &s.typed[t.slot]
	if c.owner != t {
		*c = typedChunk{owner: t}
	}
	if c.Cap-c.Len < n {
		want := max(n, min(2*c.Cap, largeChunk/int(t.Size)))
		c.Slice = Slice{}
		t.Grow(&c.Slice, want)
	}
	p := unsafe.Add(c.Data, c.Len*int(t.Size))
	c.Len += n
	return p
}
