package token

import (
	"math"
	"math/big"
	"strings"
)

// MaxUnix is the most Unix seconds that a time.Time holds without wrapping
// around, less a margin.
const MaxUnix = math.MaxInt64 - 1<<36

// FitsInt reports whether a signed integer of the given width holds x.
func FitsInt(x int64, bits int) bool { return x<<(64-bits)>>(64-bits) == x }

// FitsUint reports whether an unsigned integer of the given width holds x.
func FitsUint(x uint64, bits int) bool { return x>>(bits-1)>>1 == 0 }

// Narrow rounds f to the given width, and reports false if that makes a finite
// number infinite.
func Narrow(f float64, bits int) (float64, bool) {
	if bits == 64 {
		return f, true
	}
	// Halfway between the largest float32 and 2^128. Go leaves the conversion
	// of anything beyond the largest to the platform.
	const limit = 1<<128 - 1<<103
	switch abs := math.Abs(f); {
	case abs > math.MaxFloat32 && abs < limit:
		return math.Copysign(math.MaxFloat32, f), true
	case abs >= limit:
		return f, math.IsInf(f, 0)
	}
	return float64(float32(f)), true
}

// Big is a *big.Int. Naming that type in an interface, or calling Append on it
// directly, would link most of math/big into programs that have no such number.
type Big interface {
	Append(b []byte, base int) []byte
	IsInt64() bool
	Int64() int64
}

// ParseBigInt sets z to the decimal integer s, and reports whether s is one.
// It splits long numbers, since big.Int.SetString takes quadratic time.
func ParseBigInt(z *big.Int, s string) bool {
	digits, negative := strings.CutPrefix(s, "-")
	if digits == "" || strings.ContainsFunc(digits, func(r rune) bool { return r < '0' || r > '9' }) {
		return false
	}
	parseDigits(z, digits)
	if negative {
		z.Neg(z)
	}
	return true
}

func parseDigits(z *big.Int, digits string) {
	if len(digits) <= 2000 {
		z.SetString(digits, 10)
		return
	}
	var low big.Int
	half := len(digits) / 2
	parseDigits(z, digits[:len(digits)-half])
	parseDigits(&low, digits[len(digits)-half:])
	z.Add(z.Mul(z, powerOfTen(half)), &low)
}

// powerOfTen does without big.Int.Exp, which links modular arithmetic too.
func powerOfTen(n int) *big.Int {
	if n == 0 {
		return big.NewInt(1)
	}
	z := powerOfTen(n / 2)
	if z.Mul(z, z); n%2 == 1 {
		z.Mul(z, big.NewInt(10))
	}
	return z
}
