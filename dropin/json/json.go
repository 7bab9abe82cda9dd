// Package json is encoding/json on Godwit's engine. Change the import and nothing else:
// bytes, values and errors are those of the toolchain that builds the program.
//
// None of Godwit's tags, hooks, options and limits apply here. For those, use package
// github.com/godwit-codec/godwit/json.
package json

import (
	"bytes"
	"encoding/json"

	"github.com/godwit-codec/godwit/internal/dialect/stdjson"
	"github.com/godwit-codec/godwit/internal/format/json/jsonwire"
)

// These are the types of encoding/json, so values and errors pass freely between the two packages.
type (
	// A RawMessage is a value that is kept as JSON text.
	RawMessage = json.RawMessage
	// A Number is a number that is kept as its text.
	Number = json.Number
	// A Delim is one of the tokens [, ], { and }.
	Delim = json.Delim
	// A Token is a Delim, a bool, a float64, a Number, a string or nil.
	Token = json.Token
	// A Marshaler returns its own encoding, which must be one valid value.
	Marshaler = json.Marshaler
	// An Unmarshaler decodes one value, which may be null. It must copy the bytes to keep them.
	Unmarshaler = json.Unmarshaler

	// A SyntaxError reports input that is not JSON.
	SyntaxError = json.SyntaxError
	// An UnmarshalTypeError reports a value that does not suit its Go type.
	UnmarshalTypeError = json.UnmarshalTypeError
	// An InvalidUnmarshalError reports a target that is nil or no pointer.
	InvalidUnmarshalError = json.InvalidUnmarshalError
	// An UnsupportedTypeError reports a Go type that JSON cannot hold.
	UnsupportedTypeError = json.UnsupportedTypeError
	// An UnsupportedValueError reports a NaN, an infinity or a cycle.
	UnsupportedValueError = json.UnsupportedValueError
	// A MarshalerError reports a method that failed, or returned what is not JSON.
	MarshalerError = json.MarshalerError
	// An InvalidUTF8Error is never returned.
	//
	// Deprecated: it exists for programs that name it.
	InvalidUTF8Error = json.InvalidUTF8Error //nolint:staticcheck // it is part of the API
	// An UnmarshalFieldError is never returned.
	//
	// Deprecated: it exists for programs that name it.
	UnmarshalFieldError = json.UnmarshalFieldError //nolint:staticcheck // it is part of the API
)

const plain stdjson.Mode = 0

// Marshal returns the JSON encoding of v.
func Marshal(v any) ([]byte, error) {
	p := plain.Profile()
	data, err := p.Marshal(v)
	if err != nil {
		return stdjson.MarshalFailed(p, v, err)
	}
	return data, nil
}

// MarshalIndent is like [Marshal], with the layout of [Indent].
func MarshalIndent(v any, prefix, indent string) ([]byte, error) {
	p := plain.Profile()
	data, err := p.Marshal(v)
	if err == nil {
		return jsonwire.AppendIndent(nil, data, prefix, indent), nil
	}
	var text bytes.Buffer
	data, err = stdjson.MarshalFailed(p, v, err)
	if err == nil {
		err = json.Indent(&text, data, prefix, indent) // which may find the value too deep
	}
	if err != nil {
		return nil, err
	}
	return text.Bytes(), nil
}

// Unmarshal decodes the one value in data into what v points to. After a syntax error the
// target is untouched. Decoding goes on after a value that does not suit its target, and
// returns the first such error.
func Unmarshal(data []byte, v any) error { return stdjson.Unmarshal(plain.Profile(), data, v, false) }

// Valid reports whether data is one JSON value.
func Valid(data []byte) bool { return stdjson.Valid(data) }

// Compact appends src to dst without the whitespace between its tokens. If src
// is not valid, dst is left as it is.
func Compact(dst *bytes.Buffer, src []byte) error {
	if !Valid(src) {
		return json.Compact(dst, src)
	}
	dst.Grow(len(src))
	dst.Write(jsonwire.AppendCompact(dst.AvailableBuffer(), src))
	return nil
}

// Indent appends src to dst with each element and member on a line of its own.
// Every line but the first starts with prefix and one indent for each level.
// Whitespace after the value is kept. If src is not valid, dst is left as it is.
func Indent(dst *bytes.Buffer, src []byte, prefix, indent string) error {
	if !Valid(src) {
		return json.Indent(dst, src, prefix, indent)
	}
	dst.Grow(2 * len(src))
	dst.Write(jsonwire.AppendIndent(dst.AvailableBuffer(), src, prefix, indent))
	return nil
}

// HTMLEscape appends src to dst with <, >, &, U+2028 and U+2029 written as \u
// escapes, which makes the text safe inside an HTML script element.
func HTMLEscape(dst *bytes.Buffer, src []byte) {
	dst.Grow(len(src))
	dst.Write(jsonwire.AppendHTMLEscaped(dst.AvailableBuffer(), src))
}
