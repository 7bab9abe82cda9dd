// Package bincwire describes Binc as go-codec, its other implementation,
// writes and reads it. The high half of a lead byte is the kind.
package bincwire

import (
	"math"
	"math/bits"

	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/tagged"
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
func Spec(c *config.Config) tagged.Spec {
	s := tagged.Spec{
		Nil: specialNil, False: specialFalse, True: specialTrue,
		Float32: kindFloat | floatSingle, Float64: kindFloat | floatDouble,
		Head: appendHead, NegativeForm: tagged.FormMagnitude, Complement: (*tagged.Item).SetComplement,
		Float: appendFloat, Plain32: 1<<23 - 1, Plain64: 1<<16 - 1,
		Time: appendTime, Ext: appendExt,
		Lead: lead, ReadOwn: readOwn, QuickTime: quickTime,
	}
	if c.Has(config.Symbols) {
		s.Symbol = appendSymbol
	}
	return s
}

var kinds = [...]byte{tagged.String: kindString, tagged.Bytes: kindBytes, tagged.Array: kindArray, tagged.Map: kindMap}

// appendHead uses go-codec's widths for integers, which are not always the least.
func appendHead(b []byte, c tagged.Class, arg uint64) []byte {
	switch {
	case c >= tagged.String:
		return appendLength(b, kinds[c], arg)
	case c == tagged.Negative && arg == 0:
		return append(b, specialMinusOne)
	case c == tagged.Negative:
		width := 1 << tagged.Log2Width(arg+1)
		return tagged.AppendArg(b, kindNegative|byte(width-1), arg+1, width)
	case arg == 0:
		return append(b, specialZero)
	case arg <= 16:
		return append(b, kindSmall|byte(arg-1))
	}
	width := min(1<<tagged.Log2Width(arg), bits.Len64(arg)/8+1)
	return tagged.AppendArg(b, kindPositive|byte(width-1), arg, width)
}

func appendLength(b []byte, kind byte, n uint64) []byte {
	if n < 16-lengthWidths {
		return append(b, kind|byte(n+lengthWidths))
	}
	k := tagged.Log2Width(n)
	return tagged.AppendArg(b, kind|byte(k), n, 1<<k)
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
		return tagged.AppendArg(b, kindFloat|floatSingle, uint64(math.Float32bits(float32(f))), 4)
	case zeros >= 2:
		return tagged.AppendArg(append(b, kindFloat|floatTrimmed|floatDouble), byte(8-zeros), word>>(8*zeros), 8-zeros)
	}
	return tagged.AppendArg(b, kindFloat|floatDouble, word, 8)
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
		return tagged.AppendArg(b, first, uint64(id), idWidth)
	}
	k := tagged.Log2Width(uint64(len(text)))
	b = tagged.AppendArg(b, first|symbolDefined|byte(k), uint64(id), idWidth)
	last := len(b) - 1 // the id's last byte leads the length
	return append(tagged.AppendArg(b[:last], b[last], uint64(len(text)), 1<<k), text...)
}

var specials = [16]tagged.Lead{
	specialNil:       {Form: tagged.FormNil},
	specialFalse:     {Form: tagged.FormBool},
	specialTrue:      {Form: tagged.FormBool, Arg: 1},
	specialNaN:       {Form: tagged.FormOwn},
	specialInf:       {Form: tagged.FormOwn},
	specialNegInf:    {Form: tagged.FormOwn},
	specialZeroFloat: {Form: tagged.FormFloat},
	specialZero:      {Form: tagged.FormUint},
	specialMinusOne:  {Form: tagged.FormMagnitude, Arg: 1},
}

func lead(b byte) tagged.Lead {
	low := b &^ kindMask
	length := func(form tagged.Form) tagged.Lead {
		if low < lengthWidths {
			return tagged.Lead{Form: form, Width: 1 << low}
		}
		return tagged.Lead{Form: form, Arg: low - lengthWidths}
	}
	switch kind := b & kindMask; {
	case kind == kindSpecial:
		return specials[low]
	case kind == kindPositive && low < 8:
		return tagged.Lead{Form: tagged.FormUint, Width: low + 1}
	case kind == kindNegative && low < 8:
		return tagged.Lead{Form: tagged.FormMagnitude, Width: low + 1}
	case kind == kindFloat && (low == floatSingle || low == floatDouble):
		return tagged.Lead{Form: tagged.FormFloat, Width: 2 + 2*low}
	case kind == kindFloat && (low == floatTrimmed|floatSingle || low == floatTrimmed|floatDouble):
		return tagged.Lead{Form: tagged.FormOwn, Width: 1}
	case kind >= kindString && kind <= kindMap:
		return length(tagged.FormString + tagged.Form(kind-kindString)>>4)
	case kind == kindTime:
		return tagged.Lead{Form: tagged.FormOwn, Arg: low}
	case kind == kindSmall:
		return tagged.Lead{Form: tagged.FormUint, Arg: low + 1}
	case kind == kindSymbol:
		return tagged.Lead{Form: tagged.FormOwn, Width: 1 + low/symbolWide}
	case kind == kindExt:
		return length(tagged.FormOwn)
	}
	return tagged.Lead{}
}

func readOwn(r *tagged.Reader, it *tagged.Item) (err error) {
	switch it.Lead & kindMask {
	case kindSpecial:
		it.Kind, it.Float = token.KindFloat, [...]float64{math.NaN(), math.Inf(1), math.Inf(-1)}[it.Lead-specialNaN]
	case kindFloat:
		return readTrimmedFloat(r, it)
	case kindTime:
		if it.Data, err = r.Take(it.Arg, it); err == nil {
			readTime(it)
		}
	case kindSymbol:
		return readSymbol(r, it)
	default:
		return r.TakeExt(it)
	}
	return err
}

func readTrimmedFloat(r *tagged.Reader, it *tagged.Item) error {
	width := 2 + 2*int(it.Lead&floatDouble)
	if it.Arg > uint64(width) {
		return it.Malformed("a float of %d bytes cannot have %d", width, it.Arg)
	}
	kept, err := r.Take(it.Arg, it)
	it.SetFloat(tagged.BigEndian(kept)<<(8*(width-len(kept))), width)
	return err
}

func readSymbol(r *tagged.Reader, it *tagged.Item) error {
	id := int(it.Arg)
	if it.Lead&symbolDefined == 0 {
		return r.ResolveSymbol(id, it)
	}
	length, err := r.Take(1<<(it.Lead&3), it)
	if err == nil {
		err = r.TakeText(tagged.BigEndian(length), it)
	}
	if it.Kind = token.KindString; err != nil {
		return err
	}
	return r.DefineSymbol(id, it)
}
