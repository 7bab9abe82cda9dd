package gocodec

import (
	"reflect"

	"github.com/godwit-codec/godwit/internal/fast"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/token"
	"github.com/godwit-codec/godwit/internal/walk"
)

// items reads the elements of an array, or the keys and values of a map in
// turn, and returns how many there were. start, unless it is nil, is told how
// many are stated.
func (d *Decoder) items(kind token.Kind, start func(n int) error, item func(i int) error) (int, error) {
	d.inKey = false
	if kind != token.KindMap {
		return walk.ReadArray(d.r, start, item)
	}
	entries, err := walk.ReadMap(d.r, func(n int) error {
		if start == nil {
			return nil
		}
		return start(max(2*n, token.Uncounted))
	}, func(i int) error {
		if err := d.key(func() error { return item(2 * i) }); err != nil {
			return err
		}
		return item(2*i + 1)
	})
	return 2 * entries, err
}

// isBytes reports whether a value of this kind fills a list of elem as bytes.
func (d *Decoder) isBytes(elem reflect.Type, kind token.Kind) bool {
	return elem.Kind() == reflect.Uint8 && (kind == token.KindString || kind == token.KindBytes || d.JSON.RawBytesExt != nil && elem == byteType)
}

// room returns how many of n stated items to allocate for before they are read.
func (d *Decoder) room(n int) int {
	if limit := d.Options.Decode.MaxInitLen; limit > 0 {
		n = min(n, limit)
	}
	return max(n, 0)
}

// resetsElements reports whether SliceElementReset applies to the list v. As in
// go-codec, the pointers in a []any are decoded into regardless.
func (d *Decoder) resetsElements(v reflect.Value) bool {
	return d.Options.Decode.SliceElementReset && !hasFastPath(v.Type())
}

// slice gives v the length of the input, and merges into the elements that it had.
func (d *Decoder) slice(n *plan.Node, v reflect.Value, kind token.Kind) error {
	if d.isBytes(v.Type().Elem(), kind) {
		data, err := d.r.Bytes()
		if err == nil && !d.in.Aliases && len(data) > 0 && len(data) <= v.Cap() {
			data = append(v.Bytes()[:0], data...)
		}
		return store(v.SetBytes, data, err)
	}
	if kind == token.KindMap && n.Type == bytesType {
		return fault.Mismatch(d.in.Pos, kind.String(), "bytes")
	}
	at, size, kept := d.in.Pos, v.Type().Elem().Size(), v.Len()
	if d.resetsElements(v) {
		kept = 0
	}
	count, err := d.items(kind, func(length int) error {
		if !d.piecemeal {
			if _, err := d.in.Reserve(&n.Cost, length, at); err != nil {
				return err
			}
			v.Grow(max(d.room(length)-v.Len(), 0))
		}
		if v.IsNil() {
			v.Set(reflect.MakeSlice(v.Type(), 0, 0))
		}
		return nil
	}, func(i int) error {
		if i == v.Cap() {
			if err := d.in.Charge(max(i, 4), size, at); err != nil {
				return err
			}
			v.Grow(max(i, 4))
		}
		if v.SetLen(max(i+1, v.Len())); i >= kept {
			v.Index(i).SetZero()
		}
		return atIndex(d.child(n.Elem, v.Index(i)), i)
	})
	return store(v.SetLen, count, err)
}

// array reads into a Go array, or a slice that cannot change its length. What
// the input does not reach stays as it is.
func (d *Decoder) array(n *plan.Node, v reflect.Value, kind token.Kind) error {
	at, o := d.in.Pos, &d.Options.Decode
	tooMany := func() error {
		return fault.New(fault.ErrOverflow, at, "the input has more than the %d elements that fit", v.Len())
	}
	if d.isBytes(v.Type().Elem(), kind) {
		data, err := d.r.Bytes()
		if err == nil && len(data) > v.Len() {
			return tooMany()
		}
		copy(v.Bytes(), data)
		return err
	}
	_, err := d.items(kind, func(length int) error {
		if length > v.Len() && !hasFastPath(v.Type()) {
			return tooMany()
		}
		return nil
	}, func(i int) error {
		switch {
		case i >= v.Len() && (o.ErrorIfNoArrayExpand || kind == token.KindArray && v.Type().Elem() == byteType):
			return tooMany()
		case i >= v.Len():
			return atIndex(d.r.Skip(), i)
		case d.resetsElements(v):
			v.Index(i).SetZero()
		}
		return atIndex(d.child(n.Elem, v.Index(i)), i)
	})
	return err
}

// mapping adds entries to v, and merges into the values that it had.
func (d *Decoder) mapping(n *plan.Node, v reflect.Value) error {
	at, o, counted := d.in.Pos, &d.Options.Decode, false
	x := newEntry(n)
	merges := v.Len() > 0 && !o.MapValueReset && x.value.Kind() > reflect.Complex128 && x.value.Kind() != reflect.String
	d.inKey = false
	_, err := walk.ReadMap(d.r, func(length int) error {
		if counted = length != token.Uncounted && !d.piecemeal; !counted {
			length = token.Uncounted
		}
		_, err := d.in.Reserve(&n.Cost, length, at)
		if err == nil && v.IsNil() {
			v.Set(reflect.MakeMapWithSize(n.Type, min(d.room(length), fast.MaxMapHint)))
			err = d.in.ChargeMap(&n.Cost, length, at)
		}
		return err
	}, func(int) error {
		if !counted {
			if err := d.in.ChargeItems(&n.Cost, 1, at); err != nil {
				return err
			}
		}
		return d.mapEntry(n, v, x, merges)
	})
	return err
}

// mapEntry reads a key and a value into x, and adds them to the map v.
func (d *Decoder) mapEntry(n *plan.Node, v reflect.Value, x entry, merges bool) error {
	x.key.SetZero()
	x.value.SetZero()
	if err := d.key(func() error { return d.mapKey(n.Key, x.key) }); err != nil {
		return err
	}
	if merges {
		if old := v.MapIndex(x.key); old.IsValid() {
			x.value.Set(old)
		}
	}
	if err := d.child(n.Elem, x.value); err != nil {
		return atKey(err, x.key)
	}
	v.SetMapIndex(x.key, x.value)
	return nil
}

func (d *Decoder) mapKey(n *plan.Node, key reflect.Value) error {
	at := d.in.Pos
	if err := d.child(n, key); err != nil || key.Kind() < reflect.Array || key.Kind() == reflect.String {
		return err
	}
	if key.Type() == anyType {
		if data, ok := key.Interface().([]byte); ok {
			key.Set(reflect.ValueOf(string(data)))
		}
	}
	if !key.Comparable() {
		return unhashable(at)
	}
	return nil
}

func unhashable(at int) error {
	return fault.New(fault.ErrType, at, "the key holds an array, a map or bytes, which a Go map cannot take")
}
