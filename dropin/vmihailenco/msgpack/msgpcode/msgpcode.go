// Package msgpcode names the bytes that start MessagePack values, as
// github.com/vmihailenco/msgpack/v5/msgpcode does. As in that package, they are variables.
package msgpcode

// The integers from 0 to PosFixedNumHigh, and those from NegFixedNumLow on read as an int8,
// are their own first byte.
var (
	PosFixedNumHigh byte = 0x7f
	NegFixedNumLow  byte = 0xe0
)

// These are whole values.
var (
	Nil   byte = 0xc0
	False byte = 0xc2
	True  byte = 0xc3
)

// A number of the given size follows each of these. Float has 32 bits, and Double 64.
var (
	Float  byte = 0xca
	Double byte = 0xcb
	Uint8  byte = 0xcc
	Uint16 byte = 0xcd
	Uint32 byte = 0xce
	Uint64 byte = 0xcf
	Int8   byte = 0xd0
	Int16  byte = 0xd1
	Int32  byte = 0xd2
	Int64  byte = 0xd3
)

// From each Low to its High, the bits under the Mask are the length.
var (
	FixedMapLow    byte = 0x80
	FixedMapHigh   byte = 0x8f
	FixedMapMask   byte = 0x0f
	FixedArrayLow  byte = 0x90
	FixedArrayHigh byte = 0x9f
	FixedArrayMask byte = 0x0f
	FixedStrLow    byte = 0xa0
	FixedStrHigh   byte = 0xbf
	FixedStrMask   byte = 0x1f
)

// A length of the given number of bits follows each of these.
var (
	Bin8    byte = 0xc4
	Bin16   byte = 0xc5
	Bin32   byte = 0xc6
	Ext8    byte = 0xc7
	Ext16   byte = 0xc8
	Ext32   byte = 0xc9
	Str8    byte = 0xd9
	Str16   byte = 0xda
	Str32   byte = 0xdb
	Array16 byte = 0xdc
	Array32 byte = 0xdd
	Map16   byte = 0xde
	Map32   byte = 0xdf
)

// These lead an extension whose payload has the given number of bytes.
var (
	FixExt1  byte = 0xd4
	FixExt2  byte = 0xd5
	FixExt4  byte = 0xd6
	FixExt8  byte = 0xd7
	FixExt16 byte = 0xd8
)

func within(c, low, high byte) bool { return low <= c && c <= high }

// IsFixedNum reports whether c is a whole integer.
func IsFixedNum(c byte) bool { return c <= PosFixedNumHigh || NegFixedNumLow <= c }

// IsFixedMap reports whether c leads a map and holds its length.
func IsFixedMap(c byte) bool { return c&^FixedMapMask == FixedMapLow }

// IsFixedArray reports whether c leads an array and holds its length.
func IsFixedArray(c byte) bool { return c&^FixedArrayMask == FixedArrayLow }

// IsFixedString reports whether c leads a string and holds its length.
func IsFixedString(c byte) bool { return c&^FixedStrMask == FixedStrLow }

// IsString reports whether c leads a string.
func IsString(c byte) bool { return IsFixedString(c) || within(c, Str8, Str32) }

// IsBin reports whether c leads binary data.
func IsBin(c byte) bool { return within(c, Bin8, Bin32) }

// IsFixedExt reports whether c leads an extension and implies its length.
func IsFixedExt(c byte) bool { return within(c, FixExt1, FixExt16) }

// IsExt reports whether c leads an extension.
func IsExt(c byte) bool { return IsFixedExt(c) || within(c, Ext8, Ext32) }
