package workload

import (
	"encoding/json"
	"fmt"
	"math/big"
	"reflect"
	"time"
)

// Loss is a set of distinctions that a library or a format does not keep.
type Loss uint

const (
	// LosesNil means that nil and empty collections come back alike.
	LosesNil Loss = 1 << iota
	// LosesNanos means that a time is good to the nearest microsecond.
	LosesNanos
	// LosesZeroPointers means that a pointer to a zero value comes back nil.
	LosesZeroPointers
	// LosesNumberTypes means that a number in an interface keeps its value
	// but may change its Go type.
	LosesNumberTypes
	// LosesZeroInInterface means that an interface that holds a zero value comes back nil.
	LosesZeroInInterface
)

// Compare returns an error with the path of the first difference between got
// and want that loss does not excuse. Times are compared as instants.
func Compare(got, want any, loss Loss) error {
	if d := loss.diff(reflect.ValueOf(got), reflect.ValueOf(want)); d != "" {
		return fmt.Errorf("value%s", d)
	}
	return nil
}

// diff returns the path below this point and the difference there, or "".
func (l Loss) diff(got, want reflect.Value) string {
	if !got.IsValid() || !want.IsValid() {
		return mismatch(got.IsValid() == want.IsValid(), got, want)
	}
	if got.Type() != want.Type() {
		if g, w := number(got), number(want); l&LosesNumberTypes != 0 && g != nil && w != nil {
			return mismatch(g.Cmp(w) == 0, got, want)
		}
		return fmt.Sprintf(" has type %v, want %v", got.Type(), want.Type())
	}
	if want.Type() == reflect.TypeFor[json.Number]() { // 1.0 is 1
		return mismatch(number(got).Cmp(number(want)) == 0, got, want)
	}
	switch want.Kind() {
	case reflect.Pointer:
		if l&LosesZeroPointers != 0 && got.IsNil() && !want.IsNil() && want.Elem().IsZero() {
			return ""
		}
		return l.diff(got.Elem(), want.Elem())
	case reflect.Interface:
		if l&LosesZeroInInterface != 0 && got.IsNil() && !want.IsNil() && want.Elem().IsZero() {
			return ""
		}
		return l.diff(got.Elem(), want.Elem())
	case reflect.Struct:
		return l.diffStructs(got, want)
	case reflect.Slice, reflect.Map:
		if l&LosesNil == 0 && got.IsNil() != want.IsNil() {
			return fmt.Sprintf(" is nil: %v, want %v", got.IsNil(), want.IsNil())
		}
		return l.diffElements(got, want)
	case reflect.Array:
		return l.diffElements(got, want)
	}
	return mismatch(got.Equal(want), got, want)
}

func (l Loss) diffStructs(got, want reflect.Value) string {
	switch want.Type() {
	case reflect.TypeFor[time.Time]():
		gap := got.Interface().(time.Time).Sub(want.Interface().(time.Time)).Abs()
		return mismatch(gap == 0 || l&LosesNanos != 0 && gap < time.Microsecond, got, want)
	case reflect.TypeFor[big.Int]():
		g, w := got.Interface().(big.Int), want.Interface().(big.Int)
		return mismatch(g.Cmp(&w) == 0, &g, &w)
	}
	for i := range want.NumField() {
		if d := l.diff(got.Field(i), want.Field(i)); d != "" {
			return "." + want.Type().Field(i).Name + d
		}
	}
	return ""
}

func (l Loss) diffElements(got, want reflect.Value) string {
	if got.Len() != want.Len() {
		return fmt.Sprintf(" has length %d, want %d", got.Len(), want.Len())
	}
	if want.Kind() == reflect.Map {
		for key, value := range want.Seq2() {
			if d := l.diff(got.MapIndex(key), value); d != "" {
				return fmt.Sprintf("[%v]%s", key, d)
			}
		}
		return ""
	}
	for i := range want.Len() {
		if d := l.diff(got.Index(i), want.Index(i)); d != "" {
			return fmt.Sprintf("[%d]%s", i, d)
		}
	}
	return ""
}

// number returns the exact value of v, or nil if it is no finite number.
func number(v reflect.Value) *big.Rat {
	switch {
	case v.Type() == reflect.TypeFor[json.Number]():
		exact, _ := new(big.Rat).SetString(v.String())
		return exact
	case v.CanInt():
		return new(big.Rat).SetInt64(v.Int())
	case v.CanUint():
		return new(big.Rat).SetUint64(v.Uint())
	case v.CanFloat():
		return new(big.Rat).SetFloat64(v.Float())
	}
	return nil
}

func mismatch[V any](equal bool, got, want V) string {
	if equal {
		return ""
	}
	return fmt.Sprintf(" is %.80s, want %.80s", fmt.Sprint(got), fmt.Sprint(want))
}
