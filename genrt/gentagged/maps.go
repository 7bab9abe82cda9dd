//go:build !godwit.safe

package gentagged

import (
	"github.com/godwit-codec/godwit/genrt"
	"github.com/godwit-codec/godwit/internal/fast"
	"github.com/godwit-codec/godwit/internal/format/tagged/taggedtoken"
	"github.com/godwit-codec/godwit/internal/gen/bind"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/plan"
)

// A MapReader is the progress through one map.
type MapReader[K comparable, V any] struct {
	// Item is where the next value is read.
	Item V

	counted bind.CountedMap[K, V]
	link    *fast.Link[MapReader[K, V]]
}

// Map reads the head of a map and its first key.
func Map[M ~map[K]V, K comparable, V any](d *Decoder, n *genrt.Node, i int, v *M) (*MapReader[K, V], int) {
	count, end := d.length(i, taggedtoken.FormMap)
	switch {
	case end < 0 && d.isNil(i) && d.Inside(n):
		*v = nil
		return nil, i + 1
	case end < 0 || !bind.ReserveMap(&d.r, n, end, count, v):
		return nil, i | stop
	}
	if n.Elem.IsScalar() {
		end, count = readScalars(d, n, end, *v, count)
	}
	if count == 0 {
		return nil, end
	}
	link := fast.Take[MapReader[K, V]](&d.r.In.Scratch, n.Slot)
	m := &link.Value
	m.link = link
	m.counted.Begin(&d.r, n, *v, int(count))
	return m, m.nextKey(d, end, true)
}

// readScalars reads entries into m for as long as they are in their usual form, and
// returns its cursor and how many of count are left. Their values are scalars, which
// no other back end is given, and so lie on the stack.
func readScalars[K comparable, V any](d *Decoder, n *genrt.Node, i int, m map[K]V, count uint64) (_ int, left uint64) {
	for in := d.r.In; count > 0; count-- {
		var key K
		var item V
		budget, size := in.Budget, len(m)
		end := d.scalar(n.Elem.Plan, d.scalar(n.Key.Plan, i, mem.Pointer(&key)), mem.Pointer(&item))
		if end >= 0 {
			m[key] = item
		}
		if end < 0 || n.Tracks && len(m) == size {
			in.Budget = budget
			break
		}
		i = end
	}
	return i, count
}

// More reports whether a value is to be read into Item.
func (m *MapReader[K, V]) More() bool { return m != nil && m.counted.Reading() }

// Next stores Item, which ends or stops at i, and reads the next key.
func (m *MapReader[K, V]) Next(d *Decoder, i int) int {
	i, more := m.counted.Store(&d.r, i, &m.Item)
	return m.nextKey(d, i, more)
}

// nextKey reads the key at i if there are more entries. It leaves each entry whose
// key is unusual to the reference.
func (m *MapReader[K, V]) nextKey(d *Decoder, i int, more bool) int {
	for more {
		budget := d.r.In.Budget
		if end := d.scalar(m.counted.Node().Plan.Key, i, m.counted.Key()); end >= 0 && !m.counted.Repeats() {
			m.counted.Inherit(&d.r, &m.Item)
			return end
		}
		d.r.In.Budget = budget
		i, more = m.counted.ReadEntry(&d.r, i)
	}
	if i >= 0 {
		m.counted.End(&d.r)
		fast.Give(&d.r.In.Scratch, m.counted.Node().Slot, m.link, m.counted.Node().Elem.Type.Size)
	}
	return i
}

// scalar reads a value of n into p.
func (d *Decoder) scalar(n *plan.Node, i int, p mem.Pointer) int {
	if n.Kind == plan.String {
		return d.string(i, (*string)(p))
	}
	return d.number(n, i, p)
}

// number is [Decoder.scalar] for anything but a string.
func (d *Decoder) number(n *plan.Node, i int, p mem.Pointer) int {
	switch {
	case n.Kind == plan.Bool:
		return Bool(d, i, (*bool)(p))
	case n.Kind == plan.Float && n.Bits == 64:
		return Float64(d, i, (*float64)(p))
	case n.Kind == plan.Float:
		return Float32(d, i, (*float32)(p))
	}
	var x int64
	end := Int(d, i, &x)
	if end < 0 || x < 0 && n.Kind == plan.Uint || !n.StoreInteger(p, uint64(x)) {
		return i | stop
	}
	return end
}
