package codec

import (
	"errors"
	"reflect"

	"github.com/godwit-codec/godwit/internal/dialect/gocodec"
)

// A Selfer writes and reads itself, in every format, by calling the Encoder or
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
	// CodecMissingFields returns the entries to write beside the fields.
	CodecMissingFields() map[string]any
}

// A MapBySlice is a slice or an array of keys and values in turn, which is
// written as a map in that order.
type MapBySlice interface {
	MapBySlice()
}

// Raw is a value that is encoded already. Decoding keeps a value's bytes in it.
// Encoding copies them unchecked, and needs [EncodeOptions.Raw].
type Raw []byte

// RawExt is an extension value or a CBOR tag that has no registered type.
type RawExt struct {
	Tag uint64
	// Data is the payload in MessagePack, Binc and Simple. In CBOR and JSON it
	// is written as it is, in place of Value, unless it is nil.
	Data []byte
	// Value is the content in CBOR and JSON.
	Value any
}

// A BytesExt converts a type to and from a payload, for MessagePack, Binc and
// Simple. Its methods fail by panicking.
type BytesExt interface {
	// WriteExt is given a pointer to a struct or an array, and any other value itself.
	WriteExt(v any) []byte
	// ReadExt sets what dst points to. It must copy src to keep it.
	ReadExt(dst any, src []byte)
}

// An InterfaceExt converts a type to and from another value, for CBOR and JSON.
// Its methods fail by panicking.
type InterfaceExt interface {
	// ConvertExt is given a pointer to a struct or an array, and any other value itself.
	ConvertExt(v any) any
	// UpdateExt sets what dst points to from src, which was decoded into an empty interface.
	UpdateExt(dst any, src any)
}

// An Ext serves every format.
type Ext interface {
	BytesExt
	InterfaceExt
}

// SelfExt is the extension that only adds its tag to a type's ordinary encoding.
var SelfExt = &selfExt{}

type selfExt struct{}

var errSelfExt = errors.New("codec: SelfExt is a marker, whose methods must not be called")

func (selfExt) WriteExt(any) []byte { panic(errSelfExt) }
func (selfExt) ReadExt(any, []byte) { panic(errSelfExt) }
func (selfExt) ConvertExt(any) any  { panic(errSelfExt) }
func (selfExt) UpdateExt(any, any)  { panic(errSelfExt) }

// library tells the dialect of this package's types.
var library = func() *gocodec.Library {
	l := gocodec.NewLibrary[Raw, RawExt, Selfer]()
	l.SelfExt = reflect.TypeOf(SelfExt)
	l.NewEncoderFace = func(state *gocodec.Encoder) gocodec.Face { return &encoderFace{state: state} }
	l.NewDecoderFace = func(state *gocodec.Decoder) gocodec.Face { return &decoderFace{state: state} }
	return l
}()

// The faces are the public types, with the method that the dialect calls.
type (
	encoderFace Encoder
	decoderFace Decoder
)

func (e *encoderFace) Call(selfer any) { selfer.(Selfer).CodecEncodeSelf((*Encoder)(e)) }
func (d *decoderFace) Call(selfer any) { selfer.(Selfer).CodecDecodeSelf((*Decoder)(d)) }
