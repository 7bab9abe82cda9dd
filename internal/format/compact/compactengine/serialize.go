//go:build !godwit.safe

package compactengine

import (
	"sync/atomic"
	"time"

	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/core"
	"github.com/godwit-codec/godwit/internal/fast"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/format/compact/compacttoken"
	"github.com/godwit-codec/godwit/internal/format/compact/compactwalk"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/plan"
)

// Serializer returns a function that hands the primitives of a T, whose node
// is n, to a BinaryWriter. It leaves to other a nil argument and a
// [compacttoken.Buffer]. The result is nil if the options rule the engine out.
func Serializer[T any](n *plan.Node, other func(compacttoken.BinaryWriter, *T) error) func(compacttoken.BinaryWriter, *T) error {
	p := core.ProfileOf(n.Planner)
	if p.Config.Has(config.Reference|config.Fingerprint) || inlineDepth(n) > p.Config.MaxDepth {
		return nil
	}
	generated := func() func(compacttoken.BinaryWriter, *T) error {
		if code, ok := core.EncoderOf(n).Code.(compacttoken.Generated[T]); ok {
			return code(other)
		}
		return nil
	}
	if serialize := generated(); serialize != nil {
		return serialize
	}
	k := newCompiler(false)
	c := k.programOf(n)
	first := c.first
	// Generated code is looked for again on first use, since a package's
	// variables are set before it registers itself.
	var late atomic.Pointer[func(compacttoken.BinaryWriter, *T) error]
	return func(w compacttoken.BinaryWriter, v *T) error {
		serialize := late.Load()
		if serialize == nil {
			serialize = new(generated())
			late.Store(serialize)
		}
		if *serialize != nil {
			return (*serialize)(w, v)
		}
		if _, stock := w.(*compacttoken.Buffer); stock || w == nil || v == nil {
			return other(w, v)
		}
		if st, err := first.serializeFrom(w, mem.Pointer(v), 0); err != nil {
			return p.Finish(st.locate(err, fast.Single))
		}
		return nil
	}
}

// serialize is [program.write] for a BinaryWriter.
func (c *program) serialize(w compacttoken.BinaryWriter, p mem.Pointer, count, depth int) error {
	for i := range max(count, 1) {
		v := mem.Add(p, uintptr(i)*c.stride)
		if st, err := c.first.serializeFrom(w, v, depth); err != nil {
			return st.locate(err, indexOf(count, count-i))
		}
	}
	return nil
}

// serializeFrom runs a program from st to its end, on the value at p. With an
// error it returns the step that failed.
//
// Every call of w costs a reload of what is live, so the loop keeps little. The
// commonest opcodes are tested for in turn, which is quicker than the indirect
// jump of a switch.
func (st *step) serializeFrom(w compacttoken.BinaryWriter, p mem.Pointer, depth int) (*step, error) {
	for ; ; st = st.next() {
		switch v := mem.Add(p, st.offset); {
		case st.op == opInt64:
			w.WriteInt(*(*int64)(v))
		case st.op == opString:
			w.WriteString(*(*string)(v))
		case st.op == opEnd:
			return nil, nil
		case st.integers == compacttoken.Int64s && depth <= st.deepest:
			n := st.count
			if st.op == opSlice {
				v, n = (*mem.Slice)(v).Data, (*mem.Slice)(v).Len
				w.WriteInt(int64(n))
			}
			i := 0
			for ; i+2 <= n; i += 2 {
				w.WriteInt(*(*int64)(mem.Add(v, 8*i)))
				w.WriteInt(*(*int64)(mem.Add(v, 8*i+8)))
			}
			if i < n {
				w.WriteInt(*(*int64)(mem.Add(v, 8*i)))
			}
		case st.op == opScalarPointer:
			v = *(*mem.Pointer)(v)
			w.WriteBool(v != nil)
			switch {
			case v == nil:
			case st.target == opInt64:
				w.WriteInt(*(*int64)(v))
			case st.target == opString:
				w.WriteString(*(*string)(v))
			default:
				if err := st.sub.first.serializeOther(w, v, depth); err != nil {
					return st, err
				}
			}
		case st.op == opUint64:
			w.WriteUint(*(*uint64)(v))
		case st.op == opUint8:
			w.WriteUint8(*(*uint8)(v))
		case st.op == opBool:
			w.WriteBool(*(*bool)(v))
		case st.op == opFloat64:
			w.WriteFloat64(*(*float64)(v))
		case st.op == opMap && depth <= st.deepest:
			if err := st.serializeMap(w, v, depth+st.depth+1); err != nil {
				return st, err
			}
		default:
			if err := st.serializeOther(w, v, depth); err != nil {
				return st, err
			}
		}
	}
}

// serializeOther runs the steps that are kept out of the loop.
func (st *step) serializeOther(w compacttoken.BinaryWriter, v mem.Pointer, depth int) error {
	if depth > st.deepest {
		return compactwalk.Serialize(w, st.node, st.typ.Value(v), depth+st.depth, false)
	}
	depth += st.depth
	switch st.op {
	case opBool:
		w.WriteBool(*(*bool)(v))
	case opUint8:
		w.WriteUint8(*(*uint8)(v))
	case opUint64:
		w.WriteUint(*(*uint64)(v))
	case opFloat64:
		w.WriteFloat64(*(*float64)(v))
	case opInt8:
		w.WriteInt8(*(*int8)(v))
	case opInt16:
		w.WriteInt(int64(*(*int16)(v)))
	case opInt32:
		w.WriteInt(int64(*(*int32)(v)))
	case opUint16:
		w.WriteUint(uint64(*(*uint16)(v)))
	case opUint32:
		w.WriteUint(uint64(*(*uint32)(v)))
	case opFloat32:
		w.WriteFloat32(*(*float32)(v))
	case opTime:
		compacttoken.WriteTime(w, *(*time.Time)(v))
	case opPointer:
		target := *(*mem.Pointer)(v)
		w.WriteBool(target != nil)
		if target == nil {
			return nil
		}
		return st.sub.serialize(w, target, fast.Single, depth)
	case opSlice:
		s := *(*mem.Slice)(v)
		w.WriteInt(int64(s.Len))
		if s.Len == 0 {
			return nil
		}
		return st.sub.serialize(w, s.Data, s.Len, depth+1)
	case opArray:
		return st.sub.serialize(w, v, st.count, depth+1)
	case opAny:
		if *(*any)(v) != nil {
			return compactwalk.Serialize(w, st.node, st.typ.Value(v), depth, false)
		}
		w.WriteInt(0)
	default:
		return compactwalk.Serialize(w, st.node, st.typ.Value(v), depth, false)
	}
	return nil
}

func (st *step) serializeMap(w compacttoken.BinaryWriter, p mem.Pointer, depth int) error {
	var space fast.MapSpace
	entries := st.lister.List(p, &space)
	w.WriteInt(int64(len(entries)))
	for _, e := range entries {
		err := st.keys.serializeOne(w, e.Key, depth)
		if err == nil {
			err = st.sub.serializeOne(w, e.Value, depth)
		}
		if err != nil {
			return fault.At(err, fault.Key(st.lister.KeyType.Value(e.Key)))
		}
	}
	st.lister.Release(&space)
	return nil
}

// serializeOne is [program.writeOne] for a BinaryWriter.
func (c *program) serializeOne(w compacttoken.BinaryWriter, p mem.Pointer, depth int) error {
	switch c.only {
	case opString:
		w.WriteString(*(*string)(p))
	case opInt64:
		w.WriteInt(*(*int64)(p))
	default:
		return c.serialize(w, p, fast.Single, depth)
	}
	return nil
}
