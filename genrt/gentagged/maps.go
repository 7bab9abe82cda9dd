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
	case count == 0:
		return nil, end
	}
	link := fast.Take[MapReader[K, V]](&d.r.In.Scratch, n.Slot)
	m := &link.Value
	m.link = link
	m.counted.Begin(&d.r, n, *v, int(count))
	return m, m.nextKey(d, end, true)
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
		if end := d.key(m.counted.Node().Plan.Key, i, m.counted.Key()); end >= 0 {
			return end
		}
		i, more = m.counted.ReadEntry(&d.r, i)
	}
	if i >= 0 {
		m.counted.End(&d.r)
		fast.Give(&d.r.In.Scratch, m.counted.Node().Slot, m.link, m.counted.Node().Elem.Type.Size)
	}
	return i
}

// key reads a map's key into p.
func (d *Decoder) key(key *plan.Node, i int, p mem.Pointer) int {
	if key.Kind == plan.String {
		return d.string(i, (*string)(p))
	}
	var x int64
	end := Int(d, i, &x)
	if end < 0 || x < 0 && key.Kind == plan.Uint || !key.StoreInteger(p, uint64(x)) {
		return i | stop
	}
	return end
}
