package jsonwire

import "math/bits"

type uint128 struct{ hi, lo uint64 }

// mul returns the upper 128 bits of the 192-bit product.
func (p uint128) mul(x uint64) (hi, lo uint64) {
	hi, lo = bits.Mul64(p.hi, x)
	below, _ := bits.Mul64(p.lo, x)
	lo, carry := bits.Add64(lo, below, 0)
	return hi + carry, lo
}

// log10Pow2 returns floor(log10(2**e)), and log2Pow10 floor(log2(10**e)), over
// the range of float64.
func log10Pow2(e int) int { return e * 315653 >> 20 }
func log2Pow10(e int) int { return e * 217706 >> 16 }

// maxExactPow10 is the highest power of ten that the table holds exactly.
const maxExactPow10 = 55

// shortest returns the decimal digits * 10**exp10 with the fewest significant
// digits that reads back as the float m * 2**exp2, and the nearest to it among
// those. The digits may end in zeros. The float must be as far from the one
// below it as from the one above.
//
// It scales the float so that the gap to its neighbours is between 1 and 10.
// At most one multiple of ten then lies within half a gap, and if none does the
// nearest integer is the answer. One multiplication decides that, unless the
// float is too close to a boundary to tell.
func shortest(m uint64, exp2 int) (digits uint64, exp10 int) {
	exp10 = log10Pow2(exp2)
	pow := pow10Table[-exp10-minPow10]
	shift := uint(exp2+log2Pow10(-exp10)) & 3
	whole, fraction := pow.mul(m << (shift + 1))

	// These have 60 fractional bits.
	const ten = 10 << 60
	last := whole % 10
	above := last<<60 | fraction>>4 // the distance from the multiple of ten below
	halfGap := pow.hi >> (4 - shift)
	if fraction-(1<<63-2) <= 4 || above-halfGap+2 <= 4 || above+halfGap-(ten-2) <= 4 {
		return shortestExact(m, exp2, false)
	}
	digits = whole + fraction>>63
	if above < halfGap {
		digits = whole - last
	}
	if above+halfGap > ten {
		digits = whole - last + 10
	}
	return digits, exp10
}

// shortestExact is like shortest for any float, by Giulietti's Schubfach
// method. narrowBelow marks a power of two, whose lower neighbour is nearer.
func shortestExact(m uint64, exp2 int, narrowBelow bool) (digits uint64, exp10 int) {
	// The float and the ends of its rounding interval, in quarters of a gap.
	low, mid, high := 4*m-2, 4*m, 4*m+2
	exp10 = log10Pow2(exp2)
	if narrowBelow {
		low++
		exp10 = (exp2*315653 - 131008) >> 20 // floor(log10(3/4 * 2**exp2))
	}
	pow := pow10Table[-exp10-minPow10]
	if exp10 > 0 || -exp10 > maxExactPow10 {
		pow.lo++ // round up; no entry ends in 64 ones
	}
	shift := uint(exp2 + log2Pow10(-exp10) + 1)
	// A tie reads back as the even float, so an odd one excludes the ends.
	low, mid, high = pow.mulToOdd(low<<shift)+m&1, pow.mulToOdd(mid<<shift), pow.mulToOdd(high<<shift)-m&1

	digits = mid / 4
	if tens := digits / 10 * 10; tens > 0 {
		if low <= 4*tens {
			return tens, exp10
		}
		if 4*(tens+10) <= high {
			return tens + 10, exp10
		}
	}
	nearerAbove := mid&3+digits&1 > 2
	if low > 4*digits || nearerAbove && 4*(digits+1) <= high {
		digits++
	}
	return digits, exp10
}

// mulToOdd returns the top 64 bits of the product, made odd if it is inexact.
func (p uint128) mulToOdd(x uint64) uint64 {
	hi, lo := p.mul(x)
	if lo > 1 {
		hi |= 1
	}
	return hi
}
