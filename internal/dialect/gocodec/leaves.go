package gocodec

import (
	"reflect"

	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/token"
	"github.com/godwit-codec/godwit/internal/walk"
)

// This file has the kinds of value that go-codec writes unlike Godwit.

// nilCollection writes a nil map, slice or channel.
func (e *Encoder) nilCollection(kind reflect.Kind) error {
	switch {
	case !e.Options.Encode.NilCollectionToZeroLength:
		return e.w.Nil()
	case kind == reflect.Map:
		return walk.WriteMap(e.w, 0, nil)
	}
	return walk.WriteArray(e.w, 0, nil)
}

// bytes writes data, which may be nil.
func (e *Encoder) bytes(data []byte) error {
	switch {
	case data != nil:
		return e.w.Bytes(data)
	case !e.Options.Encode.NilCollectionToZeroLength:
		return e.w.Nil()
	}
	e.out.Buf = append(e.out.Buf, [...]string{JSON: "[]", CBOR: "\x40", Msgpack: "\xa0", Binc: "\x64", Simple: "\xe0"}[e.Format]...)
	return nil
}

func (e *Encoder) mapBySlice(n *plan.Node, v reflect.Value) error {
	if v.Len()%2 != 0 {
		return fault.Unsupported("a MapBySlice has %d elements, want an even number", v.Len())
	}
	item := func(i int) error { return walk.AtIndex(e.child(n.Elem, v.Index(i)), i) }
	return walk.WriteMap(e.w, v.Len()/2, func(i int) error {
		if err := token.WriteKey(e.w, i, func() error { return item(2 * i) }); err != nil {
			return err
		}
		return item(2*i + 1)
	})
}

// complex writes the real part, which is all that a complex number may have.
func (e *Encoder) complex(n *plan.Node, v reflect.Value) error {
	if imag(v.Complex()) != 0 {
		return fault.Unsupported("the complex number %v has an imaginary part", v.Complex())
	}
	return e.w.Float(real(v.Complex()), n.Type.Bits()/2)
}

func (d *Decoder) complex(n *plan.Node, v reflect.Value) error {
	x, err := d.r.Float(n.Type.Bits() / 2)
	if err == nil {
		v.SetComplex(complex(x, 0))
	}
	return err
}

// opaque writes a function as nil, and refuses an unsafe pointer.
func (e *Encoder) opaque(_ *plan.Node, v reflect.Value) error {
	if v.Kind() == reflect.Func {
		return e.w.Nil()
	}
	return fault.Unsupported("a value of kind %v cannot be encoded", v.Kind())
}

func (d *Decoder) opaque(_ *plan.Node, v reflect.Value) error {
	return fault.New(fault.ErrUnsupported, d.in.Pos, "nothing can be decoded into a value of kind %v", v.Kind())
}

// keyAside returns the encoding of a key that is sorted by it. The key gets no
// symbols, whose ids would clash with those of the stream.
func (e *Encoder) keyAside(n *plan.Node, key reflect.Value) ([]byte, error) {
	return e.aside(func(side *Encoder) error {
		side.out.Isolated++
		side.inKey = true
		if err := side.child(n, key); err != nil {
			return err
		}
		// go-codec lays these keys out as it does a whole value.
		if e.JSON.Indent != 0 {
			side.indentFrom(0)
		}
		if e.JSON.TermWhitespace && side.inKey {
			side.out.Buf = append(side.out.Buf, '\n')
		} else if e.JSON.TermWhitespace {
			side.out.Buf = append(side.out.Buf, ' ')
		}
		return nil
	})
}
