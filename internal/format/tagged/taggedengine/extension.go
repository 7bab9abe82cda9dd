//go:build !godwit.safe

package taggedengine

import (
	"github.com/godwit-codec/godwit/internal/fast"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/format/tagged/taggedtoken"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/walk"
)

// A wire holds the value that an extension converts to or from, while the engine has it.
type wire struct {
	word    uint64
	content mem.Slice // of a string or bytes
}

// at returns the address for a value of n.
func (w *wire) at(n *plan.Node) mem.Pointer {
	if n.Kind == plan.String || n.Kind == plan.Bytes {
		return mem.Pointer(&w.content)
	}
	return mem.Pointer(&w.word)
}

// hasPlainWire reports whether the Convert node n is written as a value that a wire
// holds, with no mark.
func hasPlainWire(n *plan.Node) bool {
	kind := n.Elem.FastKind()
	return kind >= plan.Bool && kind <= plan.Bytes && !n.Tagged() && !n.Numbered() && !n.WritesNil
}

// fewHops is a count of hops at which one more is within any limit. A plain wire value
// takes no further ones, so its hop need not be counted.
const fewHops = 8

// writeConverted writes the value at v by its extension.
func (s *writeStep) writeConverted(o *output, at, v mem.Pointer, depth int) (_ mem.Pointer, err error) {
	c := s.callee
	w := c.wires.Get().(*wire)
	p := w.at(c.node)
	err = s.node.Extension.ToWire(s.typ.Addr(v), c.typ.Addr(p))
	if err == nil {
		at, err = c.run(o, at, p, fast.Single, depth, nil)
	}
	*w = wire{}
	c.wires.Put(w)
	if err != nil {
		return at, fault.For(err, s.node.Type)
	}
	return at, nil
}

// isSoundScalar reports whether the value whose head has the given form and argument, and
// ends at end, is a scalar that is at hand and well formed. The reference finds any other
// fault before it turns to the wire value, and so names another type.
func (s *readStep) isSoundScalar(r *taggedtoken.Reader, form taggedtoken.Form, arg uint64, end int) bool {
	if form != taggedtoken.FormString && form != taggedtoken.FormBytes {
		return form > taggedtoken.FormNil && form < taggedtoken.FormString
	}
	data, ok := content(r, end, arg)
	return ok && (!s.checks || r.Config.UTF8.Valid(data))
}

// readConverted reads a wire value, which has been paid for, and sets the value at v from it.
func (s *readStep) readConverted(r *taggedtoken.Reader, v mem.Pointer, i, depth int) (int, error) {
	c := s.callee
	w := c.wires.Get().(*wire)
	p := w.at(c.node)
	end, err := c.readOne(r, p, i, depth)
	if err == nil {
		err = walk.ConvertAt(&r.Input, s.node, s.typ.Addr(v), c.typ.Addr(p), i)
	}
	*w = wire{}
	c.wires.Put(w)
	if err != nil {
		return end, fault.For(err, s.node.Type)
	}
	return end, nil
}
