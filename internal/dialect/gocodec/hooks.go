package gocodec

import (
	"reflect"
	"time"

	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/token"
)

// This file has both directions of Selfer, Raw and the marshaler interfaces.
// None of them is called for nil.

// as returns the methods of v. It searches for them each time, so the hooks that may run
// for every field assert the type themselves, which the compiler caches.
func as[Methods any](v reflect.Value) Methods { return v.Addr().Interface().(Methods) }

func (e *Encoder) selfer(_ *plan.Node, v reflect.Value) error {
	return guard(func() error {
		if e.Face == nil {
			e.Face = e.Library.NewEncoderFace(e)
		}
		e.Face.Call(v.Addr().Interface())
		return e.err
	})
}

func (d *Decoder) selfer(_ *plan.Node, v reflect.Value) error {
	return guard(func() error {
		if d.Face == nil {
			d.Face = d.Library.NewDecoderFace(d)
		}
		d.Face.Call(v.Addr().Interface())
		return d.err
	})
}

// verbatim writes bytes that are encoded already, without looking at them.
func (e *Encoder) verbatim(data []byte) error {
	if e.draft != nil {
		return e.draft.inEarnest(func(e *Encoder) error { return e.verbatim(data) })
	}
	if len(data) == 0 {
		return e.w.Nil() // writing nothing would break the container around it
	}
	start := len(e.out.Buf)
	if e.JSON.Indent != 0 {
		e.spans = append(e.spans, span{start, start + len(data)})
	}
	e.out.Buf = append(e.out.Buf, data...)
	e.verbatimEnd = e.position()
	return nil
}

func (e *Encoder) raw(_ *plan.Node, v reflect.Value) error {
	if !e.Options.Encode.Raw {
		return fault.Unsupported("a Raw value is encoded only with the option Raw")
	}
	return e.verbatim(v.Bytes())
}

func (d *Decoder) raw(_ *plan.Node, v reflect.Value) error {
	at := d.in.Pos
	view, err := d.r.Raw()
	if err == nil {
		view, err = d.in.OwnBytes(view, at)
	}
	if err == nil {
		v.SetBytes(view)
	}
	return err
}

func (e *Encoder) binaryMethod(_ *plan.Node, v reflect.Value) error {
	data, err := marshalContent(v.Addr().Interface())
	if err != nil {
		return fault.Hook(err, fault.NoOffset)
	}
	return e.bytes(data)
}

// marshalContent is the ToContent of a type with binary methods.
func marshalContent(self any) (_ []byte, err error) {
	defer catch(&err)
	return self.(binaryMethods).MarshalBinary()
}

func (e *Encoder) jsonMethod(_ *plan.Node, v reflect.Value) error {
	return marshal(v.Addr().Interface().(jsonMethods).MarshalJSON, e.verbatim)
}

func (e *Encoder) textMethod(_ *plan.Node, v reflect.Value) error {
	return marshal(v.Addr().Interface().(textMethods).MarshalText, func(text []byte) error {
		if text == nil {
			return e.w.Nil()
		}
		return e.Text(mem.AsString(text))
	})
}

func marshal(method func() ([]byte, error), write func([]byte) error) error {
	return guard(func() error {
		data, err := method()
		if err != nil {
			return err
		}
		return write(data)
	})
}

func (d *Decoder) binaryMethod(n *plan.Node, v reflect.Value) error {
	self := v.Addr().Interface().(binaryMethods)
	if n.Type == timeType {
		return d.orBuiltinTime(n, v, func() error { return d.unmarshal(d.byteView, self.UnmarshalBinary) })
	}
	at := d.in.Pos
	view, size := d.tagged.usualContent()
	d.in.Pos += size
	if size == 0 {
		var err error
		view, err = d.byteView()
		if err != nil {
			return err
		}
	}
	return unmarshalContent(d.native, self, view, at)
}

// unmarshalContent is the FromContent of a user's type with binary methods.
func unmarshalContent(r token.Reader, self any, content []byte, at int) error {
	d := decoderOf(r.In().Dialect)
	var err error
	if d.calls == nil {
		err = d.unmarshalBinary(self, content)
	} else {
		err = d.calls.make(d, self, content)
	}
	if err != nil {
		return placed(err, at)
	}
	return nil
}

func (d *Decoder) unmarshalBinary(self any, content []byte) (err error) {
	defer catch(&err)
	return self.(binaryMethods).UnmarshalBinary(d.lend(content))
}

func (d *Decoder) jsonMethod(n *plan.Node, v reflect.Value) error {
	return d.orBuiltinTime(n, v, func() error { return d.unmarshal(d.r.Raw, v.Addr().Interface().(jsonMethods).UnmarshalJSON) })
}

func (d *Decoder) textMethod(_ *plan.Node, v reflect.Value) error {
	return d.unmarshal(d.Text, v.Addr().Interface().(textMethods).UnmarshalText)
}

func (d *Decoder) unmarshal(read func() ([]byte, error), method func([]byte) error) (err error) {
	at := d.in.Pos
	view, err := read()
	if err != nil {
		return err
	}
	defer catch(&err)
	return fault.Hook(method(d.lend(view)), at)
}

// orBuiltinTime calls read, unless v is a time.Time and the input has the
// format's own form of one. Under TimeNotBuiltin go-codec writes both forms,
// depending on its version and on where the time stands.
func (d *Decoder) orBuiltinTime(n *plan.Node, v reflect.Value, read func() error) error {
	if n.Type != timeType {
		return read()
	}
	start, nesting := d.r.Mark(), d.in.Nesting
	if kind, _ := d.r.Peek(); kind != token.KindTag && kind != token.KindExt || d.Registry.ofType(timeType) == nil {
		if t, err := d.r.Time(); err == nil {
			*mem.AddrOf[time.Time](v) = t
			return nil
		}
		d.r.Rewind(start)
		d.in.Nesting = nesting
	}
	return read()
}
