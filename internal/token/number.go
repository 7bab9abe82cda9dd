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
	return Widen(ToFloat32(f)), true
}

// ParseInt returns the decimal integer s, which may have a sign, and whether it is one
// that fits. Package strconv's would link the making of its errors into every program.
func ParseInt(s string) (int64, bool) {
	negative := s != "" && s[0] == '-'
	if negative || s != "" && s[0] == '+' {
		s = s[1:]
	}
	var size uint64
	for _, c := range []byte(s) {
		if c-'0' > 9 || size > 1<<63/10 {
			return 0, false
		}
		size = 10*size + uint64(c-'0')
	}
	if negative {
		return -int64(size), s != "" && size <= 1<<63
	}
	return int64(size), s != "" && size < 1<<63
}

// Big is a *big.Int. Naming that type in an interface, or calling Append on it
// directly, would link most of math/big into programs that have no such number.
type Big interface {
	Append(b []byte, base int) []byte
	IsInt64() bool
	Int64() int64
}

// DigitCost is what each digit of a big integer in decimal is charged, for the parts
// that parsing it multiplies.
const DigitCost = 16

// ParseBigInt sets z to the decimal integer s, and reports whether s is one.
func ParseBigInt(z Big, s string) bool {
	digits, negative := strings.CutPrefix(s, "-")
	if digits == "" || strings.ContainsFunc(digits, func(r rune) bool { return r < '0' || r > '9' }) {
		return false
	}
	x := parseDigits(z.(accumulator), digits)
	if negative {
		x.Neg(x)
	}
	return true
}

// An accumulator is a *big.Int, behind an interface for the reason that [Big]
// is. Each method sets the receiver and returns it.
type accumulator interface {
	SetString(s string, base int) (*big.Int, bool)
	Add(x, y *big.Int) *big.Int
	Mul(x, y *big.Int) *big.Int
	Exp(x, y, modulus *big.Int) *big.Int
}

// parseDigits sets z and returns it. It splits long numbers, since SetString
// takes quadratic time.
func parseDigits(z accumulator, digits string) *big.Int {
	if len(digits) <= 2000 {
		x, _ := z.SetString(digits, 10)
		return x
	}
	half := len(digits) / 2
	high := copyOf(parseDigits(z, digits[:len(digits)-half]))
	low := copyOf(parseDigits(z, digits[len(digits)-half:]))
	scale := z.Exp(small(10), small(half), nil)
	return z.Add(z.Mul(scale, high), low)
}

func copyOf(x *big.Int) *big.Int { return SetBig(new(big.Int), x) }

// SetBig is z.Set(x), which takes 300 bytes wherever it is inlined.
//
//go:noinline
func SetBig(z, x *big.Int) *big.Int { return z.Set(x) }

func small(x int) *big.Int { return new(big.Int).SetBits([]big.Word{big.Word(x)}) }
