//go:build !godwit.safe

package mem

import "reflect"

// A Map reads and fills maps of one type through raw addresses. Entries pass
// through scratch pairs laid out as struct{Key K; Value V}, so an engine can
// treat a map as a slice of those.
type Map struct {
	Pair        *Type
	ValueOffset uintptr
	// Apart, if set, is the type of the values, which then lie in scratch of their own.
	// A pair is then only a key.
	Apart *Type

	typ, key, value *Type
	view            mapView // if it is nil, reflect does the work
}

// MapOf prepares the map type t.
func MapOf(t reflect.Type) *Map {
	m := LeanMapOf(t)
	if m.Apart != nil {
		pair := reflect.StructOf([]reflect.StructField{{Name: "Key", Type: t.Key()}, {Name: "Value", Type: t.Elem()}})
		m.Pair, m.ValueOffset, m.Apart = TypeOf(pair), pair.Field(1).Offset, nil
	}
	return m
}

// LeanMapOf is [MapOf] for an engine that can take keys and values Apart, which they
// are unless t has a view. That spares a program reflect.StructOf, a thirtieth of its size.
func LeanMapOf(t reflect.Type) *Map {
	m := &Map{typ: TypeOf(t), key: TypeOf(t.Key()), value: TypeOf(t.Elem())}
	if view, pointer := viewOf(t); view != nil {
		pair := reflect.TypeOf(pointer).Elem()
		m.view, m.Pair, m.ValueOffset = view, TypeOf(pair), pair.Field(pair.NumField()-1).Offset
	} else {
		m.Pair, m.Apart = m.key, m.value
	}
	return m
}

// Len returns the number of entries in the map at p.
func (m *Map) Len(p Pointer) int {
	if m.view != nil {
		return viewLen(p)
	}
	return m.typ.Value(p).Len()
}

// ClearPairs zeroes the n pairs at p.
func (m *Map) ClearPairs(p Pointer, n int) {
	if m.view != nil {
		m.view(clearPairs, nil, p, n)
	} else {
		m.Pair.Clear(p, n)
	}
}

// CopyPairs copies the entries of the map at p, which has n, to the pairs at to, and
// to values if those are Apart. iter is scratch space, which is left zero.
func (m *Map) CopyPairs(to, values, p Pointer, n int, iter *reflect.MapIter) {
	if m.view != nil {
		m.view(collectPairs, p, to, n)
		return
	}
	stride := m.value.Size
	if m.Apart == nil {
		values, stride = Add(to, m.ValueOffset), m.Pair.Size
	}
	iter.Reset(m.typ.Value(p))
	for i := uintptr(0); i < uintptr(n) && iter.Next(); i++ {
		m.key.Value(Add(to, i*m.Pair.Size)).SetIterKey(iter)
		m.value.Value(Add(values, i*stride)).SetIterValue(iter)
	}
	iter.Reset(reflect.Value{})
}

// Make sets the map at p to a new one with room for n entries.
func (m *Map) Make(p Pointer, n int) {

	*(*Pointer)(p) = reflect.MakeMapWithSize(m.typ.Type, n).UnsafePointer() // a map is one pointer
}

// Store sets an entry of the map at p from pair, and then zeroes the pair if asked
// to. The key must be hashable.
func (m *Map) Store(p, pair Pointer, zero bool) {
	switch {
	case m.view != nil && zero:
		m.view(movePair, p, pair, 1)
	case m.view != nil:
		m.view(storePair, p, pair, 1)
	default:
		m.StoreApart(p, pair, Add(pair, m.ValueOffset))
		if zero {
			m.Pair.Clear(pair, 1)
		}
	}
}

// StoreApart sets an entry of the map at p from a key and a value.
func (m *Map) StoreApart(p, key, value Pointer) {
	m.typ.Value(p).SetMapIndex(m.key.Value(key), m.value.Value(value))
}

// Key returns the key of pair.
func (m *Map) Key(pair Pointer) reflect.Value { return m.key.Value(pair) }
