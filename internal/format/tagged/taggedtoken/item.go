package taggedtoken

import (
	"math"
	"math/big"
	"time"

	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/token"
)

// An Item is a scalar, or the head of a container or a tag.
type Item struct {
	At   int // where it starts
	Lead byte
	Kind token.Kind // KindInvalid for a mark that means nothing, and is passed over

	// Arg is a bool, an integer (in two's complement for KindInt), a length, a
	// tag's or a simple value's number, or an extension's in two's complement.
	Arg   uint64
	Open  bool // the container ends at Break
	Float float64
	Data  []byte // of a string, bytes or an extension
	Big   token.Big
	Time  time.Time

	// If the item was read with a tag that gives it its kind, TagSize is that
	// tag's size in bytes, and Tag its number. Otherwise TagSize is 0.
	Tag, TagSize uint8

	// Foreign says that Data is no part of the input.
	Foreign bool
	// Err says why a well-formed item has no value, so can only be skipped.
	Err error
}

// next consumes an item. The result is valid until the next call.
func (r *Reader) next() (*Item, error) {
	it := &r.item
	if r.peeked > 0 && r.start == r.Pos && r.Consumed() == r.base+int64(r.Pos) {
		r.Pos, r.peeked = r.peeked, 0
		return it, nil
	}
	r.peeked, r.start = 0, r.Pos
	for passed := 1; ; passed++ {
		if err := r.Read(it); err != nil || it.Kind != token.KindInvalid {
			return it, err
		}
		if passed > r.Config.MaxDepth {
			return it, r.TooDeep(it.At)
		}
	}
}

// Read consumes one item into it.
func (r *Reader) Read(it *Item) error {
	*it = Item{At: r.Pos}
	if err := r.Need(1, it.At); err != nil {
		return err
	}
	it.Lead = r.Buf[r.Pos]
	lead := r.Leads[it.Lead]
	head, err := r.Take(1+uint64(lead.Width), it)
	if err != nil {
		return err
	}
	it.Arg = uint64(lead.Arg) | BigEndian(head[1:])
	switch lead.Form {
	case FormNil:
		it.Kind = token.KindNil
	case FormBool:
		it.Kind = token.KindBool
	case FormUint:
		it.Kind = token.KindInt
		if it.Arg > math.MaxInt64 {
			it.Kind = token.KindUint
		}
	case FormMagnitude:
		it.Kind = token.KindInt
		if it.Arg != 0 {
			err = r.Complement(r, it, it.Arg-1)
		}
	case FormComplement:
		err = r.Complement(r, it, it.Arg)
	case FormSigned:
		shift := 64 - 8*max(lead.Width, 1)
		it.Kind, it.Arg = token.KindInt, uint64(int64(it.Arg<<shift)>>shift)
	case FormFloat:
		it.SetFloat(it.Arg, int(lead.Width))
	case FormString:
		it.Kind = token.KindString
		return r.TakeText(it.Arg, it)
	case FormBytes:
		it.Kind = token.KindBytes
		it.Data, err = r.Take(it.Arg, it)
	case FormArray:
		it.Kind = token.KindArray
	case FormMap:
		it.Kind = token.KindMap
	case FormOwn:
		err = r.ReadOwn(r, it)
		if err == nil && it.Kind == token.KindTime {
			err = r.ChargeZone(it.Time, it.At)
		}
	default:
		return it.Malformed("byte 0x%02x starts no value", it.Lead)
	}
	return err
}

// Take consumes n bytes of it.
func (r *Reader) Take(n uint64, it *Item) ([]byte, error) {
	if err := r.Need(n, it.At); err != nil {
		return nil, err
	}
	start := r.Pos
	r.Pos += int(n)
	return r.Buf[start:r.Pos:r.Pos], nil
}

// TakeText consumes n bytes of text as the Data of it.
func (r *Reader) TakeText(n uint64, it *Item) (err error) {
	it.Data, err = r.Take(n, it)
	if err != nil {
		return err
	}
	return r.checkText(it)
}

func (r *Reader) validates() bool { return r.Config.Has(config.ValidateUTF8) }

func (r *Reader) checkText(it *Item) error {
	if r.validates() && !r.Config.UTF8.Valid(it.Data) {
		return it.Malformed("the string is not valid UTF-8")
	}
	return nil
}

// TakeExt consumes the number and the payload of an extension whose length is
// the argument of it.
func (r *Reader) TakeExt(it *Item) error {
	number, err := r.Take(1, it)
	if err != nil {
		return err
	}
	it.Data, err = r.Take(it.Arg, it)
	it.Kind, it.Arg = token.KindExt, uint64(number[0])
	return err
}

// Malformed returns a syntax error about it.
func (it *Item) Malformed(format string, args ...any) error {
	return fault.New(fault.ErrSyntax, it.At, format, args...)
}

// SetComplement makes it the integer -1 minus arg, and pays for that if it is a big one.
func (r *Reader) SetComplement(it *Item, arg uint64) error {
	if arg <= math.MaxInt64 {
		it.Kind, it.Arg = token.KindInt, ^arg
		return nil
	}
	z := new(big.Int).SetUint64(arg)
	it.SetBig(z.Not(z))
	if r.Skipping {
		return nil
	}
	return r.Charge(1, BigCost, it.At)
}

// SetBig makes it the integer z.
func (it *Item) SetBig(z *big.Int) {
	switch {
	case z.IsInt64():
		it.Kind, it.Arg = token.KindInt, uint64(z.Int64())
	case z.IsUint64():
		it.Kind, it.Arg = token.KindUint, z.Uint64()
	default:
		it.Kind, it.Big = token.KindBigInt, z
	}
}

// SetFloat makes it the IEEE 754 number of the given width in bytes.
func (it *Item) SetFloat(bits uint64, width int) {
	it.Kind = token.KindFloat
	switch width {
	case 2:
		it.Float = fromHalf(uint16(bits))
	case 4:
		it.Float = token.Widen(math.Float32frombits(uint32(bits)))
	default:
		it.Float = math.Float64frombits(bits)
	}
}

// fromHalf widens a binary16: 1 bit of sign, 5 of exponent and 10 of fraction.
func fromHalf(h uint16) float64 {
	sign, exponent, fraction := uint64(h>>15)<<63, uint64(h>>10&31), uint64(h&1023)
	switch exponent {
	case 0:
		return math.Float64frombits(sign | math.Float64bits(float64(fraction)/(1<<24)))
	case 31:
		return math.Float64frombits(sign | 2047<<52 | fraction<<42)
	}
	return math.Float64frombits(sign | (exponent-15+1023)<<52 | fraction<<42)
}

// SetTime makes it a time in UTC.
func (it *Item) SetTime(seconds int64, nanoseconds uint64) {
	it.Kind = token.KindTime
	switch {
	case nanoseconds >= 1e9:
		it.Err = it.Malformed("the time has %d nanoseconds", nanoseconds)
	case seconds > token.MaxUnix:
		it.Err = fault.Overflow(it.At, "the time")
	default:
		it.Time = time.Unix(seconds, int64(nanoseconds)).UTC()
	}
}
