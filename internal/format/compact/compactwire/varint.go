//go:build !godwit.safe

package compactwire

import (
	"encoding/binary"
	"math/bits"

	"github.com/godwit-codec/godwit/internal/mem"
)

// A varint of up to eight bytes is made and taken apart in one word, so that
// its length costs no branch.
const (
	MoreBits = 0x8080808080808080 // in each byte, the bit that says another follows
	WordMax  = 1<<56 - 1          // the most that eight bytes hold
)

// Spread moves each seven of the low 56 bits of x into a byte of their own.
func Spread(x uint64) uint64 {
	x = x&0x00fffffff0000000<<4 | x&0x000000000fffffff
	x = x&0x0fffc0000fffc000<<2 | x&0x00003fff00003fff
	return x + x&0x3f803f803f803f80
}

// Gather undoes Spread, and ignores MoreBits.
func Gather(x uint64) uint64 {
	x = x&0x7f007f007f007f00>>1 | x&0x007f007f007f007f
	x = x&0x3fff00003fff0000>>2 | x&0x00003fff00003fff
	return x>>32<<28 | x&0x000000000fffffff
}

// PutSpread writes the varint whose spread is x. b has room for eight bytes.
func PutSpread(b []byte, x uint64) []byte {
	last := uint(bits.Len64(x|1)-1) & 56 // where the last byte starts
	mem.Store64(mem.Data(b), len(b), x|MoreBits&(1<<last-1))
	return b[:len(b)+int(last>>3)+1]
}

// Spread28 is Spread for the low 28 bits of x.
func Spread28(x uint64) uint32 {
	y := uint32(x)&0x0fffc000<<2 | uint32(x)&0x3fff
	return y + y&0x3f803f80
}

// Gather28 is Gather for the low four bytes of x.
func Gather28(x uint64) uint64 {
	y := uint32(x)&0x7f007f00>>1 | uint32(x)&0x007f007f
	return uint64(y>>16<<14 | y&0x3fff)
}

// ShortVarint returns the bytes of the varint x, which is below 1<<28, and their number.
func ShortVarint(x uint64) (uint32, int) {
	switch word := Spread28(x); {
	case x >= 1<<21:
		return word | 0x808080, 4
	case x >= 1<<14:
		return word | 0x8080, 3
	case x >= 1<<7:
		return word | 0x80, 2
	}
	return uint32(x), 1
}

// PutVarint writes x. b has room for twelve bytes.
func PutVarint(b []byte, x uint64) []byte {
	out, n := mem.Data(b), len(b)
	for ; x >= 1<<28; x, n = x>>28, n+4 {
		mem.Store32(out, n, Spread28(x)|0x80808080)
	}
	word, size := ShortVarint(x)
	mem.Store32(out, n, word)
	return b[:n+size]
}

// WordVarint returns the varint at the start of word and its size. stops is
// ^word&MoreBits, and not zero.
func WordVarint(word, stops uint64) (uint64, int) {
	return Gather(word & (stops ^ (stops - 1))), bits.TrailingZeros64(stops)>>3 + 1
}

// LongVarint returns the varint whose first eight bytes hold low and which goes on
// in rest, and its size, or 0 if it is cut short or malformed.
func LongVarint(low uint64, rest []byte) (x uint64, size int) {
	switch {
	case len(rest) > 0 && rest[0] < 0x80:
		return low | uint64(rest[0])<<56, 9
	case len(rest) > 1 && rest[1] <= 1:
		return low | uint64(rest[0]&0x7f|rest[1]<<7)<<56, 10
	}
	return 0, 0
}

// VarintAt returns the varint at buf[pos:] and where it ends, or -1 if it is
// cut short or malformed.
func VarintAt(buf []byte, pos int) (x uint64, end int) {
	if len(buf) >= 8 && pos < len(buf) {
		word := WordAt(buf, pos)
		if stops := ^word & MoreBits; stops != 0 {
			x, size := WordVarint(word, stops)
			if size > len(buf)-pos {
				return 0, -1
			}
			return x, pos + size
		}
		if pos+8 < len(buf) && buf[pos+8] < 0x80 {
			return Gather(word) | uint64(buf[pos+8])<<56, pos + 9
		}
	}
	x, size := binary.Uvarint(buf[pos:])
	if size <= 0 {
		return 0, -1
	}
	return x, pos + size
}

// WordAt returns the eight bytes from pos on, which is inside a buf of at least eight. Near
// the end the last word is moved down, and zeros take the place of what is missing.
func WordAt(buf []byte, pos int) uint64 {
	start := min(pos, len(buf)-8)
	return mem.Load64(mem.Data(buf), start) >> (uint(pos-start) * 8 & 63)
}
