// Package token is the data model that stands between Go types and formats.
//
// A format implements [Writer] and [Reader], which define its bytes and its
// errors. The reference back end, hooks and the public token API use nothing
// else. Engines and generated code are shortcuts for the common cases, and
// come back here for the rest.
package token

// Kind is the kind of a value on the wire.
type Kind uint8

// The kinds. Package godwit documents them.
const (
	KindInvalid Kind = iota
	KindNil
	KindBool
	KindInt
	KindUint
	KindBigInt
	KindFloat
	KindString
	KindBytes
	KindTime
	KindArray
	KindMap
	KindTag
	KindExt
	KindSimple
)

var kindNames = [...]string{
	"invalid", "nil", "bool", "integer", "integer", "big integer", "float",
	"string", "bytes", "time", "array", "map", "tag", "extension", "simple value",
}

// String returns the kind's name as messages use it.
//
//go:noinline
func (k Kind) String() string {
	if int(k) >= len(kindNames) {
		k = KindInvalid
	}
	return kindNames[k]
}

// A KindSet is a set of kinds.
type KindSet uint16

// Kinds returns the set of the given kinds.
func Kinds(kinds ...Kind) (s KindSet) {
	for _, k := range kinds {
		s |= 1 << k
	}
	return s
}

// Has reports whether k is in s.
func (s KindSet) Has(k Kind) bool { return s>>k&1 != 0 }

// Uncounted is the length of a container that does not state one.
const Uncounted = -1

// Raw is one value, kept encoded.
type Raw []byte

// Tag is a CBOR tag with its content.
type Tag struct {
	Number  uint64
	Content any
}

// Ext is an extension value of MessagePack, Binc or Simple.
type Ext struct {
	Number int // -128 to 127 in MessagePack; 0 to 255 in Binc and Simple
	Data   []byte
}

// Simple is a CBOR simple value other than false, true, null and undefined.
type Simple uint8

// ByteString is a byte string that can be the key of a Go map.
type ByteString string

// MarshalBinary returns the bytes of s, which is how binary formats come to write it as bytes.
func (s ByteString) MarshalBinary() ([]byte, error) { return []byte(s), nil }

// UnmarshalBinary sets s to a copy of data.
func (s *ByteString) UnmarshalBinary(data []byte) error {
	*s = ByteString(data)
	return nil
}

// ExtKey is an [Ext] that can be the key of a Go map.
type ExtKey struct {
	Number int
	Data   ByteString
}
