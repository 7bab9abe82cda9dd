package jsonwire

import (
	"math"
	"math/bits"
	"strconv"
)

// ParseFloat64 reads the number at data[i:], rounded to nearest. It fails if
// there is no number or it is beyond the range of float64.
func ParseFloat64(data []byte, i int) (f float64, next int, ok bool) {
	digits, exp10, next, form := parseDecimal(data, i)
	if form == malformed {
		return 0, i, false
	}
	if form == exact {
		var sign uint64
		if data[i] == '-' {
			sign = 1 << 63
		}
		if exp10 == 0 && digits < 1<<53 || digits == 0 {
			return math.Float64frombits(math.Float64bits(float64(int64(digits))) | sign), next, true
		}
		if u, ok := nearestFloat(digits, exp10, 52, 1023); ok {
			return math.Float64frombits(u | sign), next, true
		}
	}
	f, err := strconv.ParseFloat(string(data[i:next]), 64)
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
	wide, err := strconv.ParseFloat(string(data[i:next]), 32)
	return float32(wide), next, err == nil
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
	// Whole parts are mostly short, and a loop is quicker for those.
	first := i
	for ; uint(i) < uint(len(data)) && isDigit(data[i]); i++ {
		if i-first == 3 {
			digits, i = parseDigits(data, i, digits)
			break
		}
		digits = digits*10 + uint64(data[i]-'0')
	}
	count := i - first
	if count == 0 || count > 1 && data[first] == '0' {
		return 0, 0, 0, malformed
	}
	if i < len(data) && data[i] == '.' {
		point := i + 1
		if digits, i = parseDigits(data, point, digits); i == point {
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
