// Package binc reads and writes Binc, a binary format from go-codec.
//
// It reads all that go-codec writes, symbols included. A time keeps the offset
// of its zone, to the minute.
package binc

import (
	"io"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/core"
	"github.com/godwit-codec/godwit/internal/format"
	"github.com/godwit-codec/godwit/internal/format/tagged/bincwire"
	"github.com/godwit-codec/godwit/internal/format/tagged/taggedengine"
	"github.com/godwit-codec/godwit/internal/plan"
)

// Format is Binc, for use with package godwit and its options.
var Format = format.New(taggedengine.NewDriver(plan.Traits{
	Name: "binc", HasExts: true,
}, bincwire.Spec))

// An Encoder writes values to a stream.
type Encoder = godwit.Encoder

// A Decoder reads values from a stream.
type Decoder = godwit.Decoder

// Marshal returns the Binc encoding of v.
func Marshal(v any) ([]byte, error) { return core.Format(Format).Plain().Marshal(v) }

// Unmarshal decodes one Binc value into what v points to.
func Unmarshal(data []byte, v any) error { return core.Format(Format).Plain().Unmarshal(data, v) }

// NewEncoder returns an Encoder that writes Binc to w.
func NewEncoder(w io.Writer) *Encoder { return godwit.NewEncoder(Format, w) }

// NewDecoder returns a Decoder that reads Binc from r.
func NewDecoder(r io.Reader) *Decoder { return godwit.NewDecoder(Format, r) }

// Symbols writes each key of two bytes or more once, and a short id from then
// on. The ids last as long as an Encoder, so its values must be read in order
// by one Decoder.
func Symbols() godwit.Option { return godwit.Option(config.Set(config.Symbols)) }

// Ext is an extension value.
type Ext = godwit.Ext
