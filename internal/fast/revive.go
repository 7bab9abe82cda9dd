package fast

import "reflect"

// This file is how the reference comes by the memory of a recycled target. See [Recycler].

// Revive gives the nil slice, map or pointer v its spare, if that has room for count. A
// slice has no length then.
func (d *Decoding) Revive(v reflect.Value, count int) {
	if d.Spares != nil {
		d.Spares.Value(v, count)
	}
}

// ZeroFrom zeroes the elements of the slice v from index first on, which its capacity held.
func (d *Decoding) ZeroFrom(v reflect.Value, first int) {
	for i := first; i < v.Len(); i++ {
		if d.Spares != nil {
			d.Spares.Zero(v.Index(i))
		} else {
			v.Index(i).SetZero()
		}
	}
}
