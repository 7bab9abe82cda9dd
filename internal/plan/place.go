package plan

import "reflect"

// A Place says how a value is reached. It matters to a dialect that calls a method
// with a pointer receiver only where Go would give the value an address.
type Place uint8

// The places. Unless the rules have PlaceOf, every node is Held.
const (
	Held      Place = iota // an argument, or in an interface or a map, or part of such a value
	Addressed              // in a slice, or part of a value that has an address
	Pointee                // behind a pointer whose type has no name, and so has the value's methods
	places
)

// NodeAt is [Builder.Node] for a value in the given place.
func (b *Builder) NodeAt(t reflect.Type, place Place) *Node {
	if b.Rules.PlaceOf == nil || b.Decoding {
		place = Held
	} else {
		place = b.Rules.PlaceOf(t, place)
	}
	if n, ok := b.nodes[place].Get(t).(*Node); ok {
		return n
	}
	if n, ok := b.fresh[place][t]; ok {
		return n
	}
	if b.fresh[place] == nil {
		b.fresh[place] = map[reflect.Type]*Node{}
	}
	n := b.Blank(t)
	n.Place, b.fresh[place][t] = place, n
	if !b.byOption(n) {
		b.byType(n)
	}
	return n
}

// inner returns the place of an element or a field of n, which lies behind the given
// embedded pointers.
func (n *Node) inner(via []Embedding) Place {
	if n.Place == Held && len(via) == 0 {
		return Held
	}
	return Addressed
}

// pointeeOf returns the place of what a pointer of type t points to.
func pointeeOf(t reflect.Type) Place {
	if t.Name() != "" {
		return Addressed
	}
	return Pointee
}
