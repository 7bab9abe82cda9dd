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

// Text writes a name, or what MarshalText gave.
func (e *Encoder) Text(s string) error {
	if e.Library.Edition.NamesStayText {
		return e.native.String(s)
	}
	return e.w.String(s)
}

// position returns how many bytes the writer has been given.
func (e *Encoder) position() int64 { return e.out.Written + int64(len(e.out.Buf)) }

// terminator returns what TermWhitespace writes after the value that has just ended.
func (e *Encoder) terminator() byte {
	if !e.Library.Edition.EndsLines {
		return ' '
	}
	written := e.out.Buf
	if e.out.Depth > 0 || len(written) > 0 && isBracket(written[len(written)-1]) && e.verbatimEnd != e.position() {
		e.hadContainer = true
	}
	if e.hadContainer {
		return '\n'
	}
	return ' '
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
		side.inKey = !e.Library.Edition.EndsLines
		if err := side.child(n, key); err != nil {
			return err
		}
		// go-codec lays these keys out as it does a whole value.
		side.out.Depth = 0
		terminator := side.terminator()
		if side.inKey {
			terminator = '\n'
		}
		if e.JSON.Indent != 0 {
			side.indentFrom(0)
		}
		if e.JSON.TermWhitespace {
			side.out.Buf = append(side.out.Buf, terminator)
		}
		return nil
	})
}
