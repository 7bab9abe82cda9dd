//go:build !godwit.safe

package bind

import (
	"math"

	"github.com/godwit-codec/godwit/internal/fast"
	"github.com/godwit-codec/godwit/internal/mem"
)

// Inline calls f. The compiler inlines a function literal that is called once even if it
// is large, and rates this call as small. So a function whose body is wrapped in it costs
// generated code no call. A compiler without that rule makes slower code that is as right.
//
// One such call is not inlined inside another. A literal that is called where it stands
// does as well there, provided that it is larger than twice the compiler's usual budget.
func Inline(f func()) { f() }

// ShortText is the most bytes that [MoveShort] takes.
const ShortText = 32

// MoveShort copies n bytes, by moves that may overlap. It returns their words joined by
// or, so that ASCII is known to be valid UTF-8 at no further cost.
func MoveShort(to, from mem.Pointer, n int) (seen uint64) {
	func() {
		switch {
		case n > 16:
			seen = mem.Move8(to, from, 0) | mem.Move8(to, from, 8) | mem.Move8(to, from, n-16) | mem.Move8(to, from, n-8)
		case n >= 8:
			seen = mem.Move8(to, from, 0) | mem.Move8(to, from, n-8)
		case n >= 4:
			seen = mem.Move4(to, from, 0) | mem.Move4(to, from, n-4)
		case n > 0:
			seen = mem.Move1(to, from, 0) | mem.Move1(to, from, n>>1) | mem.Move1(to, from, n-1)
		}
	}()
	return seen
}

// moveExactly is [MoveShort] for any size. Beyond twice ShortText it returns all ones.
func moveExactly(to, from mem.Pointer, n int) (seen uint64) {
	func() {
		switch {
		case n <= ShortText:
			seen = MoveShort(to, from, n)
		case n <= 2*ShortText:
			seen = mem.Move8(to, from, 0) | mem.Move8(to, from, 8) | mem.Move8(to, from, 16) | mem.Move8(to, from, 24)
			seen |= mem.Move8(to, from, n-32) | mem.Move8(to, from, n-24) | mem.Move8(to, from, n-16) | mem.Move8(to, from, n-8)
		default:
			mem.Copy(to, from, n)
			seen = math.MaxUint64
		}
	}()
	return seen
}

// MoveText copies text to p, and reports false if it is not valid UTF-8 and must be.
func (s *Writer) MoveText(p mem.Pointer, text string) (ok bool) {
	Inline(func() {
		ok = moveExactly(p, mem.StringData(text), len(text))&s.Suspect == 0 || fast.ValidUTF8String(text)
	})
	return ok
}

// Keep sets *v to the size bytes at start, which are at hand and part of the value at
// the cursor i. It is KeepString with no call for a string that the current chunk holds.
func (r *Reader) Keep(v *string, i, start, size int) (ok bool) {
	Inline(func() {
		switch in := r.In; {
		case in.IsShort(start, uint64(size)):
			*v, ok = in.KeepShort(start, size), true
		case size == 0:
			*v, ok = "", true
		default:
			ok = r.keepExactly(v, i, start, size)
		}
	})
	return ok
}

func (r *Reader) keepExactly(v *string, i, start, size int) bool {
	in := r.In
	switch from := mem.Add(mem.Data(r.Buf), start); {
	case in.Aliases:
		*v = mem.StringAt(from, size)
	case !in.Spend(int64(size)):
		return false
	case size > in.Slab.Room():
		*v = in.Slab.String(r.Buf[start:start+size], in.Rest(i))
	default:
		to := in.Slab.Carve(size)
		moveExactly(to, from, size)
		*v = mem.StringAt(to, size)
	}
	return true
}
