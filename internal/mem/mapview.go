//go:build !godwit.safe

package mem

import "reflect"

// A mapView treats a map as one of a type that this package was compiled
// with, and so uses the native range and assignment. That is sound while the
// two types hash and compare keys alike and have the same sizes and pointer
// layout, which is all that the runtime knows of a map's type. It rests on the
// runtime's design, so viewsTested confines it to Go versions that pass the tests.
type mapView interface {
	len(m Pointer) int
	collect(m, pairs Pointer, n int)
	clear(pairs Pointer, n int)
	make(m Pointer, n int)
	move(m, pair Pointer)
}

type view[K comparable, V any] struct{}

type pair[K comparable, V any] struct {
	key   K
	value V
}

func (view[K, V]) len(m Pointer) int      { return len(*(*map[K]V)(m)) }
func (view[K, V]) clear(p Pointer, n int) { clear(Elements[pair[K, V]](p, n)) }
func (view[K, V]) make(m Pointer, n int)  { *(*map[K]V)(m) = make(map[K]V, n) }

func (view[K, V]) collect(m, p Pointer, n int) {
	pairs, i := Elements[pair[K, V]](p, n), 0
	for k, v := range *(*map[K]V)(m) {
		pairs[i] = pair[K, V]{k, v}
		if i++; i == n {
			break // spares the iterator its search of the remaining slots
		}
	}
}

func (view[K, V]) move(m, p Pointer) {
	e := (*pair[K, V])(p)
	(*(*map[K]V)(m))[e.key] = e.value
	*e = pair[K, V]{}
}

// viewOf returns the view of the map type t, or nil.
func viewOf(t reflect.Type) mapView {
	if !viewsTested {
		return nil
	}
	switch t.Key().Kind() {
	case reflect.String:
		return viewWithKey[string](t.Elem())
	case reflect.Int:
		return viewWithKey[int](t.Elem())
	case reflect.Int64:
		return viewWithKey[int64](t.Elem())
	}
	return nil
}

func viewWithKey[K comparable](value reflect.Type) mapView {
	switch kind := value.Kind(); {
	case kind == reflect.String:
		return view[K, string]{}
	case kind == reflect.Pointer, kind == reflect.Map:
		return view[K, Pointer]{}
	case kind == reflect.Slice:
		return view[K, Slice]{}
	case kind == reflect.Interface && value.NumMethod() == 0:
		return view[K, any]{}
	case kind <= reflect.Float64 && value.Size() == 8:
		return view[K, uint64]{}
	case kind <= reflect.Float64 && value.Size() == 1:
		return view[K, uint8]{}
	}
	return nil
}
