package plan

import "slices"

// DecodesAlone reports whether a zero value of n is filled, whatever the input,
// without a call of the user's code.
func (n *Node) DecodesAlone() bool { return !n.callsIn(map[*Node]bool{}) }

func (n *Node) callsIn(seen map[*Node]bool) bool {
	if seen[n] {
		return false
	}
	seen[n] = true
	switch n.Kind {
	case Unsupported, Bool, Int, Uint, Float, String, Complex, Time, BigInt, Raw:
		return false
	case Bytes, ByteArray, Array, Slice, Pointer:
		return n.Elem.callsIn(seen)
	case Map:
		return n.Key.callsIn(seen) || n.Elem.callsIn(seen)
	case Struct:
		l := n.Layout
		return l.Rest != nil || l.CatchAll != nil && l.CatchAll.Node.callsIn(seen) ||
			slices.ContainsFunc(l.Fields, func(f *Field) bool { return f.Node.callsIn(seen) })
	case Interface:
		return n.Planner.Config.Overrides != nil
	case Custom:
		return !n.Hook.Quotes || n.Elem.callsIn(seen)
	}
	return true
}
