//go:build !godwit.safe

package mem

import (
	"math/bits"
	"reflect"
)

// A mapView treats a map as one of a type that this package was compiled
// with, and so uses the native assignment. That is sound while the
// two types hash and compare keys alike and have the same sizes and pointer
// layout, which is all that the runtime knows of a map's type. It rests on the
// runtime's design, so viewsTested confines it to Go versions that pass the tests.
//
// It is one closure for all its jobs, because each function that is made for each view
// adds to every program, and a generic method is made three times.
type mapView func(job viewJob, m, pair Pointer)

// A viewJob is what a view does with the map at m and a pair.
type viewJob uint8

const (
	storePair viewJob = iota // set an entry from the pair
	movePair                 // the same, and then zero the pair
	copyPair                 // set it from the pair at m, which is no map
)

type pair[K comparable, V any] struct {
	_     Incomparable
	key   K
	value V
}

// newView returns a view, and a nil pointer to its type of pair.
func newView[K comparable, V any]() (mapView, any) {
	return func(job viewJob, m, p Pointer) {
		switch job {
		case storePair, movePair:
			e := (*pair[K, V])(p)
			(*(*map[K]V)(m))[e.key] = e.value
			if job == movePair {
				*e = pair[K, V]{}
			}
		case copyPair:
			*(*pair[K, V])(p) = *(*pair[K, V])(m)
		}
	}, (*pair[K, V])(nil)
}

// viewOf returns what [newView] does for the map type t, or nil if it has no view.
func viewOf(t reflect.Type) (mapView, any) {
	switch key := t.Key().Kind(); {
	case !viewsTested:
	case key == reflect.String:
		return viewWithKey[string](t.Elem())
	case key == reflect.Int64, key == reflect.Int && bits.UintSize == 64:
		return viewWithKey[int64](t.Elem())
	case key == reflect.Int && bits.UintSize == 32:
		return viewWithKey[int32](t.Elem())
	}
	return nil, nil
}

func viewWithKey[K comparable](value reflect.Type) (mapView, any) {
	switch kind := value.Kind(); {
	case kind == reflect.String:
		return newView[K, string]()
	case kind == reflect.Pointer, kind == reflect.Map:
		return newView[K, Pointer]()
	case kind == reflect.Slice:
		return newView[K, []byte]()
	case kind == reflect.Interface && value.NumMethod() == 0:
		return newView[K, any]()
	case kind <= reflect.Float64 && value.Size() == 8:
		return newView[K, uint64]()
	case kind <= reflect.Float64 && value.Size() == 1:
		return newView[K, uint8]()
	}
	return nil, nil
}
