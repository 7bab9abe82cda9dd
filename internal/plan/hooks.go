package plan

import (
	"encoding"
	"math/big"
	"reflect"
	"time"

	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/token"
)

var (
	binaryMarshaler   = reflect.TypeFor[encoding.BinaryMarshaler]()
	binaryAppender    = reflect.TypeFor[encoding.BinaryAppender]()
	binaryUnmarshaler = reflect.TypeFor[encoding.BinaryUnmarshaler]()
	textMarshaler     = reflect.TypeFor[encoding.TextMarshaler]()
	textAppender      = reflect.TypeFor[encoding.TextAppender]()
	textUnmarshaler   = reflect.TypeFor[encoding.TextUnmarshaler]()
)

// Implements reports whether t has the methods of iface, on either receiver.
//
//go:noinline
func Implements(t, iface reflect.Type) bool { return reflect.PointerTo(t).Implements(iface) }

// builtIn is the rule for the types that the data model has a kind for.
func builtIn(b *Builder, n *Node) bool {
	// Asking reflect for this type would link its methods into every program.
	if _, ok := reflect.Zero(reflect.PointerTo(n.Type)).Interface().(*big.Int); ok {
		n.Kind = BigInt
		return true
	}
	switch n.Type {
	case reflect.TypeFor[time.Time]():
		n.Kind = Time
	case reflect.TypeFor[token.Raw]():
		n.Kind = Raw
		if b.Traits.Positional {
			n.Refuse("the format does not show where a value ends, so cannot keep one encoded")
		}
	case reflect.TypeFor[token.Tag]():
		n.Kind = Tag
		n.Elem = b.Node(reflect.TypeFor[any]())
	case reflect.TypeFor[token.Ext]():
		n.Kind = Ext
	case reflect.TypeFor[token.Simple]():
		n.Kind = Simple
	default:
		return false
	}
	return true
}

// marshaler is the rule for the interfaces of package encoding.
func marshaler(b *Builder, n *Node) bool {
	switch t := n.Type; {
	case !b.Traits.Text && b.HasMethods(t, binaryMarshaler, binaryUnmarshaler):
		n.Kind, n.Appends = Binary, ownsAppender(t, binaryAppender)
	case b.HasMethods(t, textMarshaler, textUnmarshaler):
		n.Kind, n.Appends = Text, ownsAppender(t, textAppender)
	case b.hasOnlyAppender(t):
		n.Kind, n.Appends = Text, true
	default:
		return false
	}
	return true
}

// hasOnlyAppender reports whether t, which has no MarshalText, is written by AppendText.
func (b *Builder) hasOnlyAppender(t reflect.Type) bool {
	return b.Traits.AppenderSuffices && !b.Decoding && (t.Implements(textAppender) || Implements(t, textAppender))
}

// ByEncodingMethods fills in n as the interfaces of package encoding say, or else its kind.
func (b *Builder) ByEncodingMethods(n *Node) {
	if !marshaler(b, n) {
		b.ByKind(n)
	}
}

// HasMethods reports whether t has the interface of a hook for the direction
// being planned. A positional format needs both, since it could not tell that
// bytes written by a method are being read by kind.
func (b *Builder) HasMethods(t, encoder, decoder reflect.Type) bool {
	switch {
	case b.Traits.Positional:
		return Implements(t, encoder) && Implements(t, decoder)
	case b.Decoding:
		return Implements(t, decoder)
	}
	return Implements(t, encoder)
}

// ownsAppender reports whether t has an appender that is not promoted. A
// promoted one would bypass a marshaler that t declares itself.
func ownsAppender(t, appender reflect.Type) bool {
	return Implements(t, appender) && !embeds(t, func(e reflect.Type) bool {
		return e.Implements(appender) || Implements(e, appender)
	})
}

//go:noinline
func embedsNillable(t reflect.Type) bool {
	return embeds(t, func(e reflect.Type) bool {
		return e.Kind() == reflect.Pointer || e.Kind() == reflect.Interface || embedsNillable(e)
	})
}

// Guards reports whether a hook of n, called on v or on what v points to, may be
// promoted from an embedded field that is nil.
func (n *Node) Guards(v reflect.Value) bool {
	return n.Guarded && embedsNil(reflect.Indirect(v), func(t reflect.Type) bool {
		if t.Kind() == reflect.Interface {
			return t.NumMethod() > 0
		}
		kind := n.Planner.Node(t.Elem()).Kind
		return kind >= Time // the kinds from here on have methods, or stand in for them
	})
}

// embedsNil reports whether the struct v embeds, at any depth, a nil pointer or
// interface whose type passes test.
func embedsNil(v reflect.Value, test func(reflect.Type) bool) bool {
	var space [8]reflect.Value
	structs := append(space[:0], v)
	for next := 0; next < len(structs); next++ {
		v = structs[next]
		for i := 0; v.Kind() == reflect.Struct && i < v.NumField(); i++ {
			field := v.Field(i)
			kind := field.Kind()
			if kind != reflect.Pointer && kind != reflect.Interface && kind != reflect.Struct || !isEmbedded(v.Type(), i) {
				continue
			}
			if kind != reflect.Struct && !field.Elem().IsValid() {
				if test(field.Type()) {
					return true
				}
				continue
			}
			// Each type is searched once, since a deeper copy could promote no method.
			if inner := reflect.Indirect(field); !hasType(structs, inner.Type()) {
				structs = append(structs, inner)
			}
		}
	}
	return false
}

//go:noinline
func isEmbedded(t reflect.Type, field int) bool { return t.Field(field).Anonymous }

func hasType(values []reflect.Value, t reflect.Type) bool {
	for _, v := range values {
		if v.Type() == t {
			return true
		}
	}
	return false
}

// Guard calls a user's method. If guarded, the method may be promoted from a nil
// embedded field, and a nil dereference becomes an error. Any other panic goes on.
func Guard(guarded bool, call func() error) (err error) {
	if guarded {
		defer func() {
			switch cause := recover(); {
			case cause == nil:
			case cause == nilDereference(nil):
				err = fault.Unsupported("a method failed, perhaps one promoted from a nil embedded field: %v", cause)
			default:
				panic(cause)
			}
		}()
	}
	return call()
}

// nilDereference returns the value that the runtime panics with when it follows the
// nil pointer p. The value has no name, and nothing but its words tells it from others.
func nilDereference(p *any) (cause any) {
	defer func() { cause = recover() }()
	return *p
}

// embeds reports whether t is a struct that embeds a type that passes test.
func embeds(t reflect.Type, test func(reflect.Type) bool) bool {
	if t.Kind() != reflect.Struct {
		return false
	}
	for i := range t.NumField() {
		if f := t.Field(i); f.Anonymous && test(f.Type) {
			return true
		}
	}
	return false
}
