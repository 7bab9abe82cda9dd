package json

import (
	"io"

	"github.com/godwit-codec/godwit/internal/dialect/stdjson"
	"github.com/godwit-codec/godwit/internal/format/json/jsonapi"
)

// An Encoder writes values to a stream, each in one call of Write and followed by a newline.
type Encoder struct {
	out  jsonapi.Output
	mode stdjson.Mode
}

// NewEncoder returns an Encoder that writes to w.
func NewEncoder(w io.Writer) *Encoder { return &Encoder{out: jsonapi.Output{W: w}} }

// SetIndent lays later values out as [Indent] does. Two empty strings turn that off.
func (e *Encoder) SetIndent(prefix, indent string) { e.out.Prefix, e.out.Indent = prefix, indent }

// SetEscapeHTML says whether <, > and & are written as escapes, as they are by default.
func (e *Encoder) SetEscapeHTML(on bool) {
	e.mode = plain
	if !on {
		e.mode = stdjson.KeepHTML
	}
}

// Encode writes v. If v cannot be encoded, nothing is written. Once the writer
// has failed, every call returns its error.
func (e *Encoder) Encode(v any) error {
	return e.out.Encode(e.mode.Profile(), v, stdjson.MarshalFailed)
}

// A Decoder reads values from a stream, whole or as tokens.
type Decoder struct{ d stdjson.Decoder }

// NewDecoder returns a Decoder that reads from r. It may read ahead; see [Decoder.Buffered].
func NewDecoder(r io.Reader) *Decoder {
	d := new(Decoder)
	d.d.Open(r)
	return d
}

// UseNumber makes a number in an any a [Number] rather than a float64.
func (d *Decoder) UseNumber() { d.d.Set(stdjson.UseNumber) }

// DisallowUnknownFields makes a key that no field of its struct has an error.
func (d *Decoder) DisallowUnknownFields() { d.d.Set(stdjson.RejectUnknown) }

// Decode reads the next value into what v points to, as [Unmarshal] does. It returns
// io.EOF if no value is left.
func (d *Decoder) Decode(v any) error { return d.d.Decode(v) }

// Token returns the next token, and checks that it may come here. Commas and
// colons are passed over. At the end of the input it returns io.EOF.
func (d *Decoder) Token() (Token, error) { return d.d.Token() }

// More reports whether the current array or object has another item or,
// outside any, whether the stream has another value.
func (d *Decoder) More() bool { return d.d.More() }

// Buffered returns the input that has been read from the stream and not yet
// decoded. It is valid until the next call.
func (d *Decoder) Buffered() io.Reader { return d.d.Buffered() }

// InputOffset returns how many bytes of the stream have been decoded.
func (d *Decoder) InputOffset() int64 { return d.d.InputOffset() }
