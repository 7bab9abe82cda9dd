// Package cbor reads and writes CBOR (RFC 8949).
//
// Tags 0 and 1 are times, tags 2 and 3 are big integers, and tag 55799 is passed
// over. An any keeps another tag as a [Tag]. Other targets get its content, unless
// that is not its value, as with a string reference; a time.Time takes the dates
// of tags 100 and 1004. Undefined reads as nil. Under godwit.Canonical the output
// is the core deterministic encoding of section 4.2.1. Its own struct tag key is "cbor".
package cbor

import (
	"io"
	"reflect"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/core"
	"github.com/godwit-codec/godwit/internal/format"
	"github.com/godwit-codec/godwit/internal/format/tagged/cborwire"
	"github.com/godwit-codec/godwit/internal/format/tagged/taggedengine"
	"github.com/godwit-codec/godwit/internal/format/tagged/taggedtoken"
	"github.com/godwit-codec/godwit/internal/plan"
)

// Format is CBOR, for use with package godwit and its options.
var Format = format.New(taggedengine.NewDriver(plan.Traits{
	Name: cborwire.Name, TagKeys: []string{"cbor"}, HasTags: true, Untag: plan.UnwrapTags,
	Own: func(b *plan.Builder, n *plan.Node) bool {
		cborwire.WidenFloats(b, n)
		return methods.Rule(b, n)
	},
}, cborwire.Spec))

// An Encoder writes values to a stream.
type Encoder = godwit.Encoder

// A Decoder reads values from a stream.
type Decoder = godwit.Decoder

// Marshal returns the CBOR encoding of v.
func Marshal(v any) ([]byte, error) { return core.Format(Format).Plain().Marshal(v) }

// Unmarshal decodes one CBOR value into what v points to.
func Unmarshal(data []byte, v any) error { return core.Format(Format).Plain().Unmarshal(data, v) }

// NewEncoder returns an Encoder that writes CBOR to w.
func NewEncoder(w io.Writer) *Encoder { return godwit.NewEncoder(Format, w) }

// NewDecoder returns a Decoder that reads CBOR from r.
func NewDecoder(r io.Reader) *Decoder { return godwit.NewDecoder(Format, r) }

// IndefiniteLength writes every array and map without its length, and ends it
// with a break. godwit.Canonical overrides it.
func IndefiniteLength() godwit.Option { return godwit.Option(config.Set(config.IndefiniteLength)) }

// TimeAsText writes every time under tag 0, with the offset of its zone. By
// default whole seconds go under tag 1, and other times under tag 0 in UTC.
func TimeAsText() godwit.Option { return godwit.Option(config.Set(config.TimeAsText)) }

// A Marshaler returns its own encoding, which must be one well-formed value.
type Marshaler interface {
	MarshalCBOR() ([]byte, error)
}

var methods = taggedtoken.Methods{
	Name: "MarshalCBOR", Marshaler: reflect.TypeFor[Marshaler](), Unmarshaler: reflect.TypeFor[Unmarshaler](),
	Marshal:   func(self any) ([]byte, error) { return self.(Marshaler).MarshalCBOR() },
	Unmarshal: func(self any, data []byte) error { return self.(Unmarshaler).UnmarshalCBOR(data) },
}

// An Unmarshaler decodes one value, which may be null. It must copy the bytes to keep them.
type Unmarshaler interface {
	UnmarshalCBOR([]byte) error
}

// Tag is a tag with its content.
type Tag = godwit.Tag

// Simple is a simple value other than false, true, null and undefined.
type Simple = godwit.Simple
