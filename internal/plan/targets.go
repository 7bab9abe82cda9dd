package plan

import "reflect"

// An interface that holds a pointer names a place to decode into. JSON never makes one,
// so one that is found in a slice is the caller's request, and no leftover of a decode.

// MayHoldTarget reports whether [HoldsTarget] can be true for a value of n.
func (n *Node) MayHoldTarget() bool {
	n = n.innermost()
	if n.Kind != Struct {
		return n.Kind == Interface
	}
	const unknown, no, yes = 0, 1, 2
	answer := n.Layout.leadsToInterface.Load()
	if answer == unknown {
		answer = no
		if n.leadsToInterface(map[*Node]bool{}) {
			answer = yes
		}
		n.Layout.leadsToInterface.Store(answer)
	}
	return answer == yes
}

// innermost follows pointers, slices and arrays. A type such as "type L []L" has no
// end, and gives one of its own nodes.
func (n *Node) innermost() *Node {
	behind := n // moves at half the pace, so that a cycle brings the two together
	for steps := 0; n.Kind == Pointer || n.Kind == Slice || n.Kind == Array; steps++ {
		n = n.Elem
		if n == behind {
			break
		}
		if steps%2 == 1 {
			behind = behind.Elem
		}
	}
	return n
}

func (n *Node) leadsToInterface(seen map[*Node]bool) bool {
	n = n.innermost()
	if n.Kind != Struct || seen[n] {
		return n.Kind == Interface
	}
	seen[n] = true
	for _, f := range n.Layout.Fields {
		if f.Node.leadsToInterface(seen) {
			return true
		}
	}
	return false
}

// HoldsTarget reports whether the value v of n has an interface that holds a pointer,
// other than in a map. Spare capacity counts. A cycle ends the search.
func HoldsTarget(n *Node, v reflect.Value) bool {
	s := targetSearch{room: 1000}
	s.visit(n, v)
	return s.found
}

type targetSearch struct {
	room  int // how much deeper the search may go
	found bool
}

// visit reports whether the search is over.
func (s *targetSearch) visit(n *Node, v reflect.Value) (over bool) {
	if !v.IsValid() || !n.MayHoldTarget() {
		return false
	}
	if s.room == 0 {
		return true
	}
	s.room--
	switch n.Kind {
	case Interface:
		s.found = v.Elem().Kind() == reflect.Pointer && !v.Elem().IsNil()
		over = s.found
	case Pointer:
		over = s.visit(n.Elem, v.Elem())
	case Slice, Array:
		if v.Len() < v.Cap() {
			v = v.Slice(0, v.Cap())
		}
		for i := 0; i < v.Len() && !over; i++ {
			over = s.visit(n.Elem, v.Index(i))
		}
	case Struct:
		for i := 0; i < len(n.Layout.Fields) && !over; i++ {
			if f := n.Layout.Fields[i]; f.Node.MayHoldTarget() {
				field, _ := v.FieldByIndexErr(f.Index) // not valid behind a nil pointer
				over = s.visit(f.Node, field)
			}
		}
	}
	s.room++
	return over
}
