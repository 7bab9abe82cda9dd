//go:build !godwit.safe

package jsonengine

import (
	"github.com/godwit-codec/godwit/internal/fast"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/format/json/jsonwire"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/token"
)

// object writes the map at v.
func (w writer) object(n int, st *writeStep, v mem.Pointer) (int, error) {
	switch {
	case fast.IsNilMap(v) && st.nullable:
		return w.putNull(n), nil
	case w.Depth+st.depth >= w.Config.MaxDepth:
		return n, w.TooDeep()
	case mem.MapLen(v) == 0:
		return w.putByte(w.putByte(n, '{'), '}'), nil
	}
	var space fast.MapSpace
	entries := st.entries.List(v, &space)
	if st.node.Order != plan.Unordered {
		st.entries.Sort(entries, &space)
	}
	w.Descend(st.depth + 1)
	n, err := w.members(n, st, entries)
	w.Ascend(st.depth + 1)
	st.entries.Release(&space)
	return w.putByte(w.withRoom(n), '}'), err
}

// members writes the opening brace and the entries of a map, which has some.
func (w writer) members(n int, st *writeStep, entries []fast.MapEntry) (int, error) {
	lead := byte('{')
	for i := range entries {
		e := &entries[i]
		if w.Sink != nil {
			n = w.took(w.Spill(w.Buf[:n]))
		}
		n, lead = w.putByte(w.withRoom(n), lead), ','

		var end int
		if key := st.node.Key; key.Kind == plan.String {
			end = w.putString(n, *(*string)(e.Key), st.escaping)
		} else {
			end = w.putIntegerKey(n, key, e.Key)
		}
		var err error
		if end < 0 {
			w.Buf = w.Buf[:n]
			err = token.WriterOf(w.Writer).String(*(*string)(e.Key)) // which refuses it too
		} else {
			n, err = w.one(w.putByte(end, ':'), st.sub, e.Value)
		}
		if err != nil {
			return n, fault.At(err, fault.Key(st.entries.KeyType.Value(e.Key)))
		}
	}
	return n, nil
}

// putIntegerKey needs room.
func (w writer) putIntegerKey(n int, key *plan.Node, p mem.Pointer) int {
	n = w.putByte(n, '"')
	if key.Kind == plan.Int {
		n += jsonwire.PutInt(w.number(n), mem.LoadInt(p, key.Bits))
	} else {
		n += jsonwire.PutUint(w.number(n), mem.LoadUint(p, key.Bits))
	}
	return w.putByte(n, '"')
}

// one is run for the one value at v. The commonest take one step, and need no loop.
func (w writer) one(n int, prog *writeProgram, v mem.Pointer) (_ int, err error) {
	switch only := prog.first; {
	case prog.leaf == putString:
		if end := w.putString(n, *(*string)(v), only.escaping); end >= 0 {
			return end, nil
		}
	case prog.leaf == putFloat64 && jsonwire.IsFinite(*(*float64)(v)):
		n = w.withRoom(n)
		return n + jsonwire.PutFloat64(w.number(n), *(*float64)(v)), nil
	case prog.leaf == putInt64:
		n = w.withRoom(n)
		return n + jsonwire.PutInt(w.number(n), *(*int64)(v)), nil
	case only.length > 0 || w.Depth > prog.deepest:
	case only.op == putInterface:
		n, err = w.dynamic(w.withRoom(n), only, v)
		return n, only.locateAlone(err)
	case only.op == putSlice:
		n, err = w.array(w.withRoom(n), only, (*mem.Slice)(v).Data, (*mem.Slice)(v).Len)
		return n, only.locateAlone(err)
	}
	return w.run(n, prog, v, fast.Single)
}
