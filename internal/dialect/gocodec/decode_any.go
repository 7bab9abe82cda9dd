package gocodec

import (
	"reflect"

	"github.com/godwit-codec/godwit/internal/fast"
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

// iface reads a value that is not nil into the interface v: into what it holds,
// or else into the type that is bound to it, or else into a type that suits the input.
func (d *Decoder) iface(v reflect.Value) error {
	at := d.in.Pos
	var held reflect.Value
	if !v.IsNil() && !d.Options.Decode.InterfaceReset {
		held = walk.Addressable(v.Elem())
	} else if t := d.Registry.implOf(v.Type()); t != nil {
		held = reflect.New(t).Elem()
	} else {
		x, err := d.naked()
		switch held = reflect.ValueOf(x); {
		case err != nil:
			return err
		case x == nil:
			v.SetZero()
		case v.NumMethod() > 0 && !held.Type().Implements(v.Type()):
			return fault.New(fault.ErrType, at, "the interface holds nothing to decode into (see Intf2Impl)")
		default:
			v.Set(held)
		}
		return nil
	}
	err := d.in.Hop(at)
	if err == nil {
		err = d.in.Charge(1, held.Type().Size(), at)
	}
	if err == nil {
		err = d.child(d.profile.Decoding.Node(held.Type()), held)
	}
	d.in.Unhop()
	return store(v.Set, held, err)
}

// fresh reads the next value as a new empty interface would.
func (d *Decoder) fresh() (any, error) {
	if d.Registry.implOf(anyType) == nil {
		return d.naked()
	}
	var x any
	err := d.value(d.profile.Decoding.Node(anyType), reflect.ValueOf(&x).Elem())
	return x, err
}

// naked reads the next value into the type that its kind and the options give.
func (d *Decoder) naked() (any, error) {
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
		x, err = d.anySlice()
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

// reserve is walk.Reserve. It returns how many items to make room for, and what
// each still costs as it arrives.
func (d *Decoder) reserve(n int, cost *fast.Cost, at int) (room int, unpaid uintptr, err error) {
	if n == token.Uncounted {
		return 0, uintptr(cost.Item), nil
	}
	_, err = d.in.Reserve(cost, n, at)
	return d.room(n), 0, err
}

func (d *Decoder) anySlice() (list []any, err error) {
	at, unpaid := d.in.Pos, uintptr(0)
	_, err = d.items(token.KindArray, func(n int) (err error) {
		if n, unpaid, err = d.reserve(n, &d.profile.Decoding.AnyCosts.List, at); err == nil {
			list = make([]any, 0, n)
		}
		return err
	}, func(i int) error {
		if err := d.in.Charge(2, unpaid, at); err != nil {
			return err
		}
		x, err := d.fresh()
		list = append(list, x)
		return atIndex(err, i)
	})
	return list, err
}

func (d *Decoder) nakedMap() (any, error) {
	switch t := d.Options.Decode.MapType; {
	case t == stringMapType, t == nil && d.JSON.MapKeyAsString:
		return anyMap(d, d.stringKey)
	case t == anyMapType, t == nil:
		return anyMap(d, d.anyKey)
	default:
		v, err := d.into(t, reflect.Map)
		return v.Interface(), err
	}
}

func anyMap[K comparable](d *Decoder, readKey func() (K, error)) (m map[K]any, err error) {
	at, unpaid := d.in.Pos, uintptr(0)
	d.inKey = false
	_, err = walk.ReadMap(d.r, func(n int) (err error) {
		if n, unpaid, err = d.reserve(n, &d.profile.Decoding.AnyCosts.Map, at); err != nil {
			return err
		}
		m = make(map[K]any, min(n, fast.MaxMapHint))
		return d.in.ChargeMap(&d.profile.Decoding.AnyCosts.Map, n, at)
	}, func(int) error {
		var key K
		err := d.in.Charge(1, unpaid, at)
		if err == nil {
			err = d.key(func() (err error) { key, err = readKey(); return err })
		}
		if err != nil {
			return err
		}
		if m[key], err = d.fresh(); err != nil {
			return atKey(err, reflect.ValueOf(key))
		}
		return nil
	})
	return m, err
}

var stringNode = &plan.Node{Type: reflect.TypeFor[string](), Kind: plan.String}

func (d *Decoder) stringKey() (string, error) {
	kind, err := d.peek(stringNode)
	if err != nil || kind == token.KindNil {
		return "", d.r.Nil()
	}
	return d.string(kind)
}

func (d *Decoder) anyKey() (any, error) {
	at := d.in.Pos
	key, err := d.fresh()
	switch x := key.(type) {
	case nil, string:
	case []byte:
		return string(x), err
	default:
		if err == nil && !reflect.ValueOf(key).Comparable() {
			return nil, unhashable(at)
		}
	}
	return key, err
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
	case builtIn && (it.Arg == tagSelfDescribed || d.SkipUnexpectedTags):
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
	t := Public.RawExt
	if x != nil {
		t = x.Type
	} else if t == nil {
		t = reflect.TypeFor[rawExt]()
	}
	err := d.in.Charge(1, 2*t.Size(), it.At)
	if err != nil {
		return nil, err
	}
	v := reflect.New(t).Elem()
	if x == nil {
		err = d.rawExtBody(rawExtAt(v), it)
	} else if err = x.usable(d.Format); err == nil {
		plain := d.profile.Decoding.Node(t)
		if plain.Elem != nil { // a built-in time has no other node
			plain = plain.Elem
		}
		err = d.extensionBody(x, plain, v, it)
	}
	if kind := t.Kind(); d.Options.Decode.PreferPointerForStructOrArray && (kind == reflect.Struct || kind == reflect.Array) {
		v = v.Addr()
	}
	return v.Interface(), err
}
