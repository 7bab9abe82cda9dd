// Package json reads and writes JSON (RFC 8259), and has the API of
// encoding/json: change the import, and the output is the same bytes and the
// input is accepted, refused and decoded in the same way. It departs from
// encoding/json in these ways, which package dropin/json does not:
//
//   - Methods with pointer receivers are called on values that have no address.
//   - The elements of a reused slice start from zero, except those with an
//     interface that holds a pointer to decode into.
//   - A leading UTF-8 byte order mark is skipped.
//   - After a syntax error the target of [Unmarshal] may be partly filled.
//   - Godwit's limits on depth, memory and the size of a streamed value apply.
//   - [Decoder.Token] reports input that ends inside a value as io.ErrUnexpectedEOF.
//   - Types may opt into Godwit's features, such as the "godwit" tag.
//
// Where the toolchain's encoding/json knows MarshalJSONTo, UnmarshalJSONFrom and the tag
// options embed and case, as from Go 1.27, so does this package. Its errors stay
// close to those of Go 1.26.
//
// [Format] is the same JSON for package godwit, which takes options.
package json

import (
	"bytes"
	"encoding/json"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/core"
	"github.com/godwit-codec/godwit/internal/format"
	"github.com/godwit-codec/godwit/internal/format/json/jsonengine"
	"github.com/godwit-codec/godwit/internal/format/json/jsontoken"
	"github.com/godwit-codec/godwit/internal/format/json/jsonwire"
)

var coreFormat = core.Format(Format)

// Format is JSON, for use with package godwit and its options. Its struct tag
// keys are "godwit" and "json".
var Format = format.New(jsonengine.NewDriver(jsontoken.StandardSpec))

// These are the types of encoding/json, so values pass freely between the two packages.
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
)

// Marshal returns the JSON encoding of v.
func Marshal(v any) ([]byte, error) {
	data, err := coreFormat.Plain().Marshal(v)
	if err != nil {
		return nil, encodingError(err)
	}
	return data, nil
}

// MarshalIndent is like [Marshal], with the layout of [Indent].
func MarshalIndent(v any, prefix, indent string) ([]byte, error) {
	data, err := Marshal(v)
	if err != nil {
		return nil, err
	}
	return jsonwire.AppendIndent(nil, data, prefix, indent), nil
}

// Unmarshal decodes the one value in data into what v points to. It goes on
// after a value that does not suit its target, and returns the first such error.
func Unmarshal(data []byte, v any) error {
	err := coreFormat.Plain().Unmarshal(data, v)
	if err == nil {
		return nil
	}
	// A syntax error outranks any other, even one that comes before it.
	e := err.(*godwit.Error)
	if syntax := check(data); syntax != nil {
		if syntax.cause.Offset == e.Offset && syntax.cause.Err == e.Err && fromMethod(e) == nil {
			syntax.cause = e // the same fault, with the path that leads to it
		}
		return syntax
	}
	return decodingError(e, v, source{data: data})
}

// Valid reports whether data is one JSON value.
func Valid(data []byte) bool {
	_, problem := jsonwire.Check(data, jsonwire.SkipBOM(data), config.DefaultDepth)
	return problem == jsonwire.OK
}

// check is [Valid] with an explanation.
func check(data []byte) *SyntaxError {
	at, problem := jsonwire.Check(data, jsonwire.SkipBOM(data), config.DefaultDepth)
	if problem == jsonwire.OK {
		return nil
	}
	r := coreFormat.Plain().NewReader().(*jsontoken.Reader)
	r.Open(data)
	return syntaxError(coreFormat.Plain().FinishAt(r.In(), r.Fail(at, problem)), data, at, problem)
}

// Compact appends src to dst without the whitespace between its tokens. If src
// is not valid, dst is left as it is.
func Compact(dst *bytes.Buffer, src []byte) error {
	if err := check(src); err != nil {
		return err
	}
	dst.Grow(len(src))
	dst.Write(jsonwire.AppendCompact(dst.AvailableBuffer(), src[jsonwire.SkipBOM(src):]))
	return nil
}

// Indent appends src to dst with each element and member on a line of its own.
// Every line but the first starts with prefix and one indent for each level.
// Whitespace after the value is kept. If src is not valid, dst is left as it is.
func Indent(dst *bytes.Buffer, src []byte, prefix, indent string) error {
	if err := check(src); err != nil {
		return err
	}
	dst.Grow(2 * len(src))
	dst.Write(jsonwire.AppendIndent(dst.AvailableBuffer(), src[jsonwire.SkipBOM(src):], prefix, indent))
	return nil
}

// HTMLEscape appends src to dst with <, >, &, U+2028 and U+2029 written as \u
// escapes, which makes the text safe inside an HTML script element.
func HTMLEscape(dst *bytes.Buffer, src []byte) {
	dst.Grow(len(src))
	dst.Write(jsonwire.AppendHTMLEscaped(dst.AvailableBuffer(), src))
}
