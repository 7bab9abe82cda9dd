package jsonwire

import (
	"encoding/binary"
	"math/bits"
	"slices"
)

// A word holds eight bytes of text, the first in its lowest bits, on every CPU.
// Multiplying a byte by ones repeats it through a word.
const (
	ones   = 0x0101010101010101
	highs  = 0x80 * ones
	zeros  = '0' * ones
	spaces = ' ' * ones
)

// text is what the string routines read: Go strings when encoding, input when
// decoding.
type text interface{ string | []byte }

// load64 returns the word at b[i:]. Clipping the capacity spares the compiler
// its guard against a pointer past the end.
func load64(b []byte, i int) uint64 { return binary.LittleEndian.Uint64(b[i : i+8 : i+8]) }

func store64(b []byte, i int, w uint64) { binary.LittleEndian.PutUint64(b[i:i+8:i+8], w) }

func store32(b []byte, i int, w uint32) { binary.LittleEndian.PutUint32(b[i:i+4:i+4], w) }

// loadText64 is load64 for either kind of text. The conversion does not copy.
func loadText64[T text](s T, i int) uint64 { return binary.LittleEndian.Uint64([]byte(s[i : i+8])) }

func loadString32(s string, i int) uint32 { return binary.LittleEndian.Uint32([]byte(s[i : i+4])) }

// windowSize is how much input a shortcut sees at once.
const windowSize = 32

// window returns the bytes at data[i:] in a form that needs few bounds checks,
// or nil if the input ends too soon.
func window(data []byte, i int) *[windowSize]byte {
	if i+windowSize > len(data) {
		return nil
	}
	return (*[windowSize]byte)(data[i : i+windowSize : i+windowSize])
}

// loadTail returns the fewer than eight bytes of b[i:], padded with zeros.
func loadTail(b []byte, i int) (w uint64) {
	for j := len(b) - 1; j >= i; j-- {
		w = w<<8 | uint64(b[j])
	}
	return w
}

// firstByte returns the index of the first byte of w that is not zero, or 8.
func firstByte(w uint64) int { return bits.TrailingZeros64(w) >> 3 }

// reserve returns b with room for n more bytes.
func reserve(b []byte, n int) []byte {
	if cap(b)-len(b) < n {
		return grow(b, n)
	}
	return b
}

// grow at least doubles the capacity, where append would add only a quarter.
//
//go:noinline
func grow(b []byte, n int) []byte { return slices.Grow(b, max(n, cap(b))+cap(b)-len(b)) }
