package codec

import (
	"github.com/godwit-codec/godwit/internal/dialect/gocodec"
	"github.com/godwit-codec/godwit/internal/dialect/hashicorp"
)

// A Selfer writes and reads itself, in both formats, by calling the Encoder or
// the Decoder that it is given. It fails by panicking, as MustEncode and
// MustDecode do, and the outer call returns that as an error.
type Selfer interface {
	CodecEncodeSelf(*Encoder)
	CodecDecodeSelf(*Decoder)
}

// A MissingFielder is a struct that keeps the keys which it has no field for.
// It is always written as a map.
type MissingFielder interface {
	// CodecMissingField is given each unknown key, and reports whether it took it.
	CodecMissingField(field []byte, value any) bool
	// CodecMissingFields returns the entries to write after the fields.
	CodecMissingFields() map[string]any
}

// A MapBySlice is a slice of keys and values in turn, which is written as a map in
// that order. The method must have a value receiver.
type MapBySlice interface {
	MapBySlice()
}

// Raw is a value that is encoded already. Decoding keeps a value's bytes in it.
// Encoding copies them unchecked, and needs [EncodeOptions.Raw].
type Raw []byte

// RawExt is an extension value that has no registered type.
type RawExt struct {
	Tag uint64
	// Data is the payload in MessagePack.
	Data []byte
	// Value is the content in JSON.
	Value any
}

// A BytesExt converts a type to and from a payload, for MessagePack. Its methods
// fail by panicking.
type BytesExt interface {
	// WriteExt is given a pointer to a struct or an array, and any other value itself.
	WriteExt(v any) []byte
	// ReadExt sets what dst points to. It must copy src to keep it.
	ReadExt(dst any, src []byte)
}

// An InterfaceExt converts a type to and from another value, for JSON. Its methods
// fail by panicking.
type InterfaceExt interface {
	// ConvertExt is given a pointer to a struct or an array, and any other value itself.
	ConvertExt(v any) any
	// UpdateExt sets what dst points to from src, which was decoded into an empty interface.
	UpdateExt(dst any, src any)
}

// An Ext serves both formats.
type Ext interface {
	BytesExt
	InterfaceExt
}

// library tells the dialect of this package's types. No Decoder here lacks a face.
var library = func() *gocodec.Library {
	l := gocodec.NewLibrary[Raw, RawExt, Selfer]()
	l.Edition = hashicorp.Edition()
	l.NewEncoderFace = func(state *gocodec.Encoder) gocodec.Face { return state.Parent.(*encoderFace).around(state) }
	return l
}()

// The faces are the public types, with the method that the dialect calls.
type (
	encoderFace Encoder
	decoderFace Decoder
)

// around returns a face with e's handle for another state.
func (e *encoderFace) around(state *gocodec.Encoder) *encoderFace {
	return &encoderFace{handle: e.handle, state: state, hasOutput: true}
}

func (e *encoderFace) Call(selfer any) { selfer.(Selfer).CodecEncodeSelf((*Encoder)(e)) }
func (d *decoderFace) Call(selfer any) { selfer.(Selfer).CodecDecodeSelf((*Decoder)(d)) }
