//go:build !godwit.safe

package genjson

import (
	"reflect"
	"slices"

	"github.com/godwit-codec/godwit/genrt"
	"github.com/godwit-codec/godwit/internal/fast"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/format/json/jsonwire"
	"github.com/godwit-codec/godwit/internal/format/textkey"
	"github.com/godwit-codec/godwit/internal/gen/bind"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/token"
	"github.com/godwit-codec/godwit/internal/walk"
)

// An Array is the progress through a Go array.
type Array struct {
	// Index is the element that is to be read.
	Index int
	container
}

// More reports whether an element is to be read.
func (a *Array) More() bool { return a.Index != bind.Done }

// Floats reads an array of exactly as many numbers as v holds, which are some,
// inside the container n.
// If it returns a negative cursor, the array is to be read element by element.
func (d *Decoder) Floats(n *genrt.Node, i int, v []float64) int {
	if d.at(i) != '[' || !d.Inside(n) {
		return stop
	}
	for k := range v {
		if k > 0 && d.at(i) != ',' {
			return stop
		}
		f, end, ok := jsonwire.ParseFloat64(d.r.Buf, d.space(i+1))
		if !ok {
			return stop
		}
		v[k], i = f, d.space(end)
	}
	if d.at(i) != ']' {
		return stop
	}
	return i + 1
}

// OpenArray enters the array at i, for the elements in v.
func OpenArray[T any](d *Decoder, a *Array, n *genrt.Node, i int, v []T) int {
	if d.at(i) != '[' || !d.Inside(n) {
		a.Index = bind.Done
		return i | stop
	}
	d.r.In.Descend(1)
	i++
	if len(v) > 0 {
		if j := d.space(i); d.at(j) != 0 && d.at(j) != ']' {
			return j
		}
	}
	return finishArray(d, a, n, i, v)
}

// NextElement finishes the element that ends or stops at i.
func NextElement[T any](d *Decoder, a *Array, n *genrt.Node, i int, v []T) int {
	if i < 0 {
		var hard bool
		i, hard = d.recoverElement(&a.container, n, a.Index, i, mem.Pointer(&v[a.Index]))
		if hard {
			a.Index = bind.Done
			return d.leave(&a.container, n, i)
		}
	}
	a.Index++
	if a.Index < len(v) {
		if j := d.Comma(i); d.at(j) > ' ' {
			return j
		}
	} else if j := d.space(i); d.at(j) == ']' {
		a.Index = bind.Done
		return d.leave(&a.container, n, j+1)
	}
	return finishArray(d, a, n, i, v)
}

// finishArray finds the next element that v has a place for. If there is none
// it drops the rest of the array, and zeroes the rest of v.
func finishArray[T any](d *Decoder, a *Array, n *genrt.Node, i int, v []T) int {
	for count := a.Index; ; count++ {
		var more bool
		i, more = d.advance(&a.container, i, count, ']')
		if !more {
			if err := a.trouble.Err; err == nil || fault.IsSoft(err) {
				clear(v[min(count, len(v)):])
			}
			break
		}
		if count < len(v) {
			return i
		}
		err := walk.Skip(d.r.Seek(i), n.Plan.Planner)
		i = d.r.Resync()
		if err != nil {
			a.note(d, fault.At(err, fault.Index(count)))
			break
		}
	}
	a.Index = bind.Done
	return d.leave(&a.container, n, i)
}

func (d *Decoder) recoverElement(c *container, n *genrt.Node, k, i int, v mem.Pointer) (_ int, hard bool) {
	i, err := d.r.Recover(n.Elem, i, v)
	return i, err != nil && c.note(d, fault.At(err, fault.Index(k)))
}

// A SliceReader is the progress through one slice.
type SliceReader[T any] struct {
	// Item is where the next element is read.
	Item *T

	container
	n       *genrt.Node
	target  *[]T
	items   []T // the scratch list, or else the target's own memory
	spare   []T // the scratch list while the target's memory is used
	inPlace bool
	asks    bool // an old element may have to be kept
	start   int
	charged int // memory is charged as if the slice doubled
	link    *fast.Link[SliceReader[T]]
}

// Slice reads null or an empty array, or else enters the array at i.
func Slice[S ~[]T, T any](d *Decoder, n *genrt.Node, i int, v *S) (*SliceReader[T], int) {
	if !d.Inside(n) || n.Merges && cap(*v) > 0 {
		return nil, i | stop
	}
	if d.at(i) != '[' {
		if d.r.Text(i, 4) != "null" {
			return nil, i | stop
		}
		*v = nil
		return nil, i + 4
	}
	first := d.space(i + 1)
	switch d.at(first) {
	case 0:
		return nil, i | stop
	case ']':
		bind.EmptySlice(&d.r, n, v)
		return nil, first + 1
	}
	d.r.In.Descend(1)
	link := fast.Take[SliceReader[T]](&d.r.In.Scratch, n.Slot)
	s := &link.Value
	s.n, s.target, s.start, s.charged, s.link = n, (*[]T)(mem.Pointer(v)), i, cap(*v), link
	s.asks = cap(*v) > 0 && n.Elem.Plan.MayHoldTarget()
	s.inPlace = cap(*v) > 0 || d.r.In.ReviveSlice((*mem.Slice)(mem.Pointer(v)), n.Elem.Type) || n.Elem.Plan.Lends
	if s.inPlace {
		s.spare, s.items = s.items, (*v)[:0]
	}
	return s, s.add(d, first)
}

// More reports whether an element is to be read into Item.
func (s *SliceReader[T]) More() bool { return s != nil && s.Item != nil }

// Next finishes the element that ends or stops at i.
func (s *SliceReader[T]) Next(d *Decoder, i int) int {
	if count := len(s.items); count < s.charged && count < cap(s.items) && !s.inPlace {
		if j := d.Comma(i); d.at(j) > ' ' {
			s.items = s.items[:count+1]
			s.Item = &s.items[count]
			return j
		}
	}
	if i < 0 {
		var hard bool
		i, hard = d.recoverElement(&s.container, s.n, len(s.items)-1, i, mem.Pointer(s.Item))
		if hard {
			return s.finish(d, i)
		}
	}
	if j := d.space(i); d.at(j) == ']' {
		return s.finish(d, j+1)
	}
	i, more := d.advance(&s.container, i, len(s.items), ']')
	if !more {
		return s.finish(d, i)
	}
	return s.add(d, i)
}

// add makes a place for the element at i.
func (s *SliceReader[T]) add(d *Decoder, i int) int {
	count := len(s.items)
	if count == s.charged {
		s.charged = fast.Doubled(count)
		if s.note(d, d.r.In.ChargeItems(&s.n.Cost, s.charged, s.start)) {
			return s.finish(d, i)
		}
	}
	if count == cap(s.items) {
		s.items = slices.Grow(s.items, s.charged-count)
	}
	s.items = s.items[:count+1]
	s.Item = &s.items[count]
	if s.inPlace && (!s.asks || !keeps(s.n.Elem, mem.Pointer(s.Item))) {
		d.r.In.Renew(s.n.Elem.Type, mem.Pointer(s.Item), 1)
	}
	return i
}

// keeps reports whether the old element of a slice at p is decoded into as it is.
func keeps(elem *genrt.Node, p mem.Pointer) bool {
	rule := elem.Plan.Planner.Traits.KeepsElement
	return rule != nil && rule(elem.Plan, elem.Type.Value(p))
}

func (s *SliceReader[T]) finish(d *Decoder, i int) int {
	elem := s.n.Elem
	if s.inPlace {
		*s.target, s.items, s.spare = s.items, s.spare, nil
	} else {
		fast.SettleOf(&d.r.In.Decoding, s.target, &s.items, elem.Type, s.start)
	}
	s.Item, s.target = nil, nil
	fast.Give(&d.r.In.Scratch, s.n.Slot, s.link, uintptr(cap(s.items))*elem.Type.Size)
	return d.leave(&s.container, s.n, i)
}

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
	d.r.In.Descend(1)
	link := fast.Take[MapReader[K, V]](&d.r.In.Scratch, n.Slot)
	m := &link.Value
	m.n, m.target, m.start, m.count, m.link = n, (*map[K]V)(mem.Pointer(v)), i, 0, link
	return m, m.nextKey(d, i+1)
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
	last := len(m.entries) - 1
	for k := range last {
		if m.entries[k].Key == m.entries[last].Key {
			return true
		}
	}
	_, found := (*m.target)[m.entries[last].Key]
	return found
}

// store empties the list into the map.
func (m *MapReader[K, V]) store() {
	fast.OpenMapOf(m.target, len(m.entries))
	for k := range m.entries {
		(*m.target)[m.entries[k].Key] = m.entries[k].Value
	}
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
