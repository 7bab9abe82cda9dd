// Package kv reads and writes lines of the form name:value.
//
//	id:1
//	date_time:2022-04-30T10:55:25+02:00
//	items.0.qty:3
//
// Nested values have dotted paths, times are in RFC 3339, and a line "---" ends
// each record of a stream. A key or a string is quoted if it would otherwise
// read as something else. Reading allows a byte order mark, CRLF, blank lines,
// comments, spaces around the colon, any letter case and any order of lines.
// Its own struct tag key is "map". docs/kv.md has the whole specification.
package kv

import (
	"fmt"
	"io"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/core"
	"github.com/godwit-codec/godwit/internal/format"
	"github.com/godwit-codec/godwit/internal/format/kv/kvengine"
)

// Format is kv, for use with package godwit and its options.
var Format = format.New(kvengine.NewDriver())

// An Encoder writes records to a stream.
type Encoder = godwit.Encoder

// A Decoder reads records from a stream.
type Decoder = godwit.Decoder

// Marshal returns v as one record, without a separator.
func Marshal(v any) ([]byte, error) { return core.Format(Format).Plain().Marshal(v) }

// Unmarshal decodes one record into what v points to.
func Unmarshal(data []byte, v any) error { return core.Format(Format).Plain().Unmarshal(data, v) }

// NewEncoder returns an Encoder that writes records to w.
func NewEncoder(w io.Writer) *Encoder { return godwit.NewEncoder(Format, w) }

// NewDecoder returns a Decoder that reads records from r.
func NewDecoder(r io.Reader) *Decoder { return godwit.NewDecoder(Format, r) }

// FloatDigits writes every float rounded to n digits after the point, as the
// verb %.nf does. n may be from 0 to 100. By default a float has the fewest
// digits that read back exactly.
func FloatDigits(n int) godwit.Option {
	const most = 100
	if n < 0 || n > most {
		return godwit.Option(config.Invalid(fmt.Sprintf("FloatDigits(%d) is not from 0 to %d", n, most)))
	}
	return godwit.Option(config.Func(func(c *config.Config) { c.KV = config.KV{FixedFloats: true, FloatDigits: n} }))
}
