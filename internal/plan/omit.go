package plan

import (
	"math"
	"math/bits"
	"reflect"
)

// An OmitTest is the cheapest test that decides whether a field is left out.
// It looks at the Go value, before any marshaler is called.
type OmitTest uint8

// The tests.
const (
	OmitNever         OmitTest = iota
	OmitZeroBits               // a bool or an integer that is zero
	OmitZeroFloat              // a float that equals zero, of either sign
	OmitNil                    // a nil pointer, interface, slice or map
	OmitEmptyLen               // a string or a slice of length zero
	OmitEmptyMap               // a map of length zero
	OmitZeroFloatBits          // a float that is zero and has no sign
	OmitNoData                 // a string that is empty and was not cut from another
	OmitOther                  // ask Field.Omits, and only once, since it may call IsZero
)

type zeroer interface{ IsZero() bool }

var zeroerType = reflect.TypeFor[zeroer]()

func omitTestOf(t reflect.Type, empty, zero bool) OmitTest {
	switch kind := t.Kind(); {
	case !empty && !zero:
		return OmitNever
	case zero && (t.Implements(zeroerType) || Implements(t, zeroerType)):
		return OmitOther
	case kind <= reflect.Uintptr:
		return OmitZeroBits
	case kind <= reflect.Float64:
		return OmitZeroFloat
	case kind == reflect.String, kind == reflect.Slice && empty:
		return OmitEmptyLen
	case kind == reflect.Map && empty:
		return OmitEmptyMap
	case kind == reflect.Pointer, kind == reflect.Interface, kind == reflect.Slice, kind == reflect.Map:
		return OmitNil
	case zero, kind == reflect.Array && t.Len() == 0:
		return OmitOther
	}
	return OmitNever
}

// OmitAsZero gives f the option omitzero.
func (f *Field) OmitAsZero() {
	f.OmitZero, f.Omit = true, omitTestOf(f.Node.Type, f.OmitEmpty, true)
}

// A Probe finds a field present if any bit of Mask is set in the Size bytes at
// Offset from the field's start. Size is 0 if no such look decides.
type Probe struct {
	Offset, Size uintptr
	Mask         uint64
}

func probeOf(test OmitTest, t reflect.Type) Probe {
	const word, all = bits.UintSize / 8, math.MaxUint64
	switch test {
	case OmitZeroBits, OmitZeroFloatBits:
		return Probe{0, t.Size(), all}
	case OmitZeroFloat:
		return Probe{0, t.Size(), 1<<(8*t.Size()-1) - 1} // all but the sign
	case OmitNil, OmitNoData: // the first word of each such kind is nil exactly if the value is
		return Probe{0, word, all}
	case OmitEmptyLen: // the length of a string or a slice is its second word
		return Probe{word, word, all}
	}
	return Probe{}
}

// Omits reports whether f is left out of the map form when it has the
// addressable value v.
func (f *Field) Omits(v reflect.Value) bool {
	if f.Test != nil {
		return f.Test(v)
	}
	return f.OmitEmpty && isEmpty(v) || f.OmitZero && isZero(v)
}

func isEmpty(v reflect.Value) bool {
	switch v.Kind() {
	case reflect.String, reflect.Slice, reflect.Map, reflect.Array:
		return v.Len() == 0
	case reflect.Pointer, reflect.Interface:
		return v.IsNil()
	}
	return v.Kind() <= reflect.Float64 && v.IsZero()
}

func isZero(v reflect.Value) bool {
	receiver := v
	if v.Kind() != reflect.Pointer && v.Kind() != reflect.Interface {
		receiver = v.Addr()
	}
	z, ok := receiver.Interface().(zeroer)
	if !ok || v.Kind() == reflect.Interface && !v.Type().Implements(zeroerType) {
		return v.IsZero()
	}
	held := reflect.Indirect(reflect.ValueOf(z))
	if !held.IsValid() {
		return true // IsZero could not be called on a nil pointer
	}
	zero := false
	guarded := embedsNil(held, func(t reflect.Type) bool { return t.Implements(zeroerType) })
	if Guard(guarded, func() error { zero = z.IsZero(); return nil }) != nil {
		return held.IsZero()
	}
	return zero
}
