package gocodec

import (
	"cmp"
	"reflect"

	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/format/tagged/taggedtoken"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/token"
	"github.com/godwit-codec/godwit/internal/walk"
)

var (
	anySliceType  = reflect.TypeFor[[]any]()
	anyMapType    = reflect.TypeFor[map[any]any]()
	stringMapType = reflect.TypeFor[map[string]any]()
)

// fresh reads the next value for an interface of type iface that holds nothing: as the
// type that is bound to iface, or else as one that suits the input.
func (d *Decoder) fresh(iface reflect.Type) (any, error) {
	at := d.in.Pos
	if t := d.Registry.implOf(iface); t != nil {
		if kind, err := d.r.Peek(); err != nil || kind == token.KindNil {
			return nil, d.r.Nil()
		}
		held := reflect.New(t).Elem()
		if err := walk.DecodeHeld(d.r, d.profile.Decoding, held); err != nil {
			return nil, err
		}
		return held.Interface(), nil
	}
	x, err := d.naked()
	if err == nil && x != nil && iface != anyType && iface.NumMethod() > 0 && !reflect.TypeOf(x).Implements(iface) {
		return nil, fault.New(fault.ErrType, at, "the interface holds nothing to decode into (see Intf2Impl)")
	}
	return x, err
}

// naked reads the next value into the type that its kind and the options give.
func (d *Decoder) naked() (any, error) {
	if d.bytesAsText && !d.Options.Decode.RawToString {
		return nil, errNoDraft
	}
	if x := d.usualScalar(); x != nil {
		return x, nil
	}
	kind, err := d.r.Peek()
	switch {
	case err != nil:
		return nil, err
	case kind == token.KindArray:
		return d.nakedArray()
	case kind == token.KindMap:
		return d.nakedMap()
	case kind == token.KindTag, kind == token.KindExt:
		return d.nakedMarked()
	}
	return d.r.Scalar()
}

func (d *Decoder) usualScalar() any {
	if d.Format == JSON {
		return d.json.usualScalar()
	}
	return d.tagged.usualScalar()
}

// into reads the next value into a new value of type t.
func (d *Decoder) into(t reflect.Type, want reflect.Kind) (reflect.Value, error) {
	v := reflect.New(t).Elem()
	if t.Kind() != want {
		return v, fault.Usage("the handle's MapType or SliceType is %v, which is no %v", t, want)
	}
	return v, d.child(d.profile.Decoding.Node(t), v)
}

func (d *Decoder) nakedArray() (x any, err error) {
	o := &d.Options.Decode
	if o.SliceType == nil || o.SliceType == anySliceType {
		x, err = walk.AnyList(d.r, d.profile.Decoding)
	} else {
		var v reflect.Value
		v, err = d.into(o.SliceType, reflect.Slice)
		x = v.Interface()
	}
	if err != nil || !o.PreferArrayOverSlice {
		return x, err
	}
	list := reflect.ValueOf(x)
	array := reflect.New(reflect.ArrayOf(list.Len(), list.Type().Elem())).Elem()
	reflect.Copy(array, list)
	return array.Interface(), nil
}

func (d *Decoder) nakedMap() (any, error) {
	switch t := d.Options.Decode.MapType; {
	case t == nil && d.Flags.has(NilDeletes) && d.JSON.MapKeyAsString:
		return d.typedMap(stringMapType)
	case d.Flags.has(NilDeletes):
		return d.typedMap(cmp.Or(t, anyMapType))
	case t == stringMapType, t == nil && d.JSON.MapKeyAsString:
		return walk.ReadNamedMap(d.r, d.profile.Decoding)
	case t == anyMapType, t == nil:
		return walk.ReadAnyMap(d.r, d.profile.Decoding, walk.OtherKeys)
	default:
		return d.typedMap(t)
	}
}

func (d *Decoder) typedMap(t reflect.Type) (any, error) {
	v, err := d.into(t, reflect.Map)
	return v.Interface(), err
}

// nakedMarked reads a tag or an extension value as the type that is registered
// for it, as what the format says it means, or as a RawExt.
func (d *Decoder) nakedMarked() (any, error) {
	start := d.r.Mark()
	it, err := d.marked()
	if err != nil {
		return nil, err
	}
	x := d.Registry.ofTag(it.Arg)
	switch builtIn := d.Format == CBOR && x == nil; {
	case builtIn && it.Arg <= tagTimeEpoch, d.Format == Msgpack && it.Arg == msgpackTimeExt:
		d.r.Rewind(start)
		return d.r.Time()
	case builtIn && it.Arg <= tagBigFloat:
		d.r.Rewind(start)
		return d.r.Float(64)
	case builtIn && (it.Arg == tagSelfDescribed || d.Flags.has(SkipUnexpectedTags)):
		return d.underTag(it.At, d.naked)
	}
	return d.underTag(it.At, func() (any, error) { return d.extended(x, &it) })
}

// underTag calls read, and counts that as a level, since tags can be chained.
func (d *Decoder) underTag(at int, read func() (any, error)) (any, error) {
	if err := d.in.Hop(at); err != nil {
		return nil, err
	}
	x, err := read()
	d.in.Unhop()
	return x, err
}

// extended returns a value of x's type, or a RawExt if x is nil.
func (d *Decoder) extended(x *Extension, it *taggedtoken.Item) (any, error) {
	if d.isDraft {
		return nil, errNoDraft
	}
	t := d.Library.RawExt
	if x != nil {
		t = x.Type
	}
	err := d.in.Charge(1, 2*t.Size(), it.At)
	if err != nil {
		return nil, err
	}
	v := reflect.New(t).Elem()
	if x == nil {
		err = d.rawExtBody(rawExtAt(v), it)
	} else {
		err = x.usable(d.Format)
		if err == nil {
			plain := d.profile.Decoding.Node(t)
			if plain.Kind == plan.Custom { // a built-in time has no other node
				plain = plain.Elem
			}
			err = d.extensionBody(x, plain, v, it)
		}
	}
	if kind := t.Kind(); d.Options.Decode.PreferPointerForStructOrArray && (kind == reflect.Struct || kind == reflect.Array) {
		v = v.Addr()
	}
	return v.Interface(), err
}
