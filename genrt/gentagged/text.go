//go:build !godwit.safe

package gentagged

import (
	"github.com/godwit-codec/godwit/genrt"
	"github.com/godwit-codec/godwit/internal/fast"
	"github.com/godwit-codec/godwit/internal/format/tagged/taggedtoken"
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
	if n > 64 || cap(b)-len(b)-n < maxHead+shape.TextSlack {
		return e.anyString(b, s)
	}
	longer := b
	if n < e.s.shortTexts {
		mem.Store8(mem.End(b), 0, e.s.emptyText+byte(n))
		longer = b[:len(b)+1]
	} else {
		longer = e.s.strings.put(b, uint64(n), uint64(n))
	}
	var seen uint64
	switch to, from := mem.End(longer), mem.StringData(s); {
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
	return longer[:len(longer)+n], nil
}

// anyString is [Encoder.String] with no shortcut.
func (e Encoder) anyString(b []byte, s string) (_ []byte, err error) {
	if len(s) >= bind.MaxLength || e.s.Suspect != 0 && !fast.ValidUTF8String(s) {
		b, err = e.long(b, func(w *taggedtoken.Writer) error { return w.String(s) })
		return e.Room(b, shape.TextSlack), err
	}
	b = e.Room(b, len(s)+maxHead+shape.TextSlack)
	return append(e.s.strings.put(b, uint64(len(s)), uint64(len(s))), s...), nil
}

// Bytes appends the bytes of n, and makes room for them.
func (e Encoder) Bytes(n *genrt.Node, b, data []byte) ([]byte, error) {
	switch size := uint64(len(data)); {
	case data == nil && !n.NilIsEmpty:
		return append(b, e.s.Nil), nil
	case size < bind.MaxLength:
		return append(e.s.bytes.put(e.Room(b, len(data)+maxHead), size, size), data...), nil
	}
	return e.long(b, func(w *taggedtoken.Writer) error { return w.Bytes(data) })
}

// long leaves a value that the format may refuse to the token writer.
func (e Encoder) long(b []byte, write func(*taggedtoken.Writer) error) ([]byte, error) {
	w := &taggedtoken.Writer{Tables: e.s.tables}
	w.Buf, w.Config = b, e.s.config
	err := write(w)
	return w.Buf, err
}
