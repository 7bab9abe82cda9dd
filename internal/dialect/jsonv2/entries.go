//go:build go1.27 && goexperiment.jsonv2 && !godwit.safe

package jsonv2

import (
	"reflect"
	"slices"
	"strings"

	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/core"
	"github.com/godwit-codec/godwit/internal/format/textkey"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/token"
	"github.com/godwit-codec/godwit/internal/walk"
)

// entries serves a map whose keys or values have methods, and calls those in the standard order.
type entries struct {
	node  *plan.Node
	sorts bool
}

// write writes the map v, whose keys have text methods.
func (m *entries) write(tw token.Writer, v reflect.Value) error {
	w := writerOf(tw)
	switch {
	case w.Depth >= config.WatchedDepth:
		return foreign.Encode(tw, v)
	case m.node.WritesNil && v.IsNil():
		return w.Nil()
	}
	w.Descend(1)
	w.Buf = append(w.Buf, '{')
	write := m.writeAsListed
	if m.sorts && v.Len() > 1 {
		write = m.writeSorted
	}
	err := write(w, v)
	w.Buf = append(w.Buf, '}')
	w.Ascend(1)
	return err
}

func (m *entries) writeAsListed(w *writer, v reflect.Value) error {
	seen := make(map[string]bool, v.Len())
	for iter := v.MapRange(); iter.Next(); {
		_ = w.Element(len(seen)) // never fails
		key := walk.Addressable(iter.Key())
		result := w.callText(key)
		name := string(result.data)
		if err := w.writeText(result, key.Type(), seen[name]); err != nil {
			return err
		}
		seen[name] = true
		if err := m.writeValue(w, iter.Value()); err != nil {
			return err
		}
	}
	return nil
}

func (m *entries) writeSorted(w *writer, v reflect.Value) error {
	members, start := make([]plan.Member, 0, v.Len()), len(w.Buf)
	for iter := v.MapRange(); iter.Next(); {
		key := walk.Addressable(iter.Key())
		result := w.callText(key)
		if err := w.writeText(result, key.Type(), false); err != nil { // as if each were the first
			return err
		}
		members, w.Buf = append(members, plan.Member{Name: string(result.data), Value: iter.Value()}), w.Buf[:start]
	}
	slices.SortFunc(members, func(a, b plan.Member) int { return strings.Compare(a.Name, b.Name) })
	for i, member := range members {
		_ = w.Element(i) // never fails
		var err error
		if i > 0 && member.Name == members[i-1].Name && !w.settings.allowsDuplicates {
			err = w.handOverInPlace(member.Name)
		} else {
			err = w.String(member.Name)
		}
		if err == nil {
			err = m.writeValue(w, member.Value)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (m *entries) writeValue(w *writer, value reflect.Value) error {
	w.Buf = append(w.Buf, ':')
	return m.node.Elem.Encode(w.Writer, walk.Addressable(value))
}

// read reads an object into the map v, which is nil. Each key and value has memory of its
// own, where what a method has made of it lasts for a replay.
func (m *entries) read(tr token.Reader, v reflect.Value) error {
	r, n := readerOf(tr), m.node
	var names map[string]bool // since a method may make two keys of one name
	if n.Key.Hook != nil {
		names = map[string]bool{}
	}
	_, err := walk.ReadMap(r.Reader, func(int) error {
		v.Set(reflect.MakeMap(n.Type))
		return nil
	}, func(int) error {
		key, value := reflect.New(n.Key.Type).Elem(), reflect.New(n.Elem.Type).Elem()
		name, err := r.Key()
		switch {
		case err != nil:
		case n.Key.Kind == plan.String:
			key.SetString(string(name))
		case n.Key.Hook == nil:
			if !textkey.StoreInteger(n.Key, core.RefTo(key), name) {
				err = errDeclined
			}
		case names[string(name)]:
			err = errDeclined
		default:
			names[string(name)] = true
			err = r.callText(key, name)
		}
		if err != nil || !key.Comparable() || v.MapIndex(key).IsValid() {
			return errDeclined
		}
		err = n.Elem.Decode(r.Reader, value)
		v.SetMapIndex(key, value)
		return err
	})
	return err
}
