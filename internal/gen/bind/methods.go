//go:build !godwit.safe

package bind

import (
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/walk"
)

// callsPlainly reports whether n is a marshaler whose result is written as plain bytes or
// text. Its method is then called without another back end.
func callsPlainly(n *plan.Node) bool {
	// A text format has no room for an appender in its output, since it escapes what it copies.
	if n.Guarded || n.Planner.Rules.Dialect != "" || n.Planner.Traits.Text && !n.Planner.Decoding && n.Appends {
		return false
	}
	return n.FastKind() == plan.Text || n.FastKind() == plan.Binary && !n.Planner.Traits.Text
}

// ByMarshalBinary reports whether generated code may call that method of n's value itself.
func (n *Node) ByMarshalBinary() bool {
	return n.Calls && n.Plan.Kind == plan.Binary && !n.Plan.Appends
}

// ByMarshalText is [Node.ByMarshalBinary] for the other method.
func (n *Node) ByMarshalText() bool { return n.Calls && n.Plan.Kind == plan.Text && !n.Plan.Appends }

// HeadRoom is the room that [Node.Marshal] needs, and leaves alone.
const HeadRoom = 16

// Marshal calls the method of the value at v. The result may lie in b's spare capacity.
func (n *Node) Marshal(b []byte, v mem.Pointer) ([]byte, error) {
	return walk.CallMarshaler(b[len(b)+HeadRoom:cap(b)], n.Plan, n.Type.Addr(v))
}

// Unmarshal passes data, the content of the value from i to end, to the method of the
// value at v.
func (r *Reader) Unmarshal(n *Node, i, end int, data []byte, v mem.Pointer) int {
	if n.Plan.Kind == plan.Binary { // whose method gets bytes of its own, as from the reference
		var ok bool
		data, ok = r.In.KeepBytes(data, i)
		if !ok {
			return r.Other(n, i, v)
		}
	}
	r.In.Pos = end
	if err := walk.CallUnmarshaler(n.Plan, n.Type.Addr(v), data); err != nil {
		return r.Fail(n, end, fault.Hook(err, i))
	}
	return end
}
