package plan

import (
	"encoding"
	"math/big"
	"reflect"
	"runtime"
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
	default:
		return false
	}
	return true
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

func embedsNillable(t reflect.Type) bool {
	return embeds(t, func(e reflect.Type) bool {
		return e.Kind() == reflect.Pointer || e.Kind() == reflect.Interface || embedsNillable(e)
	})
}

// Guard calls a user's method. If guarded, the method may be promoted from a
// nil embedded field, and the run-time panic that follows becomes an error.
func Guard(guarded bool, call func() error) (err error) {
	if guarded {
		defer func() {
			switch cause := recover().(type) {
			case nil:
			case runtime.Error:
				err = fault.Unsupported("a method failed, perhaps one promoted from a nil embedded field: %v", cause)
			default:
				panic(cause)
			}
		}()
	}
	return call()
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
