//go:build !godwit.safe

package mem

import (
	"reflect"
	"sync/atomic"
	"time"
)

// A Type does typed work on raw addresses, with what reflect would look up on
// each call found once.
type Type struct {
	_ Incomparable

	Type     reflect.Type
	Size     uintptr
	Pointers bool // the collector scans values of the type

	pointerTo Pointer // the type word of *T
	direct    bool    // an interface holds the value itself, not its address
	shape     shape
	slot      uint32       // where a Slab keeps this type's chunk
	slice     atomic.Value // of *Type, once Slice has made it
	holders   atomic.Value // of []Holder, once Holders has found them
}

// A shape stands for all types of one size that have their pointers in the same places.
// That is all that the collector sees of a type, so one of them can be allocated for another.
type shape uint8

const (
	otherShape shape = iota
	onePointer
	likeString
	likeSlice
	likeTime
)

var slotsGiven atomic.Uint32

// TypeOf prepares t.
func TypeOf(t reflect.Type) *Type {
	nilPointer := reflect.Zero(reflect.PointerTo(t)).Interface()
	m := &Type{
		Type:      t,
		Size:      t.Size(),
		Pointers:  hasPointers(t),
		pointerTo: (*words)(Pointer(&nilPointer)).typ,
		slot:      slotsGiven.Add(1) % typedSlots,
	}
	switch t.Kind() {
	case reflect.Pointer, reflect.Map:
		m.shape = onePointer
	case reflect.String:
		m.shape = likeString
	case reflect.Slice:
		m.shape = likeSlice
	case reflect.Struct:
		if t == reflect.TypeFor[time.Time]() {
			m.shape = likeTime
		}
	}
	// Which types sit directly in an interface varies with the Go version, so
	// probe: only their zero value leaves the data word nil.
	if m.Pointers && m.Size == reflect.TypeFor[Pointer]().Size() {
		m.direct = PointerIn(reflect.Zero(t).Interface()) == nil
	}
	return m
}

func hasPointers(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Array:
		return t.Len() > 0 && hasPointers(t.Elem())
	case reflect.Struct:
		for i := range t.NumField() {
			if hasPointers(t.Field(i).Type) {
				return true
			}
		}
		return false
	}
	return t.Kind() > reflect.Complex128 // the kinds up to there are bool and the numbers
}

// Addr returns p, which points to a value of the type, as a *T in an interface.
func (t *Type) Addr(p Pointer) (v any) {
	*(*words)(Pointer(&v)) = words{t.pointerTo, p} // a pointer is its own data word
	return v
}

// Value returns the addressable value at p.
func (t *Type) Value(p Pointer) reflect.Value { return reflect.ValueOf(t.Addr(p)).Elem() }

// Direct reports whether an interface holds a value of the type in its data
// word, rather than the value's address.
func (t *Type) Direct() bool { return t.direct }

// Unbox returns the address of the value in the interface at p, which must
// hold this type. The value may be in read-only memory.
func (t *Type) Unbox(p Pointer) Pointer {
	w := (*words)(p)
	if t.direct {
		return Pointer(&w.data)
	}
	return w.data
}

// New allocates a zero value. The commonest targets of pointers are spared
// reflect's search for the pointer type.
func (t *Type) New() Pointer {
	switch {
	case t.shape == likeString:
		return Pointer(new(string))
	case t.shape == likeTime:
		return Pointer(new(time.Time))
	case t.Pointers:
	case t.Size == 1:
		return Pointer(new(uint8))
	case t.Size == 4:
		return Pointer(new(uint32))
	case t.Size == 8:
		return Pointer(new(uint64))
	}
	return reflect.New(t.Type).UnsafePointer()
}

// Make sets s, the header of a slice of this type, to n zero values. It must live on the heap.
func (t *Type) Make(s *Slice, n int) {
	switch t.shape {
	case onePointer:
		*(*[]Pointer)(Pointer(s)) = make([]Pointer, n)
	case likeString:
		*(*[]string)(Pointer(s)) = make([]string, n)
	case likeSlice:
		*(*[][]byte)(Pointer(s)) = make([][]byte, n)
	default:
		*s = Slice{}
		t.Grow(s, n)
		s.Len = n
	}
}

// Clear zeroes n values at p.
func (t *Type) Clear(p Pointer, n int) {
	switch size := n * int(t.Size); {
	case !t.Pointers:
		clear(Elements[byte](p, size))
	case viewsTested:
		// The runtime finds the pointers in such memory by the object, and not by this view.
		clear(Elements[Pointer](p, size/int(SizeOf[Pointer]())))
	default:
		for i := range n {
			t.Value(Add(p, uintptr(i)*t.Size)).SetZero()
		}
	}
}

// Grow makes room for n more elements of this type in s, which must be the
// header of such a slice and live on the heap. The new capacity is zeroed. It
// costs one allocation, where reflect.MakeSlice costs two.
func (t *Type) Grow(s *Slice, n int) { t.Slice().Value(Pointer(s)).Grow(n) }

// Slice returns the type of a slice of t.
func (t *Type) Slice() *Type {
	slice, ok := t.slice.Load().(*Type)
	if !ok {
		slice = TypeOf(reflect.SliceOf(t.Type))
		t.slice.Store(slice)
	}
	return slice
}
