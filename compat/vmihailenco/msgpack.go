// Package msgpack stands in for github.com/vmihailenco/msgpack/v5 under a replace
// directive, so that a program and its dependencies run on Godwit unchanged.
//
// Each name is that of github.com/godwit-codec/godwit/dropin/vmihailenco/msgpack, which documents it.
package msgpack

import (
	"io"
	"reflect"

	godwit "github.com/godwit-codec/godwit/dropin/vmihailenco/msgpack"
)

// The types are aliases, so code may import either package.
type (
	CustomDecoder        = godwit.CustomDecoder
	CustomEncoder        = godwit.CustomEncoder
	Decoder              = godwit.Decoder
	Encoder              = godwit.Encoder
	Marshaler            = godwit.Marshaler
	MarshalerUnmarshaler = godwit.MarshalerUnmarshaler
	RawMessage           = godwit.RawMessage
	Unmarshaler          = godwit.Unmarshaler
)

type (
	encoderFunc func(*Encoder, reflect.Value) error
	decoderFunc func(*Decoder, reflect.Value) error
)

// Version returns the release that this module stands in for.
func Version() string { return godwit.Version() }

// Marshal returns v as MessagePack.
func Marshal(v any) ([]byte, error) { return godwit.Marshal(v) }

// Unmarshal reads the first value in data into what v points to.
func Unmarshal(data []byte, v any) error { return godwit.Unmarshal(data, v) }

// NewEncoder returns an Encoder on w.
func NewEncoder(w io.Writer) *Encoder { return godwit.NewEncoder(w) }

// GetEncoder returns an Encoder from a pool.
func GetEncoder() *Encoder { return godwit.GetEncoder() }

// PutEncoder returns enc to the pool.
func PutEncoder(enc *Encoder) { godwit.PutEncoder(enc) }

// NewDecoder returns a Decoder on r.
func NewDecoder(r io.Reader) *Decoder { return godwit.NewDecoder(r) }

// GetDecoder returns a Decoder from a pool.
func GetDecoder() *Decoder { return godwit.GetDecoder() }

// PutDecoder returns dec to the pool.
func PutDecoder(dec *Decoder) { godwit.PutDecoder(dec) }

// Register makes enc and dec serve the type of value.
func Register(value any, enc encoderFunc, dec decoderFunc) {
	godwit.Register(value, (func(*Encoder, reflect.Value) error)(enc), (func(*Decoder, reflect.Value) error)(dec))
}

// RegisterExt makes the type of value the extension extID.
func RegisterExt(extID int8, value MarshalerUnmarshaler) { godwit.RegisterExt(extID, value) }

// UnregisterExt forgets the extension extID.
func UnregisterExt(extID int8) { godwit.UnregisterExt(extID) }

// RegisterExtEncoder has the type of value written as the extension extID.
func RegisterExtEncoder(extID int8, value any, encoder func(enc *Encoder, v reflect.Value) ([]byte, error)) {
	godwit.RegisterExtEncoder(extID, value, encoder)
}

// RegisterExtDecoder has the extension extID read as the type of value.
func RegisterExtDecoder(extID int8, value any, decoder func(dec *Decoder, v reflect.Value, extLen int) error) {
	godwit.RegisterExtDecoder(extID, value, decoder)
}
