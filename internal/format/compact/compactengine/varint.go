//go:build !godwit.safe

package compactengine

import (
	"encoding/binary"
	"math/bits"

	"github.com/godwit-codec/godwit/internal/format/compact/compacttoken"
	"github.com/godwit-codec/godwit/internal/format/compact/compactwire"
	"github.com/godwit-codec/godwit/internal/mem"
)

// A varint of up to eight bytes is made and taken apart in one word, so that
// its length costs no branch.
const (
	moreBits = 0x8080808080808080 // in each byte, the bit that says another follows
	wordMax  = 1<<56 - 1          // the most that eight bytes hold
)

// spread moves each seven of the low 56 bits of x into a byte of their own.
func spread(x uint64) uint64 {
	x = x&0x00fffffff0000000<<4 | x&0x000000000fffffff
	x = x&0x0fffc0000fffc000<<2 | x&0x00003fff00003fff
	return x + x&0x3f803f803f803f80
}

// gather undoes spread, and ignores moreBits.
func gather(x uint64) uint64 {
	x = x&0x7f007f007f007f00>>1 | x&0x007f007f007f007f
	x = x&0x3fff00003fff0000>>2 | x&0x00003fff00003fff
	return x>>32<<28 | x&0x000000000fffffff
}

// putSpread writes the varint whose spread is x. b has room for eight bytes.
func putSpread(b []byte, x uint64) []byte {
	last := uint(bits.Len64(x|1)-1) & 56 // where the last byte starts
	mem.Store64(mem.Data(b), len(b), x|moreBits&(1<<last-1))
	return b[:len(b)+int(last>>3)+1]
}

// spread28 is spread for the low 28 bits of x.
func spread28(x uint64) uint32 {
	y := uint32(x)&0x0fffc000<<2 | uint32(x)&0x3fff
	return y + y&0x3f803f80
}

// gather28 is gather for the low four bytes of x.
func gather28(x uint64) uint64 {
	y := uint32(x)&0x7f007f00>>1 | uint32(x)&0x007f007f
	return uint64(y>>16<<14 | y&0x3fff)
}

// shortVarint returns the bytes of the varint x, which is below 1<<28, and their number.
func shortVarint(x uint64) (uint32, int) {
	switch word := spread28(x); {
	case x >= 1<<21:
		return word | 0x808080, 4
	case x >= 1<<14:
		return word | 0x8080, 3
	case x >= 1<<7:
		return word | 0x80, 2
	}
	return uint32(x), 1
}

// putVarint writes x. b has room for twelve bytes.
func putVarint(b []byte, x uint64) []byte {
	out, n := mem.Data(b), len(b)
	for ; x >= 1<<28; x, n = x>>28, n+4 {
		mem.Store32(out, n, spread28(x)|0x80808080)
	}
	word, size := shortVarint(x)
	mem.Store32(out, n, word)
	return b[:n+size]
}

// putByte writes c. b has room for it.
func putByte(b []byte, c byte) []byte {
	mem.Store8(mem.Data(b), len(b), c)
	return b[:len(b)+1]
}

// wordVarint returns the varint at the start of word and its size. stops is
// ^word&moreBits, and not zero.
func wordVarint(word, stops uint64) (uint64, int) {
	return gather(word & (stops ^ (stops - 1))), bits.TrailingZeros64(stops)>>3 + 1
}

// varintAt returns the varint at buf[pos:] and where it ends, or -1 if it is
// cut short or malformed.
func varintAt(buf []byte, pos int) (x uint64, end int) {
	if len(buf)-pos > 8 {
		word := mem.Load64(mem.Data(buf), pos)
		if stops := ^word & moreBits; stops != 0 {
			x, size := wordVarint(word, stops)
			return x, pos + size
		}
		if ninth := buf[pos+8]; ninth < 0x80 {
			return gather(word) | uint64(ninth)<<56, pos + 9
		}
	}
	x, size := binary.Uvarint(buf[pos:])
	if size <= 0 {
		return 0, -1
	}
	return x, pos + size
}

type integer interface {
	int16 | int32 | int64 | uint16 | uint32 | uint64
}

func signed[T integer]() bool { return ^T(0) < 0 }

// writeIntegers writes the n integers at p, whose opcode is op.
func writeIntegers(w *compacttoken.Writer, b []byte, op opcode, p mem.Pointer, n int) []byte {
	switch op {
	case opInt64:
		return writeAll(w, b, mem.Elements[int64](p, n))
	case opInt32:
		return writeAll(w, b, mem.Elements[int32](p, n))
	case opInt16:
		return writeAll(w, b, mem.Elements[int16](p, n))
	case opUint64:
		return writeAll(w, b, mem.Elements[uint64](p, n))
	case opUint32:
		return writeAll(w, b, mem.Elements[uint32](p, n))
	}
	return writeAll(w, b, mem.Elements[uint16](p, n))
}

func writeAll[T integer](w *compacttoken.Writer, b []byte, values []T) []byte {
	for _, v := range values {
		if cap(b)-len(b) < headroom {
			b = w.Grow(b, headroom)
		}
		x := uint64(v)
		if signed[T]() {
			x = compactwire.EncodeZigZag(int64(v))
		}
		if x > wordMax {
			b = putVarint(b, x)
			continue
		}
		// Sizes in a slice follow no pattern, so one byte is no special case.
		b = putSpread(b, spread(x))
	}
	return b
}

// readIntegers reads n integers, whose opcode is op, into p. It returns where
// they end, or -1 if one is cut short, malformed or too large.
func readIntegers(buf []byte, pos int, op opcode, p mem.Pointer, n int) int {
	switch op {
	case opInt64:
		return readAll(buf, pos, mem.Elements[int64](p, n))
	case opInt32:
		return readAll(buf, pos, mem.Elements[int32](p, n))
	case opInt16:
		return readAll(buf, pos, mem.Elements[int16](p, n))
	case opUint64:
		return readAll(buf, pos, mem.Elements[uint64](p, n))
	case opUint32:
		return readAll(buf, pos, mem.Elements[uint32](p, n))
	}
	return readAll(buf, pos, mem.Elements[uint16](p, n))
}

func readAll[T integer](buf []byte, pos int, values []T) int {
	for i := range values {
		var x, word, stops uint64
		if len(buf)-pos >= 8 {
			word = mem.Load64(mem.Data(buf), pos)
			stops = ^word & moreBits
		}
		if stops != 0 {
			var size int
			x, size = wordVarint(word, stops)
			pos += size
		} else if x, pos = varintAt(buf, pos); pos < 0 {
			return -1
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
