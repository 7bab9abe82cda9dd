package adapt

import (
	"reflect"

	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/token"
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

// A language is an encoding that a type's methods write and read, where the type
// has none for the format at hand.
type language struct {
	method                 string // that writes it
	marshaler, unmarshaler reflect.Type
	// emptyMap and emptyArray are those values in the language.
	emptyMap, emptyArray string

	marshal   func(self any) ([]byte, error)
	unmarshal func(self any, data []byte) error
	// write and read translate one value to and from the format.
	write func(w token.Writer, data []byte) error
	read  func(r token.Reader) ([]byte, error)
}

// jsonMethods is the rule for an opaque struct with the methods of encoding/json.
func jsonMethods(b *plan.Builder, n *plan.Node) bool {
	return language{
		"MarshalJSON", reflect.TypeFor[jsonMarshaler](), reflect.TypeFor[jsonUnmarshaler](), "{}", "[]",
		func(self any) ([]byte, error) { return self.(jsonMarshaler).MarshalJSON() },
		func(self any, data []byte) error { return self.(jsonUnmarshaler).UnmarshalJSON(data) },
		writeJSON, readJSON,
	}.plan(b, n)
}

// msgpMethods is the rule, in MessagePack, for an opaque struct with the methods of tinylib/msgp.
func msgpMethods(b *plan.Builder, n *plan.Node) bool {
	return language{
		"MarshalMsg", reflect.TypeFor[msgpMarshaler](), reflect.TypeFor[msgpUnmarshaler](), "\x80", "\x90",
		func(self any) ([]byte, error) { return self.(msgpMarshaler).MarshalMsg(nil) },
		func(self any, data []byte) error {
			rest, err := self.(msgpUnmarshaler).UnmarshalMsg(data[:len(data):len(data)])
			if err == nil && len(rest) > 0 {
				err = fault.New(fault.ErrType, fault.NoOffset, "UnmarshalMsg left %d bytes of the value unread", len(rest))
			}
			return err
		},
		token.Writer.Raw, token.Reader.Raw,
	}.plan(b, n)
}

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

func (l language) plan(b *plan.Builder, n *plan.Node) bool {
	if n.Type.Kind() != reflect.Struct || !b.HasMethods(n.Type, l.marshaler, l.unmarshaler) || !isOpaque(n.Type) {
		return false
	}
	asStruct := b.Blank(n.Type)
	b.ByKind(asStruct)
	o := &opaque{l, asStruct}
	n.Kind, n.Hook = plan.Custom, &plan.Hook{Name: l.method, Encode: o.encode, Decode: o.decode, TakesNil: true}
	unwrapTags(b, n)
	return true
}

// An opaque serializes one type by way of a language.
type opaque struct {
	language
	asStruct *plan.Node // reads what version 1 wrote
}

func (o *opaque) encode(w token.Writer, v reflect.Value) error {
	data, err := o.marshal(v.Addr().Interface())
	if err != nil {
		return fault.From(err, fault.NoOffset)
	}
	return o.write(w, data)
}

func (o *opaque) decode(r token.Reader, v reflect.Value) error {
	kind, err := r.Peek()
	if err != nil {
		return err
	}
	start := r.Mark()
	if empty, err := skipEmpty(r); err != nil || empty != token.KindInvalid {
		o.setEmpty(v, empty)
		return err
	}
	data, err := o.read(r)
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
	data := o.emptyArray
	if kind == token.KindMap {
		data = o.emptyMap
	}
	self := v.Addr().Interface()
	v.SetZero()
	if o.unmarshal(self, []byte(data)) == nil {
		if !plan.Implements(v.Type(), o.marshaler) {
			return
		}
		if back, err := o.marshal(self); err == nil && string(back) == data {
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
