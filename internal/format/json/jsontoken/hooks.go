package jsontoken

import (
	"encoding"
	"encoding/json"
	"reflect"

	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/format/json/jsonwire"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/token"
	"github.com/godwit-codec/godwit/internal/walk"
)

// The names of the hooks for the methods of encoding/json.
const (
	methodsName   = "MarshalJSON, UnmarshalJSON"
	marshalToName = "MarshalJSONTo"
)

var numberHook = &plan.Hook{Name: "json.Number", Encode: encodeNumber, Decode: decodeNumber, Alone: true}

// OwnRule recognizes json.Number and the methods of encoding/json.
func OwnRule(b *plan.Builder, n *plan.Node) bool {
	if n.Type == reflect.TypeFor[json.Number]() {
		n.Kind, n.Hook = plan.Custom, numberHook
		return true
	}
	return streamingRule(b, n) || classicRule(b, n)
}

// isOwn reports whether a hook for encoding comes from [OwnRule].
func isOwn(h *plan.Hook) bool {
	return h == numberHook || h.Name == methodsName || h.Name == marshalToName
}

// CallsMethod reports whether n is written by MarshalJSON or read by UnmarshalJSON.
func CallsMethod(n *plan.Node) bool {
	return n.Kind == plan.Custom && !n.ByReference && n.Hook.Name == methodsName
}

// classicRule is the part of [OwnRule] that holds on every toolchain.
func classicRule(b *plan.Builder, n *plan.Node) bool {
	switch t := n.Type; {
	case b.HasMethods(t, reflect.TypeFor[json.Marshaler](), reflect.TypeFor[json.Unmarshaler]()):
		ByMethods(n)
	case b.Decoding && t.Kind() == reflect.Slice && t.Elem().Kind() == reflect.Uint8 &&
		!plan.Implements(t, reflect.TypeFor[encoding.TextUnmarshaler]()):
		// Base64 is read even into bytes that have methods of their own.
		n.Kind, n.Elem = plan.Bytes, b.Node(t.Elem())
	default:
		return false
	}
	return true
}

// ByMethods makes MarshalJSON write n, and UnmarshalJSON read it.
func ByMethods(n *plan.Node) {
	decode := func(r token.Reader, v reflect.Value) error { return callUnmarshaler(r, n.Planner, v) }
	n.Kind, n.Hook = plan.Custom, &plan.Hook{Name: methodsName, Encode: callMarshaler, Decode: decode, TakesNil: true}
}

func callMarshaler(w token.Writer, v reflect.Value) error {
	return WriteJSON(w, v.Addr().Interface())
}

func callUnmarshaler(r token.Reader, p *plan.Planner, v reflect.Value) error {
	value, err := walk.Raw(r, p)
	if err != nil {
		return err
	}
	return ReadJSON(r.In(), v.Addr().Interface(), value, r.Offset()-len(value))
}

// ReadJSON passes the value from offset at to the UnmarshalJSON method of receiver.
func ReadJSON(in *token.Input, receiver any, value []byte, at int) error {
	if raw, ok := receiver.(*json.RawMessage); ok && len(value) > cap(*raw) {
		if err := in.Charge(len(value), 1, at); err != nil {
			return err
		}
	}
	return receiver.(json.Unmarshaler).UnmarshalJSON(value)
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
	if in := r.In(); in.Buf[at] != '"' || in.Exact() {
		number, err := r.(*Reader).jsonNumber()
		if err == nil {
			v.SetString(string(number))
		}
		return err
	}
	text, err := r.Text()
	if err == nil {
		err = r.In().Charge(len(text), 1, at)
	}
	if err != nil {
		return err
	}
	return setNumber(v, text, at)
}

func setNumber(v reflect.Value, text []byte, at int) error {
	if !jsonwire.IsNumber(text) {
		return fault.New(fault.ErrType, at, "invalid number literal, trying to unmarshal %q into Number", `"`+fault.Clip(text)+`"`)
	}
	v.SetString(string(text))
	return nil
}
