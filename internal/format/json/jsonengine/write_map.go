//go:build !godwit.safe

package jsonengine

import (
	"github.com/godwit-codec/godwit/internal/fast"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/format/json/jsonwire"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/plan"
)

// object appends the map at v.
func (w writer) object(b []byte, st *writeStep, v mem.Pointer) (_ []byte, err error) {
	if *(*mem.Pointer)(v) == nil && st.nullable {
		return append(b, "null"...), nil
	}
	w.Descend(st.depth)
	err = w.Enter()
	if err != nil {
		return b, err
	}
	b = append(b, '{')
	if n := st.entries.Len(v); n > 0 {
		pairs := st.entries.Collect(v, n)
		b, err = w.members(b, st, pairs)
		st.entries.Release(pairs)
	}
	w.Ascend(st.depth + 1)
	return append(b, '}'), err
}

// members appends the entries of a map, which has some, with commas between them.
func (w writer) members(b []byte, st *writeStep, pairs *fast.Pairs) (_ []byte, err error) {
	st.entries.Spell(pairs)
	if st.node.Order != plan.Unordered {
		pairs.Sort()
	}
	for _, i := range pairs.Order {
		pair := st.entries.At(pairs, i)
		b, err = w.member(b, st, pairs.Texts[i], mem.Add(pair, st.entries.ValueOffset))
		if err != nil {
			return b, fault.At(err, fault.Key(st.entries.Key(pair)))
		}
	}
	return b[:len(b)-1], nil
}

// member appends a key of the map of st, the value at v and a comma.
func (w writer) member(b []byte, st *writeStep, key string, v mem.Pointer) (_ []byte, err error) {
	longer := jsonwire.AppendString(b, key, st.escaping)
	if longer == nil {
		return b, w.String(key)
	}
	b = append(longer, ':')
	// The commonest values take one step, which saves the call of run.
	switch only := &st.sub.code[0]; {
	case st.sub.depth > 0, only.length > 0:
		b, err = w.run(b, st.sub, v, fast.Single)
	case only.op == putString:
		if longer := jsonwire.AppendString(b, *(*string)(v), st.escaping); longer != nil {
			b = longer
		} else {
			b, err = w.run(b, st.sub, v, fast.Single)
		}
	case only.op == putInterface:
		b, err = w.dynamic(b, only, v)
		if err != nil {
			err = fault.For(err, only.node.Type)
		}
	default:
		b, err = w.run(b, st.sub, v, fast.Single)
	}
	if w.Sink != nil {
		b = w.Spill(b)
	}
	return append(b, ','), err
}
