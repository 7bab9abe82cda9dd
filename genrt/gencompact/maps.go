//go:build !godwit.safe

package gencompact

import (
	"github.com/godwit-codec/godwit/genrt"
	"github.com/godwit-codec/godwit/internal/fast"
	"github.com/godwit-codec/godwit/internal/format/compact/compactwire"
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

// Map reads the length of a map and its first key.
func Map[M ~map[K]V, K comparable, V any](d *Decoder, n *genrt.Node, i int, v *M) (*MapReader[K, V], int) {
	count, end := d.length(i)
	switch {
	case end < 0 || !d.Inside(n):
		return nil, i | stop
	case count == 0:
		return nil, end
	case !bind.ReserveMap(&d.r, n, end, uint64(count), v):
		return nil, i | stop
	}
	link := fast.Take[MapReader[K, V]](&d.r.In.Scratch, n.Slot)
	m := &link.Value
	m.link = link
	m.counted.Begin(&d.r, n, *v, count)
	return m, m.nextKey(d, end)
}

// More reports whether a value is to be read into Item.
func (m *MapReader[K, V]) More() bool { return m != nil && m.counted.Reading() }

// Next stores Item, which ends or stops at i, and reads the next key.
func (m *MapReader[K, V]) Next(d *Decoder, i int) int {
	i, more := m.counted.Store(&d.r, i, &m.Item)
	if more {
		return m.nextKey(d, i)
	}
	if i >= 0 {
		m.counted.End(&d.r)
		fast.Give(&d.r.In.Scratch, m.counted.Node().Slot, m.link, m.counted.Node().Elem.Type.Size)
	}
	return i
}

func (m *MapReader[K, V]) nextKey(d *Decoder, i int) int {
	key, budget := m.counted.Node().Key, d.r.In.Budget
	end := d.key(key.Plan, i, m.counted.Key())
	if end < 0 {
		var err error
		end, err = d.r.Recover(key, i, m.counted.Key())
		if err != nil {
			return m.counted.Fail(&d.r, end, err)
		}
	}
	m.counted.Inherit(&d.r, &m.Item)
	if m.counted.Repeats() {
		d.r.In.Budget = budget
		end, _ = m.counted.ReadEntry(&d.r, i) // which fails
	}
	return end
}

// key reads a map's key into p.
func (d *Decoder) key(key *plan.Node, i int, p mem.Pointer) int {
	switch {
	case key.Kind == plan.String:
		return d.string(i, (*string)(p))
	case key.Bits == 8:
		return Byte(d, i, (*byte)(p))
	}
	x, end := d.varint(i)
	if key.Kind == plan.Int {
		x = uint64(compactwire.DecodeZigZag(x))
	}
	if end < 0 || !key.StoreInteger(p, x) {
		return i | stop
	}
	return end
}
