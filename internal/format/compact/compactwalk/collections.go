package compactwalk

import (
	"reflect"

	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/format/compact/compacttoken"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/token"
	"github.com/godwit-codec/godwit/internal/walk"
)

func decodeSlice(r *compacttoken.Reader, n *plan.Node, v reflect.Value) error {
	at, cost := r.Offset(), compacttoken.ElementCost(n.Elem)
	length, err := r.Length()
	if err != nil {
		return err
	}
	if length == 0 {
		v.SetLen(0) // nil stays nil
		return nil
	}
	paid, err := r.Reserve(length, compacttoken.MinSize(n.Elem), cost, at)
	if err != nil {
		return err
	}
	if v.Cap() < paid {
		v.Set(reflect.MakeSlice(v.Type(), paid, paid))
	} else {
		v.SetLen(paid)
		v.Clear()
	}
	if compacttoken.Blank(n.Elem) {
		return nil
	}
	if err := r.Enter(at); err != nil {
		return err
	}
	for i := range length {
		if i == v.Len() {
			more := min(i, length-i)
			if err := r.Charge(more, cost, at); err != nil {
				return err
			}
			v.Grow(more)
			v.SetLen(i + more)
			v.Slice(i, i+more).Clear()
		}
		if err := n.Elem.Decode(r, v.Index(i)); err != nil {
			return fault.At(err, fault.Index(i))
		}
	}
	r.Depth--
	return nil
}

// decodeSeq collects a slice and sets v to a sequence of its elements.
func decodeSeq(r *compacttoken.Reader, n *plan.Node, v reflect.Value) error {
	elements := reflect.New(reflect.SliceOf(n.Elem.Type)).Elem()
	if err := decodeSlice(r, n, elements); err != nil {
		return err
	}
	v.Set(walk.SeqOf(n.Type, elements))
	return nil
}

func decodeMap(r *compacttoken.Reader, n *plan.Node, v reflect.Value) error {
	at, cost := r.Offset(), walk.EntrySize(n)
	length, err := r.Length()
	if length == 0 {
		return err
	}
	paid, err := r.Reserve(length, compacttoken.MinEntrySize(n), cost, at)
	if err == nil && v.IsNil() {
		if err = r.Charge(1, token.MapCost(length, cost), at); err == nil {
			v.Set(reflect.MakeMapWithSize(v.Type(), min(paid, token.MaxMapHint)))
		}
	}
	if err == nil {
		err = r.Enter(at)
	}
	if err != nil {
		return err
	}
	if compacttoken.Blank(n.Key) && compacttoken.Blank(n.Elem) {
		length = min(length, 2) // all entries are alike, and the second shows that
	}
	var seen map[any]bool
	if r.Config.Has(config.RejectDuplicateKeys) {
		seen = map[any]bool{}
	}
	for i := range length {
		if i >= paid {
			err = r.Charge(1, cost, at)
		}
		if err == nil {
			err = decodeEntry(r, n, v, seen)
		}
		if err != nil {
			return err
		}
	}
	r.Depth--
	return nil
}

// decodeEntry reads a key and a value into the map v. seen is nil if keys may repeat.
func decodeEntry(r *compacttoken.Reader, n *plan.Node, v reflect.Value, seen map[any]bool) error {
	at, key, value := r.Offset(), reflect.New(n.Key.Type).Elem(), reflect.New(n.Elem.Type).Elem()
	if err := n.Key.Decode(r, key); err != nil {
		return err
	}
	if !key.Comparable() {
		return fault.New(fault.ErrType, at, "the key holds an array, a map or bytes, which a Go map cannot take")
	}
	if seen != nil {
		if seen[key.Interface()] {
			return fault.At(fault.New(fault.ErrDuplicateKey, at, "the key appears twice"), fault.Key(key))
		}
		seen[key.Interface()] = true
	}
	if err := n.Elem.Decode(r, value); err != nil {
		return fault.At(err, fault.Key(key))
	}
	v.SetMapIndex(key, value)
	return nil
}
