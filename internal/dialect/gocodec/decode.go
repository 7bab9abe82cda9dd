package gocodec

import (
	"reflect"
	"strconv"
	"time"
	"unicode/utf8"

	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/token"
	"github.com/godwit-codec/godwit/internal/walk"
)

// value reads into the addressable value v as n says.
func (d *Decoder) value(n *plan.Node, v reflect.Value) error {
	kind, err := d.peek(n)
	switch {
	case err != nil:
		return err
	case kind == token.KindNil:
		setNil(n, v)
		return d.r.Nil()
	case n.Kind == plan.Unsupported:
		return fault.New(fault.ErrUnsupported, d.in.Pos, "%s", n.Why)
	case n.Kind == plan.Custom:
		at := d.in.Pos
		if err := d.in.Hop(at); err != nil {
			return err
		}
		err := n.Hook.Decode(d.native, v)
		if d.in.Unhop(); err != nil && fault.From(err, at).Offset == fault.NoOffset {
			fault.From(err, at).Offset = int64(at)
		}
		return err
	}
	return d.ofKind(n, v, kind)
}

// peek returns the kind of the next value, having passed over the CBOR tags
// that mean nothing to n if the options say so.
func (d *Decoder) peek(n *plan.Node) (token.Kind, error) {
	kind, err := d.r.Peek()
	for kind == token.KindTag && d.SkipUnexpectedTags && d.skipsTag(n) {
		if _, err = d.r.(taggedReader).Tag(); err == nil {
			kind, err = d.r.Peek()
		} else {
			kind = token.KindInvalid
		}
	}
	return kind, err
}

func (d *Decoder) skipsTag(n *plan.Node) bool {
	switch kind := n.Type.Kind(); {
	case kind == reflect.Pointer, kind == reflect.Interface, n.Type == timeType:
		return false
	case n.Kind == plan.Custom && n.Hook.Name != byKindHook:
		return n.Hook.Name == binaryHook
	case kind >= reflect.Int && kind <= reflect.Complex128:
		return !d.r.(taggedReader).atBigNumber()
	}
	return true
}

func setNil(n *plan.Node, v reflect.Value) {
	if n.Hook == keepsTarget {
		for v.Kind() == reflect.Pointer && !v.IsNil() {
			v = v.Elem()
		}
	}
	v.SetZero()
}

// store passes the result of a read to set, unless the read failed.
func store[T any](set func(T), x T, err error) error {
	if err == nil {
		set(x)
	}
	return err
}

// byKind reads a value that is not nil, whatever hooks its type has.
func (d *Decoder) byKind(n *plan.Node, v reflect.Value) error {
	kind, err := d.r.Peek()
	if err != nil {
		return err
	}
	return d.ofKind(n, v, kind)
}

func (d *Decoder) ofKind(n *plan.Node, v reflect.Value, found token.Kind) error {
	switch kind := v.Kind(); {
	case kind == reflect.Bool:
		x, err := d.r.Bool()
		return store(v.SetBool, x, err)
	case v.CanInt():
		x, err := d.r.Int(n.Bits)
		return store(v.SetInt, x, err)
	case v.CanUint():
		x, err := d.r.Uint(n.Bits)
		return store(v.SetUint, x, err)
	case v.CanFloat():
		x, err := d.r.Float(n.Bits)
		return store(v.SetFloat, x, err)
	case v.CanComplex():
		x, err := d.r.Float(n.Type.Bits() / 2)
		return store(v.SetComplex, complex(x, 0), err)
	case kind == reflect.String:
		x, err := d.string(found)
		return store(v.SetString, x, err)
	case kind == reflect.Pointer:
		if err := d.allocate(v); err != nil {
			return err
		}
		return d.child(n.Elem, v.Elem())
	case kind == reflect.Interface:
		return d.iface(v)
	case kind == reflect.Slice:
		return d.slice(n, v, found)
	case kind == reflect.Array:
		return d.array(n, v, found)
	case kind == reflect.Map:
		return d.mapping(n, v)
	case kind == reflect.Chan:
		return d.channel(n, v, found)
	case n.Type == timeType:
		t, err := d.r.Time()
		return store(func(t time.Time) { *as[*time.Time](v) = t }, t, err)
	case kind == reflect.Struct:
		return d.structure(n, v, plainForm)
	}
	return fault.New(fault.ErrUnsupported, d.in.Pos, "nothing can be decoded into a value of kind %v", v.Kind())
}

// allocate gives the pointer v a target if it has none.
func (d *Decoder) allocate(v reflect.Value) error {
	if !v.IsNil() {
		return nil
	}
	err := d.in.Charge(1, v.Type().Elem().Size(), d.in.Pos)
	if err == nil {
		v.Set(reflect.New(v.Type().Elem()))
	}
	return err
}

// Keys of at most maxInternedLength bytes are interned, up to maxInterned of them.
const (
	maxInternedLength = 16
	maxInterned       = 1 << 16
)

func (d *Decoder) string(kind token.Kind) (string, error) {
	intern := d.inKey && d.Options.Decode.InternString
	if kind != token.KindArray && !intern && !d.Options.Decode.ValidateUnicode {
		return d.r.String()
	}
	at := d.in.Pos
	view, err := d.text()
	if s, known := d.interned[string(view)]; known || err != nil {
		return s, err
	}
	s := string(view)
	if intern && len(s) <= maxInternedLength && len(d.interned) < maxInterned {
		if d.interned == nil {
			d.interned = map[string]string{}
		}
		d.interned[s] = s
	}
	return s, d.in.Charge(len(s), 1, at)
}

// text returns a view of a string. Bytes are one too, and except in JSON and
// Binc so is an array of small numbers.
func (d *Decoder) text() (view []byte, err error) {
	at := d.in.Pos
	if kind, _ := d.r.Peek(); kind == token.KindArray && d.Format != JSON && d.Format != Binc {
		view, err = d.byteView()
	} else {
		view, err = d.r.Text()
	}
	if err == nil && d.Options.Decode.ValidateUnicode && !utf8.Valid(view) {
		return nil, fault.New(fault.ErrSyntax, at, "the string is not valid UTF-8")
	}
	return view, err
}

// byteView returns bytes that may be a view, or may be spelled as an array.
func (d *Decoder) byteView() (data []byte, err error) {
	if kind, _ := d.r.Peek(); kind != token.KindArray {
		it, err := d.r.(taggedReader).content()
		return it.Data, err
	}
	data = []byte{}
	_, err = d.items(token.KindArray, nil, func(i int) error {
		var x byte
		err := d.value(d.profile.Decoding.Node(byteType), reflect.ValueOf(&x).Elem())
		data = append(data, x)
		return atIndex(err, i)
	})
	return data, err
}

// key calls read for the key of an entry.
func (d *Decoder) key(read func() error) error {
	d.inKey = true
	err := read()
	if d.inKey = false; err != nil {
		return err
	}
	return d.r.EndKey()
}

func (d *Decoder) structure(n *plan.Node, v reflect.Value, form structForm) error {
	l := n.Layout
	kind, err := d.r.Peek()
	if d.inKey = false; err != nil {
		return err
	}
	if kind == token.KindArray {
		_, err = walk.ReadArray(d.r, nil, func(i int) error {
			if i < len(l.Fields) {
				return d.field(l.Fields[i], v)
			}
			return atIndex(d.unknown(), i)
		})
		return err
	}
	_, err = walk.ReadMap(d.r, nil, func(int) error {
		_, err := d.structEntry(n, v, form)
		return err
	})
	return err
}

// structEntry reads a key and its value, and returns the field that took it, if any.
func (d *Decoder) structEntry(n *plan.Node, v reflect.Value, form structForm) (f *plan.Field, err error) {
	var name string
	err = d.key(func() error {
		view, err := d.fieldName(form.keys)
		if f = n.Layout.Named(view); f == nil {
			name = string(view)
		}
		return err
	})
	switch {
	case err != nil:
		return nil, err
	case f != nil:
		return f, d.field(f, v)
	case form.keepsRest:
		return nil, atName(d.missingField(as[missingFielder](v), name), name)
	}
	return nil, atName(d.unknown(), name)
}

// fieldName reads the key of a struct as the name that its field would have.
func (d *Decoder) fieldName(keys reflect.Kind) ([]byte, error) {
	kind, err := d.peek(stringNode)
	switch {
	case err != nil:
		return nil, err
	case kind == token.KindNil:
		return nil, d.r.Nil()
	case keys == reflect.Int:
		x, err := d.r.Int(64)
		return strconv.AppendInt(nil, x, 10), err
	case keys == reflect.Uint:
		x, err := d.r.Uint(64)
		return strconv.AppendUint(nil, x, 10), err
	case keys == reflect.Float64:
		x, err := d.r.Float(64)
		return strconv.AppendFloat(nil, x, 'f', -1, 64), err
	}
	return d.text()
}

func (d *Decoder) field(f *plan.Field, v reflect.Value) error {
	target, reachable := walk.FieldOf(v, f)
	for !reachable { // target is a nil embedded pointer, which nil does not make
		kind, err := d.r.Peek()
		if err == nil && kind == token.KindNil {
			return d.r.Nil()
		} else if err == nil {
			err = d.allocate(target)
		}
		if err != nil {
			return atName(err, f.Name)
		}
		target, reachable = walk.FieldOf(v, f)
	}
	return atName(d.child(f.Node, target), f.Name)
}

// unknown passes over a value that no field takes.
func (d *Decoder) unknown() error {
	if d.Options.Decode.ErrorIfNoField {
		return d.noField()
	}
	return d.r.Skip()
}

func (d *Decoder) noField() error {
	return fault.New(fault.ErrUnknownField, d.in.Pos, "no matching struct field")
}

func (d *Decoder) missingField(m missingFielder, name string) error {
	x, err := d.fresh()
	if err == nil && !m.CodecMissingField([]byte(name), x) && d.Options.Decode.ErrorIfNoField {
		return d.noField()
	}
	return err
}
