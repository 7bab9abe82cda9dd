//go:build godwit.safe

package core

import (
	"reflect"

	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/walk"
)

// A Ref is how a program is given its value: in this build, as an addressable
// reflect.Value.
type Ref = reflect.Value

// RefOf returns the Ref of what v points to.
func RefOf[T any](v *T) Ref { return reflect.ValueOf(v).Elem() }

// RefTo returns the Ref of the addressable value v.
func RefTo(v reflect.Value) Ref { return v }

func pointee(v any) (Ref, bool) {
	target := reflect.ValueOf(v).Elem()
	return target, target.IsValid()
}

// Refs makes and opens the Refs of one type.
type Refs struct{}

func refsOf(*plan.Node) Refs { return Refs{} }

// Value returns the addressable value that v refers to.
func (*Refs) Value(v Ref) reflect.Value { return v }

// isZero reports whether the value that v refers to is zero.
func (*Refs) isZero(v Ref) bool { return v.IsZero() }

// Unbox returns a Ref of a copy of the value in *box.
func (*Refs) Unbox(box *any) Ref { return walk.Addressable(reflect.ValueOf(*box)) }
