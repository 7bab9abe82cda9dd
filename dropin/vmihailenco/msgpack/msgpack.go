// Package msgpack has the API of github.com/vmihailenco/msgpack/v5 v5.4.1, with that
// library's bytes, values and struct tags. A program switches by changing its import.
//
// A field's msgpack tag holds its name, or "-", and then any of omitempty, alias:name,
// intern, inline and noinline. A field named _msgpack holds the options of its struct:
// as_array, and omitempty for the fields that follow it. A json tag means nothing, unless
// SetCustomStructTag names it.
//
// docs/migrating-vmihailenco.md lists what differs.
package msgpack

import (
	"reflect"

	"github.com/godwit-codec/godwit/internal/dialect/vmihailenco"
)

var library = &vmihailenco.Library{
	CustomEncoder: reflect.TypeFor[CustomEncoder](),
	CustomDecoder: reflect.TypeFor[CustomDecoder](),
	EncodeCustom:  func(self any, e *vmihailenco.Encoder) error { return self.(CustomEncoder).EncodeMsgpack((*Encoder)(e)) },
	DecodeCustom:  func(self any, d *vmihailenco.Decoder) error { return self.(CustomDecoder).DecodeMsgpack((*Decoder)(d)) },
}

// Version returns the release of the library that this package stands in for.
func Version() string { return "5.4.1" }

// Marshal returns v as MessagePack.
func Marshal(v any) ([]byte, error) { return library.Marshal(v) }

// Unmarshal reads the first value in data into what v points to, and ignores any bytes after it.
func Unmarshal(data []byte, v any) error { return library.Unmarshal(data, v) }

// A CustomEncoder writes itself. Its method comes before that of [Marshaler], which comes
// before MarshalBinary and then MarshalText.
type CustomEncoder interface {
	EncodeMsgpack(*Encoder) error
}

// A CustomDecoder reads itself. Like the other methods for decoding, it is not called for nil.
type CustomDecoder interface {
	DecodeMsgpack(*Decoder) error
}

// A Marshaler returns its own encoding, which is written unchecked.
type Marshaler interface {
	MarshalMsgpack() ([]byte, error)
}

// An Unmarshaler sets itself from the encoding of one value.
type Unmarshaler interface {
	UnmarshalMsgpack([]byte) error
}

// A MarshalerUnmarshaler has both methods, as [RegisterExt] requires.
type MarshalerUnmarshaler interface {
	Marshaler
	Unmarshaler
}

// A RawMessage is one value, kept encoded.
type RawMessage []byte

// EncodeMsgpack writes m as it is.
func (m RawMessage) EncodeMsgpack(enc *Encoder) error { return enc.core().Raw(m) }

// DecodeMsgpack sets m to a copy of the next value's encoding.
func (m *RawMessage) DecodeMsgpack(dec *Decoder) error {
	raw, err := dec.DecodeRaw()
	if err == nil {
		*m = raw
	}
	return err
}
