//go:build !godwit.safe

// Package recycle keeps the memory of a target for the decode that replaces its content.
// See [fast.Recycler] for how the back ends come to use it.
package recycle

import (
	"reflect"
	"sync"

	"github.com/godwit-codec/godwit/internal/fast"
	"github.com/godwit-codec/godwit/internal/mem"
)

// Spares is the fast.Recycler. The zero value is ready for Begin.
type Spares struct {
	table
	decoding *fast.Decoding
	root     mem.Pointer
	rootSize uintptr
}

// Begin zeroes the target v, of type t, and offers its memory to d until End.
func (s *Spares) Begin(d *fast.Decoding, t *mem.Type, v mem.Pointer) {
	s.decoding, s.root, s.rootSize = d, v, t.Size
	d.Spares = s
	s.Renew(t, v, 1)
}

// End lets go of the spares that were not taken.
func (s *Spares) End() {
	s.decoding.Spares, s.root = nil, nil
	s.empty()
}

// The tags of the places in the table. Those of a map's values are from ofKey on.
const (
	held  = iota // a spare, under the address that held it
	taken        // a mark, under the last byte of memory that is in use again
	ofKey
)

// Renew implements fast.Recycler.
func (s *Spares) Renew(t *mem.Type, p mem.Pointer, n int) {
	if holders := t.Holders(); len(holders) > 0 {
		for i := range n {
			for _, h := range holders {
				at := mem.Add(p, uintptr(i)*t.Size+h.Offset)
				if *(*mem.Pointer)(at) != nil {
					s.add(at, held, spareAt(at, h))
				}
			}
		}
	}
	t.Clear(p, n)
}

// spareAt returns the memory of the holder h, which is at p.
func spareAt(p mem.Pointer, h mem.Holder) spare {
	if h.IsSlice {
		return spare{(*mem.Slice)(p).Data, (*mem.Slice)(p).Cap}
	}
	return spare{*(*mem.Pointer)(p), 1}
}

// claim reports whether the size bytes at p may be used, and marks them. They may not if
// they are a part of the input or of the target itself, or have been claimed through
// another holder. Their last byte stands for them, which all tails of one slice share.
func (s *Spares) claim(p mem.Pointer, size uintptr) bool {
	input := s.decoding.Buf
	if size == 0 || mem.Overlap(p, size, s.root, s.rootSize) || mem.Overlap(p, size, mem.Data(input), uintptr(len(input))) {
		return false
	}
	return s.mark(mem.Add(p, size-1), taken)
}

// Slice implements fast.Recycler.
func (s *Spares) Slice(slice *mem.Slice, size uintptr, count int) {
	old := s.take(mem.Pointer(slice), held)
	if old.room >= count && s.claim(old.data, uintptr(old.room)*size) {
		*slice = mem.Slice{Data: old.data, Cap: old.room}
	}
}

// Target implements fast.Recycler.
func (s *Spares) Target(p *mem.Pointer, t *mem.Type) {
	if old := s.take(mem.Pointer(p), held); old.data != nil && s.claim(old.data, t.Size) {
		s.Renew(t, old.data, 1)
		*p = old.data
	}
}

// reviveMap sets the map at p to its spare, entries and all, if it is nil and has one.
func (s *Spares) reviveMap(p mem.Pointer) bool {
	old := s.take(p, held)
	if old.data == nil || !fast.IsNilMap(p) || !s.claim(old.data, 1) {
		return false
	}
	*(*mem.Pointer)(p) = old.data
	return true
}

// Map implements fast.Recycler.
func (s *Spares) Map(p mem.Pointer, m *fast.MapFiller) {
	if !s.reviveMap(p) {
		return
	}
	if holders := m.ValueType.Holders(); len(holders) > 0 {
		var space fast.MapSpace
		lister := m.Lister()
		for _, e := range lister.List(p, &space) {
			tag := tagOf(m.KeyType, e.Key)
			for i, h := range holders {
				if at := mem.Add(e.Value, h.Offset); *(*mem.Pointer)(at) != nil {
					s.put(*(*mem.Pointer)(p), tag+uint64(i)<<32, spareAt(at, h))
				}
			}
		}
		lister.Release(&space)
	}
	m.Empty(p)
}

// Inherit implements fast.Recycler.
func (s *Spares) Inherit(p mem.Pointer, m *fast.MapFiller, key, value mem.Pointer) {
	holders := m.ValueType.Holders()
	if len(holders) == 0 {
		return
	}
	tag := tagOf(m.KeyType, key)
	for i, h := range holders {
		if old := s.take(*(*mem.Pointer)(p), tag+uint64(i)<<32); old.data != nil {
			s.put(mem.Add(value, h.Offset), held, old)
		}
	}
}

// tagOf returns the tag of the first holder in the value for the key at p. It leaves the
// upper half for the holder's number, so a spare only ever goes to a holder of its own
// type. Keys that have one tag at worst trade their spares.
func tagOf(key *mem.Type, p mem.Pointer) uint64 {
	var text string
	switch {
	case key.Type.Kind() == reflect.String:
		text = *(*string)(p)
	case !key.Pointers:
		text = mem.StringAt(p, int(key.Size))
	}
	const odd = 0x9e3779b97f4a7c15
	sum := uint64(len(text))
	if p, n := mem.StringData(text), len(text); n >= 8 {
		sum += mem.Load64(p, 0)*odd ^ mem.Load64(p, (n-8)/2)*(odd>>7) ^ mem.Load64(p, n-8)
		text = ""
	}
	for i := range len(text) {
		sum = sum<<8 | uint64(text[i])
	}
	return (sum^sum>>32)*odd>>33 + ofKey
}

// Value implements fast.Recycler.
func (s *Spares) Value(v reflect.Value, count int) {
	if !v.IsNil() {
		return
	}
	switch p := mem.Pointer(v.UnsafeAddr()); v.Kind() {
	case reflect.Slice:
		s.Slice((*mem.Slice)(p), v.Type().Elem().Size(), count)
	case reflect.Pointer:
		s.Target((*mem.Pointer)(p), typeOf(v.Type().Elem()))
	case reflect.Map:
		if s.reviveMap(p) {
			v.Clear()
		}
	}
}

// Zero implements fast.Recycler.
func (s *Spares) Zero(v reflect.Value) { s.Renew(typeOf(v.Type()), mem.Pointer(v.UnsafeAddr()), 1) }

var types sync.Map // of *mem.Type, by reflect.Type

func typeOf(t reflect.Type) *mem.Type {
	known, ok := types.Load(t)
	if !ok {
		known, _ = types.LoadOrStore(t, mem.TypeOf(t))
	}
	return known.(*mem.Type)
}
