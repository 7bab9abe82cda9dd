//go:build !godwit.safe

package fast

import (
	"encoding/binary"
	"math"

	"github.com/godwit-codec/godwit/internal/mem"
)

// IsShort reports whether [Decoding.KeepShort] may take the size bytes at
// Buf[start:], which then lie inside the input. Both functions are inlined, so a
// loop keeps most strings without a call, and the others with KeepString.
func (d *Decoding) IsShort(start int, size uint64) bool {
	return size-1 < mem.ShortString && start <= len(d.Buf)-mem.ShortString && d.Slab.HasShort() && int64(size) <= d.Budget && !d.Aliases
}

// HasShortRoom is [Decoding.IsShort] for every size from 1 to mem.ShortString. It is one
// comparison, where the result of several would pass through a register.
func (d *Decoding) HasShortRoom(start int) bool {
	room := int64(len(d.Buf)-start-mem.ShortString) | int64(d.Slab.Room()-mem.ShortString) | (d.Budget - mem.ShortString)
	if d.Aliases {
		room = -1
	}
	return room >= 0
}

// KeepShort is [Decoding.KeepString] for bytes that IsShort has accepted.
func (d *Decoding) KeepShort(start, size int) string {
	d.Budget -= int64(size)
	return d.Slab.Short(mem.Add(mem.Data(d.Buf), start), size)
}

// ShortIsASCII reports whether the bytes that IsShort has accepted are ASCII.
func (d *Decoding) ShortIsASCII(start, size int) bool {
	text, mask := (*[4][8]byte)(mem.Add(mem.Data(d.Buf), start)), (*[4][8]byte)(mem.Add(mem.StringData(topBits), mem.ShortString-size))
	le := binary.LittleEndian
	return le.Uint64(text[0][:])&le.Uint64(mask[0][:])|le.Uint64(text[1][:])&le.Uint64(mask[1][:])|
		le.Uint64(text[2][:])&le.Uint64(mask[2][:])|le.Uint64(text[3][:])&le.Uint64(mask[3][:]) == 0
}

// topBits is ShortString bytes that have only their top bit, and as many that are zero.
const (
	topBits16 = "\x80\x80\x80\x80\x80\x80\x80\x80\x80\x80\x80\x80\x80\x80\x80\x80"
	zeros16   = "\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00"
	topBits   = topBits16 + topBits16 + zeros16 + zeros16
)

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
	switch {
	case *p != nil:
	case d.Slab.SharesPointers():
		*p = d.Slab.New(t)
	default:
		*p = t.New()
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

// BoxInt is [Decoding.BoxFloat] for an integer.
func (d *Decoding) BoxInt(x int64, at int) any {
	if uint64(x) <= math.MaxUint8 { // Go has these ready
		return x
	}
	return d.Slab.Int64(x, d.Rest(at))
}

// BoxString returns the string that was kept last in an interface, with no allocation of its own if it is short.
func (d *Decoding) BoxString(s string) any { return d.Slab.Boxed(s) }

// EmptyList is the empty array as an any holds it. It has no capacity, so all
// decodes can share it.
var EmptyList any = []any{}
