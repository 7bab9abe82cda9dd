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
	keys, order := pairs.Texts, pairs.Order
	// The commonest values take one step, which saves the call of run.
	first := &st.sub.code[0]
	alone := st.sub.depth == 0
	for _, i := range order {
		b = append(jsonwire.AppendString(b, keys[i], w.Spec.Escaping), ':')
		pair := st.entries.At(pairs, i)
		switch v := mem.Add(pair, st.entries.ValueOffset); {
		case alone && first.op == putString:
			b = jsonwire.AppendString(b, *(*string)(v), w.Spec.Escaping)
		case alone && first.op == putInterface:
			b, err = w.dynamic(b, first, v)
			if err != nil {
				err = fault.For(err, first.node.Type)
			}
		default:
			b, err = w.run(b, st.sub, v, fast.Single)
		}
		if err != nil {
			return b, fault.At(err, fault.Key(st.entries.Key(pair)))
		}
		if w.Sink != nil {
			b = w.Spill(b)
		}
		b = append(b, ',')
	}
	return b[:len(b)-1], nil
}
