//go:build !godwit.safe

package mem

import "reflect"

// A Map reads and fills maps of one type through raw addresses. Entries pass
// through scratch pairs laid out as struct{Key K; Value V}, so an engine can
// treat a map as a slice of those.
type Map struct {
	Pair        *Type
	ValueOffset uintptr

	typ, key, value *Type
	view            mapView
	viewed          bool // otherwise reflect does the work

}

// MapOf prepares the map type t.
func MapOf(t reflect.Type) *Map {
	pair := reflect.StructOf([]reflect.StructField{{Name: "Key", Type: t.Key()}, {Name: "Value", Type: t.Elem()}})
	view, viewed := viewOf(t)
	return &Map{
		Pair: TypeOf(pair), ValueOffset: pair.Field(1).Offset,
		typ: TypeOf(t), key: TypeOf(t.Key()), value: TypeOf(t.Elem()),
		view: view, viewed: viewed,
	}
}

// Len returns the number of entries in the map at p.
func (m *Map) Len(p Pointer) int {
	if m.viewed {
		return viewLen(p)
	}
	return m.typ.Value(p).Len()
}

// ClearPairs zeroes the n pairs at p.
func (m *Map) ClearPairs(p Pointer, n int) {
	if m.viewed {
		m.view.clear(p, n)
	} else {
		m.Pair.Clear(p, n)
	}
}

// CopyPairs copies the entries of the map at p, which has n, to the pairs at to.
// iter is scratch space, which is left zero.
func (m *Map) CopyPairs(to, p Pointer, n int, iter *reflect.MapIter) {
	if m.viewed {
		m.view.collect(p, to, n)
		return
	}
	iter.Reset(m.typ.Value(p))
	for i := 0; i < n && iter.Next(); i++ {
		pair := Add(to, uintptr(i)*m.Pair.Size)
		m.key.Value(pair).SetIterKey(iter)
		m.value.Value(Add(pair, m.ValueOffset)).SetIterValue(iter)
	}
	iter.Reset(reflect.Value{})
}

// Make sets the map at p to a new one with room for n entries.
func (m *Map) Make(p Pointer, n int) {
	if m.viewed {
		m.view.make(p, n)
		return
	}
	*(*Pointer)(p) = reflect.MakeMapWithSize(m.typ.Type, n).UnsafePointer() // a map is one pointer
}

// Store sets an entry of the map at p from pair, and then zeroes the pair if asked
// to. The key must be hashable.
func (m *Map) Store(p, pair Pointer, zero bool) {
	if m.viewed {
		m.view.store(p, pair, zero)
		return
	}
	m.typ.Value(p).SetMapIndex(m.key.Value(pair), m.value.Value(Add(pair, m.ValueOffset)))
	if zero {
		m.Pair.Clear(pair, 1)
	}
}

// Key returns the key of pair.
func (m *Map) Key(pair Pointer) reflect.Value { return m.key.Value(pair) }
