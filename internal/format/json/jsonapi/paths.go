package jsonapi

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/plan"
)

// DeclaredType returns the type that the place at e's path has in its container, with
// its pointers. An interface on the way hides that, and e's own type must do.
func DeclaredType(planner *plan.Planner, e *fault.Error, target reflect.Type) reflect.Type {
	t := target
	for _, step := range slices.Backward(fault.Steps(e)) {
		n := planner.Node(cmp.Or(step.Struct, t))
		for n.Kind == plan.Pointer {
			n = n.Elem
		}
		switch {
		case n.Kind == plan.Struct && n.Layout.Named([]byte(step.Name)) != nil:
			t = n.Layout.Named([]byte(step.Name)).Node.Type
		case n.Elem != nil:
			t = n.Elem.Type
		default:
			t = e.Type
		}
	}
	return t
}

// FieldOf returns the Struct and the Field of a type error at e's path, given
// those that it has from further in. A Field names embedded structs too.
func FieldOf(planner *plan.Planner, e *fault.Error, structName, field string) (string, string) {
	var names []string // innermost first
	for _, step := range fault.Steps(e) {
		if step.Struct == nil {
			continue
		}
		if names == nil {
			structName = step.Struct.Name()
		}
		name := step.Name
		if l := planner.Node(step.Struct).Layout; l != nil {
			if f := l.Named([]byte(name)); f != nil {
				name = f.GoName[:strings.LastIndexByte(f.GoName, '.')+1] + name
			}
		}
		names = append(names, name)
	}
	slices.Reverse(names)
	if field != "" {
		names = append(names, field)
	}
	return structName, strings.Join(names, ".")
}
