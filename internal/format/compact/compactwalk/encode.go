package compactwalk

import (
	"reflect"

	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/format/compact/compacttoken"
	"github.com/godwit-codec/godwit/internal/format/compact/compactwire"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/walk"
)

// Encode writes the addressable value v as n says.
func Encode(w *compacttoken.Writer, n *plan.Node, v reflect.Value) error {
	if err := encode(w, n, v); err != nil {
		return fault.For(err, n.Type)
	}
	return nil
}

// encode has the cases in which compact differs from what tokens would give.
func encode(w *compacttoken.Writer, n *plan.Node, v reflect.Value) error {
	switch n.Kind {
	case plan.Int:
		if n.Bits == 8 {
			return w.Int8(int8(v.Int()))
		}
	case plan.Uint:
		if n.Bits == 8 {
			return w.Uint8(uint8(v.Uint()))
		}
	case plan.Float:
		if n.Bits == 32 {
			return w.Float32(*addr[float32](v))
		}
	case plan.Complex:
		return encodeComplex(w, n, v)
	case plan.ByteArray:
		return w.Content(v.Bytes())
	case plan.Array, plan.Struct:
		return encodeParts(w, n, v)
	case plan.Bytes, plan.Slice, plan.Map:
		if v.Len() == 0 || n.Kind == plan.Slice && compacttoken.Blank(n.Elem) {
			return w.Int(int64(v.Len()))
		}
	case plan.Seq:
		if v.IsNil() {
			return w.Int(0)
		}
		if w.Calls != nil {
			return encodeCollected(w, n, v)
		}
	case plan.Pointer, plan.Convert:
		if n.WritesNil {
			if err := w.Bool(!v.IsNil()); err != nil || v.IsNil() {
				return err
			}
		}
	case plan.Union:
		return encodeUnion(w, n, v)
	case plan.Interface, plan.Custom, plan.Tag, plan.Ext, plan.Simple:
		if n.Kind == plan.Interface && v.IsNil() {
			return w.Int(0)
		}
		return CodecOf(n).Encode(w, n, v)
	}
	return walk.Encode(w, n, v)
}

func encodeComplex(w *compacttoken.Writer, n *plan.Node, v reflect.Value) error {
	if n.Bits == 32 {
		c := *addr[complex64](v)
		_ = w.Float32(real(c)) // a primitive cannot fail
		return w.Float32(imag(c))
	}
	_ = w.Float(real(v.Complex()), 64)
	return w.Float(imag(v.Complex()), 64)
}

// eachPart calls visit for each field of a struct or element of an array.
func eachPart(n *plan.Node, v reflect.Value, visit func(*plan.Node, reflect.Value) error) error {
	if n.Kind == plan.Struct {
		for _, f := range n.Layout.Fields {
			value, _ := walk.FieldOf(v, f) // no field of a positional struct is promoted
			if err := visit(f.Node, value); err != nil {
				return fault.At(err, f.Step())
			}
		}
		return nil
	}
	for i := range n.Len {
		if err := visit(n.Elem, v.Index(i)); err != nil {
			return fault.At(err, fault.Index(i))
		}
	}
	return nil
}

func encodeParts(w *compacttoken.Writer, n *plan.Node, v reflect.Value) error {
	if compacttoken.Blank(n) {
		return nil
	}
	if err := w.Enter(); err != nil {
		return err
	}
	err := eachPart(n, v, func(part *plan.Node, value reflect.Value) error {
		w.Buf = w.Spill(w.Buf)
		return part.Encode(w, value)
	})
	w.Leave()
	return err
}

// encodeCollected writes a sequence to a BinaryWriter, which needs the length first.
func encodeCollected(w *compacttoken.Writer, n *plan.Node, v reflect.Value) error {
	elements := reflect.Zero(reflect.SliceOf(n.Elem.Type))
	for x := range walk.Elements(v) {
		elements = reflect.Append(elements, x)
	}
	return walk.WriteArray(w, elements.Len(), func(i int) error { return n.Elem.Encode(w, elements.Index(i)) })
}

func encodeUnion(w *compacttoken.Writer, n *plan.Node, v reflect.Value) error {
	if v.IsNil() {
		return w.Uint8(compactwire.NilVariant)
	}
	variant, err := walk.VariantOf(n, v)
	if err == nil {
		err = w.Enter()
	}
	if err == nil {
		err = encodeLabel(w, variant.Label)
	}
	if err != nil {
		return err
	}
	if err := variant.Node.Encode(w, walk.Addressable(v.Elem())); err != nil {
		return fault.At(err, fault.Name(variant.Name))
	}
	w.Leave()
	return nil
}

func encodeLabel(w *compacttoken.Writer, l plan.Label) error {
	if l.Numbered {
		_ = w.Uint8(compactwire.NumberedVariant)
		return w.Int(l.Number)
	}
	_ = w.Uint8(compactwire.NamedVariant)
	return w.String(l.Name)
}
