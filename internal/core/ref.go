//go:build !godwit.safe

package core

import (
	"reflect"

	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/walk"
)

// A Ref is how a program is given its value: by address, or in the
// godwit.safe build as an addressable reflect.Value.
type Ref = mem.Pointer

// RefOf returns the Ref of what v points to.
func RefOf[T any](v *T) Ref { return Ref(v) }

// RefTo returns the Ref of the addressable value v.
func RefTo(v reflect.Value) Ref { return Ref(v.UnsafeAddr()) }

// pointee returns the Ref of what the pointer in v points to, or false if it is nil.
func pointee(v any) (Ref, bool) {
	p := mem.PointerIn(v)
	return p, p != nil
}

// Refs makes and opens the Refs of one type.
type Refs struct {
	_     mem.Incomparable
	Type  *mem.Type
	lends bool
}

func refsOf(n *plan.Node) Refs { return Refs{Type: mem.TypeOf(n.Type), lends: n.Lends} }

// Value returns the addressable value that v refers to.
func (r *Refs) Value(v Ref) reflect.Value { return r.Type.Value(v) }

// isZero reports whether every byte of the value that v refers to is zero.
func (r *Refs) isZero(v Ref) bool { return mem.IsZero(v, r.Type.Size) }

// Unbox returns a Ref, for encoding only, of the value in *box, which is of
// this type. *box must not change while the Ref is in use.
func (r *Refs) Unbox(box *any) Ref {
	if r.lends {
		return RefTo(walk.Addressable(reflect.ValueOf(*box)))
	}
	return r.Type.Unbox(mem.Pointer(box))
}
