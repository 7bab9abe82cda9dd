package kvwire

import (
	"math"
	"math/bits"
	"slices"
	"strconv"

	"github.com/godwit-codec/godwit/internal/format/json/jsonwire"
)

// Shortest is the number of digits that asks for as few as read back exactly.
const Shortest = -1

// ExactIntegers bounds the range in which a float64 holds every integer.
const ExactIntegers = 1 << 53

// AppendFloat appends f, a float of the given width, with digits digits after
// the point, or as few as it needs if that is [Shortest].
func AppendFloat(b []byte, f float64, width, digits int) []byte {
	switch abs := math.Abs(f); {
	case digits != Shortest:
		return appendFixed(b, f, digits)
	case !(abs < ExactIntegers):
		// Digits padded with zeros would read as an integer that is not f.
		// NaN and the infinities come here too.
		return strconv.AppendFloat(b, f, 'e', -1, width)
	case width == 32:
		return jsonwire.AppendFloat32(b, float32(f))
	}
	return jsonwire.AppendFloat64(b, f)
}

var powersOfTen = [...]uint64{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18}

// appendFixed gives what strconv's format 'f' gives. Where f is a 64-bit whole
// part and a 64-bit binary fraction, one multiplication yields all the digits
// and the exact remainder to round by.
func appendFixed(b []byte, f float64, digits int) []byte {
	const mantissaBits, bias = 52, 1023
	word := math.Float64bits(f)
	mantissa := word&(1<<mantissaBits-1) | 1<<mantissaBits
	shift := bias + mantissaBits - uint(word>>mantissaBits&0x7ff) // f is mantissa / 2^shift
	if f == 0 {
		mantissa, shift = 0, 0
	}
	if shift > 64 || digits == 0 || digits >= len(powersOfTen) {
		return strconv.AppendFloat(b, f, 'f', digits, 64)
	}
	whole, scale := mantissa>>shift, powersOfTen[digits]
	fraction, rest := bits.Mul64(mantissa<<(64-shift), scale)
	if rest > 1<<63 || rest == 1<<63 && fraction&1 == 1 {
		fraction++
		if fraction == scale {
			whole, fraction = whole+1, 0
		}
	}
	b = slices.Grow(b, 1+2*len(jsonwire.Number{}))
	n, out := len(b), b[:cap(b)]
	out[n] = '-'
	n += int(word >> 63)
	n += jsonwire.PutUint((*jsonwire.Number)(out[n:]), whole)
	jsonwire.PutUint((*jsonwire.Number)(out[n:]), scale+fraction) // the leading 1 keeps the zeros, and makes way for the point
	out[n] = '.'
	return out[:n+1+digits]
}
