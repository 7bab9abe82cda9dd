//go:build !godwit.safe

package gencompact

import (
	"encoding/binary"

	"github.com/godwit-codec/godwit/genrt"
	"github.com/godwit-codec/godwit/internal/gen/bind"
)

// This file holds what only the code from the first release of the generator calls.

// Length appends the length of s, whose bytes [genrt.Put] is to append.
func (e Encoder) Length(b []byte, s string) []byte {
	if len(s) < 64 {
		return e.Byte(b, byte(2*len(s)))
	}
	return binary.AppendUvarint(b, 2*uint64(len(s)))
}

// Text appends a string whose length has not been checked, and makes room for it.
func (e Encoder) Text(b []byte, s string) []byte {
	return genrt.Put(e.Length(e.Room(b, min(len(s), 64)+binary.MaxVarintLen64), s), s)
}

// Enters is [Encoder.Fits] for a value whose strings have lengths that come to these
// when joined by or.
func (e Encoder) Enters(n *genrt.Node, levels, lengths int) bool {
	return e.Fits(n, levels) && lengths < bind.MaxLength
}
