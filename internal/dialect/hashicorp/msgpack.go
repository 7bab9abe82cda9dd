package hashicorp

import (
	"encoding/binary"
	"fmt"
	"math"
	"time"

	"github.com/godwit-codec/godwit/internal/dialect/gocodec"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/format/tagged/msgpackwire"
	"github.com/godwit-codec/godwit/internal/format/tagged/taggedtoken"
	"github.com/godwit-codec/godwit/internal/token"
)

const (
	fixStr  = 0xa0
	bin8    = 0xc4
	timeExt = 0xff

	// binaryTimeSize is that of what Time.MarshalBinary gives, unless the zone's offset
	// has seconds. It ends in that offset, in minutes.
	binaryTimeSize = 15
	utcOffset      = -1
)

func amendMsgpackSpec(s *taggedtoken.Spec, flags gocodec.Flags) {
	timestamp := s.QuickTime
	if flags&gocodec.TimeNotBuiltin != 0 {
		s.QuickTime, s.Time, s.Stamp = quickBinaryTime, appendTimeInString, [2]uint16{}
		if flags&gocodec.WriteExt != 0 {
			s.Time = appendTimeInBytes
		}
		return
	}
	s.QuickTime = func(b []byte) (time.Time, int) {
		if b[0] == fixStr|binaryTimeSize {
			return quickBinaryTime(b)
		}
		return timestamp(b)
	}
}

func appendTimeInString(b []byte, t time.Time) ([]byte, error) {
	return appendBinaryTime(append(b, fixStr), t)
}

func appendTimeInBytes(b []byte, t time.Time) ([]byte, error) {
	return appendBinaryTime(append(b, bin8, 0), t)
}

// appendBinaryTime appends t's binary form, and adds its length to the last byte of head.
func appendBinaryTime(head []byte, t time.Time) ([]byte, error) {
	b, err := t.AppendBinary(head)
	if err != nil {
		return head, fault.Hook(err, fault.NoOffset)
	}
	b[len(head)-1] += byte(len(b) - len(head))
	return b, nil
}

// quickBinaryTime reads a binary time in a string, if package time has its zone ready.
func quickBinaryTime(b []byte) (t time.Time, size int) {
	const lowest, highest = -12 * 60, 14 * 60
	offset := int16(binary.BigEndian.Uint16(b[binaryTimeSize-1:]))
	isReady := offset == utcOffset || offset%60 == 0 && offset >= lowest && offset <= highest
	if b[0] != fixStr|binaryTimeSize || !isReady || t.UnmarshalBinary(b[1:1+binaryTimeSize]) != nil {
		return time.Time{}, 0
	}
	return t, 1 + binaryTimeSize
}

// A msgpackReader has the fork's conversions: no float is an integer, and an unsigned
// integer from 2^63 up is negative wherever a signed one is wanted.
type msgpackReader struct {
	gocodec.Reader
	d     *gocodec.Decoder
	items *taggedtoken.Reader
}

func (r *msgpackReader) integer(it *taggedtoken.Item) error {
	err := r.items.Read(it)
	if err == nil && it.Kind != token.KindInt && it.Kind != token.KindUint {
		return fault.Mismatch(it.At, it.Kind.String(), "integer")
	}
	return err
}

func (r *msgpackReader) Int(bits int) (int64, error) {
	var it taggedtoken.Item
	err := r.integer(&it)
	if err == nil && !token.FitsInt(int64(it.Arg), bits) {
		err = fault.Overflow(it.At, fmt.Sprint(int64(it.Arg)))
	}
	return int64(it.Arg), err
}

func (r *msgpackReader) Uint(bits int) (uint64, error) {
	if kind, _ := r.Peek(); kind == token.KindFloat {
		return 0, r.integer(new(taggedtoken.Item))
	}
	return r.Reader.Uint(bits)
}

func (r *msgpackReader) Float(bits int) (float64, error) {
	kind, _ := r.Peek() // whoever reads the value meets any error again
	at := r.Offset()
	if kind == token.KindUint {
		x, err := r.Int(64)
		f, _ := narrow(float64(x), bits, at) // any integer fits
		return f, err
	}
	f, err := r.Reader.Float(64)
	if err != nil {
		return 0, err
	}
	return narrow(f, bits, at)
}

// narrow rounds f, from offset at, to a float of so many bits. It refuses even what
// would round to the largest one.
func narrow(f float64, bits, at int) (float64, error) {
	if bits == 32 && math.Abs(f) > math.MaxFloat32 && !math.IsInf(f, 0) {
		return 0, fault.Overflow(at, fmt.Sprint(f))
	}
	f, _ = token.Narrow(f, bits)
	return f, nil
}

func (r *msgpackReader) Scalar() (any, error) {
	if kind, _ := r.Peek(); kind == token.KindUint && r.d.Options.Decode.SignedInteger {
		return r.Int(64)
	}
	return r.Reader.Scalar()
}

func (r *msgpackReader) Time() (time.Time, error) { return r.time(!r.d.TimeNotBuiltin) }

// time reads a time in its binary form, or if asTimestamp is set also as the payload of
// MessagePack's extension, in that or in a string.
func (r *msgpackReader) time(asTimestamp bool) (t time.Time, err error) {
	var it taggedtoken.Item
	if err := r.items.Read(&it); err != nil {
		return t, err
	}
	isExt := it.Kind == token.KindExt && it.Arg == timeExt && asTimestamp
	if !isExt && it.Kind != token.KindString && it.Kind != token.KindBytes {
		return t, fault.Mismatch(it.At, it.Kind.String(), "time")
	}
	if seconds, nanoseconds, ok := msgpackwire.SplitTimestamp(it.Data); ok && asTimestamp {
		return time.Unix(seconds, int64(nanoseconds)).UTC(), nil // surplus nanoseconds carry over
	}
	if isExt || t.UnmarshalBinary(it.Data) != nil {
		return time.Time{}, fault.New(fault.ErrType, it.At, "the %d bytes are no time", len(it.Data))
	}
	return t, r.items.ChargeZone(t, it.At)
}
