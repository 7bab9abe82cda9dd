package taggedtoken

import (
	"fmt"
	"math"
	"math/big"
	"math/bits"

	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/token"
)

// A number decodes into any numeric type that holds it exactly, except that a
// float rounds to a narrower float. An Input that is Exact keeps integers and floats apart.

// floatDigits is the precision of a float64 in bits. The conversions here do
// without big.Float, which every program would otherwise link.
const floatDigits = 53

// BigCost is what a big integer is charged beside the bytes of its magnitude.
const BigCost = 64

func (it *Item) overflow() error {
	var value any = "the big integer"
	switch it.Kind {
	case token.KindInt:
		value = int64(it.Arg)
	case token.KindUint:
		value = it.Arg
	case token.KindFloat:
		value = it.Float
	}
	return fault.Overflow(it.At, fmt.Sprint(value))
}

// integer consumes a number and returns it as an integer of some kind.
func (r *Reader) integer() (*Item, error) {
	it, err := r.value()
	switch {
	case err != nil:
		return nil, err
	case r.Exact() && it.Kind == token.KindFloat:
		return nil, it.mismatch("integer")
	case r.Exact() && it.TagSize > 0:
		return nil, fault.Mismatch(it.At, tagName(uint64(it.Tag)), "integer")
	}
	return it, it.makeInteger()
}

func (it *Item) makeInteger() error {
	switch it.Kind {
	case token.KindInt, token.KindUint, token.KindBigInt:
		return nil
	case token.KindFloat:
		switch f := it.Float; {
		case f != math.Trunc(f) || math.IsInf(f, 0):
			return it.overflow()
		case -1<<63 <= f && f < 1<<63:
			it.Kind, it.Arg = token.KindInt, uint64(int64(f))
		case 0 < f && f < 1<<64:
			it.Kind, it.Arg = token.KindUint, uint64(f)
		default:
			it.Kind = token.KindBigInt // which toBig makes from Float
		}
		return nil
	}
	return it.mismatch("integer")
}

// Int implements token.Reader.
func (r *Reader) Int(bits int) (int64, error) {
	it, err := r.integer()
	if err != nil {
		return 0, err
	}
	if it.Kind != token.KindInt || !token.FitsInt(int64(it.Arg), bits) {
		return 0, it.overflow()
	}
	return int64(it.Arg), nil
}

// Uint implements token.Reader.
func (r *Reader) Uint(bits int) (uint64, error) {
	it, err := r.integer()
	if err != nil {
		return 0, err
	}
	if it.Kind == token.KindBigInt || it.Kind == token.KindInt && int64(it.Arg) < 0 || !token.FitsUint(it.Arg, bits) {
		return 0, it.overflow()
	}
	return it.Arg, nil
}

// BigInt implements token.Reader. Decimal text is an integer here, since it is
// all that some formats have for one beyond 64 bits.
func (r *Reader) BigInt(target token.Big) error {
	it, err := r.value()
	if err != nil {
		return err
	}
	if it.Kind == token.KindString && (!r.Exact() || r.Spec.Tag == nil) {
		if err := r.Charge(len(it.Data), token.DigitCost, it.At); err != nil {
			return err
		}
		if z := target.(*big.Int); token.ParseBigInt(target, string(it.Data)) && (!r.Exact() || !z.IsInt64() && !z.IsUint64()) {
			return nil
		}
	}
	if r.Exact() && it.Kind == token.KindFloat {
		return it.mismatch("integer")
	}
	if err := it.makeInteger(); err != nil {
		return err
	}
	it.toBig(target.(*big.Int))
	return nil
}

func (it *Item) toBig(z *big.Int) *big.Int {
	switch it.Kind {
	case token.KindInt:
		return z.SetInt64(int64(it.Arg))
	case token.KindUint:
		return z.SetUint64(it.Arg)
	}
	if it.Big != nil {
		return token.SetBig(z, it.Big.(*big.Int))
	}
	// The float is beyond 64 bits. Setting the words links less than shifting would.
	const fractionBits, bias = floatDigits - 1, 1075
	word := math.Float64bits(it.Float)
	digits, shift := word&(1<<fractionBits-1)|1<<fractionBits, int(word>>fractionBits&0x7ff)-bias
	words := make([]big.Word, (shift+floatDigits)/bits.UintSize+1)
	for i := range floatDigits {
		words[(shift+i)/bits.UintSize] |= big.Word(digits>>i&1) << ((shift + i) % bits.UintSize)
	}
	z.SetBits(words)
	if it.Float < 0 {
		z.Neg(z)
	}
	return z
}

// Float implements token.Reader.
func (r *Reader) Float(bits int) (float64, error) {
	it, err := r.value()
	if err != nil {
		return 0, err
	}
	switch it.Kind {
	case token.KindFloat:
		if f, ok := token.Narrow(it.Float, bits); ok {
			return f, nil
		}
	case token.KindInt, token.KindUint, token.KindBigInt:
		if r.Exact() {
			return 0, it.mismatch("float")
		}
		if f, exact := it.toFloat(); exact {
			if narrow, ok := token.Narrow(f, bits); ok && narrow == f {
				return f, nil
			}
		}
	default:
		return 0, it.mismatch("float")
	}
	return 0, it.overflow()
}

// toFloat converts an integer.
func (it *Item) toFloat() (f float64, exact bool) {
	if it.Kind != token.KindBigInt {
		magnitude, sign := it.Arg, 1.0
		if it.Kind == token.KindInt && int64(it.Arg) < 0 {
			magnitude, sign = -it.Arg, -1
		}
		return sign * float64(magnitude), bits.Len64(magnitude)-bits.TrailingZeros64(magnitude) <= floatDigits
	}
	z := it.Big.(*big.Int)
	if z.BitLen() > 1024 || z.BitLen()-int(z.TrailingZeroBits()) > floatDigits {
		return 0, false
	}
	words := z.Bits()
	for i := len(words) - 1; i >= 0; i-- {
		f = f*(1<<bits.UintSize) + float64(words[i])
	}
	return f * float64(z.Sign()), true
}
