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

	KeyType, ValueType *Type

	typ  *Type
	view mapView // if it is nil, reflect does the work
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
	m := &Map{typ: TypeOf(t), KeyType: TypeOf(t.Key()), ValueType: TypeOf(t.Elem())}
	if view, pointer := viewOf(t); view != nil {
		pair := reflect.TypeOf(pointer).Elem()
		m.view, m.Pair, m.ValueOffset = view, TypeOf(pair), pair.Field(pair.NumField()-1).Offset
	} else {
		m.Pair, m.Apart = m.KeyType, m.ValueType
	}
	return m
}

// MapLen returns the number of entries in the map at p. The built-in len reads it from
// the same place for every type of map.
func MapLen(p Pointer) int { return len(*(*map[string]any)(p)) }

// Len is [MapLen].
func (m *Map) Len(p Pointer) int { return MapLen(p) }

// ClearPairs zeroes the n pairs at p.
func (m *Map) ClearPairs(p Pointer, n int) { m.Pair.Clear(p, n) }

// CopyPairs copies the entries of the map at p, which has n, to the pairs at to, and
// to values if those are Apart. iter is scratch space, which is left zero.
func (m *Map) CopyPairs(to, values, p Pointer, n int, iter *reflect.MapIter) {
	iter.Reset(m.typ.Value(p))
	for i := 0; i < n && iter.Next(); i++ {
		e := m.EntryAt(to, values, i)
		m.KeyType.Value(e.Key).SetIterKey(iter)
		m.ValueType.Value(e.Value).SetIterValue(iter)
	}
	iter.Reset(reflect.Value{})
}

// CopyEntries is [Map.CopyPairs] for entries that have been listed.
func (m *Map) CopyEntries(to, values Pointer, entries []Entry) {
	for i, e := range entries {
		pair := m.EntryAt(to, values, i)
		if m.view != nil { // whose pair is laid out as a slot is
			m.view(copyPair, e.Key, pair.Key)
			continue
		}
		m.KeyType.Value(pair.Key).Set(m.KeyType.Value(e.Key))
		m.ValueType.Value(pair.Value).Set(m.ValueType.Value(e.Value))
	}
}

// EntryAt returns entry i of the given pairs, and values if those are Apart.
func (m *Map) EntryAt(pairs, values Pointer, i int) Entry {
	key := Add(pairs, uintptr(i)*m.Pair.Size)
	if m.Apart != nil {
		return Entry{key, Add(values, uintptr(i)*m.Apart.Size)}
	}
	return Entry{key, Add(key, m.ValueOffset)}
}

// Make sets the map at p to a new one with room for n entries.
func (m *Map) Make(p Pointer, n int) {
	*(*Pointer)(p) = reflect.MakeMapWithSize(m.typ.Type, n).UnsafePointer() // a map is one pointer
}

// Empty deletes the entries of the map at p.
func (m *Map) Empty(p Pointer) { m.typ.Value(p).Clear() }

// Store sets an entry of the map at p from pair, and then zeroes the pair if asked
// to. The key must be hashable.
func (m *Map) Store(p, pair Pointer, zero bool) {
	switch {
	case m.view != nil && zero:
		m.view(movePair, p, pair)
	case m.view != nil:
		m.view(storePair, p, pair)
	default:
		m.storeApart(p, pair, Add(pair, m.ValueOffset))
		if zero {
			m.Pair.Clear(pair, 1)
		}
	}
}

// storeApart sets an entry of the map at p from a key and a value.
func (m *Map) storeApart(p, key, value Pointer) {
	m.Value(p).SetMapIndex(m.KeyType.Value(key), m.ValueType.Value(value))
}

// Value returns the map at p.
func (m *Map) Value(p Pointer) reflect.Value { return m.typ.Value(p) }

// Key returns the key of pair.
func (m *Map) Key(pair Pointer) reflect.Value { return m.KeyType.Value(pair) }
