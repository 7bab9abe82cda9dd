package gocodec

import (
	"fmt"
	"math"
	"reflect"

	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/format/tagged/taggedtoken"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/token"
)

// rawExt converts from codec.RawExt.
type rawExt = struct {
	Tag   uint64
	Data  []byte
	Value any
}

func rawExtAt(v reflect.Value) *rawExt {
	return v.Addr().Convert(reflect.TypeFor[*rawExt]()).Interface().(*rawExt)
}

// hasPayloads reports whether an extension is bytes in f, rather than a value.
func (f Format) hasPayloads() bool { return f != JSON && f != CBOR }

// usable returns an error if x lacks the methods that f needs.
func (x *Extension) usable(f Format) error {
	switch {
	case f.hasPayloads() && x.Tag > math.MaxUint8:
		return fault.Unsupported("the extension's tag %d is above 255", x.Tag)
	case x.Self:
	case f.hasPayloads() && x.Bytes == nil:
		return fault.Unsupported("the extension is no BytesExt")
	case !f.hasPayloads() && x.Interface == nil:
		return fault.Unsupported("the extension is no InterfaceExt")
	}
	return nil
}

func (e *Encoder) extension(n *plan.Node, v reflect.Value) error {
	subject := v
	if kind := v.Kind(); kind == reflect.Struct || kind == reflect.Array {
		subject = v.Addr()
	}
	return e.extend(e.Registry.ofType(n.Type), subject.Interface, func(e *Encoder) error { return e.child(n.Elem, v) })
}

// ByExtension writes what x, which is not SelfExt, makes of subject.
func (e *Encoder) ByExtension(x *Extension, subject any) error {
	return e.extend(x, func() any { return subject }, nil)
}

// extend writes a value by x, whose methods are given subject. plain writes it without x.
func (e *Encoder) extend(x *Extension, subject func() any, plain func(*Encoder) error) error {
	if err := x.usable(e.Format); err != nil {
		return err
	}
	if !e.Format.hasPayloads() {
		return e.tagged(x.Tag, func() error {
			if x.Self {
				return plain(e)
			}
			return guard(func() error {
				if converted := x.Interface.ConvertExt(subject()); converted != nil {
					return e.Member(converted)
				}
				return e.bytes(nil)
			})
		})
	}
	var payload []byte
	err := guard(func() (err error) {
		if x.Self {
			payload, err = e.aside(plain)
		} else {
			payload = x.Bytes.WriteExt(subject())
		}
		return err
	})
	switch {
	case err != nil:
		return err
	case payload == nil, e.Format == Msgpack && e.Flags&WriteExt == 0:
		return e.bytes(payload)
	}
	return e.payload(x.Tag, payload)
}

// tagged calls content, under a tag if the format is CBOR.
func (e *Encoder) tagged(tag uint64, content func() error) error {
	if e.Format == CBOR {
		if err := token.Marks(e.native).Tag(tag); err != nil {
			return err
		}
	}
	return content()
}

func (e *Encoder) payload(tag uint64, data []byte) error {
	number := int(uint8(tag))
	if e.Format == Msgpack {
		number = int(int8(tag))
	}
	if uint64(number) != tag && tag > math.MaxUint8 { // MessagePack may have a negative one
		return fault.Unsupported("the extension's tag %d is above 255", tag)
	}
	return token.Marks(e.native).Ext(token.Ext{Number: number, Data: data})
}

func (e *Encoder) rawExt(_ *plan.Node, v reflect.Value) error {
	x := rawExtAt(v)
	if e.Format.hasPayloads() {
		return e.payload(x.Tag, x.Data)
	}
	return e.tagged(x.Tag, func() error {
		if x.Data != nil && !e.Library.Edition.RawExtByValue {
			return e.verbatim(x.Data)
		}
		return e.Member(x.Value)
	})
}

// marked consumes a tag, an extension value, or bytes that stand for one. In
// JSON, which has none of these, it returns an item of no kind.
func (d *Decoder) marked() (it taggedtoken.Item, err error) {
	if d.Format == JSON {
		return it, nil
	}
	err = d.tagged.Read(&it)
	if err != nil {
		return it, err
	}
	switch {
	case it.Kind == token.KindTag, it.Kind == token.KindExt:
	case d.Format == CBOR:
		err = fault.Mismatch(it.At, it.Kind.String(), "tag")
	case it.Kind == token.KindBytes, it.Kind == token.KindString && d.Format == Msgpack:
		it.Kind, it.Arg = token.KindBytes, 0
	default:
		err = fault.Mismatch(it.At, it.Kind.String(), "extension")
	}
	return it, err
}

func (d *Decoder) extension(n *plan.Node, v reflect.Value) error {
	return d.extend(d.Registry.ofType(n.Type), n.Elem, v)
}

// ByExtension has x, which is not SelfExt, read into what target points to.
func (d *Decoder) ByExtension(x *Extension, target any) error {
	d.unpark()
	return d.extend(x, nil, reflect.ValueOf(target).Elem())
}

// extend reads into v by x. plain is the node of v without it.
func (d *Decoder) extend(x *Extension, plain *plan.Node, v reflect.Value) error {
	start := d.r.Mark()
	if err := x.usable(d.Format); err != nil {
		return err
	}
	it, err := d.marked()
	if err == nil && (it.Kind == token.KindTag || it.Kind == token.KindExt) && it.Arg != x.Tag {
		err = fault.Mismatch(it.At, fmt.Sprint(it.Kind, " ", it.Arg), fmt.Sprint(it.Kind, " ", x.Tag))
	}
	if x.Type == timeType && (err != nil || it.Kind != token.KindTag && it.Kind != token.KindExt) {
		end := d.r.Mark() // see orBuiltinTime
		d.r.Rewind(start)
		if t, err := d.r.Time(); err == nil {
			v.Set(reflect.ValueOf(t))
			return nil
		}
		d.r.Rewind(end)
	}
	if err != nil {
		return err
	}
	return d.extensionBody(x, plain, v, &it)
}

// extensionBody reads into v what follows, or is held by, the mark it. plain is
// the node of v without its extension.
func (d *Decoder) extensionBody(x *Extension, plain *plan.Node, v reflect.Value, it *taggedtoken.Item) error {
	switch payloads := d.Format.hasPayloads(); {
	case x.Self && payloads:
		return d.aside(it.Data, func(side *Decoder) error { return side.child(plain, v) })
	case x.Self:
		return d.child(plain, v)
	case payloads:
		return guard(func() error { x.Bytes.ReadExt(v.Addr().Interface(), d.lend(it.Data)); return nil })
	}
	return d.update(x.Interface, v.Addr().Interface())
}

// update reads any value, and has ext convert it into what target points to.
func (d *Decoder) update(ext InterfaceExt, target any) error {
	source, err := d.fresh(anyType)
	if err != nil {
		return err
	}
	return guard(func() error { ext.UpdateExt(target, source); return nil })
}

func (d *Decoder) rawExt(_ *plan.Node, v reflect.Value) error {
	it, err := d.marked()
	if err != nil {
		return err
	}
	return d.rawExtBody(rawExtAt(v), &it)
}

func (d *Decoder) rawExtBody(x *rawExt, it *taggedtoken.Item) (err error) {
	if d.Format != JSON || d.Library.Edition.RawExtByValue {
		x.Tag = it.Arg
	}
	switch {
	case !d.Format.hasPayloads():
		return d.child(d.profile.Decoding.Node(anyType), reflect.ValueOf(&x.Value).Elem())
	case len(it.Data) == 0:
		x.Data = x.Data[:0]
	default:
		x.Data, err = d.in.OwnBytes(it.Data, it.At)
	}
	return err
}
