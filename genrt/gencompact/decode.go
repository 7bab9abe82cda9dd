//go:build !godwit.safe

package gencompact

import (
	"math"
	"time"

	"github.com/godwit-codec/godwit/genrt"
	"github.com/godwit-codec/godwit/internal/fast"
	"github.com/godwit-codec/godwit/internal/format/compact/compacttoken"
	"github.com/godwit-codec/godwit/internal/format/compact/compactwire"
	"github.com/godwit-codec/godwit/internal/gen/bind"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/plan"
)

// A Decoder is the state of one decode.
//
// A function that reads takes the cursor of its value and returns the one after
// it. For anything unusual it returns a negative cursor, which the value's
// container passes to a function that recovers or fails.
type Decoder struct {
	r         bind.Reader
	validates bool // see ChecksUTF8 in plan.Node, which is the same for all
}

const stop = bind.Stop

// varint returns the varint at i and its end, which is negative if there is none.
func (d *Decoder) varint(i int) (x uint64, end int) {
	switch {
	case uint(i) >= uint(len(d.r.Buf)):
		return 0, -1
	case d.r.Buf[i] < 0x80:
		return uint64(d.r.Buf[i]), i + 1
	}
	return compactwire.VarintAt(d.r.Buf, i)
}

// maxCount bounds lengths, so that their products with sizes cannot overflow.
const maxCount = math.MaxInt32 / 4

// length is varint for a length. Most take one byte.
func (d *Decoder) length(i int) (length, end int) {
	if uint(i) < uint(len(d.r.Buf)) && d.r.Buf[i]&0x81 == 0 {
		return int(d.r.Buf[i] >> 1), i + 1
	}
	x, end := d.varint(i)
	if x&1 != 0 || x > 2*maxCount {
		return 0, -1
	}
	return int(x >> 1), end
}

// Inside reports whether a container may start here, given that code for n is current.
func (d *Decoder) Inside(n *genrt.Node) bool { return d.r.In.Allows(n.Limit) }

// Has reports whether size bytes are at hand at i.
func (d *Decoder) Has(i, size int) bool { return d.r.Has(i, size) }

// IsZero reports whether the byte at i is zero: false, nil or no length.
func (d *Decoder) IsZero(i int) bool { return uint(i) < uint(len(d.r.Buf)) && d.r.Buf[i] == 0 }

// Int64 returns the signed integer at i and its end, if it lies in a word that
// is at hand. Otherwise the end is negative.
func (d *Decoder) Int64(i int) (x int64, end int) {
	if !d.r.Has(i, 8) {
		return 0, stop
	}
	word := mem.Load64(mem.Data(d.r.Buf), i)
	if word&0x80 == 0 {
		return compactwire.DecodeZigZag(word & 0x7f), i + 1
	}
	if stops := ^word & compactwire.MoreBits; stops != 0 {
		u, size := compactwire.WordVarint(word, stops)
		return compactwire.DecodeZigZag(u), i + size
	}
	return 0, stop
}

// Bits64 returns the float64 that is at hand at i.
func (d *Decoder) Bits64(i int) float64 {
	return math.Float64frombits(mem.Load64(mem.Data(d.r.Buf), i))
}

// Decode reads into *v by its unmarshaler, or else by another back end.
func Decode[T any](d *Decoder, n *genrt.Node, i int, v *T) int { return d.other(n, i, mem.Pointer(v)) }

func (d *Decoder) other(n *genrt.Node, i int, v mem.Pointer) int {
	if !n.Calls {
		return d.r.Other(n, i, v)
	}
	size, start := d.length(i)
	if start < 0 || !d.r.Has(start, size) || d.validates && n.Plan.Kind == plan.Text && !d.r.IsUTF8(start, size) {
		return d.r.Other(n, i, v)
	}
	return d.r.Unmarshal(n, i, start+size, d.r.Buf[start:start+size], v)
}

// Bool reads a bool.
func Bool[T ~bool](d *Decoder, i int, v *T) int {
	if b := d.r.Buf; uint(i) < uint(len(b)) && b[i] <= 1 {
		*v = b[i] == 1
		return i + 1
	}
	return i | stop
}

// Byte reads an integer of eight bits.
func Byte[T ~int8 | ~uint8](d *Decoder, i int, v *T) int {
	if b := d.r.Buf; uint(i) < uint(len(b)) {
		*v = T(b[i])
		return i + 1
	}
	return i | stop
}

// Int reads a wider signed integer.
func Int[T genrt.Signed](d *Decoder, i int, v *T) int {
	if uint(i) < uint(len(d.r.Buf)) {
		u, end := uint64(d.r.Buf[i]), i+1
		if u >= 0x80 {
			u, end = compactwire.VarintAt(d.r.Buf, i)
		}
		if x := compactwire.DecodeZigZag(u); end >= 0 && int64(T(x)) == x {
			*v = T(x)
			return end
		}
	}
	return i | stop
}

// Uint reads a wider unsigned integer.
func Uint[T genrt.Unsigned](d *Decoder, i int, v *T) int {
	if x, end := d.varint(i); end >= 0 && uint64(T(x)) == x {
		*v = T(x)
		return end
	}
	return i | stop
}

// Float64 reads a float64.
func Float64[T ~float64](d *Decoder, i int, v *T) int {
	if !d.r.Has(i, 8) {
		return i | stop
	}
	*v = T(math.Float64frombits(mem.Load64(mem.Data(d.r.Buf), i)))
	return i + 8
}

// Float32 reads a float32.
func Float32[T ~float32](d *Decoder, i int, v *T) int {
	if !d.r.Has(i, 4) {
		return i | stop
	}
	*v = T(math.Float32frombits(mem.Load32(mem.Data(d.r.Buf), i)))
	return i + 4
}

// String reads a string.
func String[T ~string](d *Decoder, i int, v *T) int { return d.string(i, (*string)(mem.Pointer(v))) }

func (d *Decoder) string(i int, v *string) int {
	if uint(i) >= uint(len(d.r.Buf)) {
		return i | stop
	}
	size, start := int(d.r.Buf[i]>>1), i+1
	if d.r.Buf[i]&0x81 != 0 { // a short length is one even byte
		size, start = d.length(i)
	}
	if start < 0 || !d.r.Has(start, size) || d.validates && !d.r.IsUTF8(start, size) || !d.r.Keep(v, i, start, size) {
		return i | stop
	}
	return start + size
}

// Bytes reads a slice of bytes.
func Bytes[S ~[]E, E ~uint8](d *Decoder, i int, v *S) int {
	return d.bytes(i, (*[]byte)(mem.Pointer(v)))
}

func (d *Decoder) bytes(i int, v *[]byte) int {
	size, start := d.length(i)
	if start < 0 || !d.r.Has(start, size) {
		return i | stop
	}
	if size == 0 {
		*v = (*v)[:0]
		return start
	}
	if !d.r.In.StoreBytes(v, d.r.Buf[start:start+size], i) {
		return i | stop
	}
	return start + size
}

// ByteArray reads as many bytes as v holds.
func (d *Decoder) ByteArray(i int, v []byte) int {
	if i < 0 || !d.r.Has(i, len(v)) {
		return i | stop
	}
	return i + copy(v, d.r.Buf[i:])
}

// Time reads a time.
func (d *Decoder) Time(i int, v *time.Time) int {
	if i >= 0 {
		if t, size := compactwire.ConsumeTime(d.r.Buf[i:]); size > 0 && (t.Location() == time.UTC || d.r.In.SpendOnZone(t)) {
			*v = t
			return i + size
		}
	}
	return i | stop
}

// Pointer reads whether a value follows, and sets *v to nil or to its target.
func Pointer[P ~*T, T any](d *Decoder, n *genrt.Node, i int, v *P) int {
	switch {
	case !n.Leaf || uint(i) >= uint(len(d.r.Buf)) || d.r.Buf[i] > 1:
	case d.r.Buf[i] == 0:
		*v = nil
		return i + 1
	case *v != nil || fast.NewTargetOf(&d.r.In.Decoding, (**T)(mem.Pointer(v)), n.Elem.Type):
		return i + 1
	}
	return i | stop
}

// Target deals with the stopped cursor of the target v of the pointer n.
func (d *Decoder) Target(n *genrt.Node, i int, v any) int { return d.target(n, i, mem.PointerIn(v)) }

func (d *Decoder) target(n *genrt.Node, i int, v mem.Pointer) int {
	i, err := d.r.Recover(n.Elem, i, v)
	if err != nil {
		return d.r.Fail(n, i, err)
	}
	return i
}

// Enter counts a container of n, if its function may run at this depth.
func (d *Decoder) Enter(n *genrt.Node) bool { return d.r.In.TryEnter(n.Limit) }

// Leave ends a container at i.
func (d *Decoder) Leave(i int) int {
	d.r.In.Leave()
	return i
}

// Field deals with the stopped cursor of field k of the struct that v points to.
//
//go:noinline
func (d *Decoder) Field(n *genrt.Node, k, i int, v any) int {
	return d.r.Field(n, k, i, mem.PointerIn(v))
}

// Element deals with the stopped cursor of element k, which v points to.
//
//go:noinline
func (d *Decoder) Element(n *genrt.Node, k, i int, v any) int {
	return d.r.Element(n, k, i, mem.PointerIn(v))
}

// AfterField is [Decoder.Field] for any cursor.
func (d *Decoder) AfterField(n *genrt.Node, k, i int, v any) int {
	if i >= 0 {
		return i
	}
	return d.Field(n, k, i, v)
}

// AfterElement is [Decoder.Element] for any cursor.
func (d *Decoder) AfterElement(n *genrt.Node, k, i int, v any) int {
	if i >= 0 {
		return i
	}
	return d.Element(n, k, i, v)
}

// Slice reads a length, and makes *v that many zero elements. If there are any,
// it enters the slice.
func Slice[S ~[]T, T any](d *Decoder, n *genrt.Node, i int, v *S) int {
	count, end := d.length(i)
	switch {
	case end < 0 || !d.Inside(n):
		return i | stop
	case count == 0:
		*v = (*v)[:0]
		return end
	case !d.r.In.TryReserve(&n.Cost, end, uint64(count), 0):
		return i | stop
	}
	fast.ElementsOf(&d.r.In.Decoding, (*[]T)(mem.Pointer(v)), n.Elem.Type, count, end)
	d.r.In.Descend(1)
	return end
}

// Numbers reads all the elements of the slice or array n at once. If it returns
// a negative cursor, they are to be read one by one.
func Numbers[T any](d *Decoder, n *genrt.Node, i int, values []T) int {
	return d.numbers(n, i, mem.Pointer(&values[0]), len(values))
}

func (d *Decoder) numbers(n *genrt.Node, i int, p mem.Pointer, count int) int {
	elem := n.Elem.Plan
	width, size := packedWidth(elem), count*int(n.Elem.Type.Size)
	switch {
	case width == 0:
		return compacttoken.ReadIntegers(d.r.Buf, i, compacttoken.IntegersOf(elem), p, count)
	case !d.r.Has(i, size) || elem.Kind == plan.Array && !d.Inside(n):
		return stop
	}
	copy(mem.Elements[byte](p, size), d.r.Buf[i:])
	swapIfBigEndian(mem.Elements[byte](p, size), width)
	return i + size
}
