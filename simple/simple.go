// Package simple reads and writes Simple, a binary format from go-codec.
//
// A time keeps the offset of its zone.
package simple

import (
	"io"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/internal/core"
	"github.com/godwit-codec/godwit/internal/format"
	"github.com/godwit-codec/godwit/internal/format/tagged/simplewire"
	"github.com/godwit-codec/godwit/internal/format/tagged/taggedengine"
	"github.com/godwit-codec/godwit/internal/plan"
)

// Format is Simple, for use with package godwit and its options.
var Format = format.New(taggedengine.NewDriver(plan.Traits{
	Name: "simple", HasExts: true,
}, simplewire.Spec))

// An Encoder writes values to a stream.
type Encoder = godwit.Encoder

// A Decoder reads values from a stream.
type Decoder = godwit.Decoder

// Marshal returns the Simple encoding of v.
func Marshal(v any) ([]byte, error) { return core.Format(Format).Plain().Marshal(v) }

// Unmarshal decodes one Simple value into what v points to.
func Unmarshal(data []byte, v any) error { return core.Format(Format).Plain().Unmarshal(data, v) }

// NewEncoder returns an Encoder that writes Simple to w.
func NewEncoder(w io.Writer) *Encoder { return godwit.NewEncoder(Format, w) }

// NewDecoder returns a Decoder that reads Simple from r.
func NewDecoder(r io.Reader) *Decoder { return godwit.NewDecoder(Format, r) }

// Ext is an extension value.
type Ext = godwit.Ext
