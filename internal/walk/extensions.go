package walk

import (
	"fmt"
	"reflect"
	"time"

	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/token"
)

// lastAbsorbedTag ends the tags of times and big integers. To an extension with
// a higher tag, such a value is a wire value that came without its mark.
const lastAbsorbedTag = 3

func writeTagged(w token.Writer, tag uint64, content *plan.Node, v reflect.Value) error {
	out := w.Out()
	if err := token.Marks(w).Tag(tag); err != nil {
		return err
	}
	if err := out.Enter(); err != nil {
		return err
	}
	err := content.Encode(w, v)
	out.Leave()
	return err
}

// readTagged consumes the tag that Peek saw, and calls content for what it marks.
func readTagged(r token.Reader, content func(tag uint64) error) error {
	in, at := r.In(), r.Offset()
	tag, err := r.(token.MarkReader).Tag()
	if err == nil {
		err = in.Enter(at)
	}
	if err != nil {
		return err
	}
	err = content(tag)
	in.Leave()
	return err
}

// decodeMark reads into a token.Tag, a token.Ext or a token.Simple.
func decodeMark(r token.Reader, n *plan.Node, v reflect.Value, kind token.Kind) error {
	at := r.Offset()
	switch {
	case n.Kind == plan.Tag && (kind == token.KindTag || token.AtAbsorbedTag(r)):
		return tagsOf(r).decodeTag(r, n, v)
	case n.Kind == plan.Ext && kind == token.KindExt:
		number, view, err := r.(token.MarkReader).Ext()
		if err != nil {
			return err
		}
		return set(func(data []byte) { *pointerTo(v).(*token.Ext) = token.Ext{Number: number, Data: data} })(r.In().OwnBytes(view, at))
	case n.Kind == plan.Simple && kind == token.KindSimple:
		return set(func(x any) { v.Set(reflect.ValueOf(x)) })(r.Scalar())
	}
	return mismatch(r, kind, n.Kind.String())
}

// Extensions is the plan.Extension.Walker of every extension.
type Extensions struct{}

// Encode implements plan.Backend.
func (Extensions) Encode(w token.Writer, n *plan.Node, v reflect.Value) error {
	e, wire := n.Extension, reflect.New(n.Elem.Type).Elem()
	if err := e.Encode(v, wire); err != nil {
		return err
	}
	switch {
	case n.Tagged():
		return writeTagged(w, e.Tag, n.Elem, wire)
	case !n.Numbered():
		return n.Elem.Encode(w, wire)
	case n.Elem.Kind == plan.Bytes || n.Elem.Kind == plan.ByteArray:
		return token.Marks(w).Ext(token.Ext{Number: e.Number, Data: wire.Bytes()})
	}
	payload, err := w.Out().Capture(func() error { return n.Elem.Encode(w, wire) })
	if err != nil {
		return err
	}
	return token.Marks(w).Ext(token.Ext{Number: e.Number, Data: payload})
}

// Decode reads the wire value, with its mark or without one, and converts it.
func (Extensions) Decode(r token.Reader, n *plan.Node, v reflect.Value) error {
	kind, err := r.Peek()
	if err != nil {
		return err
	}
	e, wire, at := n.Extension, reflect.New(n.Elem.Type).Elem(), r.Offset()
	if err := r.In().Charge(1, e.Wire.Size(), at); err != nil {
		return err
	}
	switch {
	case n.Tagged() && (kind == token.KindTag || e.Tag <= lastAbsorbedTag && token.AtAbsorbedTag(r)):
		err = readTagged(r, func(tag uint64) error {
			if tag != e.Tag {
				return fault.Mismatch(at, fmt.Sprint("tag ", tag), fmt.Sprint("tag ", e.Tag))
			}
			return n.Elem.Decode(r, wire)
		})
	case n.TimeByTag && kind == token.KindTag:
		return readTime(r, pointerTo(v).(*time.Time))
	case n.Numbered() && kind == token.KindExt:
		err = decodePayload(r, n, wire)
	case n.Exact && n.Tagged():
		err = mismatch(r, kind, fmt.Sprint("tag ", e.Tag))
	case n.Exact && n.Numbered():
		err = mismatch(r, kind, fmt.Sprint("extension ", e.Number))
	default:
		err = n.Elem.Decode(r, wire)
	}
	if err != nil {
		return err
	}
	return Convert(r.In(), n, v, wire, at)
}

// Convert sets v from wire, which was read from offset at, by the extension of n.
func Convert(in *token.Input, n *plan.Node, v, wire reflect.Value, at int) error {
	return ConvertAt(in, n, v.Addr().Interface(), wire.Addr().Interface(), at)
}

// ConvertAt is [Convert] for pointers to the values.
func ConvertAt(in *token.Input, n *plan.Node, v, wire any, at int) error {
	if err := n.Extension.FromWire(v, wire); err != nil {
		return fault.From(err, at)
	}
	if t, ok := v.(*time.Time); ok { // as under godwit.TimeAs
		return in.ChargeZone(*t, at)
	}
	return nil
}

// decodePayload reads an extension value into wire.
func decodePayload(r token.Reader, n *plan.Node, wire reflect.Value) error {
	in, at, marks := r.In(), r.Offset(), r.(token.MarkReader)
	number, payload, err := marks.Ext()
	switch {
	case err != nil:
		return err
	case number != n.Extension.Number:
		return fault.Mismatch(at, fmt.Sprint("extension ", number), fmt.Sprint("extension ", n.Extension.Number))
	case n.Elem.Kind == plan.Bytes:
		return set(wire.SetBytes)(in.OwnBytes(payload, at))
	case n.Elem.Kind == plan.ByteArray && len(payload) != wire.Len():
		return fault.Mismatch(at, fmt.Sprint(len(payload), " bytes"), fmt.Sprint(wire.Len()))
	case n.Elem.Kind == plan.ByteArray:
		copy(wire.Bytes(), payload)
		return nil
	}
	nested := marks.Nested(payload)
	inner := nested.In()
	inner.Nesting, inner.Budget = in.Nesting, in.Budget
	err = n.Elem.Decode(nested, wire)
	if err == nil && inner.Pos < len(payload) {
		err = fault.New(fault.ErrSyntax, inner.Pos, "the extension holds bytes after its value")
	}
	in.Budget = inner.Budget
	if err != nil {
		e := fault.From(err, 0)
		e.Offset += int64(in.Pos - len(payload))
		return e
	}
	return nil
}
