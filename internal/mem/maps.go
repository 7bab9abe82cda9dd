//go:build !godwit.safe

package mem

import (
	"reflect"
	"sync"
)

// A Map reads and fills maps of one type through raw addresses. Entries pass
// through scratch pairs laid out as struct{Key K; Value V}, so an engine can
// treat a map as a slice of those.
type Map struct {
	Pair        *Type
	ValueOffset uintptr

	typ, key, value *Type
	view            mapView
	viewed          bool // otherwise reflect does the work
	pool            sync.Pool
}

// Pairs is scratch space for the entries of one map.
type Pairs struct {
	Slice
	iter reflect.MapIter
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

// Scratch returns n zero pairs. Hand them back with [Map.Release].
func (m *Map) Scratch(n int) *Pairs {
	s, _ := m.pool.Get().(*Pairs)
	if s == nil {
		s = new(Pairs)
	}
	if s.Cap < n {
		m.Pair.Grow(&s.Slice, n)
	}
	s.Len = n
	return s
}

// Release zeroes s and keeps it for reuse.
func (m *Map) Release(s *Pairs) {
	m.Clear(s)
	s.Len = 0
	m.pool.Put(s)
}

// Clear zeroes s.
func (m *Map) Clear(s *Pairs) {
	if m.viewed {
		m.view.clear(s.Data, s.Len)
	} else {
		m.Pair.Clear(s.Data, s.Len)
	}
}

// Collect copies the entries of the map at p, which has n, into scratch pairs.
func (m *Map) Collect(p Pointer, n int) *Pairs {
	s := m.Scratch(n)
	if m.viewed {
		m.view.collect(p, s.Data, n)
		return s
	}
	s.iter.Reset(m.typ.Value(p))
	for i := 0; i < n && s.iter.Next(); i++ {
		pair := Add(s.Data, uintptr(i)*m.Pair.Size)
		m.key.Value(pair).SetIterKey(&s.iter)
		m.value.Value(Add(pair, m.ValueOffset)).SetIterValue(&s.iter)
	}
	s.iter.Reset(reflect.Value{})
	return s
}

// Make sets the map at p to a new one with room for n entries.
func (m *Map) Make(p Pointer, n int) {
	if m.viewed {
		m.view.make(p, n)
		return
	}
	*(*Pointer)(p) = reflect.MakeMapWithSize(m.typ.Type, n).UnsafePointer() // a map is one pointer
}

// Move stores the pair in the map at p, and zeroes the pair. The key must be
// hashable.
func (m *Map) Move(p, pair Pointer) {
	if m.viewed {
		m.view.move(p, pair)
		return
	}
	m.typ.Value(p).SetMapIndex(m.key.Value(pair), m.value.Value(Add(pair, m.ValueOffset)))
	m.Pair.Clear(pair, 1)
}
