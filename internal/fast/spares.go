//go:build !godwit.safe

package fast

import (
	"reflect"

	"github.com/godwit-codec/godwit/internal/mem"
)

// Under godwit.Recycle the target is made zero before anything is read, so every back
// end decodes as it does into a zero value. The slices, maps and pointers' targets that
// the target had wait as spares, each under the address that held it, and the functions
// that would allocate for that address take the spare instead. What is taken is made zero
// in its turn, which yields the spares of the next level. Any spare may be missed.

// A Recycler keeps the spares of one decode. Package recycle has the only one, which
// the option brings, so that no other program links it.
type Recycler interface {
	// Renew zeroes the n values of t at p, and keeps their spares.
	Renew(t *mem.Type, p mem.Pointer, n int)
	// Slice sets the nil slice s of elements of the given size to its spare, with no
	// length, if it has one with room for count.
	Slice(s *mem.Slice, size uintptr, count int)
	// Target sets the nil pointer at p to its spare, made zero, if it has one.
	Target(p *mem.Pointer, t *mem.Type)
	// Map sets the nil map at p to its spare, made empty, if it has one.
	Map(p mem.Pointer, m *MapFiller)
	// Inherit gives the zero value at value the spares of what the map at p had for key.
	Inherit(p mem.Pointer, m *MapFiller, key, value mem.Pointer)
	// Value is Slice, Target or Map for the reference.
	Value(v reflect.Value, count int)
	// Zero is Renew for the reference.
	Zero(v reflect.Value)
}

// Renew zeroes the n elements at p, which a slice's capacity held.
func (d *Decoding) Renew(elem *mem.Type, p mem.Pointer, n int) {
	if d.Spares != nil {
		d.Spares.Renew(elem, p, n)
		return
	}
	elem.Clear(p, n)
}

// ReviveSlice gives s, if it is nil, its spare with no length, and reports whether it
// had one. It is for a list of no stated length, whose elements [Decoding.Renew] then
// zeroes as they are reached. What they hold until then is no request of the caller's.
func (d *Decoding) ReviveSlice(s *mem.Slice, elem *mem.Type) bool {
	if d.Spares == nil || s.Data != nil {
		return false
	}
	d.Spares.Slice(s, elem.Size, 0)
	return s.Data != nil
}

// Revive gives the map at p, if it is nil, its spare with no entries. That costs what a
// new map does, so the caller has seen that it is nil, and paid, before.
func (m *MapFiller) Revive(d *Decoding, p mem.Pointer) {
	if d.Spares != nil {
		d.Spares.Map(p, m)
	}
}

// Inherit lets the zero value at value, which is about to be read for the key at key,
// use the memory of the value that the map at p had for that key before Revive.
func (m *MapFiller) Inherit(d *Decoding, p, key, value mem.Pointer) {
	if d.Spares != nil {
		d.Spares.Inherit(p, m, key, value)
	}
}

// Lister returns a MapLister for the maps that m fills.
func (m *MapFiller) Lister() *MapLister {
	lister, ok := m.old.Load().(*MapLister)
	if !ok {
		lister = NewMapLister(m.Map, Sealed, nil)
		m.old.Store(lister)
	}
	return lister
}

// StoreBytes is [Decoding.KeepBytes] for a result that goes to *p, which may have a spare.
func (d *Decoding) StoreBytes(p *[]byte, view []byte, at int) bool {
	if d.Spares != nil && *p == nil && !d.Aliases && int64(len(view)) <= d.Budget {
		d.Spares.Slice((*mem.Slice)(mem.Pointer(p)), 1, len(view))
		if *p != nil {
			d.Budget -= int64(len(view))
			*p = append(*p, view...)
			return true
		}
	}
	own, ok := d.KeepBytes(view, at)
	if ok {
		*p = own
	}
	return ok
}
