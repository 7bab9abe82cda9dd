// Package godwit serializes Go values in JSON, CBOR, MessagePack, Binc, Simple,
// a compact positional format and a key:value text format, with one API and
// one set of struct tags.
//
// It reads a type once, compiles it to bytecode and runs that over field
// offsets. Each format is a package of its own, so a program links only those
// that it imports:
//
//	data, err := godwit.Marshal(cbor.Format, order)
//	err = godwit.Unmarshal(cbor.Format, data, &order)
//
// [For] returns a [Codec] for one type, which checks the type at once and
// appends to a buffer without allocating. [Encoder] and [Decoder] work on
// streams, by whole values or by tokens.
//
// # Fields
//
// Struct fields follow encoding/json. The first tag found among "godwit", the
// format's own key, and (except in JSON) "codec" and "json" gives a name or "-",
// and these options:
//
//	omitempty  leave out false, 0, "", nil and what has length 0
//	omitzero   leave out the zero value, or one whose IsZero reports true
//	string     write a scalar as a string (JSON)
//	keyasint   the name is an integer, and is written as one
//	required   fail to decode if the key is absent
//	inline     flatten a struct's fields, as embedding does
//	unknown    keep unknown keys in this map, and write them back
//	time:FORM  in a "godwit" tag, the form of times: unix, unixmilli, unixmicro, unixnano,
//	           rfc3339, date or a layout in single quotes; or of durations: text
//
// A field named _ carries toarray, omitempty, omitzero or keyasint for its
// whole struct.
//
// # Hooks
//
// The first of these decides how a type is written: an [Extension] or a [Union];
// [Selfer]; being time.Time or big.Int; the format's own method, such as
// MarshalJSON; encoding.BinaryMarshaler, in binary formats;
// encoding.TextMarshaler; its kind.
package godwit

import (
	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/core"
)

// A Format is a serialization format, such as cbor.Format. Formats are
// immutable and comparable.
type Format core.Format

// String returns the name of the format's package.
func (f Format) String() string { return core.Format(f).Name() }

// configOptions returns opts as package core takes them, in space if they fit.
func configOptions(space []config.Option, opts []Option) []config.Option {
	for _, o := range opts {
		space = append(space, config.Option(o))
	}
	return space
}

func (f Format) forEncoding(opts []Option) (core.Call, error) {
	return core.Format(f).ForEncoding(configOptions(make([]config.Option, 0, 8), opts)...)
}

func (f Format) forDecoding(opts []Option) (core.Call, error) {
	return core.Format(f).ForDecoding(configOptions(make([]config.Option, 0, 8), opts)...)
}

// Marshal returns the encoding of v. A pointer is written as what it points to.
func Marshal(f Format, v any, opts ...Option) ([]byte, error) {
	if len(opts) == 0 && f != (Format{}) {
		return core.Format(f).Plain().Marshal(v)
	}
	p, err := f.forEncoding(opts)
	if err != nil {
		return nil, err
	}
	return p.Marshal(v)
}

// Unmarshal decodes data, which must hold exactly one value, into what v
// points to. It merges as encoding/json does: fields and map entries that data
// lacks keep their values, while slices are replaced. After an error the
// target may be partly filled.
func Unmarshal(f Format, data []byte, v any, opts ...Option) error {
	if len(opts) == 0 && f != (Format{}) {
		return core.Format(f).Plain().Unmarshal(data, v)
	}
	p, err := f.forDecoding(opts)
	if err != nil {
		return err
	}
	return p.Unmarshal(data, v)
}

// UnmarshalFirst is [Unmarshal] for data that start with a value, and returns the bytes
// after it, which it does not look at. In JSON those include any white space. In kv the
// value is a record, with its separator. On failure rest is nil.
func UnmarshalFirst(f Format, data []byte, v any, opts ...Option) (rest []byte, err error) {
	p, err := f.forDecoding(opts)
	if err != nil {
		return nil, err
	}
	return p.UnmarshalFirst(data, v)
}
