//go:build !godwit.safe

package fast

import "github.com/godwit-codec/godwit/internal/mem"

// IsShort reports whether [Decoding.KeepShort] may take the size bytes at
// Buf[start:], which then lie inside the input. Both functions are inlined, so a
// loop keeps most strings without a call, and the others with KeepString.
func (d *Decoding) IsShort(start int, size uint64) bool {
	return size-1 < mem.ShortString && start <= len(d.Buf)-mem.ShortString && d.Slab.HasShort() && int64(size) <= d.Budget && !d.Aliases
}

// KeepShort is [Decoding.KeepString] for bytes that IsShort has accepted.
func (d *Decoding) KeepShort(start, size int) string {
	d.Budget -= int64(size)
	return d.Slab.Short(mem.Add(mem.Data(d.Buf), start), size)
}

// KeepKey is [Decoding.KeepString] for a map's key, which its entry has paid for. text is the
// view at Buf[start:], or else what the escapes there stand for.
func (d *Decoding) KeepKey(text []byte, start int) string {
	if d.Aliases && len(text) > 0 && &text[0] == &d.Buf[start] {
		return mem.AsString(text)
	}
	if uint(len(text)-1) < mem.ShortString && start <= len(d.Buf)-mem.ShortString && &text[0] == &d.Buf[start] && d.Slab.HasShort() {
		return d.Slab.Short(mem.Data(text), len(text))
	}
	return d.Slab.String(text, d.Rest(start))
}

// Target gives the pointer at p a zero target of type t if it has none. It reports
// false if the budget does not cover one.
func (d *Decoding) Target(p *mem.Pointer, t *mem.Type) bool {
	return *p != nil || d.newTarget(p, t)
}

func (d *Decoding) newTarget(p *mem.Pointer, t *mem.Type) bool {
	if !d.Spend(int64(t.Size)) {
		return false
	}
	if d.Spares != nil {
		d.Spares.Target(p, t)
	}
	if *p == nil {
		*p = d.Slab.New(t)
	}
	return true
}

// NewTargetOf is [Decoding.Target] for a nil pointer whose type is known to the
// compiler, which allocates sooner than reflect does.
func NewTargetOf[T any](d *Decoding, p **T, t *mem.Type) bool {
	if d.Slab.SharesPointers() || d.Spares != nil {
		return d.newTarget((*mem.Pointer)(mem.Pointer(p)), t)
	}
	if !d.Spend(int64(t.Size)) {
		return false
	}
	*p = new(T)
	return true
}

// Elements makes s, a slice on the heap, count zero values of elem, in its own
// memory if that has room. They have been paid for, and their input is at Buf[at:].
func (d *Decoding) Elements(s *mem.Slice, elem *mem.Type, count, at int) {
	if d.Spares != nil && s.Data == nil {
		d.Spares.Slice(s, elem.Size, count)
	}
	if s.Data == nil || s.Cap < count {
		d.Slab.MakeSlice(s, elem, count, d.Rest(at))
		return
	}
	s.Len = count
	d.Renew(elem, s.Data, count)
}

// ElementsOf is [Decoding.Elements] for a slice whose type is known to the
// compiler, and a count above zero.
func ElementsOf[T any](d *Decoding, s *[]T, elem *mem.Type, count, at int) {
	switch {
	case d.Spares != nil:
		d.Elements((*mem.Slice)(mem.Pointer(s)), elem, count, at)
	case cap(*s) >= count:
		*s = (*s)[:count]
		clear(*s)
	case elem.Pointers && !d.Slab.SharesPointers():
		*s = make([]T, count)
	default:
		d.Slab.MakeSlice((*mem.Slice)(mem.Pointer(s)), elem, count, d.Rest(at))
	}
}

// BoxFloat returns the number from Buf[at:] in an interface, with its value in the
// slab rather than in an allocation of its own.
func (d *Decoding) BoxFloat(f float64, at int) any { return d.Slab.Float64(f, d.Rest(at)) }

// EmptyList is the empty array as an any holds it. It has no capacity, so all
// decodes can share it.
var EmptyList any = []any{}
