// Package cborwire describes CBOR, as specified in RFC 8949.
package cborwire

import (
	"math"
	"math/big"

	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/format/tagged/taggedtoken"
	"github.com/godwit-codec/godwit/internal/token"
	"github.com/godwit-codec/godwit/internal/walk"
)

// The major types, in the top three bits of a lead byte (section 3.1).
const (
	majorUint = iota << 5
	majorNegative
	majorBytes
	majorText
	majorArray
	majorMap
	majorTag
	majorSimple

	majorMask = 0xe0
)

// The additional information in the low five bits (sections 3 and 3.3).
const (
	infoFalse      = 20
	infoTrue       = 21
	infoNull       = 22
	infoUndefined  = 23
	infoOneByte    = 24
	infoHalf       = 25
	infoSingle     = 26
	infoDouble     = 27
	infoIndefinite = 31
)

const breakByte = majorSimple | infoIndefinite

// Spec describes CBOR.
func Spec(c *config.Config) taggedtoken.Spec {
	s := taggedtoken.Spec{
		Nil: majorSimple | infoNull, False: majorSimple | infoFalse, True: majorSimple | infoTrue,
		Float32: majorSimple | infoSingle, Float64: majorSimple | infoDouble,
		Head: appendHead, NegativeForm: taggedtoken.FormComplement, Complement: (*taggedtoken.Reader).SetComplement,
		Time: appendTime, BigInt: appendBignum, Simple: appendSimple,
		Tag: appendTag, TagWalker: walk.Tags{}, TaggedTime: (*taggedtoken.Reader).TaggedTime,
		OpenArray: majorArray | infoIndefinite, OpenMap: majorMap | infoIndefinite, Break: breakByte,
		Open: c.Has(config.IndefiniteLength),
		Lead: lead, ReadOwn: readOwn, Indirect: isIndirect,
		AsTime: asTime, AsTaggedTime: asDate, QuickTime: quickTime,
	}
	if c.Has(config.TimeAsText) {
		s.Time = appendTimeText
	}
	if c.Has(config.Canonical) {
		s.Open, s.Counted = false, true
	}
	switch {
	case c.Has(config.DAG):
		s.Float, s.Plain64 = appendDouble, math.MaxInt64
	case c.Has(config.Canonical) && !c.Has(config.CTAP2):
		// A float that uses the fraction bits which the next narrower one lacks stays as it is.
		s.Float, s.Plain32, s.Plain64 = appendShortestFloat, 1<<13-1, 1<<29-1
	}
	return s
}

var majors = [...]byte{
	taggedtoken.Unsigned: majorUint, taggedtoken.Positive: majorUint, taggedtoken.Negative: majorNegative,
	taggedtoken.String: majorText, taggedtoken.Bytes: majorBytes, taggedtoken.Array: majorArray, taggedtoken.Map: majorMap,
}

func appendHead(b []byte, c taggedtoken.Class, arg uint64) []byte {
	return appendMajor(b, majors[c], arg)
}

func appendMajor(b []byte, major byte, arg uint64) []byte {
	if arg < infoOneByte {
		return append(b, major|byte(arg))
	}
	k := taggedtoken.Log2Width(arg)
	return taggedtoken.AppendArg(b, major|byte(infoOneByte+k), arg, 1<<k)
}

func appendTag(b []byte, number uint64) []byte { return appendMajor(b, majorTag, number) }

func appendSimple(b []byte, s token.Simple) ([]byte, error) {
	if s >= infoFalse && s < 32 {
		return nil, fault.Unsupported("simple value %d is reserved, or stands for a bool or nil", s)
	}
	return appendMajor(b, majorSimple, uint64(s)), nil
}

// appendBignum appends an integer beyond int64 and uint64 (section 3.4.3).
func appendBignum(b []byte, value token.Big) []byte {
	z := value.(*big.Int)
	tag := uint64(tagBignum)
	if z.Sign() < 0 {
		tag, z = tagNegBignum, new(big.Int).Not(z)
		if z.IsUint64() {
			return appendMajor(b, majorNegative, z.Uint64())
		}
	}
	magnitude := z.Bytes()
	return append(appendMajor(appendTag(b, tag), majorBytes, uint64(len(magnitude))), magnitude...)
}

// appendShortestFloat appends the narrowest float that equals f (section
// 4.2.1). All NaNs are one.
func appendShortestFloat(b []byte, f float64, _ int) []byte {
	if half, ok := toHalf(f); ok {
		return taggedtoken.AppendArg(b, majorSimple|infoHalf, half, 2)
	}
	if narrow, ok := token.Narrow(f, 32); ok && narrow == f {
		return taggedtoken.AppendArg(b, majorSimple|infoSingle, uint64(math.Float32bits(float32(f))), 4)
	}
	return taggedtoken.AppendArg(b, majorSimple|infoDouble, math.Float64bits(f), 8)
}

// toHalf returns f as a binary16, if that is exact.
func toHalf(f float64) (uint64, bool) {
	bits := math.Float64bits(f)
	sign, exponent := bits>>63<<15, int(bits>>52&2047)-1023
	switch {
	case math.IsNaN(f):
		return 0x7e00, true
	case math.IsInf(f, 0):
		return sign | 0x7c00, true
	case exponent < -14: // zero or subnormal: a multiple of 2^-24
		steps := math.Abs(f) * (1 << 24)
		return sign | uint64(steps), steps == math.Trunc(steps)
	}
	return sign | uint64(exponent+15)<<10 | bits>>42&1023, exponent <= 15 && bits&(1<<42-1) == 0
}

var forms = [...]taggedtoken.Form{
	taggedtoken.FormUint, taggedtoken.FormComplement, taggedtoken.FormBytes, taggedtoken.FormString,
	taggedtoken.FormArray, taggedtoken.FormMap, taggedtoken.FormOwn, taggedtoken.FormOwn,
}

func lead(b byte) taggedtoken.Lead {
	major, info, form, extent := b&majorMask, b&^majorMask, forms[b>>5], taggedtoken.ExtentNone
	switch {
	case info == infoIndefinite && major >= majorBytes && major <= majorMap:
		return taggedtoken.Lead{Form: taggedtoken.FormOwn, Extent: taggedtoken.ExtentOpen}
	case info > infoDouble:
		return taggedtoken.Lead{}
	case major == majorTag:
		extent = taggedtoken.ExtentTag
	case major != majorSimple:
	case info == infoFalse, info == infoTrue:
		return taggedtoken.Lead{Form: taggedtoken.FormBool, Arg: info - infoFalse}
	case info == infoNull, info == infoUndefined:
		return taggedtoken.Lead{Form: taggedtoken.FormNil}
	case info >= infoHalf:
		form = taggedtoken.FormFloat
	}
	if info < infoOneByte {
		return taggedtoken.Lead{Form: form, Arg: info, Extent: extent}
	}
	return taggedtoken.Lead{Form: form, Width: 1 << (info - infoOneByte), Extent: extent}
}

func readOwn(r *taggedtoken.Reader, it *taggedtoken.Item) error {
	switch it.Lead & majorMask {
	case majorBytes:
		it.Kind = token.KindBytes
		return readChunks(r, it)
	case majorText:
		it.Kind = token.KindString
		return readChunks(r, it)
	case majorArray:
		it.Kind, it.Open = token.KindArray, true
	case majorMap:
		it.Kind, it.Open = token.KindMap, true
	case majorTag:
		return readTag(r, it)
	default:
		it.Kind = token.KindSimple
		if it.Lead == majorSimple|infoOneByte && it.Arg < 32 {
			return it.Malformed("simple value %d must not take two bytes", it.Arg)
		}
	}
	return nil
}

// readChunks joins the parts of a string of indefinite length (section 3.2.3). It
// measures them first, to pay for the whole before it is made.
func readChunks(r *taggedtoken.Reader, it *taggedtoken.Item) error {
	first, size := r.Pos, 0
	if err := eachChunk(r, it, func(chunk []byte) { size += len(chunk) }); err != nil || r.Skipping {
		return err
	}
	if err := r.Charge(size, 1, it.At); err != nil {
		return err
	}
	joined := make([]byte, 0, size)
	r.Pos = first
	err := eachChunk(r, it, func(chunk []byte) { joined = append(joined, chunk...) })
	it.Data, it.Foreign = joined, true
	return err
}

// eachChunk consumes the chunks of it and their break. They pass through it, since an
// Item of their own would be allocated.
func eachChunk(r *taggedtoken.Reader, it *taggedtoken.Item, visit func([]byte)) error {
	for whole := *it; ; {
		if err := r.Need(1, it.At); err != nil {
			return err
		}
		switch next := r.Buf[r.Pos]; {
		case next == breakByte:
			r.Pos++
			return nil
		case next&majorMask != it.Lead&majorMask || next == it.Lead:
			return fault.New(fault.ErrSyntax, r.Pos, "byte 0x%02x starts no chunk of the %v", next, it.Kind)
		}
		if err := r.Read(it); err != nil {
			return err
		}
		visit(it.Data)
		*it = whole
	}
}
