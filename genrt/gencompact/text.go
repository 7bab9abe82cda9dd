//go:build !godwit.safe

package gencompact

import (
	"encoding/binary"

	"github.com/godwit-codec/godwit/internal/format/compact/compacttoken"
	"github.com/godwit-codec/godwit/internal/gen/bind"
	"github.com/godwit-codec/godwit/internal/gen/shape"
	"github.com/godwit-codec/godwit/internal/mem"
)

// String appends s. It makes room for that, and for [shape.TextSlack] bytes more.
func (e Encoder) String(b []byte, s string) (_ []byte, err error) {
	bind.Inline(func() {
		if len(s) <= bind.ShortText && cap(b)-len(b) > bind.ShortText+shape.TextSlack &&
			bind.MoveShort(mem.Add(mem.End(b), 1), mem.StringData(s), len(s))&e.s.Suspect == 0 {
			mem.Store8(mem.End(b), 0, byte(2*len(s)))
			b = mem.Extend(b, 1+len(s))
		} else {
			b, err = e.s.anyString(b, s)
		}
	})
	return b, err
}

// anyString is [Encoder.String] with no shortcut.
func (s *session) anyString(b []byte, text string) ([]byte, error) {
	e := Encoder{s: s}
	b = e.Room(b, len(text)+binary.MaxVarintLen64+shape.TextSlack)
	if headed := e.Uint(b, 2*uint64(len(text))); s.MoveText(mem.End(headed), text) {
		return mem.Extend(headed, len(text)), nil
	}
	return b, compacttoken.InvalidText()
}

// Bytes appends a slice of bytes, and makes room for it.
func (e Encoder) Bytes(b, data []byte) []byte {
	return append(e.Uint(e.Room(b, binary.MaxVarintLen64), 2*uint64(len(data))), data...)
}
