// Package bincwire describes Binc as go-codec, its other implementation,
// writes and reads it. The high half of a lead byte is the kind.
package bincwire

import (
	"math"
	"math/bits"

	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/format/tagged/taggedtoken"
	"github.com/godwit-codec/godwit/internal/token"
)

// The kinds.
const (
	kindSpecial = iota << 4
	kindPositive
	kindNegative
	kindFloat
	kindString
	kindBytes
	kindArray
	kindMap
	kindTime
	kindSmall // 1 to 16
	_
	kindSymbol
	kindExt = 0xf0

	kindMask = 0xf0
)

// The values of kindSpecial.
const (
	specialNil = iota
	specialFalse
	specialTrue
	specialNaN
	specialInf
	specialNegInf
	specialZeroFloat
	specialZero
	specialMinusOne
)

// The low half of a lead byte.
const (
	floatSingle  = 1
	floatDouble  = 3
	floatTrimmed = 8 // a count of bytes follows, and the rest are zero

	symbolDefined = 4 // the low two bits give the width of its length
	symbolWide    = 8 // the id takes two bytes

	lengthWidths = 4 // lower values announce a length of 1, 2, 4 or 8 bytes
)

// Spec describes Binc.
func Spec(c *config.Config) taggedtoken.Spec {
	s := taggedtoken.Spec{
		Nil: specialNil, False: specialFalse, True: specialTrue,
		Float32: kindFloat | floatSingle, Float64: kindFloat | floatDouble,
		Head: appendHead, NegativeForm: taggedtoken.FormMagnitude, Complement: (*taggedtoken.Reader).SetComplement,
		Float: appendFloat, Plain32: 1<<23 - 1, Plain64: 1<<16 - 1,
		Time: appendTime, BigInt: taggedtoken.BigIntByMagnitude(appendHead), Ext: appendExt,
		Lead: lead, ReadOwn: readOwn, QuickTime: quickTime,
	}
	if c.Has(config.Symbols) && !c.Has(config.RequireCanonical) {
		s.Symbol = taggedtoken.SymbolsBy(appendSymbol)
	}
	return s
}

var kinds = [...]byte{taggedtoken.String: kindString, taggedtoken.Bytes: kindBytes, taggedtoken.Array: kindArray, taggedtoken.Map: kindMap}

// appendHead uses go-codec's widths for integers, which are not always the least.
func appendHead(b []byte, c taggedtoken.Class, arg uint64) []byte {
	switch {
	case c >= taggedtoken.String:
		return appendLength(b, kinds[c], arg)
	case c == taggedtoken.Negative && arg == 0:
		return append(b, specialMinusOne)
	case c == taggedtoken.Negative:
		width := 1 << taggedtoken.Log2Width(arg+1)
		return taggedtoken.AppendArg(b, kindNegative|byte(width-1), arg+1, width)
	case arg == 0:
		return append(b, specialZero)
	case arg <= 16:
		return append(b, kindSmall|byte(arg-1))
	}
	width := min(1<<taggedtoken.Log2Width(arg), bits.Len64(arg)/8+1)
	return taggedtoken.AppendArg(b, kindPositive|byte(width-1), arg, width)
}

func appendLength(b []byte, kind byte, n uint64) []byte {
	if n < 16-lengthWidths {
		return append(b, kind|byte(n+lengthWidths))
	}
	k := taggedtoken.Log2Width(n)
	return taggedtoken.AppendArg(b, kind|byte(k), n, 1<<k)
}

// appendFloat keeps the sign of zero, which the special value for zero lacks.
func appendFloat(b []byte, f float64, width int) []byte {
	word := math.Float64bits(f)
	zeros := bits.TrailingZeros64(word) / 8
	switch {
	case word == 0:
		return append(b, specialZeroFloat)
	case math.IsInf(f, 1):
		return append(b, specialInf)
	case math.IsInf(f, -1):
		return append(b, specialNegInf)
	case word == math.Float64bits(math.NaN()):
		return append(b, specialNaN)
	case width == 32:
		return taggedtoken.AppendArg(b, kindFloat|floatSingle, uint64(math.Float32bits(token.ToFloat32(f))), 4)
	case zeros >= 2:
		return taggedtoken.AppendArg(append(b, kindFloat|floatTrimmed|floatDouble), byte(8-zeros), word>>(8*zeros), 8-zeros)
	}
	return taggedtoken.AppendArg(b, kindFloat|floatDouble, word, 8)
}

func appendExt(b []byte, e token.Ext) ([]byte, error) {
	if !token.FitsUint(uint64(e.Number), 8) {
		return nil, fault.Unsupported("extension number %d is not from 0 to 255", e.Number)
	}
	return append(append(appendLength(b, kindExt, uint64(len(e.Data))), byte(e.Number)), e.Data...), nil
}

func appendSymbol(b []byte, id int, text string, isNew bool) []byte {
	first, idWidth := byte(kindSymbol), 1
	if id > math.MaxUint8 {
		first, idWidth = first|symbolWide, 2
	}
	if !isNew {
		return taggedtoken.AppendArg(b, first, uint64(id), idWidth)
	}
	k := taggedtoken.Log2Width(uint64(len(text)))
	b = taggedtoken.AppendArg(b, first|symbolDefined|byte(k), uint64(id), idWidth)
	last := len(b) - 1 // the id's last byte leads the length
	return append(taggedtoken.AppendArg(b[:last], b[last], uint64(len(text)), 1<<k), text...)
}

var specials = [16]taggedtoken.Lead{
	specialNil:       {Form: taggedtoken.FormNil},
	specialFalse:     {Form: taggedtoken.FormBool},
	specialTrue:      {Form: taggedtoken.FormBool, Arg: 1},
	specialNaN:       {Form: taggedtoken.FormOwn, Extent: taggedtoken.ExtentNone},
	specialInf:       {Form: taggedtoken.FormOwn, Extent: taggedtoken.ExtentNone},
	specialNegInf:    {Form: taggedtoken.FormOwn, Extent: taggedtoken.ExtentNone},
	specialZeroFloat: {Form: taggedtoken.FormFloat},
	specialZero:      {Form: taggedtoken.FormUint},
	specialMinusOne:  {Form: taggedtoken.FormMagnitude, Arg: 1},
}

func lead(b byte) taggedtoken.Lead {
	low := b &^ kindMask
	length := func(form taggedtoken.Form) taggedtoken.Lead {
		if low < lengthWidths {
			return taggedtoken.Lead{Form: form, Width: 1 << low, Extent: taggedtoken.ExtentExt}
		}
		return taggedtoken.Lead{Form: form, Arg: low - lengthWidths, Extent: taggedtoken.ExtentExt}
	}
	switch kind := b & kindMask; {
	case kind == kindSpecial:
		return specials[low]
	case kind == kindPositive && low < 8:
		return taggedtoken.Lead{Form: taggedtoken.FormUint, Width: low + 1}
	case kind == kindNegative && low < 8:
		return taggedtoken.Lead{Form: taggedtoken.FormMagnitude, Width: low + 1}
	case kind == kindFloat && (low == floatSingle || low == floatDouble):
		return taggedtoken.Lead{Form: taggedtoken.FormFloat, Width: 2 + 2*low}
	case kind == kindFloat && (low == floatTrimmed|floatSingle || low == floatTrimmed|floatDouble):
		return taggedtoken.Lead{Form: taggedtoken.FormOwn, Width: 1, Extent: taggedtoken.ExtentBytes}
	case kind >= kindString && kind <= kindMap:
		return length(taggedtoken.FormString + taggedtoken.Form(kind-kindString)>>4)
	case kind == kindTime:
		return taggedtoken.Lead{Form: taggedtoken.FormOwn, Arg: low, Extent: taggedtoken.ExtentBytes}
	case kind == kindSmall:
		return taggedtoken.Lead{Form: taggedtoken.FormUint, Arg: low + 1}
	case kind == kindSymbol && low&symbolDefined == 0:
		return taggedtoken.Lead{Form: taggedtoken.FormOwn, Width: 1 + low/symbolWide, Extent: taggedtoken.ExtentNone}
	case kind == kindSymbol: // whoever passes a definition must keep it
		return taggedtoken.Lead{Form: taggedtoken.FormOwn, Width: 1 + low/symbolWide}
	case kind == kindExt:
		return length(taggedtoken.FormOwn)
	}
	return taggedtoken.Lead{}
}

func readOwn(r *taggedtoken.Reader, it *taggedtoken.Item) (err error) {
	switch it.Lead & kindMask {
	case kindSpecial:
		it.Kind, it.Float = token.KindFloat, [...]float64{math.NaN(), math.Inf(1), math.Inf(-1)}[it.Lead-specialNaN]
	case kindFloat:
		return readTrimmedFloat(r, it)
	case kindTime:
		it.Data, err = r.Take(it.Arg, it)
		it.Kind = token.KindTime
		if err == nil && !r.Skipping {
			readTime(it)
		}
	case kindSymbol:
		return readSymbol(r, it)
	default:
		return r.TakeExt(it)
	}
	return err
}

func readTrimmedFloat(r *taggedtoken.Reader, it *taggedtoken.Item) error {
	width := 2 + 2*int(it.Lead&floatDouble)
	if it.Arg > uint64(width) {
		return it.Malformed("a float of %d bytes cannot have %d", width, it.Arg)
	}
	kept, err := r.Take(it.Arg, it)
	it.SetFloat(taggedtoken.BigEndian(kept)<<(8*(width-len(kept))), width)
	return err
}

func readSymbol(r *taggedtoken.Reader, it *taggedtoken.Item) error {
	id := int(it.Arg)
	if it.Lead&symbolDefined == 0 {
		return r.ResolveSymbol(id, it)
	}
	length, err := r.Take(1<<(it.Lead&3), it)
	if err == nil {
		err = r.TakeText(taggedtoken.BigEndian(length), it)
	}
	it.Kind = token.KindString
	if err != nil {
		return err
	}
	return r.DefineSymbol(id, it)
}
