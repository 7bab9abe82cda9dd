//go:build !godwit.safe

package engine

import (
	"encoding/binary"
	"reflect"

	"github.com/godwit-codec/godwit/internal/compact/reference"
	"github.com/godwit-codec/godwit/internal/compact/wire"
	"github.com/godwit-codec/godwit/internal/core"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/token"
	"github.com/godwit-codec/godwit/internal/walk"
)

// writeOther runs the instructions that are kept out of the loop. b has headroom.
func (c *program) writeOther(w *wire.Writer, b []byte, in *instr, v mem.Pointer, depth int) ([]byte, error) {
	if depth > in.deepest {
		return c.writeByReference(w, b, in, v, depth)
	}
	switch in.op {
	case opInt16:
		return putVarint(b, wire.Zig(int64(*(*int16)(v)))), nil
	case opUint16:
		return putVarint(b, uint64(*(*uint16)(v))), nil
	case opFloat32:
		return binary.LittleEndian.AppendUint32(b, *(*uint32)(v)), nil
	case opPointer:
		return in.sub.write(w, putByte(b, 1), *(*mem.Pointer)(v), single, depth+in.depth)
	case opPacked:
		return writeContent(w, b, mem.Elements[byte](v, in.count)), nil
	case opPackedSlice:
		s := (*mem.Slice)(v)
		return writeContent(w, putLength(b, s.Len), mem.Elements[byte](s.Data, s.Len*int(in.elem.Size))), nil
	case opArray:
		if in.integers != opEnd {
			return writeIntegers(w, b, in.integers, v, in.count), nil
		}
		return in.sub.write(w, b, v, in.count, depth+in.depth+1)
	case opMap:
		return in.writeMap(w, b, v, depth+in.depth+1)
	case opMarshaler:
		// The method appends past the place of the longest length.
		data, err := walk.Marshal(b[len(b):cap(b)][binary.MaxVarintLen64:], in.node, in.typ.Value(v))
		if err != nil {
			return b, fault.For(err, in.node.Type)
		}
		return append(wire.AppendInt(b, int64(len(data))), data...), nil
	case opAny:
		if *(*any)(v) == nil {
			return putByte(b, 0), nil
		}
	case opUnion:
		if held := in.typ.Value(v).Elem(); held.IsValid() {
			for i := range in.variants {
				if variant := &in.variants[i]; variant.typ.Type == held.Type() {
					return variant.write(w, b, v, held, depth+in.depth+1)
				}
			}
		}
	}
	return c.writeByReference(w, b, in, v, depth)
}

// write writes the interface at p, which holds this variant.
func (v *variant) write(w *wire.Writer, b []byte, p mem.Pointer, held reflect.Value, depth int) ([]byte, error) {
	if p = v.typ.Unbox(p); v.lends { // an interface with methods has the same second word
		p = core.RefTo(walk.Addressable(held))
	}
	b, err := v.program.write(w, append(b, v.label...), p, single, depth)
	if err != nil {
		err = fault.At(err, v.step)
	}
	return b, err
}

// writeByReference hands in's value to the reference.
func (c *program) writeByReference(w *wire.Writer, b []byte, in *instr, v mem.Pointer, depth int) ([]byte, error) {
	e, borrowed := c.engine, w == c.engine.detached
	if borrowed {
		if w, _ = e.spare.Get().(*wire.Writer); w == nil {
			w = &wire.Writer{Output: token.Output{Config: e.config}}
		}
	}
	w.Buf, w.Depth = b, depth+in.depth
	err := reference.Encode(w, in.node, in.typ.Value(v))
	if b = w.Buf; borrowed && err == nil {
		w.Buf = nil
		e.spare.Put(w)
	}
	return b, err
}
