//go:build !godwit.safe

package gencompact

import (
	"encoding/binary"

	"github.com/godwit-codec/godwit/genrt"
	"github.com/godwit-codec/godwit/internal/gen/bind"
	"github.com/godwit-codec/godwit/internal/mem"
)

// Around implements bind.Wrapper, with what the generator would print.
func (rt *runtime) Around(n *genrt.Node, call any) any {
	switch w, encodes := call.(*writing); {
	case encodes && n.Leaf:
		return &writing{encode: encodePointer(w.encode)}
	case encodes:
		return &writing{encode: encodeSlice(w.encode)}
	case n.Leaf:
		return decodePointer(call.(decodeFunc))
	}
	return decodeSlice(call.(decodeFunc))
}

func encodePointer(target encodeFunc) encodeFunc {
	return func(e Encoder, n *genrt.Node, b []byte, v mem.Pointer) ([]byte, error) {
		v = *(*mem.Pointer)(v)
		if v == nil {
			return append(b, 0), nil
		}
		return target(e, n.Elem, append(b, 1), v)
	}
}

func encodeSlice(element encodeFunc) encodeFunc {
	return func(e Encoder, n *genrt.Node, b []byte, v mem.Pointer) (_ []byte, err error) {
		if !e.Enters(n, 1, 0) {
			return e.s.Other(n, b, v, e.depth)
		}
		s := (*mem.Slice)(v)
		b = e.Int(e.Room(b, binary.MaxVarintLen64), int64(s.Len))
		for k := range s.Len {
			b, err = element(e.Inner(), n.Elem, e.Spill(b), n.Element(s, k))
			if err != nil {
				return b, n.AtIndex(k, err)
			}
		}
		return b, nil
	}
}

func decodePointer(target decodeFunc) decodeFunc {
	return func(d *Decoder, n *genrt.Node, i int, v mem.Pointer) int {
		pointer := (*mem.Pointer)(v)
		switch {
		case d.r.Text(i, 1) == "\x00":
			*pointer = nil
			return i + 1
		case d.r.Text(i, 1) != "\x01" || !d.r.In.Target((*mem.Pointer)(v), n.Elem.Type):
			return i | stop
		}
		i = target(d, n.Elem, i+1, *pointer)
		if i < 0 {
			return d.target(n, i, *pointer)
		}
		return i
	}
}

func decodeSlice(element decodeFunc) decodeFunc {
	return func(d *Decoder, n *genrt.Node, i int, v mem.Pointer) int {
		count, end := d.length(i)
		if end < 0 || count == 0 || !d.Inside(n) ||
			!d.r.In.TryReserve(&n.Cost, end, uint64(count), 0) {
			return i | stop
		}
		return bind.ReadElements(&d.r, n, end, (*mem.Slice)(v), count, func(i int, v mem.Pointer) int { return element(d, n.Elem, i, v) })
	}
}
