package jsonwire

import (
	"math"
	"math/bits"
	"strconv"

	"github.com/godwit-codec/godwit/internal/mem"
)

// ParseFloat64 reads the number at data[i:], rounded to nearest. It fails if
// there is no number or it is beyond the range of float64.
func ParseFloat64(data []byte, i int) (f float64, next int, ok bool) {
	// The shortcut takes up to 7 digits before the point, 19 in all, and no exponent.
	var sign uint64
	at := i
	if uint(i) < uint(len(data)) && data[i] == '-' {
		sign, at = 1<<63, i+1
	}
	s := window(data, at)
	if s == nil {
		s = new([windowSize]byte) // which stays on the stack
		copy(s[:], data[min(at, len(data)):])
	}
	w := load64(s[:], 0) ^ zeros
	other := nonDigits(w)
	if other == 0 {
		return parseAnyFloat64(data, i)
	}
	point := firstByte(other)
	if point != 1 && (point == 0 || s[0] == '0') {
		return 0, i, false
	}
	if s[point] != '.' {
		if continuesNumber[s[point]] {
			return parseAnyFloat64(data, i)
		}
		return math.Float64frombits(math.Float64bits(float64(int64(joinFirst(w, point)))) | sign), at + point, true
	}

	// Closing the gap that the point leaves makes all the digits one run.
	whole := (other ^ (other - 1)) >> 8
	w = w&whole | (load64(s[:], 1)^zeros)&^whole
	var digits uint64
	count := 0
	other = nonDigits(w)
	if other == 0 {
		digits, count, w = joinDigits(w), 8, load64(s[:], 9)^zeros
		other = nonDigits(w)
		if other == 0 {
			digits, count, w = digits*1e8+joinDigits(w), 16, load64(s[:], 17)^zeros
			other = nonDigits(w) | 1<<63
		}
	}
	if n := firstByte(other) & 7; n > 0 {
		digits, count = digits*smallPow10[n]+joinFirst(w, n), count+n
	}
	places := count - point
	if places <= 0 || count > maxExactDigits || s[count+1]|0x20 == 'e' {
		return parseAnyFloat64(data, i)
	}
	if count < 16 || digits == 0 {
		// Both operands are exact, so the quotient is rounded once.
		f = float64(int64(digits)) / floatPow10[places]
		return math.Float64frombits(math.Float64bits(f) | sign), at + count + 1, true
	}
	// This is nearestFloat for a result that is known to be a normal float64.
	lead := bits.LeadingZeros64(digits)
	hi, _ := bits.Mul64(digits<<(lead&63), pow10Table[-places-minPow10].hi)
	top := hi >> 63
	hi >>= top // which leaves ten bits to drop
	if (hi-(1<<9)+1)&(1<<10-1) <= 1 {
		return parseAnyFloat64(data, i)
	}
	u := uint64(log2Pow10(-places)+63+int(top)-lead+1023-1)<<52 + (hi+1<<9)>>10
	return math.Float64frombits(u | sign), at + count + 1, true
}

var floatPow10 = [maxExactDigits + 1]float64{
	1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19,
}

func parseAnyFloat64(data []byte, i int) (f float64, next int, ok bool) {
	digits, exp10, next, form := parseDecimal(data, i)
	if form == malformed {
		return 0, i, false
	}
	if form == exact {
		var sign uint64
		if data[i] == '-' {
			sign = 1 << 63
		}
		if digits < 1<<53 && uint(-exp10) < uint(len(floatPow10)) {
			return math.Float64frombits(math.Float64bits(float64(int64(digits))/floatPow10[-exp10]) | sign), next, true
		}
		if u, ok := nearestFloat(digits, exp10, 52, 1023); ok {
			return math.Float64frombits(u | sign), next, true
		}
	}
	f, err := strconv.ParseFloat(bounded(data[i:next]), 64)
	return f, next, err == nil
}

// ParseFloat32 is like [ParseFloat64]. It rounds once, straight to float32.
func ParseFloat32(data []byte, i int) (f float32, next int, ok bool) {
	digits, exp10, next, form := parseDecimal(data, i)
	if form == malformed {
		return 0, i, false
	}
	if form == exact {
		var sign uint32
		if data[i] == '-' {
			sign = 1 << 31
		}
		if exp10 == 0 && digits < 1<<24 || digits == 0 {
			return math.Float32frombits(math.Float32bits(float32(int32(digits))) | sign), next, true
		}
		if u, ok := nearestFloat(digits, exp10, 23, 127); ok {
			return math.Float32frombits(uint32(u) | sign), next, true
		}
	}
	wide, err := strconv.ParseFloat(bounded(data[i:next]), 32)
	return float32(wide), next, err == nil
}

// bounded returns text of bounded length that rounds to the same float as number does,
// since package strconv copies what it refuses. No halfway point between two floats has
// more than 767 significant digits, so of the rest it matters only whether all are zero.
func bounded(number []byte) string {
	const kept = 800
	if len(number) <= kept {
		return mem.AsString(number)
	}
	text := make([]byte, 0, kept+32)
	if number[0] == '-' {
		text, number = append(text, '-'), number[1:]
	}
	text = append(text, "0."...)
	var point, exponent int64
	digits, inFraction, sticky := 0, false, false
	for ; len(number) > 0 && number[0]|0x20 != 'e'; number = number[1:] {
		switch c := number[0]; {
		case c == '.':
			inFraction = true
			continue
		case digits == 0 && c == '0':
			point--
		case digits < kept:
			text, digits = append(text, c), digits+1
		default:
			sticky = sticky || c != '0'
		}
		if !inFraction {
			point++
		}
	}
	if sticky {
		text = append(text, '1')
	}
	for _, c := range number {
		if isDigit(c) {
			exponent = min(10*exponent+int64(c-'0'), 1<<50)
		}
	}
	if len(number) > 1 && number[1] == '-' {
		exponent = -exponent
	}
	return mem.AsString(strconv.AppendInt(append(text, 'e'), point+exponent, 10))
}

// decimalForm says how far parseDecimal's result can be trusted.
type decimalForm uint8

const (
	exact     decimalForm = iota
	tooLong               // only the index is right
	malformed             // nothing is
)

// parseDecimal reads the magnitude of the number at data[i:] as digits * 10**exp10.
func parseDecimal(data []byte, i int) (digits uint64, exp10, next int, form decimalForm) {
	if i < len(data) && data[i] == '-' {
		i++
	}
	first := i
	digits, i = parseDigits(data, i, 0)
	count := i - first
	if count == 0 || count > 1 && data[first] == '0' {
		return 0, 0, 0, malformed
	}
	if i < len(data) && data[i] == '.' {
		point := i + 1
		digits, i = parseDigits(data, point, digits)
		if i == point {
			return 0, 0, 0, malformed
		}
		exp10 = point - i
		count -= exp10
	}
	if count > maxExactDigits && count-leadingZeros(data[first:i]) > maxExactDigits {
		form = tooLong
	}
	if i < len(data) && data[i]|0x20 == 'e' {
		i++
		negative := i < len(data) && data[i] == '-'
		if negative || i < len(data) && data[i] == '+' {
			i++
		}
		e, end := parseDigits(data, i, 0)
		switch {
		case end == i:
			return 0, 0, 0, malformed
		case end-i > 4:
			form = tooLong
		case negative:
			exp10 -= int(e)
		default:
			exp10 += int(e)
		}
		i = end
	}
	return digits, exp10, i, form
}

// leadingZeros counts the zeros before the first significant digit.
func leadingZeros(number []byte) (n int) {
	for _, c := range number {
		if c == '0' {
			n++
		} else if c != '.' {
			break
		}
	}
	return n
}

// nearestFloat returns the bits of the float nearest to digits * 10**exp10, by
// the method of Eisel and Lemire. It fails if the result is not a normal
// number, or if the truncated power leaves the rounding in doubt.
func nearestFloat(digits uint64, exp10 int, fractionBits uint, bias int) (uint64, bool) {
	if exp10 < minPow10 || exp10 > maxPow10 || digits == 0 {
		return 0, false
	}
	lead := bits.LeadingZeros64(digits)
	// The true product exceeds hi by less than two units.
	hi, _ := bits.Mul64(digits<<(lead&63), pow10Table[exp10-minPow10].hi)
	top := uint(hi >> 63)
	drop := (62 - fractionBits + top) & 63
	half := uint64(1) << drop >> 1
	if (hi-half+1)&(2*half-1) <= 1 {
		return nearestFloatWide(digits<<(lead&63), exp10, lead, fractionBits, bias)
	}
	return packFloat(hi>>drop+hi>>((drop-1)&63)&1, log2Pow10(exp10)+63+int(top)-lead+bias, fractionBits, bias)
}

// nearestFloatWide repeats nearestFloat with all 128 bits of the power.
func nearestFloatWide(digits uint64, exp10, lead int, fractionBits uint, bias int) (uint64, bool) {
	hi, lo := pow10Table[exp10-minPow10].mul(digits)
	top := uint(hi >> 63)
	drop := 62 - fractionBits + top
	half := uint64(1) << (drop - 1)
	if rest := hi & (2*half - 1); rest == half && lo == 0 || rest == half-1 && lo == math.MaxUint64 {
		return 0, false
	}
	return packFloat(hi>>drop+hi>>(drop-1)&1, log2Pow10(exp10)+63+int(top)-lead+bias, fractionBits, bias)
}

// packFloat joins a significand, whose leading one is present, and a biased
// exponent. Adding them lets a significand that was rounded up to a power of
// two carry into the exponent.
func packFloat(m uint64, exponent int, fractionBits uint, bias int) (uint64, bool) {
	u := uint64(exponent-1)<<(fractionBits&63) + m
	return u, uint(exponent-1) < uint(2*bias) && u>>(fractionBits&63) <= uint64(2*bias)
}
