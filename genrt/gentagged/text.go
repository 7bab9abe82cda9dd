//go:build !godwit.safe

package gentagged

import (
	"github.com/godwit-codec/godwit/genrt"
	"github.com/godwit-codec/godwit/internal/format/tagged/taggedtoken"
	"github.com/godwit-codec/godwit/internal/gen/bind"
	"github.com/godwit-codec/godwit/internal/gen/shape"
	"github.com/godwit-codec/godwit/internal/mem"
)

// String appends s. It makes room for that, and for [shape.TextSlack] bytes more.
func (e Encoder) String(b []byte, s string) (_ []byte, err error) {
	bind.Inline(func() {
		if len(s) < e.s.shortTexts && cap(b)-len(b) >= bind.ShortText+shape.TextSlack &&
			bind.MoveShort(mem.Add(mem.End(b), 1), mem.StringData(s), len(s))&e.s.Suspect == 0 {
			mem.Store8(mem.End(b), 0, e.s.emptyText+byte(len(s)))
			b = mem.Extend(b, 1+len(s))
		} else {
			b, err = e.s.anyString(b, s)
		}
	})
	return b, err
}

// anyString is [Encoder.String] with no shortcut.
func (s *session) anyString(b []byte, text string) (_ []byte, err error) {
	e, n := Encoder{s: s}, len(text)
	if n < bind.MaxLength {
		b = e.Room(b, n+maxHead+shape.TextSlack)
		if headed := s.strings.put(b, uint64(n), uint64(n)); s.MoveText(mem.End(headed), text) {
			return mem.Extend(headed, n), nil
		}
	}
	b, err = e.long(b, func(w *taggedtoken.Writer) error { return w.String(text) })
	return e.Room(b, shape.TextSlack), err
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
