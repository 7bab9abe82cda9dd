//go:build !godwit.safe

package gencompact

import (
	"encoding/binary"

	"github.com/godwit-codec/godwit/internal/fast"
	"github.com/godwit-codec/godwit/internal/format/compact/compacttoken"
	"github.com/godwit-codec/godwit/internal/gen/bind"
	"github.com/godwit-codec/godwit/internal/gen/shape"
	"github.com/godwit-codec/godwit/internal/mem"
)

// String appends s. It makes room for that, and for [shape.TextSlack] bytes more.
//
// A short string is copied by moves that may overlap. Its words are joined on the
// way, so that ASCII is known to be valid at no further cost.
func (e Encoder) String(b []byte, s string) ([]byte, error) {
	n := len(s)
	if n >= 64 || cap(b)-len(b)-n < 1+shape.TextSlack {
		return e.anyString(b, s)
	}
	mem.Store8(mem.End(b), 0, byte(2*n))
	var seen uint64
	switch to, from := mem.Add(mem.End(b), 1), mem.StringData(s); {
	case n > 16:
		if n > 32 {
			seen = bind.Move16(to, from, 16) | bind.Move16(to, from, n-32)
		}
		seen |= bind.Move16(to, from, 0) | bind.Move16(to, from, n-16)
	case n >= 8:
		seen = bind.Move8(to, from, 0) | bind.Move8(to, from, n-8)
	case n >= 4:
		seen = bind.Move4(to, from, 0) | bind.Move4(to, from, n-4)
	case n > 0:
		seen = bind.Move1(to, from, 0) | bind.Move1(to, from, n/2) | bind.Move1(to, from, n-1)
	}
	if seen&e.s.Suspect != 0 {
		return e.anyString(b, s)
	}
	return b[:len(b)+1+n], nil
}

// anyString is [Encoder.String] with no shortcut.
func (e Encoder) anyString(b []byte, s string) ([]byte, error) {
	if e.s.Suspect != 0 && !fast.ValidUTF8String(s) {
		w := new(compacttoken.Writer)
		w.Config = e.s.Config()
		return b, w.String(s) // which words the error
	}
	return e.Room(e.Bytes(b, mem.AsBytes(s)), shape.TextSlack), nil
}

// Bytes appends a slice of bytes, and makes room for it.
func (e Encoder) Bytes(b, data []byte) []byte {
	return append(e.Uint(e.Room(b, binary.MaxVarintLen64), 2*uint64(len(data))), data...)
}
