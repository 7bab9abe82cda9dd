//go:build !godwit.safe

package compacttoken

import (
	"github.com/godwit-codec/godwit/internal/fast"
	"github.com/godwit-codec/godwit/internal/format/compact/compactwire"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/plan"
)

// Headroom is the spare capacity that a fast path makes for each value. It covers
// the stores of any scalar, and of a short string with its length.
const Headroom = 48

// Integers is the type of a run of varints, which has a loop of its own.
type Integers uint8

// The types.
const (
	NoIntegers Integers = iota
	Int16s
	Int32s
	Int64s
	Uint16s
	Uint32s
	Uint64s
)

// IntegersOf returns the type of a run of n's values.
func IntegersOf(n *plan.Node) Integers {
	switch {
	case n.Bits == 8:
	case n.Kind == plan.Int:
		return Int16s + Integers(n.Bits/32)
	case n.Kind == plan.Uint:
		return Uint16s + Integers(n.Bits/32)
	}
	return NoIntegers
}

// Speller returns the text by which the plain keys of the map n are sorted, which
// is their encoding.
func Speller(n *plan.Node) fast.Speller {
	switch key := n.Key; {
	case key.Kind == plan.String:
		return func(b []byte, p mem.Pointer) []byte { return compactwire.AppendString(b, *(*string)(p)) }
	case key.Bits == 8:
		return func(b []byte, p mem.Pointer) []byte { return append(b, *(*byte)(p)) }
	case key.Kind == plan.Int:
		return func(b []byte, p mem.Pointer) []byte { return compactwire.AppendInt(b, mem.LoadInt(p, key.Bits)) }
	}
	return func(b []byte, p mem.Pointer) []byte { return compactwire.AppendUint(b, mem.LoadUint(p, n.Key.Bits)) }
}

type integer interface {
	int16 | int32 | int64 | uint16 | uint32 | uint64
}

func signed[T integer]() bool { return ^T(0) < 0 }

// WriteIntegers writes the n integers at p, of the type typ.
func WriteIntegers(w *Writer, b []byte, typ Integers, p mem.Pointer, n int) []byte {
	switch typ {
	case Int64s:
		return writeAll(w, b, mem.Elements[int64](p, n))
	case Int32s:
		return writeAll(w, b, mem.Elements[int32](p, n))
	case Int16s:
		return writeAll(w, b, mem.Elements[int16](p, n))
	case Uint64s:
		return writeAll(w, b, mem.Elements[uint64](p, n))
	case Uint32s:
		return writeAll(w, b, mem.Elements[uint32](p, n))
	}
	return writeAll(w, b, mem.Elements[uint16](p, n))
}

func writeAll[T integer](w *Writer, b []byte, values []T) []byte {
	for _, v := range values {
		if cap(b)-len(b) < Headroom {
			b = w.Grow(b, Headroom)
		}
		x := uint64(v)
		if signed[T]() {
			x = compactwire.EncodeZigZag(int64(v))
		}
		if x > compactwire.WordMax {
			b = compactwire.PutVarint(b, x)
			continue
		}
		// Sizes in a slice follow no pattern, so one byte is no special case.
		b = compactwire.PutSpread(b, compactwire.Spread(x))
	}
	return b
}

// ReadIntegers reads n integers, of the type typ, into p. It returns where
// they end, or -1 if one is cut short, malformed or too large.
func ReadIntegers(buf []byte, pos int, typ Integers, p mem.Pointer, n int) int {
	switch typ {
	case Int64s:
		return readAll(buf, pos, mem.Elements[int64](p, n))
	case Int32s:
		return readAll(buf, pos, mem.Elements[int32](p, n))
	case Int16s:
		return readAll(buf, pos, mem.Elements[int16](p, n))
	case Uint64s:
		return readAll(buf, pos, mem.Elements[uint64](p, n))
	case Uint32s:
		return readAll(buf, pos, mem.Elements[uint32](p, n))
	}
	return readAll(buf, pos, mem.Elements[uint16](p, n))
}

func readAll[T integer](buf []byte, pos int, values []T) int {
	for i := range values {
		var x, word, stops uint64
		if len(buf)-pos >= 8 {
			word = mem.Load64(mem.Data(buf), pos)
			stops = ^word & compactwire.MoreBits
		}
		if stops != 0 {
			var size int
			x, size = compactwire.WordVarint(word, stops)
			pos += size
		} else {
			x, pos = compactwire.VarintAt(buf, pos)
			if pos < 0 {
				return -1
			}
		}
		if signed[T]() {
			x = uint64(compactwire.DecodeZigZag(x))
		}
		if uint64(T(x)) != x {
			return -1
		}
		values[i] = T(x)
	}
	return pos
}
