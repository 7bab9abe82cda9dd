//go:build !godwit.safe

package compactengine

import (
	"encoding/binary"
	"reflect"
	"time"

	"github.com/godwit-codec/godwit/internal/core"
	"github.com/godwit-codec/godwit/internal/fast"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/format/compact/compacttoken"
	"github.com/godwit-codec/godwit/internal/format/compact/compactwire"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/walk"
)

// writeOther writes the value at v, which the loop has left and is neither nil nor empty.
func (st *step) writeOther(o *output, at, v mem.Pointer, depth int) (mem.Pointer, error) {
	if depth > st.deepest {
		return st.writeByReference(o, at, v, depth)
	}
	switch st.op {
	case opTime:
		return o.resume(compactwire.AppendTime(o.bytes(at), *(*time.Time)(v))), nil
	case opPacked:
		return o.putContent(at, mem.Elements[byte](v, st.count)), nil
	case opPackedSlice:
		s := (*mem.Slice)(v)
		return o.putContent(putLength(at, s.Len), mem.Elements[byte](s.Data, s.Len*int(st.elem.Size))), nil
	case opSlice:
		s := (*mem.Slice)(v)
		if st.target == opTime {
			return writeTimes(o, putLength(at, s.Len), mem.Elements[time.Time](s.Data, s.Len)), nil
		}
		return o.resume(compacttoken.WriteIntegers(o.w, o.bytes(putLength(at, s.Len)), st.integers, s.Data, s.Len)), nil
	case opArray:
		if st.integers != compacttoken.NoIntegers {
			return o.resume(compacttoken.WriteIntegers(o.w, o.bytes(at), st.integers, v, st.count)), nil
		}
		return st.sub.write(o, at, v, st.count, depth+st.depth+1)

	case opMarshaler:
		return st.writeMarshaler(o, at, v)
	case opExtension:
		if nesting := o.w.Nesting; nesting.TryHop(o.w.Config.MaxDepth) {
			return st.writeExtension(o, at, v, depth+st.depth)
		}
	case opAny:
		return st.writeAny(o, at, (*any)(v), depth+st.depth)
	case opUnion:
		if held := st.typ.Value(v).Elem(); held.IsValid() {
			for i := range st.variants {
				if variant := &st.variants[i]; variant.typ.Type == held.Type() {
					return variant.write(o, at, v, held, depth+st.depth+1)
				}
			}
		}
	}
	return st.writeByReference(o, at, v, depth)
}

func (st *step) writeMarshaler(o *output, at, v mem.Pointer) (mem.Pointer, error) {
	// The method appends past the place of the longest length.
	b := o.bytes(at)
	data, err := walk.CallMarshaler(b[len(b):cap(b)][binary.MaxVarintLen64:], st.node, st.typ.Addr(v))
	switch {
	case err != nil:
		return at, fault.For(fault.Hook(err, fault.NoOffset), st.node.Type)
	case st.node.Kind == plan.Text && st.node.ChecksUTF8 && !fast.ValidUTF8(data):
		return at, fault.For(compacttoken.InvalidText(), st.node.Type)
	}
	return o.resume(append(o.bytes(putLength(at, len(data))), data...)), nil
}

// writeExtension converts the value at v in scratch, whose address no user's code sees.
func (st *step) writeExtension(o *output, at, v mem.Pointer, depth int) (mem.Pointer, error) {
	wire, ok := st.wires.Get().(mem.Pointer)
	if !ok {
		wire = st.elem.New()
	}
	err := st.node.Extension.Encode(st.typ.Value(v), st.elem.Value(wire))
	if err == nil {
		at, err = st.sub.writeOne(o, at, wire, depth)
	}
	if err != nil {
		return at, fault.For(err, st.node.Type)
	}
	st.elem.Clear(wire, 1)
	st.wires.Put(wire)
	return at, nil
}

// writeAny writes *box, which is not nil. All empty interfaces have one layout.
func (st *step) writeAny(o *output, at mem.Pointer, box *any, depth int) (mem.Pointer, error) {
	b, err := st.dynamic.Append(o.w, o.bytes(at), box, depth)
	if err != nil {
		return at, fault.For(err, st.node.Type)
	}
	return o.resume(b), nil
}

// write writes the interface at p, which holds this variant.
func (v *variant) write(o *output, at, p mem.Pointer, held reflect.Value, depth int) (mem.Pointer, error) {
	p = v.typ.Unbox(p)
	if v.lends { // an interface with methods has the same second word
		p = core.RefTo(walk.Addressable(held))
	}
	at, err := v.program.write(o, o.putContent(at, v.label), p, fast.Single, depth)
	if err != nil {
		err = fault.At(err, v.step)
	}
	return at, err
}

// writeByReference hands the value of st to the reference.
func (st *step) writeByReference(o *output, at, v mem.Pointer, depth int) (mem.Pointer, error) {
	b, err := core.ProfileOf(st.node.Planner).WriteByReference(o.w, o.bytes(at), depth+st.depth, st.node, st.typ.Value(v))
	return o.resume(b), err
}
