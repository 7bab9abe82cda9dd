package stdjson

import (
	"bytes"
	"encoding/json"
	"reflect"
	"slices"
	"strings"

	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/token"
)

// This file hands single values to encoding/json.

const leftName = "encoding/json"

// leave has encoding/json write and read the values of n.
func leave(n *plan.Node) {
	n.Kind, n.Hook = plan.Custom, &plan.Hook{
		Name:     leftName,
		TakesNil: true,
		Defers:   true,
		Encode:   func(w token.Writer, v reflect.Value) error { return writeByStandard(w, argument(n, v)) },
		Decode:   func(r token.Reader, v reflect.Value) error { return readByStandard(r, v) },
	}
}

func isLeft(n *plan.Node) bool {
	return n.Kind == plan.Custom && n.Hook != nil && n.Hook.Defers
}

// argument returns what makes encoding/json treat v as it would in the place of n.
func argument(n *plan.Node, v reflect.Value) any {
	if n.Place == plan.Held && v.Kind() != reflect.Interface {
		return v.Interface()
	}
	return v.Addr().Interface()
}

// A verdict is an error from encoding/json, on its way out of the engine.
type verdict struct {
	error
	at int // the offset of the input that it was given
}

func marshalByStandard(c *config.Config, v any) ([]byte, error) {
	if !c.JSON.KeepHTML {
		return json.Marshal(v)
	}
	var text bytes.Buffer
	e := json.NewEncoder(&text)
	e.SetEscapeHTML(false)
	if err := e.Encode(v); err != nil {
		return nil, err
	}
	return text.Bytes()[:text.Len()-len("\n")], nil
}

func writeByStandard(w token.Writer, v any) error {
	out := w.Out()
	text, err := marshalByStandard(out.Config, v)
	if e, ok := err.(*json.UnsupportedValueError); ok && !e.Value.IsValid() {
		return fault.New(fault.ErrLimit, fault.NoOffset, "the error may name its place in the whole output")
	}
	if err != nil {
		return &verdict{error: err}
	}
	out.Buf = append(out.Buf, text...)
	return nil
}

// unmarshalByStandard is json.Unmarshal under the options c. If those are a Decoder's, data is valid.
func unmarshalByStandard(c *config.Config, data []byte, v any) error {
	if !c.JSON.UseNumber && !c.Has(config.RejectUnknownFields) {
		return json.Unmarshal(data, v)
	}
	d := json.NewDecoder(bytes.NewReader(data))
	configure(d, c)
	return d.Decode(v)
}

func configure(d *json.Decoder, c *config.Config) {
	if c.JSON.UseNumber {
		d.UseNumber()
	}
	if c.Has(config.RejectUnknownFields) {
		d.DisallowUnknownFields()
	}
}

// readByStandard reads the next value into v.
func readByStandard(r token.Reader, v reflect.Value) error {
	value, err := r.Raw()
	if err != nil {
		return err
	}
	err = unmarshalByStandard(r.In().Config, value, v.Addr().Interface())
	_, mistyped := err.(*json.UnmarshalTypeError)
	return passOn(err, r.Offset()-len(value), mistyped || onV2)
}

// passOn returns err, which may be nil, as the verdict on the value at offset at.
func passOn(err error, at int, goesOn bool) error {
	if err == nil {
		return nil
	}
	e := fault.From(&verdict{err, at}, at)
	if goesOn {
		return fault.Soften(e)
	}
	return e
}

// readQuoted reads the next value into v by way of a struct, since only a field can have
// the string option. A second field shows whether decoding goes on after an error.
func readQuoted(r token.Reader, v reflect.Value) error {
	const before, after = `{"V":`, `,"W":true}`
	value, err := r.Raw()
	if err != nil {
		return err
	}
	holder := reflect.New(reflect.StructOf([]reflect.StructField{
		{Name: "V", Type: v.Type(), Tag: `json:",string"`}, {Name: "W", Type: reflect.TypeFor[bool]()},
	})).Elem()
	holder.Field(0).Set(v)
	err = unmarshalByStandard(r.In().Config, slices.Concat([]byte(before), value, []byte(after)), holder.Addr().Interface())
	v.Set(holder.Field(0))
	at, goesOn := r.Offset()-len(value), holder.Field(1).Bool()
	e, mistyped := err.(*json.UnmarshalTypeError)
	switch {
	case !mistyped:
	case goesOn && e.Field == "V":
		e.Field, e.Offset = "", e.Offset-int64(len(before))
	case onV2: // a method's, which stays as it is
		return fault.Soften(fault.From(err, at))
	default:
		e.Field = strings.TrimPrefix(strings.TrimPrefix(e.Field, "V"), ".")
		return err
	}
	return passOn(err, at, goesOn)
}
