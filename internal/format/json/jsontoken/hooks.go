package jsontoken

import (
	"encoding"
	"encoding/json"
	"reflect"

	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/format/json/jsonwire"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/token"
)

// The hooks for the methods of encoding/json, and for json.Number.
var (
	methodsHook = &plan.Hook{Name: "MarshalJSON, UnmarshalJSON", Encode: callMarshaler, Decode: callUnmarshaler, TakesNil: true}
	numberHook  = &plan.Hook{Name: "json.Number", Encode: encodeNumber, Decode: decodeNumber}
)

// OwnRule recognizes json.Number and the methods of encoding/json.
func OwnRule(b *plan.Builder, n *plan.Node) bool {
	if n.Type == reflect.TypeFor[json.Number]() {
		n.Kind, n.Hook = plan.Custom, numberHook
		return true
	}
	return streamingRule(b, n) || classicRule(b, n)
}

const marshalToName = "MarshalJSONTo"

// isOwn reports whether a hook for encoding comes from [OwnRule].
func isOwn(h *plan.Hook) bool { return h == methodsHook || h == numberHook || h.Name == marshalToName }

// classicRule is the part of [OwnRule] that holds on every toolchain.
func classicRule(b *plan.Builder, n *plan.Node) bool {
	switch t := n.Type; {
	case b.HasMethods(t, reflect.TypeFor[json.Marshaler](), reflect.TypeFor[json.Unmarshaler]()):
		n.Kind, n.Hook = plan.Custom, methodsHook
	case b.Decoding && t.Kind() == reflect.Slice && t.Elem().Kind() == reflect.Uint8 &&
		!plan.Implements(t, reflect.TypeFor[encoding.TextUnmarshaler]()):
		// Base64 is read even into bytes that have methods of their own.
		n.Kind, n.Elem = plan.Bytes, b.Node(t.Elem())
	default:
		return false
	}
	return true
}

func callMarshaler(w token.Writer, v reflect.Value) error {
	return writeJSON(w, v.Addr().Interface())
}

func callUnmarshaler(r token.Reader, v reflect.Value) error {
	value, err := r.Raw()
	if err != nil {
		return err
	}
	return v.Addr().Interface().(json.Unmarshaler).UnmarshalJSON(value)
}

func encodeNumber(w token.Writer, v reflect.Value) error {
	out := w.Out()
	start := len(out.Buf)
	out.Buf = append(out.Buf, v.String()...)
	if v.Len() == 0 {
		out.Buf = append(out.Buf, '0')
	}
	if !jsonwire.IsNumber(out.Buf[start:]) {
		return fault.Unsupported("invalid number literal %q", fault.Clip(v.String()))
	}
	return nil
}

// decodeNumber takes a number, or a string that holds one.
func decodeNumber(r token.Reader, v reflect.Value) error {
	at := r.Offset()
	if r.In().Buf[at] != '"' {
		number, err := r.(*Reader).jsonNumber()
		if err == nil {
			v.SetString(string(number))
		}
		return err
	}
	text, err := r.Text()
	if err != nil {
		return err
	}
	return setNumber(v, text, at)
}

func setNumber(v reflect.Value, text []byte, at int) error {
	if !jsonwire.IsNumber(text) {
		return fault.New(fault.ErrType, at, "invalid number literal, trying to unmarshal %q into Number", `"`+fault.Clip(string(text))+`"`)
	}
	v.SetString(string(text))
	return nil
}
