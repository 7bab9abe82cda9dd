package vmihailenco

import (
	"encoding"
	"fmt"
	"reflect"

	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/token"
)

// A hook serves a type by an Encoder or a Decoder. It has the function of at least one
// direction, which gets an addressable value.
type hook struct {
	name   string
	encode func(e *Encoder, v reflect.Value) error
	decode func(d *Decoder, v reflect.Value) error

	method    reflect.Type // the interface whose method is called, if any
	noAddress error        // if set, the outcome of encoding a value that has no address
	// fromBytes, if set, does what decode does with the bytes that it reads, given a pointer.
	fromBytes func(self any, data []byte) error
	// takesNil says that decode reads nil too, which otherwise makes the target zero.
	takesNil bool
	// hidesAddress says that no code of the user's sees the value's address.
	hidesAddress bool
}

// failing returns the hook that reports err.
func failing(err error) *hook {
	return &hook{
		name: "an error", takesNil: true, hidesAddress: true,
		encode: func(*Encoder, reflect.Value) error { return err },
		decode: func(*Decoder, reflect.Value) error { return err },
	}
}

// apply makes n the node of h. A user's code may point the Encoder or the Decoder at
// another stream, which lasts only until it returns.
func (h *hook) apply(b *plan.Builder, n *plan.Node) {
	n.Kind, n.Hook = plan.Custom, &plan.Hook{
		Name: h.name, HidesAddress: h.hidesAddress,
		Encode: func(tw token.Writer, v reflect.Value) error {
			w := writerOf(tw)
			before := w.e.output
			err := h.encode(w.e, v)
			w.e.output = before
			return err
		},
		Decode: func(tr token.Reader, v reflect.Value) error {
			r := readerOf(tr)
			before := r.d.input
			err := h.decode(r.d, v)
			r.d.input = before
			return err
		},
	}
	if h.fromBytes != nil && !isNillable(n.Type.Kind()) {
		n.Hook.FromContent = func(r token.Reader, self any, view []byte, at int) error {
			data, err := r.In().OwnBytes(view, at)
			if err != nil {
				return err
			}
			return h.fromBytes(self, data)
		}
	}
	b.Amend(func() {
		if h.takesNil {
			n.Peek, n.OnNil = peekNothing, plan.NilIsValue
		} else if n.Type.Kind() == reflect.Pointer {
			n.OnNil = plan.NilZeroesPointee
		}
	})
}

type (
	marshaler   interface{ MarshalMsgpack() ([]byte, error) }
	unmarshaler interface{ UnmarshalMsgpack([]byte) error }
)

// The engine has shortcuts for the methods of package encoding.
var (
	standardKinds = map[reflect.Type]plan.Kind{
		reflect.TypeFor[encoding.BinaryMarshaler](): plan.Binary,
		reflect.TypeFor[encoding.TextMarshaler]():   plan.Text,
	}
	standardReaders = map[reflect.Type]func(self any, data []byte) error{
		reflect.TypeFor[encoding.BinaryUnmarshaler](): func(self any, data []byte) error {
			return self.(encoding.BinaryUnmarshaler).UnmarshalBinary(data)
		},
		reflect.TypeFor[encoding.TextUnmarshaler](): func(self any, data []byte) error {
			return self.(encoding.TextUnmarshaler).UnmarshalText(data)
		},
	}
)

// A method is an interface that a type may have, with the way to call it on an Encoder
// or a Decoder.
type method[C any] struct {
	iface reflect.Type
	call  func(self any, coder *C) error
}

// marshaling returns the method that hands write what marshal gives.
func marshaling[I any](marshal func(I) ([]byte, error), write func(*Encoder, []byte) error) method[Encoder] {
	return method[Encoder]{reflect.TypeFor[I](), func(self any, e *Encoder) error {
		data, err := marshal(self.(I))
		if err != nil {
			return err
		}
		return write(e, data)
	}}
}

// unmarshaling is the inverse of marshaling.
func unmarshaling[I any](unmarshal func(I, []byte) error, read func(*Decoder) ([]byte, error)) method[Decoder] {
	return method[Decoder]{reflect.TypeFor[I](), func(self any, d *Decoder) error {
		data, err := read(d)
		if err != nil {
			return err
		}
		return unmarshal(self.(I), data)
	}}
}

// findMethod returns the first of methods that t has, or else the first that a pointer to t has.
func findMethod[C any](t reflect.Type, methods ...method[C]) (_ *method[C], onPointer bool) {
	for _, receiver := range [...]reflect.Type{t, reflect.PointerTo(t)} {
		for i := range methods {
			if receiver.Implements(methods[i].iface) {
				return &methods[i], receiver != t
			}
		}
	}
	return nil, false
}

// hookOf returns the hook of t in one direction, or nil if t goes by its kind.
func (r *registry) hookOf(t reflect.Type, decoding bool) *hook {
	registered, byMethod := r.encoding.hooks, r.encodingMethod
	if decoding {
		registered, byMethod = r.decoding.hooks, r.decodingMethod
	}
	if h := registered[t]; h != nil {
		return h
	}
	h := byMethod(t)
	// A pointer is followed, unless its methods lead to another hook than its target has.
	if h != nil && t.Kind() == reflect.Pointer && (registered[t.Elem()] != nil || byMethod(t.Elem()).method == h.method) {
		return nil
	}
	return h
}

func (r *registry) encodingMethod(t reflect.Type) *hook {
	m, onPointer := findMethod(t,
		method[Encoder]{r.library.CustomEncoder, r.library.EncodeCustom},
		marshaling(marshaler.MarshalMsgpack, (*Encoder).Raw),
		marshaling(encoding.BinaryMarshaler.MarshalBinary, (*Encoder).Bytes),
		marshaling(encoding.TextMarshaler.MarshalText, (*Encoder).Bytes))
	if m == nil {
		return nil
	}
	mayBeNil := !onPointer && isNillable(t.Kind())
	h := &hook{name: m.iface.Name(), method: m.iface, hidesAddress: !onPointer, encode: func(e *Encoder, v reflect.Value) error {
		if mayBeNil && v.IsNil() {
			return e.Nil()
		}
		return m.call(receiverOf(v), e)
	}}
	if onPointer {
		h.noAddress = fmt.Errorf("msgpack: Encode(non-addressable %v)", t)
	}
	return h
}

func (r *registry) decodingMethod(t reflect.Type) *hook {
	m, onPointer := findMethod(t,
		method[Decoder]{r.library.CustomDecoder, r.library.DecodeCustom},
		unmarshaling(unmarshaler.UnmarshalMsgpack, (*Decoder).Raw),
		unmarshaling(encoding.BinaryUnmarshaler.UnmarshalBinary, (*Decoder).Bytes),
		unmarshaling(encoding.TextUnmarshaler.UnmarshalText, (*Decoder).Bytes))
	if m == nil {
		return nil
	}
	return &hook{name: m.iface.Name(), method: m.iface, fromBytes: standardReaders[m.iface], decode: func(d *Decoder, v reflect.Value) error {
		if !onPointer && allocated(v).Kind() == reflect.Interface && v.IsNil() {
			return fmt.Errorf("msgpack: Decode(nil %v)", t)
		}
		return m.call(receiverOf(v), d)
	}}
}

// receiverOf returns what has the methods of the addressable value v, without a copy of it.
func receiverOf(v reflect.Value) any {
	if v.Kind() == reflect.Pointer || v.Kind() == reflect.Interface {
		return v.Interface()
	}
	return v.Addr().Interface()
}

// allocated returns v, which it first sets if it is a nil pointer or map.
func allocated(v reflect.Value) reflect.Value {
	switch {
	case v.Kind() == reflect.Pointer && v.IsNil():
		v.Set(reflect.New(v.Type().Elem()))
	case v.Kind() == reflect.Map && v.IsNil():
		v.Set(reflect.MakeMap(v.Type()))
	}
	return v
}

func isNillable(k reflect.Kind) bool { return k >= reflect.Chan && k <= reflect.Slice }
