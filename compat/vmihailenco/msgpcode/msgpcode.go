// Package msgpcode stands in for github.com/vmihailenco/msgpack/v5/msgpcode.
//
// Each name is that of github.com/godwit-codec/godwit/dropin/vmihailenco/msgpack/msgpcode,
// which documents it.
package msgpcode

import godwit "github.com/godwit-codec/godwit/dropin/vmihailenco/msgpack/msgpcode"

// The bytes that start values.
var (
	PosFixedNumHigh = godwit.PosFixedNumHigh
	NegFixedNumLow  = godwit.NegFixedNumLow
	Nil             = godwit.Nil
	False           = godwit.False
	True            = godwit.True
	Float           = godwit.Float
	Double          = godwit.Double
	Uint8           = godwit.Uint8
	Uint16          = godwit.Uint16
	Uint32          = godwit.Uint32
	Uint64          = godwit.Uint64
	Int8            = godwit.Int8
	Int16           = godwit.Int16
	Int32           = godwit.Int32
	Int64           = godwit.Int64
	FixedMapLow     = godwit.FixedMapLow
	FixedMapHigh    = godwit.FixedMapHigh
	FixedMapMask    = godwit.FixedMapMask
	FixedArrayLow   = godwit.FixedArrayLow
	FixedArrayHigh  = godwit.FixedArrayHigh
	FixedArrayMask  = godwit.FixedArrayMask
	FixedStrLow     = godwit.FixedStrLow
	FixedStrHigh    = godwit.FixedStrHigh
	FixedStrMask    = godwit.FixedStrMask
	Bin8            = godwit.Bin8
	Bin16           = godwit.Bin16
	Bin32           = godwit.Bin32
	Ext8            = godwit.Ext8
	Ext16           = godwit.Ext16
	Ext32           = godwit.Ext32
	Str8            = godwit.Str8
	Str16           = godwit.Str16
	Str32           = godwit.Str32
	Array16         = godwit.Array16
	Array32         = godwit.Array32
	Map16           = godwit.Map16
	Map32           = godwit.Map32
	FixExt1         = godwit.FixExt1
	FixExt2         = godwit.FixExt2
	FixExt4         = godwit.FixExt4
	FixExt8         = godwit.FixExt8
	FixExt16        = godwit.FixExt16
)

// IsFixedNum reports whether c is a whole integer.
func IsFixedNum(c byte) bool { return godwit.IsFixedNum(c) }

// IsFixedMap reports whether c leads a map and holds its length.
func IsFixedMap(c byte) bool { return godwit.IsFixedMap(c) }

// IsFixedArray reports whether c leads an array and holds its length.
func IsFixedArray(c byte) bool { return godwit.IsFixedArray(c) }

// IsFixedString reports whether c leads a string and holds its length.
func IsFixedString(c byte) bool { return godwit.IsFixedString(c) }

// IsString reports whether c leads a string.
func IsString(c byte) bool { return godwit.IsString(c) }

// IsBin reports whether c leads binary data.
func IsBin(c byte) bool { return godwit.IsBin(c) }

// IsFixedExt reports whether c leads an extension and implies its length.
func IsFixedExt(c byte) bool { return godwit.IsFixedExt(c) }

// IsExt reports whether c leads an extension.
func IsExt(c byte) bool { return godwit.IsExt(c) }
