package mem

import "reflect"

// Expose returns the addressable value v without the read-only mark that
// reflect puts on an unexported field. It is sound because the result has v's
// own type and address.
func Expose(v reflect.Value) reflect.Value {
	if v.CanSet() {
		return v
	}
	return reflect.NewAt(v.Type(), v.Addr().UnsafePointer()).Elem()
}
