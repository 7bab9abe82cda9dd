package core

import (
	"reflect"

	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/plan"
)

// A Recent saves a stream the search for a node while it is given pointers of one type.
// It must always be used with the same Planner.
type Recent struct {
	_       mem.Incomparable
	pointer reflect.Type
	elem    *plan.Node // nil if that type is not a plain pointer
}

// Pointee returns the node and the Ref of what v points to. The node is nil if v is
// anything but a plain pointer to a value: [Profile.Resolve] and [Profile.Target] take those.
func (r *Recent) Pointee(planner *plan.Planner, v any) (n *plan.Node, ref Ref) {
	if t := reflect.TypeOf(v); t != r.pointer {
		r.learn(planner, t)
	}
	if r.elem == nil {
		return nil, ref
	}
	ref, ok := pointee(v)
	if !ok {
		return nil, ref
	}
	return r.elem, ref
}

func (r *Recent) learn(planner *plan.Planner, t reflect.Type) {
	var elem *plan.Node
	if t != nil && t.Kind() == reflect.Pointer {
		if n := planner.Node(t); n.Kind == plan.Pointer {
			elem = n.Elem
		}
	}
	r.pointer, r.elem = t, elem
}
