package jsonwire

import (
	"math"
	"math/bits"
	"strconv"
)

// IsFinite reports whether JSON can hold f.
func IsFinite(f float64) bool { return f-f == 0 }

// AppendFloat64 appends the shortest text that reads back as f, which must be
// finite. As in ECMAScript, it has an exponent only below 1e-6 and from 1e21.
func AppendFloat64(b []byte, f float64) []byte {
	b = reserve(b, len(Number{}))
	return b[:len(b)+PutFloat64((*Number)(b[len(b):cap(b)]), f)]
}

// PutFloat64 writes what [AppendFloat64] appends, and returns its length.
func PutFloat64(w *Number, f float64) int {
	// Prices and measurements have few places. No two decimals of 15 digits or fewer read
	// as the same float, so one that reads as f is the shortest.
	if f > 0 && f < 1e8 {
		if millionths := int64(f*1e6 + 0.5); float64(millionths)/1e6 == f {
			return putMillionths(w, uint64(millionths))
		}
	}
	const fractionBits, bias = 52, 1075
	u := math.Float64bits(f)
	return putFloat(w, u>>63 != 0, u&(1<<fractionBits-1), int(u>>fractionBits&0x7ff), fractionBits, bias)
}

// putMillionths writes v/1e6, which is below 1e8.
func putMillionths(w *Number, v uint64) int {
	n := putInteger(w, v/1e6, false)
	if v%1e6 == 0 {
		return n
	}
	places := splitDigits(v%1e6) >> 8 // the first of these seven digits is zero, and becomes the point
	store64(w[:], n&15, (places|zeros)^('0'^'.'))
	return n + 8 - bits.LeadingZeros64(places)>>3
}

// AppendFloat32 is like [AppendFloat64] for text that is read back as a float32.
func AppendFloat32(b []byte, f float32) []byte {
	const fractionBits, bias = 23, 150
	u := math.Float32bits(f)
	if u<<1 == math.Float32bits(0x1p-12)<<1 {
		// This one lies midway between two shortest forms, and Go's
		// releases choose differently. Agree with the one in use.
		return strconv.AppendFloat(b, float64(f), 'f', -1, 32)
	}
	b = reserve(b, len(Number{}))
	w := (*Number)(b[len(b):cap(b)])
	return b[:len(b)+putFloat(w, u>>31 != 0, uint64(u&(1<<fractionBits-1)), int(u>>fractionBits&0xff), fractionBits, bias)]
}

// floatRoom covers the longest float after its sign, and a word stored at its end.
const floatRoom = 40

// putFloat writes a float given as its IEEE 754 fields, and returns its length.
func putFloat(room *Number, negative bool, fraction uint64, exponent int, fractionBits uint, bias int) int {
	n := 0
	room[0] = '-'
	if negative {
		n = 1
	}
	m, exp2 := fraction|1<<(fractionBits&63), exponent-bias
	var digits uint64
	var exp10 int
	switch {
	case uint(-exp2) <= uint(bits.TrailingZeros64(m)):
		whole := m >> (uint(-exp2) & 63)
		if negative {
			whole = -whole
		}
		return putInteger(room, whole, negative)
	case exponent == 0 && fraction == 0:
		room[n] = '0'
		return n + 1
	case exponent == 0:
		digits, exp10 = shortestExact(fraction, exp2+1, false)
	case fraction == 0:
		digits, exp10 = shortestExact(m, exp2, exponent > 1)
	default:
		digits, exp10 = shortest(m, exp2)
	}

	// Pad to exactly 17 digits. A normal float64 has 16 or 17.
	for digits < 1e9 {
		digits, exp10 = digits*1e7, exp10-7
	}
	for digits < 1e15 {
		digits, exp10 = digits*10, exp10-1
	}
	if digits < 1e16 {
		digits, exp10 = digits*10, exp10-1
	}
	upper := digits / 1e9
	lower := digits - upper*1e9
	head, tail, last := splitDigits(upper), splitDigits(lower/10), byte(lower%10)
	count := 16 - bits.LeadingZeros64(tail)>>3 // the digits before the trailing zeros
	if tail == 0 {
		count = 8 - bits.LeadingZeros64(head)>>3
	}
	if last != 0 {
		count = 17
	}
	head, tail, last = head|zeros, tail|zeros, last|'0'

	// Later stores overwrite what earlier ones put in the wrong place.
	w := room[n&1 : n&1+floatRoom : n&1+floatRoom]
	point := 17 + exp10 // how many digits stand before the decimal point
	switch {
	case 0 < point && point < count:
		store64(w, 0, head)
		if point < 8 {
			store64(w, point+1, head>>(8*uint(point)&63))
			store64(w, 9, tail)
		} else {
			store64(w, 8, tail)
			store64(w, point&31+1, tail>>(8*uint(point)&63))
		}
		w[17], w[point&31] = last, '.'
		return n + count + 1
	case 0 < point && point <= 21:
		store64(w, 0, head)
		store64(w, 8, tail)
		store64(w, 16, zeros|uint64(last))
		return n + point
	case -6 < point && point <= 0:
		store64(w, 0, zeros^('0'^'.')<<8)
		at := len("0.") - point
		store64(w, at, head)
		store64(w, at+8, tail)
		w[at+16] = last
		return n + at + count
	}
	store64(w, 1, head)
	store64(w, 9, tail)
	w[0], w[1], w[17] = byte(head), '.', last
	if count > 1 {
		count++
	}
	w[count], w[count+1] = 'e', '+'
	power := point - 1
	if power < 0 {
		w[count+1], power = '-', -power
	}
	return putUpTo3(room, n+count+len("e+"), uint64(power))
}
