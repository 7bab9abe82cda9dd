//go:build !godwit.safe

package taggedtoken

import (
	"github.com/godwit-codec/godwit/internal/fast"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/plan"
)

// This file holds what the engine and generated code share, and do through raw addresses.

// Argument returns the length or the bits of a float whose lead byte is at w. Nine
// bytes must be readable there.
func (l *QuickLead) Argument(w mem.Pointer) uint64 {
	if l.Size == 1 {
		return l.Add
	}
	return mem.LoadBig64(w, 1) >> (l.Shift & 63)
}

// Integer is [QuickLead.Argument] for an integer. It reports false if that may be
// beyond int64.
func (l *QuickLead) Integer(w mem.Pointer) (uint64, bool) {
	if l.Size == 1 {
		return l.Add, true
	}
	arg := mem.LoadBig64(w, 1) >> (l.Shift & 63)
	return (arg ^ l.Xor) + l.Add, arg&l.Beyond == 0
}

// Speller returns the text by which the plain keys of the map n are sorted.
func (s *Spec) Speller(n *plan.Node) fast.Speller {
	switch key := n.Key; {
	case key.Kind == plan.Int:
		return func(b []byte, p mem.Pointer) []byte { return s.AppendInt(b, mem.LoadInt(p, key.Bits)) }
	case key.Kind == plan.Uint:
		return func(b []byte, p mem.Pointer) []byte { return s.Head(b, Unsigned, mem.LoadUint(p, key.Bits)) }
	case n.Order == plan.ByValue:
		return nil
	}
	return func(b []byte, p mem.Pointer) []byte { return s.AppendString(b, *(*string)(p)) }
}
