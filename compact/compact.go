// Package compact reads and writes a positional binary format. It has no field
// names and no type bytes, which makes it the smallest and the fastest of
// Godwit's formats, and means that data can be read only as the type that
// wrote it. [Fingerprint] makes sure of that.
//
// A struct is its fields in order, unexported ones too, less those named _,
// those tagged "-" and sync locks. Nil and empty slices and maps are written
// alike. An interface must be an any or a [godwit.Union].
//
// [MakeSerializer] and [MakeDeserializer] run the same walk over a sink or a
// source of your own. The file docs/compact.md specifies the bytes.
package compact

import (
	"io"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/format"
	"github.com/godwit-codec/godwit/internal/format/compact/compactengine"
)

// Format is the compact format, for use with package godwit and its options.
var Format = format.New(compactengine.NewDriver())

// Fingerprint leads each value with eight bytes that stand for its type, so
// that data from a changed type fails with [godwit.ErrType] and is not misread.
// Both sides must use the option. The names, order and types of fields count;
// the names of structs and of their packages do not. [Formerly] reads data from
// before a change.
func Fingerprint() godwit.Option { return godwit.Option(config.Set(config.Fingerprint)) }

// An Encoder writes values to a stream.
type Encoder = godwit.Encoder

// A Decoder reads values from a stream. The format does not show where a value
// ends, so a Decoder can neither peek nor skip, and after an error in the data
// every call returns that error until Reset.
type Decoder = godwit.Decoder

// Marshal returns the compact encoding of v, or of what v points to.
func Marshal(v any) ([]byte, error) { return godwit.Marshal(Format, v) }

// Unmarshal decodes one value into what v points to, which must be of the type
// that was encoded.
func Unmarshal(data []byte, v any) error { return godwit.Unmarshal(Format, data, v) }

// NewEncoder returns an Encoder that writes the compact format to w.
func NewEncoder(w io.Writer) *Encoder { return godwit.NewEncoder(Format, w) }

// NewDecoder returns a Decoder that reads the compact format from r.
func NewDecoder(r io.Reader) *Decoder { return godwit.NewDecoder(Format, r) }
