//go:build !godwit.safe

package mem

import "reflect"

// A Holder is a slice, a map or a pointer within a value: a part that has memory of its own.
type Holder struct {
	Offset  uintptr
	IsSlice bool
}

// Holders returns those of a value of the type.
func (t *Type) Holders() []Holder {
	if known, ok := t.holders.Load().([]Holder); ok {
		return known
	}
	return t.findHolders()
}

func (t *Type) findHolders() []Holder {
	holders := appendHolders(nil, t.Type, 0)
	t.holders.Store(holders)
	return holders
}

func appendHolders(holders []Holder, t reflect.Type, offset uintptr) []Holder {
	switch t.Kind() {
	case reflect.Slice, reflect.Map, reflect.Pointer:
		return append(holders, Holder{offset, t.Kind() == reflect.Slice})
	case reflect.Array:
		inner := appendHolders(nil, t.Elem(), offset)
		for i := 0; i < t.Len() && len(inner) > 0; i++ {
			for _, h := range inner {
				holders = append(holders, Holder{h.Offset + uintptr(i)*t.Elem().Size(), h.IsSlice})
			}
		}
	case reflect.Struct:
		for i := range t.NumField() {
			holders = appendHolders(holders, t.Field(i).Type, offset+t.Field(i).Offset)
		}
	}
	return holders
}

// Overlap reports whether the m bytes at p and the n bytes at q have one in common.
func Overlap(p Pointer, m uintptr, q Pointer, n uintptr) bool {
	return uintptr(p) < uintptr(q)+n && uintptr(q) < uintptr(p)+m
}

// Hash mixes an address on the heap, which does not move, with a number.
func Hash(p Pointer, x uint64) uint { return spread(uintptr(p) + uintptr(x)) }
