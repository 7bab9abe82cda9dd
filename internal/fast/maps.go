//go:build !godwit.safe

package fast

import (
	"reflect"
	"sync"
	"sync/atomic"

	"github.com/godwit-codec/godwit/internal/mem"
)

// A MapFiller fills the maps of one type. Each entry is read into a scratch pair,
// which is laid out as struct{Key K; Value V}, and is then moved into the map.
type MapFiller struct {
	*mem.Map
	Lists // of pairs
	// Values gives out the scratch of values that are Apart, as if each were a pair.
	Values *MapFiller

	old atomic.Value // of the *MapLister that lists the maps that are recycled
}

// NewMapFiller prepares to fill the maps of m. lends says that a user's method sees the
// address of a key or a value.
func NewMapFiller(m *mem.Map, lends bool, slots *Slots) *MapFiller {
	f := &MapFiller{Map: m, Lists: ListsOf(m.Pair, lends, slots)}
	if m.Apart != nil {
		f.Values = NewMapFiller(&mem.Map{Pair: m.Apart}, lends, slots)
	}
	return f
}

// Open makes the map at p, if it is nil, with room for count entries that have
// been paid for.
func (m *MapFiller) Open(p mem.Pointer, count int) {
	if IsNilMap(p) {
		m.Make(p, min(count, MaxMapHint))
	}
}

// IsNilMap reports whether the map at p is nil. A map is one pointer.
func IsNilMap(p mem.Pointer) bool { return *(*mem.Pointer)(p) == nil }

// OpenMapOf is [MapFiller.Open] for a type that is known to the compiler.
func OpenMapOf[M ~map[K]V, K comparable, V any](m *M, count int) {
	if *m == nil {
		*m = make(M, min(count, MaxMapHint))
	}
}

// Next returns the zero pair after the last of l, into which an entry is read.
// [MapFiller.Put] or [MapFiller.Gather] then takes it, or [MapFiller.Drop] does not.
func (m *MapFiller) Next(l *List) mem.Pointer {
	if l.Value.Len == l.Value.Cap {
		m.grow(l)
	}
	return m.At(&l.Value, l.Value.Len)
}

func (m *MapFiller) grow(l *List) {
	if m.Lends {
		l.Value = mem.Slice{Data: m.Pair.New(), Cap: 1}
		return
	}
	m.Pair.Grow(&l.Value, max(l.Value.Len, 1))
}

// Put moves the next pair of the empty list l into the map at p, which is open.
// The key must be hashable.
func (m *MapFiller) Put(p mem.Pointer, l *List) {
	m.Store(p, l.Value.Data, !m.Lends)
	if m.Lends {
		l.Value = mem.Slice{}
	}
}

// An ApartEntry is the scratch of a map whose values are Apart, with what reflect needs to
// store it. That is found once for all the entries that pass through the same scratch.
type ApartEntry struct {
	Key, Value         mem.Pointer
	target, key, value reflect.Value
}

// NextApart is [MapFiller.Next] for the map at p, its keys, and a list of Values. It leaves e as
// it is if that may be used again.
func (m *MapFiller) NextApart(e *ApartEntry, p mem.Pointer, keys, values *List) {
	if e.Key == nil || m.Lends {
		e.Key, e.Value = m.Next(keys), m.Values.Next(values)
		e.target, e.key, e.value = m.Value(p), m.KeyType.Value(e.Key), m.ValueType.Value(e.Value)
	}
}

// PutApart is [MapFiller.Put] for e.
func (m *MapFiller) PutApart(e *ApartEntry, keys, values *List) {
	e.target.SetMapIndex(e.key, e.value)
	if m.Lends {
		keys.Value, values.Value = mem.Slice{}, mem.Slice{}
		return
	}
	m.Pair.Clear(e.Key, 1)
	m.Apart.Clear(e.Value, 1)
}

// Gather adds the next pair to l, where it waits for [MapFiller.Flush]. A map of
// no stated length is so made at its final size.
func (m *MapFiller) Gather(p mem.Pointer, l *List) {
	if m.Lends {
		m.Open(p, 0)
		m.Put(p, l)
		return
	}
	l.Value.Len++
	if l.Value.Len == MaxMapHint {
		m.Flush(p, l)
	}
}

// Flush opens the map at p, and moves the pairs of l into it.
func (m *MapFiller) Flush(p mem.Pointer, l *List) {
	m.Open(p, l.Value.Len)
	for i := range l.Value.Len {
		m.Store(p, m.At(&l.Value, i), true)
	}
	l.Value.Len = 0
}

// Drop forgets the next pair of l, which may be partly read.
func (m *MapFiller) Drop(l *List) {
	if m.Lends {
		l.Value = mem.Slice{}
	} else if l.Value.Len < l.Value.Cap {
		m.ClearPairs(m.At(&l.Value, l.Value.Len), 1)
	}
}

// An Entry is a copy of a map's key and value.
type Entry[K comparable, V any] struct {
	Key   K
	Value V
}

// Entries are copies of a map's entries while it is written, of a type that is known to
// the compiler. Generated code uses List, Order, Texts and Release.
type Entries[K comparable, V any] struct {
	List []Entry[K, V]
	Keys

	source map[K]V    // gives the map an address on the heap while it is listed
	from   *sync.Pool // nil if a user's method may have kept an address in List
	usage  Usage
}

// CollectOf copies the entries of m, a map that lister is for, and sorts them if asked
// to. Order lists them as they are then.
func CollectOf[M ~map[K]V, K comparable, V any](m M, lister *MapLister, pool *sync.Pool, sorts bool) *Entries[K, V] {
	s, ok := pool.Get().(*Entries[K, V])
	if !ok {
		s = new(Entries[K, V])
		if lister.exposure != Lent {
			s.from = pool
		}
	}
	if cap(s.List) < len(m) {
		s.List, s.Order = make([]Entry[K, V], 0, len(m)), make([]uint64, 0, len(m))
	}
	var space MapSpace
	s.source = m
	entries := lister.List(mem.Pointer(&s.source), &space)
	if sorts {
		lister.Sort(entries, &space)
	}
	for k, e := range entries {
		s.Order = append(s.Order, uint64(k))
		s.List = append(s.List, Entry[K, V]{*(*K)(e.Key), *(*V)(e.Value)})
	}
	lister.Release(&space)
	s.source = nil
	return s
}

// Spell fills in the Keys of s.
func (s *Entries[K, V]) Spell(spell Speller) {
	if len(s.List) > 0 {
		s.Keys.Spell(mem.Pointer(&s.List[0]), mem.SizeOf[Entry[K, V]](), len(s.List), spell)
	}
}

// Release ends the use of s.
func (s *Entries[K, V]) Release() {
	if size := int(mem.SizeOf[Entry[K, V]]()); s.from != nil && s.usage.Keeps(len(s.List)*size, cap(s.List)*size) {
		clear(s.List)
		s.List = s.List[:0]
		s.Reset()
		s.from.Put(s)
	}
}
