//go:build godwit.safe

package fast

import "reflect"

// A Recycler keeps the memory of a recycled target. This build has none.
type Recycler interface {
	Value(v reflect.Value, count int)
	Zero(v reflect.Value)
}
