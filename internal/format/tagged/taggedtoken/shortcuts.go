//go:build !godwit.safe

package taggedtoken

import (
	"math"
	"math/bits"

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

// KeepText is KeepString for the size bytes at Buf[start:]. It also reports false
// if they are not all at hand, or if checks is set and they are not valid UTF-8.
func (r *Reader) KeepText(start int, size uint64, checks bool) (string, bool) {
	if size > uint64(len(r.Buf)-start) {
		return "", false
	}
	view := r.Buf[start : start+int(size)]
	switch {
	case size == 0:
		return "", true
	case checks && !r.Config.UTF8.Valid(view):
		return "", false
	case r.Aliases:
		return mem.AsString(view), true
	case !r.Spend(int64(size)):
		return "", false
	}
	return r.Slab.String(view, r.Rest(start)), true
}

// Speller returns the text by which the plain keys of the map n are sorted.
//
//go:noinline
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

// PutAll stores count integers of size bytes that start at first, and returns their end. There
// is room at at for nine bytes each.
func (s *Integers) PutAll(at, first mem.Pointer, count int, size uintptr, signed bool) mem.Pointer {
	class, negative, extend := Unsigned, uint64(0), 64-8*size
	if signed {
		class, negative = Positive, math.MaxUint64
	}
	for i := range uintptr(count) {
		arg := mem.LoadUint(mem.Add(first, i*size), int(8*size))
		sign := uint64(int64(arg<<(extend&63))>>63) & negative
		arg ^= sign >> (extend & 63)
		t := &s[class+Class(sign&1)]
		form, small := &t.wide[bits.Len64(arg+t.bias)], t.small[uint8(arg)]
		// All ones if the head is in the table of small ones.
		isSmall := uint64(int64(arg>>8-1) >> 63)
		rest := ((arg + t.bias) ^ t.flip) << (form.shift & 63)
		mem.Store8(at, 0, form.lead&^byte(isSmall)|byte(small)&byte(isSmall))
		mem.Store64(at, 1, bits.ReverseBytes64(rest)&^isSmall|uint64(small>>8)&isSmall)
		at = mem.Add(at, int(uint64(form.size)&^isSmall|uint64(small>>24)&isSmall))
	}
	return at
}

// PutStamp stores a time whose seconds fit 32 bits, by the leads of [Spec.Stamp], and returns
// its end. There is room for ten bytes at at.
func PutStamp(at mem.Pointer, leads *[2]uint16, seconds, nanoseconds uint64) mem.Pointer {
	lead, word, size := leads[1], nanoseconds<<34|seconds, 10
	if nanoseconds == 0 {
		lead, word, size = leads[0], seconds<<32, 6
	}
	mem.Store32(at, 0, uint32(lead))
	mem.StoreBig64(at, 2, word)
	return mem.Add(at, size)
}

// StampAt is the inverse of [PutStamp], for the ten bytes at w. The size is 0 if they
// start no such time.
func StampAt(w mem.Pointer, leads *[2]uint16) (seconds, nanoseconds uint64, size int) {
	switch word := mem.LoadBig64(w, 2); uint16(mem.Load32(w, 0)) {
	case leads[0]:
		return word >> 32, 0, 6
	case leads[1]:
		if word>>34 < 1e9 {
			return word & (1<<34 - 1), word >> 34, 10
		}
	}
	return 0, 0, 0
}
