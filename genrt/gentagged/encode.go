//go:build !godwit.safe

package gentagged

import (
	"encoding/binary"
	"math"
	"slices"
	"time"

	"github.com/godwit-codec/godwit/genrt"
	"github.com/godwit-codec/godwit/internal/fast"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/format/tagged/taggedtoken"
	"github.com/godwit-codec/godwit/internal/gen/bind"
	"github.com/godwit-codec/godwit/internal/gen/shape"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/plan"
)

// An Encoder is a place in a value that is being written.
//
// Its methods that return no error store whole words past the end of b, inside
// the capacity that [Encoder.Room] has made.
type Encoder struct {
	s     *session
	depth int
}

type session struct {
	bind.Writer
	heads
}

// Fits reports whether n's function may write a struct with this many levels of
// containers in place.
func (e Encoder) Fits(n *genrt.Node, levels int) bool { return e.depth+levels <= n.Limit }

// Holds is [Encoder.Fits] for an array or a map of count items.
func (e Encoder) Holds(n *genrt.Node, levels, count int) bool {
	return e.depth+levels <= n.Limit && uint64(count) <= math.MaxUint32
}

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
	heads, size := e.s.bytes, uint64(len(data))
	if n.Plan.Kind == plan.Text {
		heads = e.s.strings
	}
	switch {
	case err != nil:
		return b, fault.For(fault.Hook(err, fault.NoOffset), n.Plan.Type)
	case n.Plan.Kind == plan.Text && (size >= bind.MaxLength || e.s.Suspect != 0 && !fast.ValidUTF8(data)):
		return e.s.anyString(b, string(data))
	case size >= bind.MaxLength:
		return e.Bytes(n, b, slices.Clone(data))
	}
	return append(heads.put(e.Room(b, maxHead), size, size), data...), nil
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

// Bool appends x.
func (e Encoder) Bool(b []byte, x bool) []byte {
	lead := e.s.bools[0]
	if x {
		lead = e.s.bools[1]
	}
	*(*byte)(mem.End(b)) = lead
	return mem.Extend(b, 1)
}

// Uint appends x.
func (e Encoder) Uint(b []byte, x uint64) []byte {
	return e.s.unsigned.put(b, x, x)
}

// Int appends x in a format that writes negative numbers in two's complement.
func (e Encoder) Int(b []byte, x int64) []byte {
	return e.s.signed[uint64(x)>>63].put(b, uint64(x^x>>63), uint64(x))
}

// Complement appends x in a format that writes a negative number as -1 minus it.
func (e Encoder) Complement(b []byte, x int64) []byte {
	return e.s.signed[uint64(x)>>63].put(b, uint64(x^x>>63), uint64(x^x>>63))
}

// Magnitude appends x in a format that writes a sign and a magnitude.
func (e Encoder) Magnitude(b []byte, x int64) []byte {
	return e.s.signed[uint64(x)>>63].put(b, uint64(max(x, -x)), uint64(max(x, -x)))
}

// Bits64 appends the bits of f, which follow a constant lead byte.
func Bits64(b []byte, f float64) []byte {
	binary.BigEndian.PutUint64((*[8]byte)(mem.End(b))[:], math.Float64bits(f))
	return mem.Extend(b, 8)
}

// Bits32 is [Bits64] for a float32.
func Bits32(b []byte, f float32) []byte {
	binary.BigEndian.PutUint32((*[4]byte)(mem.End(b))[:], math.Float32bits(f))
	return mem.Extend(b, 4)
}

// Full64 reports whether f is surely written in full, with [Bits64].
func (e Encoder) Full64(f float64) bool {
	return e.s.Float == nil || math.Float64bits(f)&e.s.Plain64 != 0 && !math.IsNaN(f)
}

// Full32 is [Encoder.Full64] for a float32.
func (e Encoder) Full32(f float32) bool {
	return e.s.Float == nil || math.Float32bits(f)&e.s.Plain32 != 0 && (e.s.tables.PlainNaN32 || !math.IsNaN(float64(f)))
}

// Float appends a float of the given width that may have a shorter form.
func (e Encoder) Float(b []byte, f float64, width int) []byte { return e.s.Float(b, f, width) }

// Time appends *t, and makes room for it.
func (e Encoder) Time(n *genrt.Node, b []byte, t *time.Time) ([]byte, error) {
	seconds, nanoseconds := uint64(t.Unix()), uint64(t.Nanosecond())
	if e.s.Stamp[0] == 0 || seconds>>32 != 0 || cap(b)-len(b) < 16 {
		return e.anyTime(n, b, t)
	}
	end := taggedtoken.PutStamp(mem.End(b), &e.s.Stamp, seconds, nanoseconds)
	return mem.Extend(b, mem.Distance(mem.End(b), end)), nil
}

// anyTime is [Encoder.Time] with no shortcut.
func (e Encoder) anyTime(n *genrt.Node, b []byte, t *time.Time) ([]byte, error) {
	if longer, err := e.s.Time(b, *t); err == nil {
		return longer, nil
	}
	return Encode(e, n, b, t)
}

// Array appends the head of an array.
func (e Encoder) Array(b []byte, length int) []byte {
	return e.s.arrays.put(b, uint64(length), uint64(length))
}

// Map is [Encoder.Array] for a map.
func (e Encoder) Map(b []byte, length int) []byte {
	return e.s.maps.put(b, uint64(length), uint64(length))
}

// IsEmpty reports whether the slice n has no elements, and needs no call.
func (e Encoder) IsEmpty(n *genrt.Node, length int) bool {
	return length == 0 && !e.s.Open && e.depth < n.Limit
}

// Empty appends such a slice.
func (e Encoder) Empty(n *genrt.Node, b []byte, isNil bool) []byte {
	lead := e.s.emptyArray
	if isNil && !n.NilIsEmpty {
		lead = e.s.Nil
	}
	*(*byte)(mem.End(b)) = lead
	return mem.Extend(b, 1)
}

// Begin appends the head of a short container in CBOR, or the lead byte of an
// indefinite one in its place.
func (e Encoder) Begin(b []byte, head byte) []byte { return append(b, head|e.s.openBits) }

// End closes a container in a format that may have indefinite lengths.
func (e Encoder) End(b []byte) []byte {
	if e.s.Open {
		return append(b, e.s.Break)
	}
	return b
}
