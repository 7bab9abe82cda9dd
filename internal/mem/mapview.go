//go:build !godwit.safe

package mem

import (
	"math/bits"
	"reflect"
)

// A mapView treats a map as one of a type that this package was compiled
// with, and so uses the native range and assignment. That is sound while the
// two types hash and compare keys alike and have the same sizes and pointer
// layout, which is all that the runtime knows of a map's type. It rests on the
// runtime's design, so viewsTested confines it to Go versions that pass the tests.
//
// Its parts are closures because the compiler emits one copy of each, where it
// emits three of a generic method.
type mapView struct {
	collect func(m, pairs Pointer, n int)
	clear   func(pairs Pointer, n int)
	make    func(m Pointer, n int)
	store   func(m, pair Pointer, zero bool)
}

type pair[K comparable, V any] struct {
	key   K
	value V
}

func newView[K comparable, V any]() mapView {
	return mapView{
		collect: func(m, p Pointer, n int) {
			pairs, i := Elements[pair[K, V]](p, n), 0
			for k, v := range *(*map[K]V)(m) {
				pairs[i] = pair[K, V]{k, v}
				i++
				if i == n {
					break // spares the iterator its search of the remaining slots
				}
			}
		},
		clear: func(p Pointer, n int) { clear(Elements[pair[K, V]](p, n)) },
		make:  func(m Pointer, n int) { *(*map[K]V)(m) = make(map[K]V, n) },
		store: func(m, p Pointer, zero bool) {
			e := (*pair[K, V])(p)
			(*(*map[K]V)(m))[e.key] = e.value
			if zero {
				*e = pair[K, V]{}
			}
		},
	}
}

// viewLen returns the length of the map at m, which any view finds alike.
func viewLen(m Pointer) int { return len(*(*map[string]any)(m)) }

// viewOf returns the view of the map type t, if it has one.
func viewOf(t reflect.Type) (view mapView, ok bool) {
	switch key := t.Key().Kind(); {
	case !viewsTested:
	case key == reflect.String:
		view = viewWithKey[string](t.Elem())
	case key == reflect.Int64, key == reflect.Int && bits.UintSize == 64:
		view = viewWithKey[int64](t.Elem())
	case key == reflect.Int && bits.UintSize == 32:
		view = viewWithKey[int32](t.Elem())
	}
	return view, view.store != nil
}

func viewWithKey[K comparable](value reflect.Type) mapView {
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
	return mapView{}
}
