package gocodec

import (
	"math"
	"reflect"

	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/token"
)

// isEmpty reports whether the edition's omitempty leaves v out.
func (d *dialect) isEmpty(v reflect.Value, recursive bool) bool {
	if own := d.Edition.IsEmpty; own != nil {
		return own(v, recursive, func(t reflect.Type) []*plan.Field { return d.search(t).winners() })
	}
	return isEmpty(v, recursive)
}

// omissionOf returns the test of omitempty for a field of type t, and the
// shortcut that an engine may take for it.
func (d *dialect) omissionOf(t reflect.Type) (plan.OmitTest, func(reflect.Value) bool) {
	recursive := d.flags.has(RecursiveEmptyCheck)
	test := func(v reflect.Value) bool { return d.isEmpty(v, recursive) }
	switch kind := t.Kind(); {
	case d.Edition.OmitTest != nil:
		return d.Edition.OmitTest(t, recursive), test
	case kind == reflect.Pointer && t.Elem().Kind() == reflect.Pointer:
		return plan.OmitOther, func(v reflect.Value) bool { return test(v) || endsInNil(v) }
	case kind == reflect.Pointer && recursive:
		return plan.OmitOther, func(v reflect.Value) bool { return v.IsNil() || test(v) }
	case kind <= reflect.Uintptr:
		return plan.OmitZeroBits, test
	case kind <= reflect.Float64 && !recursive:
		return plan.OmitZeroFloatBits, test
	case kind <= reflect.Float64:
		return plan.OmitZeroFloat, test
	case recursive && (kind == reflect.String || kind == reflect.Slice):
		return plan.OmitEmptyLen, test
	case kind == reflect.String:
		return plan.OmitNoData, test
	case !recursive && (kind == reflect.Pointer || kind == reflect.Interface || kind == reflect.Map || kind == reflect.Slice):
		return plan.OmitNil, test
	}
	return plan.OmitOther, test
}

// endsInNil reports whether a chain of pointers leads to no value.
func endsInNil(v reflect.Value) bool {
	for range config.DefaultDepth {
		if v.Kind() != reflect.Pointer {
			break
		}
		v = v.Elem()
	}
	return !v.IsValid()
}

// isEmpty reports whether the omitempty of v1.3.2 leaves v out.
func isEmpty(v reflect.Value, recursive bool) bool {
	if !recursive {
		return isZeroMemory(v)
	}
	// A cycle ends the loop, and is reported when it is written.
	for hops := 0; v.Kind() == reflect.Pointer || v.Kind() == reflect.Interface; hops++ {
		v = v.Elem()
		if hops > config.DefaultDepth {
			return false
		}
	}
	switch v.Kind() {
	case reflect.String, reflect.Slice, reflect.Map, reflect.Chan:
		return v.Len() == 0
	case reflect.Float32, reflect.Float64:
		return v.Float() == 0
	case reflect.Func:
		return false
	}
	return isZeroMemory(v)
}

// isZeroMemory reports whether every bit of v is zero. A negative zero has a
// bit set, and so has an empty string that was cut from another.
func isZeroMemory(v reflect.Value) bool {
	switch v.Kind() {
	case reflect.Invalid:
		return true
	case reflect.Float32, reflect.Float64:
		return math.Float64bits(v.Float()) == 0
	case reflect.Complex64, reflect.Complex128:
		return math.Float64bits(real(v.Complex()))|math.Float64bits(imag(v.Complex())) == 0
	case reflect.String:
		return v.Pointer() == 0
	case reflect.Struct:
		for i := range v.NumField() {
			if !isZeroMemory(v.Field(i)) {
				return false
			}
		}
		return true
	case reflect.Array:
		for i := range v.Len() {
			if !isZeroMemory(v.Index(i)) {
				return false
			}
		}
		return true
	}
	return v.IsZero()
}

// planEmptyAsNil applies omitempty to the field f of a struct that is written as an
// array, where it turns an empty value into nil unless that is a scalar.
func (d *dialect) planEmptyAsNil(b *plan.Builder, f *plan.Field) {
	general, recursive := f.Node, d.flags.has(RecursiveEmptyCheck)
	kind := general.Type.Kind()
	isNilAnyway := !recursive && (kind == reflect.Pointer || kind == reflect.Interface) || general.Kind == plan.Time && !d.flags.has(TimeNotBuiltin)
	if !f.OmitEmpty || kind <= reflect.Complex128 || kind == reflect.String || isNilAnyway {
		return
	}
	f.Node = b.Blank(general.Type)
	f.Node.Kind, f.Node.Hook = plan.Custom, &plan.Hook{
		Name:         ownRules,
		HidesAddress: general.Kind == plan.Slice || general.Kind == plan.Bytes || general.Kind == plan.Map,
		Encode: func(w token.Writer, v reflect.Value) error {
			if d.isEmpty(v, recursive || d.Edition.IsEmpty == nil) { // v1.3.2 always looks inside
				return w.Nil()
			}
			return general.Encode(w, v)
		},
	}
}
