package hashicorp

import (
	"reflect"
	"time"

	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/dialect/gocodec"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/plan"
)

// omitTest returns the shortcut that an engine may take for [isEmpty] on values of type t.
func omitTest(t reflect.Type, recursive bool) plan.OmitTest {
	switch kind := t.Kind(); {
	case kind <= reflect.Uintptr:
		return plan.OmitZeroBits
	case kind <= reflect.Float64:
		return plan.OmitZeroFloat
	case kind == reflect.String, kind == reflect.Slice:
		return plan.OmitEmptyLen
	case kind == reflect.Map:
		return plan.OmitEmptyMap
	case kind == reflect.Chan, kind == reflect.Array && t.Len() > 0:
		return plan.OmitNever
	case !recursive && (kind == reflect.Pointer || kind == reflect.Interface):
		return plan.OmitNil
	}
	return plan.OmitOther
}

// isEmpty reports whether omitempty leaves v out.
func isEmpty(v reflect.Value, recursive bool, fields gocodec.FieldLister) bool {
	return isEmptyWithin(v, recursive, fields, config.DefaultDepth)
}

// isEmptyWithin looks no more than room levels deep. A cycle is so found not to be empty,
// and is reported when it is written.
func isEmptyWithin(v reflect.Value, recursive bool, fields gocodec.FieldLister, room int) bool {
	switch kind := v.Kind(); kind {
	case reflect.Invalid:
		return true
	case reflect.String, reflect.Slice, reflect.Map, reflect.Array:
		return v.Len() == 0
	case reflect.Pointer, reflect.Interface:
		return v.IsNil() || recursive && room > 0 && isEmptyWithin(v.Elem(), true, fields, room-1)
	case reflect.Struct:
		if zero, known := isZeroStruct(v); known || !recursive {
			return zero
		}
		for _, f := range fields(v.Type()) {
			field, _ := v.FieldByIndexErr(f.Index) // not valid behind a nil pointer
			if !isEmptyWithin(field, true, fields, room-1) {
				return false
			}
		}
		return true
	default:
		return kind <= reflect.Float64 && v.IsZero()
	}
}

type zeroer interface{ IsZero() bool }

// isZeroStruct asks v's method, or compares v with zero. known is false if neither can be done.
func isZeroStruct(v reflect.Value) (zero, known bool) {
	receiver := v
	if v.CanAddr() {
		if v.Type() == timeType {
			return mem.AddrOf[time.Time](v).IsZero(), true
		}
		receiver = v.Addr()
	}
	if z, ok := receiver.Interface().(zeroer); ok {
		return z.IsZero(), true
	}
	known = v.Type().Comparable()
	return known && v.IsZero(), known
}
