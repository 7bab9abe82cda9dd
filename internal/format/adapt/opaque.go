package adapt

import (
	"reflect"

	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/token"
	"github.com/godwit-codec/godwit/internal/walk"
)

type (
	jsonMarshaler   interface{ MarshalJSON() ([]byte, error) }
	jsonUnmarshaler interface{ UnmarshalJSON([]byte) error }
	msgpMarshaler   interface {
		MarshalMsg(dst []byte) ([]byte, error)
	}
	msgpUnmarshaler interface {
		UnmarshalMsg(data []byte) (rest []byte, err error)
	}
)

// isOpaque reports whether the fields that the struct t shows cannot hold its value: it
// has no exported field, or beside unexported ones only scalars that it embeds, as
// Kubernetes' Quantity does.
func isOpaque(t reflect.Type) bool {
	hidden, embedded, named := countFields(t, 0)
	return named == 0 && (embedded == 0 || hidden > 0)
}

// countFields counts the fields of t, with those of the structs that it embeds.
func countFields(t reflect.Type, depth int) (hidden, embedded, named int) {
	const deepest = 8 // an embedded pointer may lead back to t
	for i := range t.NumField() {
		f := t.Field(i)
		inner := f.Type
		if inner.Kind() == reflect.Pointer {
			inner = inner.Elem()
		}
		switch kind := inner.Kind(); {
		case f.Anonymous && kind == reflect.Struct && depth < deepest:
			h, e, n := countFields(inner, depth+1)
			hidden, embedded, named = hidden+h, embedded+e, named+n
		case !f.IsExported():
			hidden++
		case f.Anonymous && (kind <= reflect.Float64 || kind == reflect.String):
			embedded++
		default:
			named++
		}
	}
	return hidden, embedded, named
}

// jsonMethods is the rule for an opaque struct with the methods of encoding/json.
func jsonMethods(b *plan.Builder, n *plan.Node) bool {
	return b.HasMethods(n.Type, reflect.TypeFor[jsonMarshaler](), reflect.TypeFor[jsonUnmarshaler]()) &&
		planOpaque(b, n, "MarshalJSON", &opaque{})
}

// msgpMethods is the rule, in MessagePack, for an opaque struct with the methods of tinylib/msgp.
func msgpMethods(b *plan.Builder, n *plan.Node) bool {
	return b.Traits.Name == "msgpack" && b.HasMethods(n.Type, reflect.TypeFor[msgpMarshaler](), reflect.TypeFor[msgpUnmarshaler]()) &&
		planOpaque(b, n, "MarshalMsg", &opaque{msgp: true})
}

func planOpaque(b *plan.Builder, n *plan.Node, method string, o *opaque) bool {
	if n.Type.Kind() != reflect.Struct || !isOpaque(n.Type) {
		return false
	}
	o.asStruct = b.Blank(n.Type)
	b.ByKind(o.asStruct)
	n.Kind, n.Hook = plan.Custom, &plan.Hook{Name: method, Encode: o.encode, Decode: o.decode, TakesNil: true}
	unwrapTags(b, n)
	return true
}

// An opaque serializes one type by its methods for JSON, which it translates, or for MessagePack.
type opaque struct {
	_        mem.Incomparable
	msgp     bool
	asStruct *plan.Node // reads what version 1 wrote
}

// marshal calls the method of self, and reports false if it has none.
func (o *opaque) marshal(self any) (data []byte, has bool, err error) {
	if m, ok := self.(msgpMarshaler); ok && o.msgp {
		data, err = m.MarshalMsg(nil)
		return data, true, err
	}
	if m, ok := self.(jsonMarshaler); ok && !o.msgp {
		data, err = m.MarshalJSON()
		return data, true, err
	}
	return nil, false, nil
}

func (o *opaque) unmarshal(self any, data []byte) error {
	if !o.msgp {
		return self.(jsonUnmarshaler).UnmarshalJSON(data)
	}
	rest, err := self.(msgpUnmarshaler).UnmarshalMsg(data[:len(data):len(data)])
	if err == nil && len(rest) > 0 {
		err = fault.New(fault.ErrType, fault.NoOffset, "UnmarshalMsg left a part of the value unread")
	}
	return err
}

func (o *opaque) encode(w token.Writer, v reflect.Value) error {
	switch data, _, err := o.marshal(v.Addr().Interface()); {
	case err != nil:
		return fault.From(err, fault.NoOffset)
	case o.msgp:
		return w.Raw(data)
	default:
		return writeJSON(w, data)
	}
}

func (o *opaque) decode(r token.Reader, v reflect.Value) error {
	kind, err := r.Peek()
	if err != nil {
		return err
	}
	start := r.Mark()
	if empty, err := skipEmpty(r); err != nil || empty {
		o.setEmpty(v, kind)
		return err
	}
	var data []byte
	if o.msgp {
		data, err = walk.Raw(r, o.asStruct.Planner)
	} else {
		data, err = readJSON(r, o.asStruct.Planner)
	}
	if err != nil {
		return err
	}
	err = o.unmarshal(v.Addr().Interface(), data)
	if err != nil && (kind == token.KindMap || kind == token.KindArray) && o.wasWrittenAsStruct(r, start, kind) {
		r.Rewind(start)
		return o.asStruct.Decode(r, v)
	}
	return err
}

// setEmpty takes an empty map or array. That is either a value of the type, which its
// methods then read and write back, or all that version 1 wrote of any value.
func (o *opaque) setEmpty(v reflect.Value, kind token.Kind) {
	empty := "[]"
	switch {
	case o.msgp && kind == token.KindMap:
		empty = "\x80"
	case o.msgp:
		empty = "\x90"
	case kind == token.KindMap:
		empty = "{}"
	}
	self := v.Addr().Interface()
	v.SetZero()
	if o.unmarshal(self, []byte(empty)) == nil {
		if back, has, _ := o.marshal(self); !has || string(back) == empty {
			return
		}
	}
	v.SetZero()
}

// wasWrittenAsStruct reports whether the container at start has the struct's
// embedded fields, as version 1 wrote them.
func (o *opaque) wasWrittenAsStruct(r token.Reader, start token.Mark, kind token.Kind) bool {
	fields := o.asStruct.Layout.Fields
	r.Rewind(start)
	if kind == token.KindArray {
		length, err := r.BeginArray()
		return err == nil && length == len(fields) && length > 0
	}
	length, err := r.BeginMap()
	if err == nil {
		_, err = r.NextEntry(length, 0)
	}
	if err != nil {
		return false
	}
	key, err := r.Key()
	return err == nil && o.asStruct.Layout.Named(key) != nil
}
