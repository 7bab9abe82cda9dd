//go:build goexperiment.jsonv2

package jsontoken

import (
	"bytes"
	"encoding"
	"encoding/json"
	"errors"
	"reflect"

	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/token"
	"github.com/godwit-codec/godwit/internal/walk"
)

// OnV2 says that the toolchain's encoding/json is built on encoding/json/v2, and so
// knows more methods and tag options.
const OnV2 = true

// FieldOptions reads the tag options that only the toolchain's encoding/json knows.
var FieldOptions plan.FieldOptions = v2Options{}

// Only encoding/json can make a jsontext.Encoder or Decoder that carries its options, so
// it calls these two methods, for one value at a time.
type (
	marshalerTo interface {
		MarshalJSONTo(*textEncoder) error
	}
	unmarshalerFrom interface {
		UnmarshalJSONFrom(*textDecoder) error
	}
)

func interfaceMethods() []method {
	return append(classicMethods(),
		method{marshalToName, reflect.TypeFor[marshalerTo](), func(w token.Writer, receiver any) error {
			return writeTo(w, receiver, w.Nil)
		}},
		method{"AppendText", reflect.TypeFor[encoding.TextAppender](), func(w token.Writer, receiver any) error {
			text, err := receiver.(encoding.TextAppender).AppendText(nil)
			if err != nil {
				return fault.Hook(err, fault.NoOffset)
			}
			return w.String(string(text))
		}})
}

// Streams reports whether t has MarshalJSONTo, or for decoding UnmarshalJSONFrom, and the
// toolchain's encoding/json calls that.
func Streams(t reflect.Type, decoding bool) bool {
	iface := reflect.TypeFor[marshalerTo]()
	if decoding {
		iface = reflect.TypeFor[unmarshalerFrom]()
	}
	return t.Implements(iface) || plan.Implements(t, iface)
}

// streamingRule recognizes MarshalJSONTo and UnmarshalJSONFrom.
func streamingRule(b *plan.Builder, n *plan.Node) bool {
	if !Streams(n.Type, b.Decoding) {
		return false
	}
	next := b.Blank(n.Type) // for a value whose method declines
	if !classicRule(b, next) {
		b.ByEncodingMethods(next)
	}
	n.Kind, n.Hook = plan.Custom, &plan.Hook{
		Name:     marshalToName,
		TakesNil: true,
		Encode: func(w token.Writer, v reflect.Value) error {
			return writeTo(w, v.Addr().Interface(), func() error { return walk.Encode(w, next, v) })
		},
		Decode: func(r token.Reader, v reflect.Value) error {
			return readFrom(r, n.Planner, v.Addr().Interface(), func() error { return walk.Decode(r, next, v) })
		},
	}
	if b.Decoding {
		n.Hook.Name = "UnmarshalJSONFrom"
	}
	return true
}

// A relay stands between encoding/json and a user's method, to learn whether that
// declines: it does so by returning errors.ErrUnsupported with no token used.
type relay struct {
	receiver any
	declined bool
}

func (c *relay) MarshalJSONTo(enc *textEncoder) error {
	err := c.receiver.(marshalerTo).MarshalJSONTo(enc)
	c.declined = errors.Is(err, errors.ErrUnsupported) && enc.OutputOffset() == 0
	return err
}

func (c *relay) UnmarshalJSONFrom(dec *textDecoder) error {
	err := c.receiver.(unmarshalerFrom).UnmarshalJSONFrom(dec)
	c.declined = errors.Is(err, errors.ErrUnsupported) && dec.InputOffset() == 0
	return err
}

// writeTo writes what the MarshalJSONTo method of receiver does, or else calls otherwise.
func writeTo(w token.Writer, receiver any, otherwise func() error) error {
	var text bytes.Buffer
	enc, call := json.NewEncoder(&text), &relay{receiver: receiver}
	enc.SetEscapeHTML(!w.Out().Config.JSON.KeepHTML)
	err := enc.Encode(call) //nolint:staticcheck // it does not know of MarshalJSONTo
	if call.declined {
		return otherwise()
	}
	if wrapper, ok := err.(*json.MarshalerError); ok { // it names the relay
		err = wrapper.Err
	}
	if err != nil {
		return fault.Hook(err, fault.NoOffset)
	}
	return w.Raw(text.Bytes())
}

// readFrom gives the next value to the UnmarshalJSONFrom method of receiver, or else
// leaves it to otherwise.
func readFrom(r token.Reader, p *plan.Planner, receiver any, otherwise func() error) error {
	start, c := r.Mark(), r.In().Config
	value, err := walk.Raw(r, p)
	if err != nil {
		return err
	}
	call := &relay{receiver: receiver}
	if strict := c.Has(config.RejectUnknownFields); strict || c.JSON.UseNumber {
		dec := json.NewDecoder(bytes.NewReader(value))
		if strict {
			dec.DisallowUnknownFields()
		}
		if c.JSON.UseNumber {
			dec.UseNumber()
		}
		err = dec.Decode(call) //nolint:staticcheck // it does not know of UnmarshalJSONFrom
	} else {
		err = json.Unmarshal(value, call) //nolint:staticcheck // likewise
	}
	if call.declined {
		r.Rewind(start)
		return otherwise()
	}
	if e, ok := err.(*json.UnmarshalTypeError); ok && e.Struct == reflect.TypeFor[relay]().Name() {
		e.Struct = reflect.TypeOf(receiver).Elem().Name()
	}
	return err
}
