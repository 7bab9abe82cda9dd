//go:build !godwit.safe

package jsonengine

import (
	"github.com/godwit-codec/godwit/internal/format/json/jsonwire"
	"github.com/godwit-codec/godwit/internal/mem"
)

// The encoding methods keep the length of the output in a local, n, and store to the
// capacity of Buf. Each takes n and returns it, also with an error. The length of Buf
// itself is set only for a call of the Writer's own methods or of package walk.

// room is the spare capacity that each step starts with: enough for a comma, its text
// and any number or time. A method that is given n may count on what is left of that.
const room = 1 + maxText + len(jsonwire.Number{}) + 7

// withRoom returns n once the output has room. A stream may take some of the output first.
func (w writer) withRoom(n int) int {
	if n+room > cap(w.Buf) {
		return w.grow(n)
	}
	return n
}

//go:noinline
func (w writer) grow(n int) int { return w.took(w.Grow(w.Buf[:n], room)) }

// took makes b the output, and returns its length.
func (w writer) took(b []byte) int {
	w.Buf = b
	return len(b)
}

// at returns the address of byte n of the output, for which there is room.
func (w writer) at(n int) mem.Pointer { return mem.Add(mem.Data(w.Buf), n) }

// These need room.

func (w writer) number(n int) *jsonwire.Number { return (*jsonwire.Number)(w.at(n)) }

func (w writer) putByte(n int, c byte) int {
	mem.Store8(w.at(n), 0, c)
	return n + 1
}

func (w writer) putNull(n int) int {
	*(*[4]byte)(w.at(n)) = [...]byte{'n', 'u', 'l', 'l'}
	return n + len("null")
}

func (w writer) putBool(n int, x bool) int {
	if x {
		*(*[4]byte)(w.at(n)) = [...]byte{'t', 'r', 'u', 'e'}
		return n + len("true")
	}
	*(*[8]byte)(w.at(n)) = [8]byte{'f', 'a', 'l', 's', 'e'}
	return n + len("false")
}

// putString writes s, and leaves room for one more byte. If e refuses s, it returns a negative length.
func (w writer) putString(n int, s string, e jsonwire.Escaping) int {
	done := -1
	if w.fits(n, s) {
		done = jsonwire.PutASCII((*byte)(w.at(n)), s, e)
		if done == len(s) {
			return n + done + len(`""`)
		}
	}
	return w.finishString(n, s, done, e)
}

// fits reports whether the output has room for s, its quotes and one more byte.
func (w writer) fits(n int, s string) bool { return len(s) < cap(w.Buf)-n-len(`""`) }

// finishString is putString after PutASCII has returned done, which is negative if s did not fit.
func (w writer) finishString(n int, s string, done int, e jsonwire.Escaping) int {
	var b []byte
	if done < 0 {
		b = jsonwire.AppendString(w.Buf[:n], s, e)
	} else {
		b = jsonwire.FinishString(w.Buf[:n+1+done], s, done, e)
	}
	if b == nil {
		return -1
	}
	return w.took(append(b, 0)) - 1
}
