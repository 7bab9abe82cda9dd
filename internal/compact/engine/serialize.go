//go:build !godwit.safe

package engine

import (
	"sync/atomic"
	"time"

	"github.com/godwit-codec/godwit/internal/compact/reference"
	"github.com/godwit-codec/godwit/internal/compact/wire"
	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/core"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/plan"
)

// Serializer returns a function that hands the primitives of a T, whose node
// is n, to a BinaryWriter. It leaves to other a nil argument, a
// [wire.Buffer] and a T with generated code. The result is nil if the options rule the engine out.
func Serializer[T any](n *plan.Node, other func(wire.BinaryWriter, *T) error) func(wire.BinaryWriter, *T) error {
	p := core.ProfileOf(n.Planner)
	if p.Config.Has(config.Reference|config.Fingerprint) || inlineDepth(n) > p.Config.MaxDepth {
		return nil
	}
	k := newCompiler(nil, &p.Config)
	c := k.programOf(n)
	// Generated code is looked for on first use, since a package's variables
	// are set before it registers itself.
	var ungenerated atomic.Bool
	return func(w wire.BinaryWriter, v *T) error {
		if _, stock := w.(*wire.Buffer); stock || w == nil || v == nil {
			return other(w, v)
		}
		if !ungenerated.Load() {
			if core.EncoderOf(n).Serialize != nil {
				return other(w, v)
			}
			ungenerated.Store(true)
		}
		if err := c.serialize(w, mem.Pointer(v), single, 0); err != nil {
			return p.Finish(err)
		}
		return nil
	}
}

// serialize is [program.write] for a BinaryWriter.
func (c *program) serialize(w wire.BinaryWriter, p mem.Pointer, count, depth int) error {
	for in, left := c.first, count; ; in = in.next() {
		v := mem.Add(p, in.offset)
	dispatch:
		var err error
		switch in.op {
		case opEnd:
			if left--; left <= 0 {
				return nil
			}
			p, in = mem.Add(p, c.stride), c.first
			v = mem.Add(p, in.offset)
			goto dispatch
		case opBool:
			w.WriteBool(*(*bool)(v))
		case opInt8:
			w.WriteInt8(*(*int8)(v))
		case opUint8:
			w.WriteUint8(*(*uint8)(v))
		case opFloat32:
			w.WriteFloat32(*(*float32)(v))
		case opFloat64:
			w.WriteFloat64(*(*float64)(v))
		case opInt16:
			w.WriteInt(int64(*(*int16)(v)))
		case opInt32:
			w.WriteInt(int64(*(*int32)(v)))
		case opInt64:
			w.WriteInt(*(*int64)(v))
		case opUint16:
			w.WriteUint(uint64(*(*uint16)(v)))
		case opUint32:
			w.WriteUint(uint64(*(*uint32)(v)))
		case opUint64:
			w.WriteUint(*(*uint64)(v))
		case opString:
			w.WriteString(*(*string)(v))
		case opTime:
			wire.WriteTime(w, *(*time.Time)(v))
		case opScalarPointer:
			in, v = in.next(), *(*mem.Pointer)(v)
			if w.WriteBool(v != nil); v != nil {
				goto dispatch
			}
		case opSlice:
			s := (*mem.Slice)(v)
			if in.integers != opInt64 || depth > in.deepest {
				goto other
			}
			w.WriteInt(int64(s.Len))
			for _, x := range *(*[]int64)(v) {
				w.WriteInt(x)
			}
		case opArray:
			if in.integers != opInt64 {
				goto other
			}
			for _, x := range mem.Elements[int64](v, in.count) {
				w.WriteInt(x)
			}
		default:
			goto other
		}
		continue
	other:
		if err = in.serializeOther(w, v, depth); err != nil {
			return c.locate(err, in, p, indexOf(count, left))
		}
	}
}

// serializeOther runs the instructions that are kept out of the loop.
func (in *instr) serializeOther(w wire.BinaryWriter, v mem.Pointer, depth int) error {
	op := in.op
	if depth > in.deepest {
		op = opReference
	}
	switch depth += in.depth; op {
	case opPointer:
		target := *(*mem.Pointer)(v)
		if w.WriteBool(target != nil); target == nil {
			return nil
		}
		return in.sub.serialize(w, target, single, depth)
	case opSlice:
		s := *(*mem.Slice)(v)
		if w.WriteInt(int64(s.Len)); s.Len == 0 {
			return nil
		}
		return in.sub.serialize(w, s.Data, s.Len, depth+1)
	case opArray:
		return in.sub.serialize(w, v, in.count, depth+1)
	case opMap:
		return in.serializeMap(w, v, depth+1)
	}
	return reference.Serialize(w, in.node, in.typ.Value(v), depth, false)
}

func (in *instr) serializeMap(w wire.BinaryWriter, p mem.Pointer, depth int) error {
	m := in.entries
	switch m.native {
	case nativeStringString:
		serializeNative(w, *(*map[string]string)(p), func(k, v string) { w.WriteString(k); w.WriteString(v) })
	case nativeStringInt:
		serializeNative(w, *(*map[string]int)(p), func(k string, v int) { w.WriteString(k); w.WriteInt(int64(v)) })
	case nativeIntString:
		serializeNative(w, *(*map[int]string)(p), func(k int, v string) { w.WriteInt(int64(k)); w.WriteString(v) })
	case nativeIntInt:
		serializeNative(w, *(*map[int]int)(p), func(k, v int) { w.WriteInt(int64(k)); w.WriteInt(int64(v)) })
	default:
		n := m.Len(p)
		if w.WriteInt(int64(n)); n == 0 {
			return nil
		}
		pairs := m.Collect(p, n)
		err := in.sub.serialize(w, pairs.Data, n, depth)
		m.Release(pairs)
		return err
	}
	return nil
}

func serializeNative[K comparable, V any](w wire.BinaryWriter, m map[K]V, entry func(K, V)) {
	left := len(m)
	w.WriteInt(int64(left))
	for k, v := range m {
		entry(k, v)
		if left--; left == 0 {
			break // spares the iterator its search of the remaining slots
		}
	}
}
