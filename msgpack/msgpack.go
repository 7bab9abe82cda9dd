// Package msgpack reads and writes MessagePack.
//
// It writes the current specification, with the shortest integers and times as
// the timestamp extension. It also reads the dialect from before 2013, which
// has bytes and times in strings. Its own struct tag key is "msgpack".
package msgpack

import (
	"io"
	"reflect"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/internal/core"
	"github.com/godwit-codec/godwit/internal/format"
	"github.com/godwit-codec/godwit/internal/format/tagged/msgpackwire"
	"github.com/godwit-codec/godwit/internal/format/tagged/taggedengine"
	"github.com/godwit-codec/godwit/internal/format/tagged/taggedtoken"
	"github.com/godwit-codec/godwit/internal/plan"
)

// Format is MessagePack, for use with package godwit and its options.
var Format = format.New(taggedengine.NewDriver(plan.Traits{
	Name: "msgpack", TagKeys: []string{"msgpack"}, HasExts: true, BytesInStrings: true,
	Own: methods.Rule,
}, msgpackwire.Spec))

// An Encoder writes values to a stream.
type Encoder = godwit.Encoder

// A Decoder reads values from a stream.
type Decoder = godwit.Decoder

// Marshal returns the MessagePack encoding of v.
func Marshal(v any) ([]byte, error) { return core.Format(Format).Plain().Marshal(v) }

// Unmarshal decodes one MessagePack value into what v points to.
func Unmarshal(data []byte, v any) error { return core.Format(Format).Plain().Unmarshal(data, v) }

// NewEncoder returns an Encoder that writes MessagePack to w.
func NewEncoder(w io.Writer) *Encoder { return godwit.NewEncoder(Format, w) }

// NewDecoder returns a Decoder that reads MessagePack from r.
func NewDecoder(r io.Reader) *Decoder { return godwit.NewDecoder(Format, r) }

// A Marshaler returns its own encoding, which must be one well-formed value.
type Marshaler interface {
	MarshalMsgpack() ([]byte, error)
}

var methods = taggedtoken.Methods{
	Name: "MarshalMsgpack", Marshaler: reflect.TypeFor[Marshaler](), Unmarshaler: reflect.TypeFor[Unmarshaler](),
	Marshal:   func(self any) ([]byte, error) { return self.(Marshaler).MarshalMsgpack() },
	Unmarshal: func(self any, data []byte) error { return self.(Unmarshaler).UnmarshalMsgpack(data) },
}

// An Unmarshaler decodes one value, which may be nil. It must copy the bytes to keep them.
type Unmarshaler interface {
	UnmarshalMsgpack([]byte) error
}

// Ext is an extension value.
type Ext = godwit.Ext
