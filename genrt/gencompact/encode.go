//go:build !godwit.safe

package gencompact

import (
	"encoding/binary"
	"math"
	"slices"
	"time"

	"github.com/godwit-codec/godwit/genrt"
	"github.com/godwit-codec/godwit/internal/fast"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/format/compact/compacttoken"
	"github.com/godwit-codec/godwit/internal/format/compact/compactwire"
	"github.com/godwit-codec/godwit/internal/gen/bind"
	"github.com/godwit-codec/godwit/internal/gen/shape"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/plan"
)

// An Encoder is a place in a value that is being written.
//
// Unless they say that they make room, its methods store whole words past the
// end of b, inside the capacity that [Encoder.Room] has made.
type Encoder struct {
	s     *session
	depth int
}

type session struct {
	w *compacttoken.Writer // only grows buffers, so a detached one never changes
	bind.Writer
}

// Fits reports whether n's function may write a value with this many levels of
// containers in place.
func (e Encoder) Fits(n *genrt.Node, levels int) bool { return e.depth+levels <= n.Limit }

// Inner returns the place inside the container at e.
func (e Encoder) Inner() Encoder { return Encoder{e.s, e.depth + 1} }

// Encode appends *v by its marshaler, or else by another back end.
func Encode[T any](e Encoder, n *genrt.Node, b []byte, v *T) ([]byte, error) {
	return e.other(n, b, mem.Pointer(v))
}

func (e Encoder) other(n *genrt.Node, b []byte, v mem.Pointer) ([]byte, error) {
	if !n.Calls {
		return e.s.Other(n, b, v, e.depth)
	}
	b = e.Room(b, bind.HeadRoom+shape.TextSlack)
	data, err := n.Marshal(b, v)
	return e.Marshaled(n, b, data, err)
}

// Marshaled appends what the marshaler of n has returned, and makes room for it.
func (e Encoder) Marshaled(n *genrt.Node, b, data []byte, err error) ([]byte, error) {
	switch {
	case err != nil:
		return b, fault.For(fault.Hook(err, fault.NoOffset), n.Plan.Type)
	case n.Plan.Kind == plan.Text && e.s.Suspect != 0 && !fast.ValidUTF8(data):
		return b, compacttoken.InvalidText()
	}
	return e.Bytes(b, data), nil
}

// Spill passes the front of a large b on to the stream, if there is one.
func (e Encoder) Spill(b []byte) []byte {
	if e.s.Streams {
		return e.s.Spill(b)
	}
	return b
}

// Room returns b with a spare capacity of at least size.
func (e Encoder) Room(b []byte, size int) []byte {
	if cap(b)-len(b) < size {
		return e.s.Grow(b, size)
	}
	return b
}

// Byte appends an integer of eight bits.
func (Encoder) Byte(b []byte, x byte) []byte {
	*(*byte)(mem.End(b)) = x
	return b[:len(b)+1]
}

// Bool appends x.
func (e Encoder) Bool(b []byte, x bool) []byte {
	var c byte
	if x {
		c = 1
	}
	return e.Byte(b, c)
}

// Uint appends x.
func (Encoder) Uint(b []byte, x uint64) []byte { return compactwire.PutVarint(b, x) }

// Int appends x.
func (Encoder) Int(b []byte, x int64) []byte {
	return compactwire.PutVarint(b, compactwire.EncodeZigZag(x))
}

// Float64 appends f.
func (Encoder) Float64(b []byte, f float64) []byte {
	mem.Store64(mem.End(b), 0, math.Float64bits(f))
	return b[:len(b)+8]
}

// Float32 appends f.
func (Encoder) Float32(b []byte, f float32) []byte {
	mem.Store32(mem.End(b), 0, math.Float32bits(f))
	return b[:len(b)+4]
}

// IsEmpty reports whether the slice n has no elements, and needs no call.
func (e Encoder) IsEmpty(n *genrt.Node, length int) bool { return length == 0 && n.Limit > 0 }

// Time appends t, and makes room for it.
func (Encoder) Time(b []byte, t time.Time) []byte { return compactwire.AppendTime(b, t) }

// PutNumbers appends the elements of the slice or array n, and makes room for them.
func PutNumbers[T any](e Encoder, n *genrt.Node, b []byte, values []T) []byte {
	if len(values) == 0 {
		return b
	}
	return e.numbers(n.Elem, b, mem.Pointer(&values[0]), len(values))
}

func (e Encoder) numbers(elem *genrt.Node, b []byte, p mem.Pointer, count int) []byte {
	width := packedWidth(elem.Plan)
	if width == 0 {
		return compacttoken.WriteIntegers(e.s.w, b, compacttoken.IntegersOf(elem.Plan), p, count)
	}
	// A stream takes the bytes piece by piece.
	for rest := mem.Elements[byte](p, count*int(elem.Type.Size)); len(rest) > 0; {
		piece := rest[:min(len(rest), 32<<10)]
		b, rest = append(e.Room(b, len(piece)), piece...), rest[len(piece):]
		swapIfBigEndian(b[len(b)-len(piece):], width)
	}
	return b
}

// packedWidth returns the size of the numbers in n, or 0 if they are varints.
func packedWidth(n *plan.Node) int {
	if n.Kind == plan.Array {
		n = n.Elem
	}
	if n.Kind == plan.Float || n.Bits == 8 {
		return n.Bits / 8
	}
	return 0
}

func swapIfBigEndian(numbers []byte, width int) {
	if binary.NativeEndian.Uint16([]byte{0, 1}) == 1 {
		for ; len(numbers) > 0; numbers = numbers[width:] {
			slices.Reverse(numbers[:width])
		}
	}
}

// Entries returns a copy of m's entries. Generated code writes List in the
// order of the indexes in Order, and then calls Release.
func Entries[M ~map[K]V, K comparable, V any](n *genrt.Node, m M) *bind.Entries[K, V] {
	return bind.Collect(n, m, false)
}
