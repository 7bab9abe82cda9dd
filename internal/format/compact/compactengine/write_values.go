//go:build !godwit.safe

package compactengine

import (
	"encoding/binary"
	"reflect"

	"github.com/godwit-codec/godwit/internal/core"
	"github.com/godwit-codec/godwit/internal/fast"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/format/compact/compacttoken"
	"github.com/godwit-codec/godwit/internal/format/compact/compactwire"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/walk"
)

// writeOther runs the steps that are kept out of the loop. b has headroom.
func (c *program) writeOther(w *compacttoken.Writer, b []byte, st *step, v mem.Pointer, depth int) ([]byte, error) {
	if depth > st.deepest {
		return c.writeByReference(w, b, st, v, depth)
	}
	switch st.op {
	case opInt16:
		return compactwire.PutVarint(b, compactwire.EncodeZigZag(int64(*(*int16)(v)))), nil
	case opUint16:
		return compactwire.PutVarint(b, uint64(*(*uint16)(v))), nil
	case opFloat32:
		return binary.LittleEndian.AppendUint32(b, *(*uint32)(v)), nil
	case opPointer:
		return st.sub.write(w, compactwire.PutByte(b, 1), *(*mem.Pointer)(v), fast.Single, depth+st.depth)
	case opPacked:
		return writeContent(w, b, mem.Elements[byte](v, st.count)), nil
	case opPackedSlice:
		s := (*mem.Slice)(v)
		return writeContent(w, putLength(b, s.Len), mem.Elements[byte](s.Data, s.Len*int(st.elem.Size))), nil
	case opArray:
		if st.integers != compacttoken.NoIntegers {
			return compacttoken.WriteIntegers(w, b, st.integers, v, st.count), nil
		}
		return st.sub.write(w, b, v, st.count, depth+st.depth+1)
	case opMap:
		return st.writeMap(w, b, v, depth+st.depth+1)
	case opMarshaler:
		// The method appends past the place of the longest length.
		data, err := walk.Marshal(b[len(b):cap(b)][binary.MaxVarintLen64:], st.node, st.typ.Value(v))
		if err != nil {
			return b, fault.For(err, st.node.Type)
		}
		return append(compactwire.AppendInt(b, int64(len(data))), data...), nil
	case opAny:
		if *(*any)(v) == nil {
			return compactwire.PutByte(b, 0), nil
		}
	case opUnion:
		if held := st.typ.Value(v).Elem(); held.IsValid() {
			for i := range st.variants {
				if variant := &st.variants[i]; variant.typ.Type == held.Type() {
					return variant.write(w, b, v, held, depth+st.depth+1)
				}
			}
		}
	}
	return c.writeByReference(w, b, st, v, depth)
}

// write writes the interface at p, which holds this variant.
func (v *variant) write(w *compacttoken.Writer, b []byte, p mem.Pointer, held reflect.Value, depth int) ([]byte, error) {
	p = v.typ.Unbox(p)
	if v.lends { // an interface with methods has the same second word
		p = core.RefTo(walk.Addressable(held))
	}
	b, err := v.program.write(w, append(b, v.label...), p, fast.Single, depth)
	if err != nil {
		err = fault.At(err, v.step)
	}
	return b, err
}

// writeByReference hands the value of st to the reference.
func (c *program) writeByReference(w *compacttoken.Writer, b []byte, st *step, v mem.Pointer, depth int) ([]byte, error) {
	return core.ProfileOf(st.node.Planner).WriteByReference(w, b, depth+st.depth, st.node, st.typ.Value(v))
}
