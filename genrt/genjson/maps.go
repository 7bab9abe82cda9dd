//go:build !godwit.safe

package genjson

import (
	"reflect"
	"slices"

	"github.com/godwit-codec/godwit/genrt"
	"github.com/godwit-codec/godwit/internal/fast"
	"github.com/godwit-codec/godwit/internal/format/textkey"
	"github.com/godwit-codec/godwit/internal/gen/bind"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/token"
	"github.com/godwit-codec/godwit/internal/walk"
)

// A MapReader is the progress through one map.
type MapReader[K comparable, V any] struct {
	// Item is where the next value is read.
	Item *V

	container
	n       *genrt.Node
	target  *map[K]V
	entries []fast.Entry[K, V]
	start   int
	count   int
	link    *fast.Link[MapReader[K, V]]
}

// Map reads null, or else enters the object at i and reads its first key.
func Map[M ~map[K]V, K comparable, V any](d *Decoder, n *genrt.Node, i int, v *M) (*MapReader[K, V], int) {
	switch {
	case !d.Inside(n) || n.Merges && *v != nil || n.Tracks && len(*v) > 0:
		return nil, i | stop
	case d.r.Text(i, 4) == "null":
		*v = nil
		return nil, i + 4
	case d.at(i) != '{' || *v == nil && !d.r.In.Spend(n.Cost.NewMap(token.Uncounted)):
		return nil, i | stop
	}
	if *v == nil {
		n.Filler.Revive(&d.r.In.Decoding, mem.Pointer(v))
	}
	if n.Elem.IsScalar() {
		return fewEntries(d, n, i, (*map[K]V)(mem.Pointer(v)))
	}
	m := enterMap(d, n, i, (*map[K]V)(mem.Pointer(v)))
	return m, m.nextKey(d, i+1)
}

// fewEntries is [Map] for scalars. Most such maps are small, and are gathered on the
// stack. A MapReader takes over for any other.
func fewEntries[K comparable, V any](d *Decoder, n *genrt.Node, start int, v *map[K]V) (*MapReader[K, V], int) {
	var few [12]fast.Entry[K, V]
	in, count, i := d.r.In, 0, start+1
	for next := i; count < len(few); next = d.next(i) {
		budget, e := in.Budget, &few[count]
		end := stop
		if in.Spend(n.Cost.Item) {
			end = d.scalar(n.Elem.Plan, d.value(d.key(n.Key.Plan, next, mem.Pointer(&e.Key))), mem.Pointer(&e.Value))
		}
		if end < 0 || n.Tracks && lastRepeats(few[:count+1]) {
			in.Budget = budget
			break
		}
		i, count = end, count+1
		if d.at(i) == '}' {
			store(v, few[:count])
			return nil, i + 1
		}
	}
	m := enterMap(d, n, start, v)
	m.entries, m.count = append(m.entries, few[:count]...), count
	return m, m.nextKey(d, i)
}

// enterMap enters the object at i, whose map has been paid for.
func enterMap[K comparable, V any](d *Decoder, n *genrt.Node, i int, v *map[K]V) *MapReader[K, V] {
	d.r.In.Descend(1)
	link := fast.Take[MapReader[K, V]](&d.r.In.Scratch, n.Slot)
	m := &link.Value
	m.n, m.target, m.start, m.count, m.link = n, v, i, 0, link
	return m
}

// More reports whether a value is to be read into Item.
func (m *MapReader[K, V]) More() bool { return m != nil && m.Item != nil }

// Next finishes the value that ends or stops at i, and reads the next key. Like
// encoding/json, it keeps a value that had a soft error.
func (m *MapReader[K, V]) Next(d *Decoder, i int) int {
	if i < 0 {
		var err error
		last := len(m.entries) - 1
		i, err = d.r.Recover(m.n.Elem, i, mem.Pointer(m.Item))
		if err != nil && m.note(d, bind.AtKey(m.n, m.entries[last].Key, err)) {
			m.entries = slices.Delete(m.entries, last, last+1)
			return m.finish(d, i)
		}
	}
	return m.nextKey(d, i)
}

func (m *MapReader[K, V]) nextKey(d *Decoder, i int) int {
	for {
		var more bool
		i, more = d.advance(&m.container, i, m.count, '}')
		if !more || m.note(d, d.r.In.ChargeItems(&m.n.Cost, 1, m.start)) {
			return m.finish(d, i)
		}
		m.count++
		if len(m.entries) == fast.MaxMapHint || m.n.Tracks && len(m.entries) == maxCompared {
			m.store()
		}
		last, budget := len(m.entries), d.r.In.Budget
		m.entries = slices.Grow(m.entries, 1)[:last+1]
		if end := d.key(m.n.Plan.Key, i, mem.Pointer(&m.entries[last].Key)); end >= 0 && (!m.n.Tracks || !m.repeats()) {
			m.Item = &m.entries[last].Value
			m.n.Filler.Inherit(&d.r.In.Decoding, mem.Pointer(m.target), mem.Pointer(&m.entries[last].Key), mem.Pointer(m.Item))
			return d.space(end)
		}
		m.entries, d.r.In.Budget = slices.Delete(m.entries, last, last+1), budget
		m.store()
		err := walk.DecodeMapEntry(d.r.Seek(i), m.n.Plan, reflect.ValueOf(*m.target))
		i = d.r.Resync()
		if m.note(d, err) {
			return m.finish(d, i)
		}
	}
}

// maxCompared is the most entries whose keys are compared one by one with a new key.
const maxCompared = 16

// repeats reports whether the last key of the list has come before.
func (m *MapReader[K, V]) repeats() bool {
	_, found := (*m.target)[m.entries[len(m.entries)-1].Key]
	return found || lastRepeats(m.entries)
}

// lastRepeats reports whether the last of entries has the key of another.
func lastRepeats[K comparable, V any](entries []fast.Entry[K, V]) bool {
	last := len(entries) - 1
	for k := range last {
		if entries[k].Key == entries[last].Key {
			return true
		}
	}
	return false
}

// store puts entries in the map *v, which it makes if need be.
func store[K comparable, V any](v *map[K]V, entries []fast.Entry[K, V]) {
	fast.OpenMapOf(v, len(entries))
	for k := range entries {
		(*v)[entries[k].Key] = entries[k].Value
	}
}

// store empties the list into the map.
func (m *MapReader[K, V]) store() {
	store(m.target, m.entries)
	clear(m.entries)
	m.entries = m.entries[:0]
}

func (m *MapReader[K, V]) finish(d *Decoder, i int) int {
	m.store()
	m.Item, m.target = nil, nil
	fast.Give(&d.r.In.Scratch, m.n.Slot, m.link, uintptr(cap(m.entries))*mem.SizeOf[fast.Entry[K, V]]())
	return d.leave(&m.container, m.n, i)
}

// key reads a map's key into p, if it is in its usual form.
func (d *Decoder) key(key *plan.Node, i int, p mem.Pointer) int {
	switch text, end := d.tokens.PlainKey(i); {
	case end == 0:
	case key.Kind == plan.String:
		if !d.r.In.Spend(key.KeyCharge(len(text))) {
			break
		}
		*(*string)(p) = d.r.In.KeepKey(text, i+1)
		return end
	case textkey.StoreInteger(key, p, text) && d.r.In.Spend(key.KeyCharge(len(text))):
		return end
	}
	return stop
}
