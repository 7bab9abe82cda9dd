package godwit

import "github.com/godwit-codec/godwit/internal/token"

// Raw is a []byte that holds one value, kept in the encoding of the format in
// use. Decoding stores a copy of the value's bytes. Encoding checks that they
// are one well-formed value and writes them; an empty Raw is written as nil.
type Raw = token.Raw

// Tag is a CBOR tag, as an any holds one that has no [Extension]:
//
//	struct{ Number uint64; Content any }
type Tag = token.Tag

// Ext is an extension value, as an any holds one that has no [Extension]:
//
//	struct{ Number int; Data []byte }
//
// Number is from -128 to 127 in MessagePack, and 0 to 255 in Binc and Simple.
type Ext = token.Ext

// ByteString is a string that holds a byte string. A map[any]any has one where
// its input has bytes as a key, since a []byte cannot be that. Binary formats
// write it as bytes, and text formats as any other string.
type ByteString = token.ByteString

// ExtKey is to an [Ext] what [ByteString] is to a []byte:
//
//	struct{ Number int; Data ByteString }
type ExtKey = token.ExtKey

// Simple is a uint8 that holds a CBOR simple value other than false, true,
// null and undefined.
type Simple = token.Simple

// Kind is the kind of the next value in a stream; see [Decoder.Peek].
type Kind = token.Kind

// The kinds. An integer has the first of KindInt, KindUint and KindBigInt that
// holds it.
const (
	KindInvalid = token.KindInvalid // goes with an error
	KindNil     = token.KindNil
	KindBool    = token.KindBool
	KindInt     = token.KindInt
	KindUint    = token.KindUint
	KindBigInt  = token.KindBigInt
	KindFloat   = token.KindFloat
	KindString  = token.KindString
	KindBytes   = token.KindBytes
	KindTime    = token.KindTime
	KindArray   = token.KindArray
	KindMap     = token.KindMap
	KindTag     = token.KindTag
	KindExt     = token.KindExt
	KindSimple  = token.KindSimple
)

// Uncounted is the length of an array or a map that does not state one.
const Uncounted = token.Uncounted
