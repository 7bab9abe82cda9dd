package plan

import (
	"reflect"

	"github.com/godwit-codec/godwit/internal/fast"
)

// Exposure returns what a user's code may do while the entries of the map n are written.
// It may ask the planner for nodes, so is not for a Rule.
func (n *Node) Exposure() fast.Exposure {
	switch seen := map[*Node]bool{}; {
	case n.EntriesLend():
		return fast.Lent
	case n.Key.callsOut(seen):
		return fast.Exposed
	case n.Elem.Kind == Interface && n.Elem.Type.NumMethod() == 0 && !n.Planner.scalarsCallOut(seen):
		return fast.ExposedByAny
	case n.Elem.callsOut(seen):
		return fast.Exposed
	}
	return fast.Sealed
}

// callsOut reports whether a user's code may run while a value of n is written.
func (n *Node) callsOut(seen map[*Node]bool) bool {
	if seen[n] {
		return false
	}
	seen[n] = true
	switch n.Kind {
	case Array, Slice, Pointer:
		return n.Elem.callsOut(seen)
	case Map:
		return n.Key.callsOut(seen) || n.Elem.callsOut(seen)
	case Struct:
		for _, f := range n.Layout.Fields {
			if f.Omit == OmitOther || f.Node.callsOut(seen) {
				return true
			}
		}
		return n.Layout.Rest != nil || n.Layout.CatchAll != nil
	}
	return n.Kind > Complex && n.Kind != Time
}

// scalarsCallOut is callsOut for the types that [fast.ExposedByAny] takes for plain.
func (p *Planner) scalarsCallOut(seen map[*Node]bool) bool {
	for _, x := range [...]any{"", 0.0, int64(0), 0, false} {
		if p.Node(reflect.TypeOf(x)).callsOut(seen) {
			return true
		}
	}
	return false
}
