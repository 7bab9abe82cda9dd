//go:build !godwit.safe

package jsonengine

import (
	"github.com/godwit-codec/godwit/internal/fast"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/format/json/jsonwire"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/plan"
)

// encodeScratch holds the keys of the maps that are open, each map's after
// those of the one around it.
type encodeScratch struct {
	keys   []string
	order  []uint64 // a rank, then an index among the map's keys
	digits []byte   // the text of integer keys
}

// maxIdleKeys is the most keys that a Writer keeps room for between values.
const maxIdleKeys = 1 << 16

// object appends the map at v.
func (w writer) object(b []byte, st *writeStep, v mem.Pointer) (_ []byte, err error) {
	if *(*mem.Pointer)(v) == nil && st.nullable {
		return append(b, "null"...), nil
	}
	w.Depth += st.depth
	if err = w.Enter(); err != nil {
		return b, err
	}
	b = append(b, '{')
	if n := st.entries.Len(v); n > 0 {
		s := w.scratch()
		keys, digits := len(s.keys), len(s.digits)
		pairs := st.entries.Collect(v, n)
		b, err = w.members(b, st, pairs.Data, n)
		st.entries.Release(pairs)
		clear(s.keys[keys:])
		s.keys, s.order, s.digits = s.keys[:keys], s.order[:keys], s.digits[:digits]
		if keys == 0 && cap(s.keys) > maxIdleKeys {
			*s = encodeScratch{}
		}
	}
	w.Depth -= st.depth + 1
	return append(b, '}'), err
}

func (w writer) members(b []byte, st *writeStep, pairs mem.Pointer, n int) (_ []byte, err error) {
	s, size := w.scratch(), st.entries.Pair.Size
	for i := range n {
		pair := mem.Add(pairs, uintptr(i)*size)
		if key := st.node.Key; key.Kind == plan.String {
			s.keys = append(s.keys, *(*string)(pair))
		} else {
			s.keys = append(s.keys, s.integerKey(key, pair))
		}
		s.order = append(s.order, uint64(i))
	}
	keys, order := s.keys[len(s.keys)-n:], s.order[len(s.order)-n:]
	if n > 1 && st.node.Planner.SortsMaps() {
		fast.Sort(order, keys)
	}
	// The commonest values take one step, which saves the call of run.
	first := &st.sub.code[0]
	alone := st.sub.depth == 0
	for _, i := range order {
		b = append(jsonwire.AppendString(b, keys[i], w.Escaping), ':')
		pair := mem.Add(pairs, uintptr(i)*size)
		switch v := mem.Add(pair, st.entries.ValueOffset); {
		case alone && first.op == putString:
			b = jsonwire.AppendString(b, *(*string)(v), w.Escaping)
		case alone && first.op == putInterface:
			if b, err = w.dynamic(b, first, v); err != nil {
				err = fault.For(err, first.node.Type)
			}
		default:
			b, err = w.run(b, st.sub, v, single)
		}
		if err != nil {
			return b, fault.At(err, fault.Key(st.entries.Pair.Value(pair).Field(0)))
		}
		if w.Sink != nil {
			b = w.Spill(b)
		}
		b = append(b, ',')
	}
	return b[:len(b)-1], nil
}

// integerKey returns the text of the key at p. It stays as it is until the
// map is closed, since digits is only appended to until then.
func (s *encodeScratch) integerKey(key *plan.Node, p mem.Pointer) string {
	start := len(s.digits)
	if key.Kind == plan.Int {
		s.digits = jsonwire.AppendInt(s.digits, mem.LoadInt(p, key.Bits))
	} else {
		s.digits = jsonwire.AppendUint(s.digits, mem.LoadUint(p, key.Bits))
	}
	return mem.AsString(s.digits[start:])
}
