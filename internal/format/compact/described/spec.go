package described

import (
	"encoding/binary"
	"math/big"
	"time"

	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/format/compact/compactwire"
	"github.com/godwit-codec/godwit/internal/format/tagged/taggedtoken"
	"github.com/godwit-codec/godwit/internal/token"
	"github.com/godwit-codec/godwit/internal/walk"
)

// Lead bytes. Those below leadNil hold their argument; the first 128 are the
// integers 0 to 127. From leadUint on, adding 0 to 3 announces an argument of
// 1, 2, 4 or 8 bytes.
const (
	leadShortString = 0x80
	leadShortArray  = 0xa0
	leadShortMap    = 0xb0

	leadNil     = 0xc0
	leadFalse   = 0xc1
	leadTrue    = 0xc2
	leadFloat32 = 0xc3
	leadFloat64 = 0xc4
	leadTime    = 0xc5
	leadSimple  = 0xc6

	leadUint        = 0xd0
	leadNegative    = 0xd4
	leadString      = 0xd8
	leadBytes       = 0xdc
	leadArray       = 0xe0
	leadMap         = 0xe4
	leadTag         = 0xe8
	leadBigPositive = 0xec
	leadBigNegative = 0xf0
	leadExt         = 0xf4
	leadEnd         = 0xf8
)

func spec(*config.Config) taggedtoken.Spec {
	return taggedtoken.Spec{
		Nil: leadNil, False: leadFalse, True: leadTrue, Float32: leadFloat32, Float64: leadFloat64,
		Head: appendHead, NegativeForm: taggedtoken.FormComplement, Complement: (*taggedtoken.Reader).SetComplement,
		Time: appendTime, BigInt: appendBigInt, Ext: appendExt,
		Tag:       func(b []byte, number uint64) []byte { return appendWide(b, leadTag, number) },
		TagWalker: walk.Tags{}, TaggedTime: (*taggedtoken.Reader).TaggedTime,
		Simple: func(b []byte, s token.Simple) ([]byte, error) { return append(b, leadSimple, byte(s)), nil },
		Lead:   lead, ReadOwn: readOwn,
	}
}

// heads gives each class its lead bytes: shorts of them from short, then those from wide.
var heads = [...]struct{ short, shorts, wide byte }{
	taggedtoken.Unsigned: {0, leadShortString, leadUint},
	taggedtoken.Positive: {0, leadShortString, leadUint},
	taggedtoken.Negative: {wide: leadNegative},
	taggedtoken.String:   {leadShortString, leadShortArray - leadShortString, leadString},
	taggedtoken.Bytes:    {wide: leadBytes},
	taggedtoken.Array:    {leadShortArray, leadShortMap - leadShortArray, leadArray},
	taggedtoken.Map:      {leadShortMap, leadNil - leadShortMap, leadMap},
}

func appendHead(b []byte, c taggedtoken.Class, arg uint64) []byte {
	if h := &heads[c]; arg < uint64(h.shorts) {
		return append(b, h.short+byte(arg))
	}
	return appendWide(b, heads[c].wide, arg)
}

func appendWide(b []byte, first byte, arg uint64) []byte {
	if arg < 1<<8 {
		return append(b, first, byte(arg))
	}
	k := taggedtoken.Log2Width(arg)
	return taggedtoken.AppendArg(b, first+byte(k), arg, 1<<k)
}

func appendTime(b []byte, t time.Time) ([]byte, error) {
	start := len(b) + 2
	b = compactwire.AppendTime(append(b, leadTime, 0), t)
	b[start-1] = byte(len(b) - start)
	return b, nil
}

func appendBigInt(b []byte, value token.Big) []byte {
	z := value.(*big.Int)
	first, magnitude := byte(leadBigPositive), z.Bytes()
	if z.Sign() < 0 {
		first = leadBigNegative
	}
	return append(appendWide(b, first, uint64(len(magnitude))), magnitude...)
}

func appendExt(b []byte, e token.Ext) ([]byte, error) {
	if !token.FitsInt(int64(e.Number), 16) {
		return nil, fault.Unsupported("extension number %d does not fit 16 bits", e.Number)
	}
	b = binary.BigEndian.AppendUint16(appendWide(b, leadExt, uint64(len(e.Data))), uint16(e.Number))
	return append(b, e.Data...), nil
}

var wideForms = [...]taggedtoken.Form{
	taggedtoken.FormUint, taggedtoken.FormComplement, taggedtoken.FormString, taggedtoken.FormBytes, taggedtoken.FormArray, taggedtoken.FormMap,
	taggedtoken.FormOwn, taggedtoken.FormOwn, taggedtoken.FormOwn, taggedtoken.FormOwn,
}

func lead(b byte) taggedtoken.Lead {
	switch {
	case b < leadShortString:
		return taggedtoken.Lead{Form: taggedtoken.FormUint, Arg: b}
	case b < leadShortArray:
		return taggedtoken.Lead{Form: taggedtoken.FormString, Arg: b - leadShortString}
	case b < leadShortMap:
		return taggedtoken.Lead{Form: taggedtoken.FormArray, Arg: b - leadShortArray}
	case b < leadNil:
		return taggedtoken.Lead{Form: taggedtoken.FormMap, Arg: b - leadShortMap}
	case b == leadNil:
		return taggedtoken.Lead{Form: taggedtoken.FormNil}
	case b <= leadTrue:
		return taggedtoken.Lead{Form: taggedtoken.FormBool, Arg: b - leadFalse}
	case b <= leadFloat64:
		return taggedtoken.Lead{Form: taggedtoken.FormFloat, Width: 4 << (b - leadFloat32)}
	case b <= leadSimple:
		return taggedtoken.Lead{Form: taggedtoken.FormOwn, Width: 1}
	case leadUint <= b && b < leadEnd:
		return taggedtoken.Lead{Form: wideForms[(b-leadUint)/4], Width: 1 << (b & 3)}
	}
	return taggedtoken.Lead{}
}

func readOwn(r *taggedtoken.Reader, it *taggedtoken.Item) (err error) {
	first := it.Lead &^ 3
	switch {
	case it.Lead == leadSimple:
		it.Kind = token.KindSimple
		return nil
	case first == leadTag:
		it.Kind = token.KindTag
		return nil
	case first == leadExt:
		return readExt(r, it)
	}
	it.Data, err = r.Take(it.Arg, it)
	if err != nil || r.Skipping {
		it.Kind = token.KindBytes // which stands for any value that is passed over
		return err
	}
	if it.Lead == leadTime {
		t, size := compactwire.ConsumeTime(it.Data)
		it.Kind, it.Time = token.KindTime, t
		if size == 0 || size < len(it.Data) {
			it.Err = it.Malformed("the %d bytes are no time", len(it.Data))
		}
		return nil
	}
	if err := r.Charge(taggedtoken.BigCost+len(it.Data), 1, it.At); err != nil {
		return err
	}
	z := new(big.Int).SetBytes(it.Data)
	if first == leadBigNegative {
		z.Neg(z)
	}
	it.SetBig(z)
	return nil
}

func readExt(r *taggedtoken.Reader, it *taggedtoken.Item) error {
	number, err := r.Take(2, it)
	if err != nil {
		return err
	}
	it.Data, err = r.Take(it.Arg, it)
	it.Kind, it.Arg = token.KindExt, uint64(int16(binary.BigEndian.Uint16(number)))
	return err
}
