package testkit

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"reflect"
	"slices"
	"time"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/internal/fault"
)

// Loss is the set of differences that [Diff] overlooks.
type Loss uint8

// The losses.
const (
	Zones    Loss = 1 << iota // times are equal if their instants are
	NilEmpty                  // a nil slice or map equals an empty one
)

// Equal reports whether [Diff] finds nothing, with no loss.
func Equal(got, want any) bool { return Diff(got, want, 0) == "" }

// Diff describes the first difference between two values, or returns "". It is
// reflect.DeepEqual, except that NaNs are equal, 0 and -0 differ, big integers
// are compared by value, and times by instant and offset. Values must have no cycles.
func Diff(got, want any, loss Loss) string {
	return loss.diff(reflect.ValueOf(got), reflect.ValueOf(want))
}

func differ(got, want any) string {
	return fmt.Sprintf(": got %s, want %s", fault.Clip(fmt.Sprintf("%#v", got)), fault.Clip(fmt.Sprintf("%#v", want)))
}

func (l Loss) diff(got, want reflect.Value) string {
	same := false
	switch {
	case !got.IsValid() || !want.IsValid():
		same = got.IsValid() == want.IsValid()
	case got.Type() != want.Type():
		return fmt.Sprintf(": got a %v, want a %v", got.Type(), want.Type())
	case got.CanFloat():
		same = sameFloat(got.Float(), want.Float())
	case got.CanComplex():
		g, w := got.Complex(), want.Complex()
		same = sameFloat(real(g), real(w)) && sameFloat(imag(g), imag(w))
	case got.Kind() == reflect.Pointer, got.Kind() == reflect.Interface:
		return l.diff(got.Elem(), want.Elem())
	case got.Kind() == reflect.Struct:
		return l.diffStructs(got, want)
	case got.Kind() == reflect.Array, got.Kind() == reflect.Slice, got.Kind() == reflect.Map:
		return l.diffCollections(got, want)
	case got.Kind() == reflect.Func:
		same = got.IsNil() == want.IsNil()
	default:
		same = got.Equal(want)
	}
	if same {
		return ""
	}
	return differ(got, want)
}

func sameFloat(a, b float64) bool {
	return math.Float64bits(a) == math.Float64bits(b) || math.IsNaN(a) && math.IsNaN(b)
}

func (l Loss) diffStructs(got, want reflect.Value) string {
	switch t := got.Type(); {
	case t == reflect.TypeFor[time.Time]() && got.CanInterface():
		g, w := got.Interface().(time.Time), want.Interface().(time.Time)
		_, gotOffset := g.Zone()
		if _, wantOffset := w.Zone(); !g.Equal(w) || l&Zones == 0 && gotOffset != wantOffset {
			return fmt.Sprintf(": got %v, want %v", g, w)
		}
		return ""
	case t == reflect.TypeFor[big.Int]() && got.CanInterface():
		if g, w := got.Interface().(big.Int), want.Interface().(big.Int); g.Cmp(&w) != 0 {
			return differ(g.String(), w.String())
		}
		return ""
	}
	for i := range got.NumField() {
		if d := l.diff(got.Field(i), want.Field(i)); d != "" {
			return "." + got.Type().Field(i).Name + d
		}
	}
	return ""
}

func (l Loss) diffCollections(got, want reflect.Value) string {
	if got.Len() != want.Len() || l&NilEmpty == 0 && isNil(got) != isNil(want) {
		return differ(got, want)
	}
	if got.Kind() == reflect.Map {
		return l.diffMaps(got, want)
	}
	for i := range got.Len() {
		if d := l.diff(got.Index(i), want.Index(i)); d != "" {
			return fmt.Sprintf("[%d]%s", i, d)
		}
	}
	return ""
}

// diffMaps searches for the keys that a lookup cannot find, such as NaNs and pointers.
func (l Loss) diffMaps(got, want reflect.Value) string {
	var unmatched [][2]reflect.Value
	for key, value := range got.Seq2() {
		if !want.MapIndex(key).IsValid() {
			unmatched = append(unmatched, [2]reflect.Value{key, value})
		}
	}
	for key, value := range want.Seq2() {
		if found := got.MapIndex(key); found.IsValid() {
			if d := l.diff(found, value); d != "" {
				return fmt.Sprintf("[%v]%s", key, d)
			}
			continue
		}
		i := slices.IndexFunc(unmatched, func(e [2]reflect.Value) bool { return l.diff(e[0], key)+l.diff(e[1], value) == "" })
		if i < 0 {
			return fmt.Sprintf(": got no entry %#v: %v", key, value)
		}
		unmatched = slices.Delete(unmatched, i, i+1)
	}
	return ""
}

// DiffErrors describes how two errors differ in text, cause, path, offset or
// what was found, or returns "".
func DiffErrors(got, want error) string {
	if g, w := describe(got), describe(want); g != w {
		return fmt.Sprintf("\n got error %s\nwant error %s", g, w)
	}
	return ""
}

func describe(err error) string {
	e, ok := errors.AsType[*godwit.Error](err)
	if !ok {
		return fmt.Sprint(err)
	}
	return fmt.Sprintf("%v {cause %v, path %q, offset %d, found %q}", err, e.Err, e.Path, e.Offset, e.Found)
}
