//go:build !godwit.safe

package genjson

import (
	"github.com/godwit-codec/godwit/genrt"
	"github.com/godwit-codec/godwit/internal/mem"
)

// Around implements genbind.Wrapper, with what the generator would print.
// Reading a slice is left to the engine, which has scratch lists for any type.
func (rt *runtime) Around(n *genrt.Node, call any) any {
	switch encode, encodes := call.(encodeFunc); {
	case encodes && n.Leaf:
		return encodePointer(encode)
	case encodes:
		return encodeSlice(encode)
	case n.Leaf:
		return decodePointer(call.(decodeFunc))
	}
	return nil
}

func encodePointer(target encodeFunc) encodeFunc {
	return func(e Encoder, n *genrt.Node, b []byte, v mem.Pointer) ([]byte, error) {
		v = *(*mem.Pointer)(v)
		if v == nil {
			return append(b, "null"...), nil
		}
		return target(e, n.Elem, b, v)
	}
}

func encodeSlice(element encodeFunc) encodeFunc {
	return func(e Encoder, n *genrt.Node, b []byte, v mem.Pointer) (_ []byte, err error) {
		s := (*mem.Slice)(v)
		if !e.Enters(n, 1) || s.Data == nil {
			return e.s.Other(n, b, v, e.depth)
		}
		b = append(b, '[')
		for k := range s.Len {
			b, err = element(e.Inner(), n.Elem, b, n.Element(s, k))
			if err != nil {
				return b, n.AtIndex(k, err)
			}
			b = e.Spill(append(b, ','))
		}
		return Close(b, ']'), nil
	}
}

func decodePointer(target decodeFunc) decodeFunc {
	return func(d *Decoder, n *genrt.Node, i int, v mem.Pointer) int {
		if c := d.at(i); c <= ' ' || c == 'n' || !d.r.In.Target((*mem.Pointer)(v), n.Elem.Type) {
			return i | stop
		}
		return target(d, n.Elem, i, *(*mem.Pointer)(v))
	}
}
