// Package msgpackwire describes MessagePack, as specified at
// https://github.com/msgpack/msgpack/blob/master/spec.md.
package msgpackwire

import (
	"math/bits"

	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/format/tagged/taggedtoken"
	"github.com/godwit-codec/godwit/internal/token"
)

// Lead bytes. Each sized family goes on with twice the width at each step.
const (
	fixMap      = 0x80
	fixArray    = 0x90
	fixStr      = 0xa0
	nilByte     = 0xc0
	falseByte   = 0xc2
	trueByte    = 0xc3
	bin8        = 0xc4
	ext8        = 0xc7
	float32Byte = 0xca
	float64Byte = 0xcb
	uint8Byte   = 0xcc
	int8Byte    = 0xd0
	fixExt1     = 0xd4
	str8        = 0xd9
	array16     = 0xdc
	map16       = 0xde
	negativeFix = 0xe0
)

// Spec describes MessagePack.
func Spec(*config.Config) taggedtoken.Spec {
	return taggedtoken.Spec{
		Nil: nilByte, False: falseByte, True: trueByte, Float32: float32Byte, Float64: float64Byte,
		Head: appendHead, NegativeForm: taggedtoken.FormSigned,
		Time: appendTime, Stamp: [2]uint16{fixExt4 | timestamp<<8, fixExt8 | timestamp<<8}, Ext: appendExt,
		Lead: lead, ReadOwn: readExt, AsTime: asTime, QuickTime: quickTime,
	}
}

// sized appends the member k of the family that starts at first.
func sized(b []byte, first byte, k int, arg uint64) []byte {
	return taggedtoken.AppendArg(b, first+byte(k), arg, 1<<k)
}

func appendHead(b []byte, c taggedtoken.Class, arg uint64) []byte {
	// An argument below fixed is added to fix. Any other follows member k of a family.
	fix, fixed, first, k := byte(0), uint64(128), byte(uint8Byte), taggedtoken.Log2Width(arg)
	switch c {
	case taggedtoken.Negative:
		if arg < 32 {
			return append(b, byte(^arg))
		}
		fixed, first, k, arg = 0, int8Byte, taggedtoken.Log2Width(arg<<1|arg&(1<<63)), ^arg
	case taggedtoken.String:
		fix, fixed, first, k = fixStr, 32, str8, min(k, 2)
	case taggedtoken.Bytes:
		fixed, first, k = 0, bin8, min(k, 2)
	case taggedtoken.Array:
		fix, fixed, first, k = fixArray, 16, array16-1, min(max(k, 1), 2)
	case taggedtoken.Map:
		fix, fixed, first, k = fixMap, 16, map16-1, min(max(k, 1), 2)
	}
	if arg < fixed {
		return append(b, fix+byte(arg))
	}
	return sized(b, first, k, arg)
}

func appendExt(b []byte, e token.Ext) ([]byte, error) {
	if !token.FitsInt(int64(e.Number), 8) {
		return nil, fault.Unsupported("extension number %d is not from -128 to 127", e.Number)
	}
	if n := uint64(len(e.Data)); n-1 < 16 && n&(n-1) == 0 {
		b = append(b, fixExt1+byte(bits.TrailingZeros64(n)))
	} else {
		b = sized(b, ext8, taggedtoken.Log2Width(n), n)
	}
	return append(append(b, byte(e.Number)), e.Data...), nil
}

func lead(b byte) taggedtoken.Lead {
	switch {
	case b < fixMap:
		return taggedtoken.Lead{Form: taggedtoken.FormUint, Arg: b}
	case b < fixArray:
		return taggedtoken.Lead{Form: taggedtoken.FormMap, Arg: b - fixMap}
	case b < fixStr:
		return taggedtoken.Lead{Form: taggedtoken.FormArray, Arg: b - fixArray}
	case b < nilByte:
		return taggedtoken.Lead{Form: taggedtoken.FormString, Arg: b - fixStr}
	case b == nilByte:
		return taggedtoken.Lead{Form: taggedtoken.FormNil}
	case b < falseByte:
		return taggedtoken.Lead{}
	case b < bin8:
		return taggedtoken.Lead{Form: taggedtoken.FormBool, Arg: b - falseByte}
	case b < ext8:
		return taggedtoken.Lead{Form: taggedtoken.FormBytes, Width: 1 << (b - bin8)}
	case b < float32Byte:
		return taggedtoken.Lead{Form: taggedtoken.FormOwn, Width: 1 << (b - ext8), Extent: taggedtoken.ExtentExt}
	case b < uint8Byte:
		return taggedtoken.Lead{Form: taggedtoken.FormFloat, Width: 4 << (b - float32Byte)}
	case b < int8Byte:
		return taggedtoken.Lead{Form: taggedtoken.FormUint, Width: 1 << (b - uint8Byte)}
	case b < fixExt1:
		return taggedtoken.Lead{Form: taggedtoken.FormSigned, Width: 1 << (b - int8Byte)}
	case b < str8:
		return taggedtoken.Lead{Form: taggedtoken.FormOwn, Arg: 1 << (b - fixExt1), Extent: taggedtoken.ExtentExt}
	case b < array16:
		return taggedtoken.Lead{Form: taggedtoken.FormString, Width: 1 << (b - str8)}
	case b < map16:
		return taggedtoken.Lead{Form: taggedtoken.FormArray, Width: 2 << (b - array16)}
	case b < negativeFix:
		return taggedtoken.Lead{Form: taggedtoken.FormMap, Width: 2 << (b - map16)}
	}
	return taggedtoken.Lead{Form: taggedtoken.FormSigned, Arg: b}
}

func readExt(r *taggedtoken.Reader, it *taggedtoken.Item) error {
	if err := r.TakeExt(it); err != nil {
		return err
	}
	it.Arg = uint64(int8(it.Arg))
	if byte(it.Arg) == timestamp && !r.Skipping {
		readTimestamp(it)
	}
	return nil
}
