package msgpack

import (
	"reflect"

	"github.com/godwit-codec/godwit/internal/dialect/vmihailenco"
)

type (
	encoderFunc func(*Encoder, reflect.Value) error
	decoderFunc func(*Decoder, reflect.Value) error
)

// Register makes enc and dec serve the type of value in the whole program, in place of its
// methods. A nil function leaves its direction as it is.
func Register(value any, enc encoderFunc, dec decoderFunc) {
	var encode func(*vmihailenco.Encoder, reflect.Value) error
	var decode func(*vmihailenco.Decoder, reflect.Value) error
	if enc != nil {
		encode = func(e *vmihailenco.Encoder, v reflect.Value) error { return enc((*Encoder)(e), v) }
	}
	if dec != nil {
		decode = func(d *vmihailenco.Decoder, v reflect.Value) error { return dec((*Decoder)(d), v) }
	}
	library.Register(reflect.TypeOf(value), encode, decode)
}

// RegisterExt makes the type of value the extension extID, whose payload is what its
// methods write and read.
func RegisterExt(extID int8, value MarshalerUnmarshaler) {
	RegisterExtEncoder(extID, value, func(_ *Encoder, v reflect.Value) ([]byte, error) {
		return v.Interface().(Marshaler).MarshalMsgpack()
	})
	RegisterExtDecoder(extID, value, func(d *Decoder, v reflect.Value, size int) error {
		payload, err := d.core().Payload(size)
		if err != nil {
			return err
		}
		return v.Interface().(Unmarshaler).UnmarshalMsgpack(payload)
	})
}

// UnregisterExt forgets the extension extID.
func UnregisterExt(extID int8) { library.UnregisterExt(extID) }

// RegisterExtEncoder has the type of value written as the extension extID, with the payload
// that encoder returns. If that type is a pointer, what it points to is written so too.
func RegisterExtEncoder(extID int8, value any, encoder func(enc *Encoder, v reflect.Value) ([]byte, error)) {
	library.RegisterExtEncoder(extID, reflect.TypeOf(value), func(e *vmihailenco.Encoder, v reflect.Value) ([]byte, error) {
		return encoder((*Encoder)(e), v)
	})
}

// RegisterExtDecoder has the extension extID read as the type of value, in an interface too.
// decoder must consume the payload, which has extLen bytes.
func RegisterExtDecoder(extID int8, value any, decoder func(dec *Decoder, v reflect.Value, extLen int) error) {
	library.RegisterExtDecoder(extID, reflect.TypeOf(value), func(d *vmihailenco.Decoder, v reflect.Value, size int) error {
		return decoder((*Decoder)(d), v, size)
	})
}
