//go:build !godwit.safe

package fast

import (
	"reflect"
	"sync"

	"github.com/godwit-codec/godwit/internal/mem"
)

// A MapEntry is the addresses of a map's key and value, for reading.
type MapEntry = mem.Entry

// A MapLister lists the entries of the maps of one type, for a writer:
//
//	var space fast.MapSpace
//	entries := lister.List(p, &space)
//	lister.Sort(entries, &space) // if they are to be in order
//	...
//	lister.Release(&space)
//
// Where it can, it gives the addresses in the map itself, and needs no other memory.
type MapLister struct {
	*mem.Map
	groups   *mem.Groups // nil if the map cannot be read in place
	exposure Exposure
	spell    Speller
	pool     sync.Pool // of *mapCopy
}

// NewMapLister prepares to list the maps of m, whose keys are spelled by spell if they are sorted.
func NewMapLister(m *mem.Map, exposure Exposure, spell Speller) *MapLister {
	return &MapLister{Map: m, groups: m.Groups(), exposure: exposure, spell: spell}
}

// A MapSpace holds the list of one map while it is written. It belongs on the stack.
type MapSpace struct {
	few  [fewEntries]MapEntry
	more *mapCopy // nil unless few does not do
}

const fewEntries = 12

// A mapCopy is pooled space: for many entries, for copies of them, and for their order.
type mapCopy struct {
	entries, sorted []MapEntry
	pairs, values   mem.Slice // the latter if values are Apart
	keys            Keys
	iter            reflect.MapIter
	usage           Usage
}

// List returns the entries of the map at p, in no order. They are valid until Release.
func (m *MapLister) List(p mem.Pointer, space *MapSpace) []MapEntry {
	count := mem.MapLen(p)
	var entries []MapEntry
	switch {
	case count == 0:
		return nil
	case count <= fewEntries:
		entries = space.few[:count]
	default:
		entries = m.more(space).room(count)
	}
	inPlace := m.groups != nil && m.groups.List(p, entries)
	if !inPlace || m.exposure > Sealed && (m.exposure > ExposedByAny || !m.holdPlain(entries)) {
		m.copy(m.more(space), p, entries, inPlace)
	}
	return entries
}

// holdPlain reports whether each value, an any, is seen to hold nothing that has methods. It
// looks into a short list or map, since that takes less time than a copy of the entries.
func (m *MapLister) holdPlain(entries []MapEntry) bool {
	for _, e := range entries {
		if box := (*any)(e.Value); !isScalar(*box) && !m.holdsFewScalars(box) {
			return false
		}
	}
	return true
}

func (m *MapLister) holdsFewScalars(box *any) bool {
	switch x := (*box).(type) {
	case []any:
		for i, item := range x {
			if i == fewEntries || !isScalar(item) {
				return false
			}
		}
		return true
	case map[string]any:
		var few [fewEntries]MapEntry
		// Maps whose keys are strings and whose values are of type any have one layout.
		if len(x) == 0 || len(x) > len(few) || m.KeyType.Type.Kind() != reflect.String || !m.groups.List(mem.Pointer(&x), few[:len(x)]) {
			return false
		}
		for _, e := range few[:len(x)] {
			if !isScalar(*(*any)(e.Value)) {
				return false
			}
		}
		return true
	}
	return false
}

func isScalar(x any) bool {
	switch x.(type) {
	case nil, string, float64, int64, int, bool:
		return true
	}
	return false
}

func (m *MapLister) more(space *MapSpace) *mapCopy {
	if space.more == nil {
		space.more = m.borrow()
	}
	return space.more
}

func (m *MapLister) borrow() *mapCopy {
	if c, ok := m.pool.Get().(*mapCopy); ok {
		return c
	}
	return new(mapCopy)
}

func (c *mapCopy) room(count int) []MapEntry {
	if cap(c.entries) < count {
		c.entries = make([]MapEntry, count)
	}
	c.entries = c.entries[:count]
	return c.entries
}

// copy points entries at copies in c. listed says that they hold the map's own addresses.
func (m *MapLister) copy(c *mapCopy, p mem.Pointer, entries []MapEntry, listed bool) {
	count := len(entries)
	if c.pairs.Cap < count {
		m.Pair.Make(&c.pairs, count)
	}
	if m.Apart != nil && c.values.Cap < count {
		m.Apart.Make(&c.values, count)
	}
	c.pairs.Len = count
	if listed {
		m.CopyEntries(c.pairs.Data, c.values.Data, entries)
	} else {
		m.CopyPairs(c.pairs.Data, c.values.Data, p, count, &c.iter)
	}
	for i := range entries {
		entries[i] = m.EntryAt(c.pairs.Data, c.values.Data, i)
	}
}

// Release ends the use of space, which may then hold another list.
func (m *MapLister) Release(space *MapSpace) {
	if space.more != nil {
		m.release(space)
	}
}

func (m *MapLister) release(space *MapSpace) {
	c := space.more
	space.more = nil
	size := int(m.KeyType.Size + m.ValueType.Size + mem.SizeOf[MapEntry]())
	if !c.usage.Keeps(max(len(c.entries), c.pairs.Len)*size, max(cap(c.entries), c.pairs.Cap)*size) {
		return
	}
	switch {
	case m.exposure == Lent:
		c.pairs, c.values = mem.Slice{}, mem.Slice{}
	case c.pairs.Len > 0:
		m.Pair.Clear(c.pairs.Data, c.pairs.Len)
		if m.Apart != nil {
			m.Apart.Clear(c.values.Data, c.pairs.Len)
		}
	}
	clear(c.entries)
	c.entries, c.pairs.Len = c.entries[:0], 0
	m.pool.Put(c)
}

// Sort puts the entries of space in the order of their keys' texts.
func (m *MapLister) Sort(entries []MapEntry, space *MapSpace) {
	switch {
	case len(entries) < 2:
	case m.spell == nil && len(entries) <= fewEntries:
		sortFew(entries)
	default:
		c := m.more(space)
		for _, e := range entries {
			c.keys.Add(e.Key, m.spell)
		}
		c.keys.Sort()
		c.sorted = append(c.sorted, entries...)
		for i, from := range c.keys.Order {
			entries[i] = c.sorted[from]
		}
		clear(c.sorted)
		c.sorted = c.sorted[:0]
		c.keys.Reset()
	}
}

// sortFew is Sort for at most fewEntries, whose keys are strings. It orders them by
// their first bytes, with no branch on those, and then settles the ties.
func sortFew(entries []MapEntry) {
	const index = 15 // the bits of a word that say whose it is
	var words [index + 1]uint64
	var unsorted [fewEntries]MapEntry
	for i, e := range entries {
		x := leadingBytes(*(*string)(e.Key))&^index | uint64(i)
		for j, y := range words[:i] {
			words[j], x = min(x, y), max(x, y)
		}
		words[i], unsorted[i] = x, e
	}
	for i := range entries {
		e, at := unsorted[words[i]&index], i
		for ; at > 0 && words[at-1]^words[i] <= index && *(*string)(e.Key) < *(*string)(entries[at-1].Key); at-- {
			entries[at] = entries[at-1]
		}
		entries[at] = e
	}
}
