//go:build !godwit.safe

package gentagged

import (
	"github.com/godwit-codec/godwit/genrt"
	"github.com/godwit-codec/godwit/internal/format/tagged/taggedtoken"
	"github.com/godwit-codec/godwit/internal/gen/bind"
	"github.com/godwit-codec/godwit/internal/mem"
)

// Around implements bind.Wrapper, with what the generator would print.
func (rt *runtime) Around(n *genrt.Node, call any) any {
	switch encode, encodes := call.(encodeFunc); {
	case encodes && n.Leaf:
		return encodePointer(encode)
	case encodes:
		return encodeSlice(encode)
	case n.Leaf:
		return decodePointer(call.(decodeFunc))
	}
	return decodeSlice(call.(decodeFunc))
}

func encodePointer(target encodeFunc) encodeFunc {
	return func(e Encoder, n *genrt.Node, b []byte, v mem.Pointer) ([]byte, error) {
		v = *(*mem.Pointer)(v)
		if v == nil {
			return append(b, e.s.Nil), nil
		}
		return target(e, n.Elem, b, v)
	}
}

func encodeSlice(element encodeFunc) encodeFunc {
	return func(e Encoder, n *genrt.Node, b []byte, v mem.Pointer) (_ []byte, err error) {
		s := (*mem.Slice)(v)
		if !e.Holds(n, 1, s.Len) || s.Data == nil {
			return e.s.Other(n, b, v, e.depth)
		}
		b = e.Array(e.Room(b, maxHead), s.Len)
		for k := range s.Len {
			b, err = element(e.Inner(), n.Elem, e.Spill(b), n.Element(s, k))
			if err != nil {
				return b, n.AtIndex(k, err)
			}
		}
		return e.End(b), nil
	}
}

func decodePointer(target decodeFunc) decodeFunc {
	return func(d *Decoder, n *genrt.Node, i int, v mem.Pointer) int {
		switch form := d.lead(i).Form; {
		case form == taggedtoken.FormNil && *(*mem.Pointer)(v) == nil:
			return i + 1
		case form == taggedtoken.FormNil, form == taggedtoken.FormInvalid, form == taggedtoken.FormOwn, !d.r.In.Target((*mem.Pointer)(v), n.Elem.Type):
			return i | stop
		}
		return target(d, n.Elem, i, *(*mem.Pointer)(v))
	}
}

func decodeSlice(element decodeFunc) decodeFunc {
	return func(d *Decoder, n *genrt.Node, i int, v mem.Pointer) int {
		s := (*mem.Slice)(v)
		count, end := d.length(i, taggedtoken.FormArray)
		if end < 0 || count == 0 || !d.Inside(n) || n.Merges && s.Cap > 0 ||
			!d.r.In.TryReserve(&n.Cost, end, count, 0) {
			return i | stop
		}
		return bind.ReadElements(&d.r, n, end, s, int(count), func(i int, v mem.Pointer) int { return element(d, n.Elem, i, v) })
	}
}
