package jsonwire

import (
	"encoding/binary"
	"math"
	"math/bits"
)

// A Number is room for any number, and for the words that are stored at its end.
type Number [48]byte

// AppendInt appends v in decimal.
func AppendInt(b []byte, v int64) []byte { return appendInteger(b, uint64(v), v < 0) }

// AppendUint appends v in decimal.
func AppendUint(b []byte, v uint64) []byte { return appendInteger(b, v, false) }

func appendInteger(b []byte, v uint64, negative bool) []byte {
	b = reserve(b, len(Number{}))
	return b[:len(b)+putInteger((*Number)(b[len(b):cap(b)]), v, negative)]
}

// PutInt writes v in decimal, and returns its length.
func PutInt(w *Number, v int64) int { return putInteger(w, uint64(v), v < 0) }

// PutUint is like [PutInt].
func PutUint(w *Number, v uint64) int { return putInteger(w, v, false) }

func putInteger(w *Number, v uint64, negative bool) int {
	n := 0
	w[0] = '-'
	if negative {
		n, v = 1, -v
	}
	// Up to two groups of nine digits are split off, and follow the others.
	var next, last uint64
	groups := 0
	if v >= 1e9 {
		v, next, groups = v/1e9, v%1e9, 1
		if v >= 1e9 {
			v, next, last, groups = v/1e9, v%1e9, next, 2
		}
	}
	switch thousands := v * perThousand >> 40; {
	case v < 1e3:
		n = putUpTo3(w, n, v)
	case v < 1e6:
		n = put3(w, putUpTo3(w, n, thousands), v-thousands*1e3)
	default:
		millions := v * perMillion >> 50
		n = put3(w, put3(w, putUpTo3(w, n, millions), thousands-millions*1e3), v-thousands*1e3)
	}
	for ; groups > 0; groups, next = groups-1, last {
		millions, thousands := next*perMillion>>50, next*perThousand>>40
		n = put3(w, put3(w, put3(w, n, millions), thousands-millions*1e3), next-thousands*1e3)
	}
	return n
}

// These reciprocals, rounded up, divide any number below 1e9 exactly.
const (
	perThousand = 1<<40/1000 + 1
	perMillion  = 1<<50/1_000_000 + 1
)

// triples holds the three digits of each number below 1000, and above them how many of
// those are leading zeros, times eight. The rest is there to spare a check of bounds.
var triples = func() (t [1024]uint32) {
	for v := range uint32(1000) {
		t[v] = (v/100 | v/10%10<<8 | v%10<<16) + 0x303030
		if v < 10 {
			t[v] |= 16 << 24
		} else if v < 100 {
			t[v] |= 8 << 24
		}
	}
	return t
}()

// put3 writes the three digits of v < 1000 at w[n:], where n < 32, and returns their end.
func put3(w *Number, n int, v uint64) int {
	binary.LittleEndian.PutUint32(w[n&31:][:4], triples[v&1023])
	return n + 3
}

// putUpTo3 is put3 without leading zeros.
func putUpTo3(w *Number, n int, v uint64) int {
	t := triples[v&1023]
	binary.LittleEndian.PutUint32(w[n&31:][:4], t>>(t>>24&31))
	return n + 3 - int(t>>27)
}

// splitDigits turns v < 1e8 into a word of eight digit values. Each step
// divides every lane at once, by multiplying with a reciprocal, and puts the
// quotient and the remainder in two lanes of half the width.
func splitDigits(v uint64) uint64 {
	v = v<<32 - v*109951163>>40*(10000<<32-1)
	v = v<<16 - v*10486>>20&0x0000007f0000007f*(100<<16-1)
	return v<<8 - v*103>>10&0x000f000f000f000f*(10<<8-1)
}

// joinDigits is the inverse of splitDigits.
func joinDigits(w uint64) uint64 {
	const firstAndThird = 0x000000ff000000ff // of the four pairs of digits
	w = w*10 + w>>8
	return (w&firstAndThird*(1e6<<32+100) + w>>16&firstAndThird*(1e4<<32+1)) >> 32
}

// nonDigits sets the high bit of the first byte of w that is no digit value, w
// being text with zeros taken off by exclusive or.
func nonDigits(w uint64) uint64 { return (w + 0x76*ones | w) & highs }

// countDigits returns how many bytes at the start of w are digit values.
func countDigits(w uint64) int { return firstByte(nonDigits(w)) }

// joinFirst returns the number made of the first n digit values of w, 0 < n <= 8.
func joinFirst(w uint64, n int) uint64 { return joinDigits(w << (uint(-8*n) & 63)) }

var smallPow10 = [...]uint64{1, 10, 100, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8}

// maxExactDigits is how many digits always fit in a uint64.
const maxExactDigits = 19

// parseDigits extends v with the run of digits at data[i:], wrapping on overflow.
func parseDigits(data []byte, i int, v uint64) (uint64, int) {
	for ; i+8 <= len(data); i += 8 {
		w := load64(data, i) ^ zeros
		n := countDigits(w)
		if n == 0 {
			return v, i
		}
		if n < 8 {
			return v*smallPow10[n] + joinFirst(w, n), i + n
		}
		v = v*1e8 + joinDigits(w)
	}
	for ; i < len(data) && isDigit(data[i]); i++ {
		v = v*10 + uint64(data[i]-'0')
	}
	return v, i
}

func isDigit(c byte) bool { return c-'0' <= 9 }

// continuesNumber marks the bytes that do not end an integer.
var continuesNumber = [256]bool{
	'.': true, 'e': true, 'E': true,
	'0': true, '1': true, '2': true, '3': true, '4': true, '5': true, '6': true, '7': true, '8': true, '9': true,
}

// ParseInt reads the integer at data[i:]. It fails on anything else, such as a
// number with a fraction or an exponent, or one beyond 64 bits.
func ParseInt(data []byte, i int) (v int64, next int, ok bool) {
	const size = 17 // a sign and two words
	if i+size > len(data) {
		return parseSigned(data, i)
	}
	s := data[i : i+size : i+size]
	digits, sign := (*[16]byte)(s), int64(0)
	if s[0]-'1' > 8 {
		if s[0] == '0' {
			return 0, i + 1, !continuesNumber[s[1]]
		}
		if s[0] != '-' || s[1]-'1' > 8 {
			return parseSigned(data, i)
		}
		digits, sign = (*[16]byte)(s[1:]), -1
	}
	w := load64(digits[:], 0) ^ zeros
	if other := nonDigits(w); other != 0 {
		n := firstByte(other) & 7
		return (int64(joinFirst(w, n)) ^ sign) - sign, i + n - int(sign), !continuesNumber[digits[n]]
	}
	u := joinDigits(w)
	w = load64(digits[:], 8) ^ zeros
	if other := nonDigits(w); other != 0 {
		n := firstByte(other) & 7
		if n > 0 {
			u = u*smallPow10[n] + joinFirst(w, n)
		}
		return (int64(u) ^ sign) - sign, i + 8 + n - int(sign), !continuesNumber[digits[8+n]]
	}
	u, next, ok = parseAfter16(data, i+16-int(sign), u*1e8+joinDigits(w))
	return (int64(u) ^ sign) - sign, next, ok && u <= math.MaxInt64-uint64(sign)
}

// parseAfter16 finishes an integer whose first 16 digits make v, and end at data[i].
func parseAfter16(data []byte, i int, v uint64) (_ uint64, next int, ok bool) {
	var w uint64
	if i+8 <= len(data) {
		w = load64(data, i) ^ zeros
	} else {
		w = loadTail(data, i) ^ zeros
	}
	n := firstByte(nonDigits(w)|1<<39) & 7 // a digit after the twentieth then continues the number
	var over, carry uint64
	if n > 0 {
		over, v = bits.Mul64(v, smallPow10[n])
		v, carry = bits.Add64(v, joinFirst(w, n), 0)
	}
	return v, i + n, !continuesNumber[byte(w>>(8*n))^'0'] && over|carry == 0
}

func parseSigned(data []byte, i int) (v int64, next int, ok bool) {
	if i < len(data) && data[i] == '-' {
		u, next, ok := parseMagnitude(data, i+1)
		return -int64(u), next, ok && u <= -math.MinInt64
	}
	u, next, ok := parseMagnitude(data, i)
	return int64(u), next, ok && u <= math.MaxInt64
}

// ParseUint is like [ParseInt] for an integer without a sign.
func ParseUint(data []byte, i int) (v uint64, next int, ok bool) {
	if i+16 > len(data) {
		return parseMagnitude(data, i)
	}
	s := data[i : i+16 : i+16]
	if s[0]-'1' > 8 {
		return 0, i + 1, s[0] == '0' && !continuesNumber[s[1]]
	}
	w := load64(s, 0) ^ zeros
	if other := nonDigits(w); other != 0 {
		n := firstByte(other) & 7
		return joinFirst(w, n), i + n, !continuesNumber[s[n]]
	}
	v = joinDigits(w)
	w = load64(s, 8) ^ zeros
	if other := nonDigits(w); other != 0 {
		n := firstByte(other) & 7
		if n > 0 {
			v = v*smallPow10[n] + joinFirst(w, n)
		}
		return v, i + 8 + n, !continuesNumber[s[8+n]]
	}
	return parseAfter16(data, i+16, v*1e8+joinDigits(w))
}

// parseMagnitude reads an integer without a sign, a digit at a time.
func parseMagnitude(data []byte, i int) (v uint64, next int, ok bool) {
	for next = i; uint(next) < uint(len(data)) && isDigit(data[next]); next++ {
		if next-i == 16 {
			v, next, ok = parseAfter16(data, next, v)
			return v, next, ok && data[i] != '0'
		}
		v = v*10 + uint64(data[next]-'0')
	}
	return v, next, (next == i+1 || next > i && data[i] != '0') && (next == len(data) || !continuesNumber[data[next]])
}

func skipDigits(data []byte, i int) int {
	for ; i+8 <= len(data); i += 8 {
		if n := countDigits(load64(data, i) ^ zeros); n < 8 {
			return i + n
		}
	}
	return i + countDigits(loadTail(data, i)^zeros)
}

// SkipNumber returns the index after the number at data[i:], or the index of
// the byte that spoils it and the reason.
func SkipNumber(data []byte, i int) (int, Fault) {
	if i < len(data) && data[i] == '-' {
		i++
	}
	switch {
	case i >= len(data) || !isDigit(data[i]):
		return i, WantDigit
	case data[i] == '0':
		i++
	default:
		i = skipDigits(data, i+1)
	}
	if i < len(data) && data[i] == '.' {
		first := i + 1
		i = skipDigits(data, first)
		if i == first {
			return i, WantFraction
		}
	}
	if i < len(data) && data[i]|0x20 == 'e' {
		first := i + 1
		if first < len(data) && (data[first] == '+' || data[first] == '-') {
			first++
		}
		i = skipDigits(data, first)
		if i == first {
			return i, WantExponent
		}
	}
	return i, OK
}

// IsNumber reports whether all of text is one number.
func IsNumber(text []byte) bool {
	next, fault := SkipNumber(text, 0)
	return fault == OK && next == len(text)
}
