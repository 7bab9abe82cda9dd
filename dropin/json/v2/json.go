//go:build go1.27 && goexperiment.jsonv2

package json

import (
	"encoding/json/jsontext"
	"encoding/json/v2"
	"io"

	"github.com/godwit-codec/godwit/internal/dialect/jsonv2"
)

// These are the standard package's own types, so values pass freely between the two.
type (
	// Options is one option or a set of them, from this package, jsontext or either standard package.
	Options = json.Options
	// A SemanticError says that a Go value and a JSON value do not suit each other.
	SemanticError = json.SemanticError
	// A Marshaler returns its own encoding.
	Marshaler = json.Marshaler
	// A MarshalerTo writes itself to an encoder. The standard package serves it.
	MarshalerTo = json.MarshalerTo
	// An Unmarshaler decodes one value. It must copy the bytes to keep them.
	Unmarshaler = json.Unmarshaler
	// An UnmarshalerFrom reads itself from a decoder. The standard package serves it.
	UnmarshalerFrom = json.UnmarshalerFrom
	// Marshalers are functions that encode certain types; see [WithMarshalers].
	Marshalers = json.Marshalers
	// Unmarshalers are functions that decode certain types; see [WithUnmarshalers].
	Unmarshalers = json.Unmarshalers
)

// ErrUnknownName is the cause of the error that [RejectUnknownMembers] asks for.
var ErrUnknownName = json.ErrUnknownName

// Marshal returns the JSON encoding of in.
func Marshal(in any, opts ...Options) (out []byte, err error) { return jsonv2.Marshal(in, opts...) }

// MarshalWrite writes the JSON encoding of in to out, with no newline after it.
func MarshalWrite(out io.Writer, in any, opts ...Options) (err error) {
	return jsonv2.MarshalWrite(out, in, opts...)
}

// MarshalEncode writes in as the next value of out. It is the standard function.
func MarshalEncode(out *jsontext.Encoder, in any, opts ...Options) (err error) {
	return json.MarshalEncode(out, in, opts...)
}

// Unmarshal decodes in, which holds one JSON value, into what out points to.
func Unmarshal(in []byte, out any, opts ...Options) (err error) {
	return jsonv2.Unmarshal(in, out, opts...)
}

// UnmarshalRead is [Unmarshal] for all that in yields.
func UnmarshalRead(in io.Reader, out any, opts ...Options) (err error) {
	return jsonv2.UnmarshalRead(in, out, opts...)
}

// UnmarshalDecode decodes the next value of in into what out points to. It is the standard function.
func UnmarshalDecode(in *jsontext.Decoder, out any, opts ...Options) (err error) {
	return json.UnmarshalDecode(in, out, opts...)
}
