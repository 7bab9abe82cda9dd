package plan

import (
	"reflect"

	"github.com/godwit-codec/godwit/internal/fast"
)

// This file says whether a user's code may run for a value, which decides what a back end may
// do twice, or in place. The functions may ask the planner for nodes, so are not for a Rule.

// LeadsTo reports whether n or a node under it passes test. It goes by the plan alone, so
// not into what an interface may hold.
func (n *Node) LeadsTo(test func(*Node) bool) bool { return n.leadsTo(test, map[*Node]bool{}) }
func (n *Node) leadsTo(test func(*Node) bool, seen map[*Node]bool) bool {
	if n == nil || seen[n] {
		return false
	}
	seen[n] = true
	if test(n) || n.Key.leadsTo(test, seen) || n.Elem.leadsTo(test, seen) {
		return true
	}
	if l := n.Layout; l != nil {
		for _, f := range l.Fields {
			if f.Node.leadsTo(test, seen) {
				return true
			}
		}
		return l.CatchAll != nil && l.CatchAll.Node.leadsTo(test, seen)
	}
	return false
}

// DecodesAlone reports whether a zero value of n is filled, whatever the input,
// without a call of the user's code.
func (n *Node) DecodesAlone() bool { return !n.LeadsTo((*Node).callsIn) }

func (n *Node) callsIn() bool {
	switch n.Kind {
	case Struct:
		return n.Layout.Rest != nil
	case Interface:
		return n.Planner.Config.Overrides != nil
	case Custom:
		return !n.Hook.Quotes && !n.Hook.Alone
	}
	return n.Kind > Pointer && n.Kind != Time && n.Kind != BigInt && n.Kind != Raw
}

// Exposure returns what a user's code may do while the entries of the map n are written.
func (n *Node) Exposure() fast.Exposure {
	seen := map[*Node]bool{}
	switch {
	case n.EntriesLend():
		return fast.Lent
	case n.Key.leadsTo((*Node).callsOut, seen):
		return fast.Exposed
	case n.Elem.Kind == Interface && n.Elem.Type.NumMethod() == 0:
		for _, plain := range [...]any{"", 0.0, int64(0), 0, false, []any(nil), map[string]any(nil)} {
			if n.Planner.Node(reflect.TypeOf(plain)).callsOut() {
				return fast.Exposed
			}
		}
		return fast.ExposedByAny
	case n.Elem.leadsTo((*Node).callsOut, seen):
		return fast.Exposed
	}
	return fast.Sealed
}

func (n *Node) callsOut() bool {
	if n.Kind != Struct {
		return n.Kind > Pointer && n.Kind != Time
	}
	for _, f := range n.Layout.Fields {
		if f.Omit == OmitOther {
			return true
		}
	}
	return n.Layout.Rest != nil
}
