//go:build !godwit.safe

package bind

import (
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/plan"
)

// A Wrapper is a Runtime that also serves the slices of generated types, and
// the pointers to them, that no function was printed for.
type Wrapper interface {
	// Around returns the call for n given that of its Elem, or nil. n is a
	// pointer if it is a Leaf, and otherwise a slice.
	Around(n *Node, call any) any
}

// program returns the node of p and its call, or nil if generated code does not serve it.
func (b *binding) program(p *plan.Node) (*Node, any) {
	known := b.node(p)
	if known.Limit > 0 {
		return known, b.funcs[funcKey{p.Type, p.Planner.Decoding}].Call
	}
	w, wraps := b.runtime.(Wrapper)
	if !wraps || p.Type.Name() != "" || p.Kind != plan.Slice && p.Kind != plan.Pointer || !b.runtime.Serves(p) {
		return nil, nil
	}
	elem, call := b.program(p.Elem)
	if call == nil {
		return nil, nil
	}
	n := newNode(p)
	n.Limit, n.Elem, n.Leaf = p.Planner.FastDepth(), elem, known.Leaf
	b.runtime.Prepare(n)
	return n, w.Around(n, call)
}

// Element returns the address of element k of s, a slice of n.
func (n *Node) Element(s *mem.Slice, k int) mem.Pointer {
	return mem.Add(s.Data, uintptr(k)*n.Elem.Type.Size)
}

// ReadElements makes s, a slice of n, count zero elements that have been paid
// for, and reads them from the cursor i.
func ReadElements(r *Reader, n *Node, i int, s *mem.Slice, count int, read func(i int, v mem.Pointer) int) int {
	r.In.Elements(s, n.Elem.Type, count, i)
	r.In.Descend(1)
	for k := range count {
		i = read(i, n.Element(s, k))
		if i < 0 {
			i = r.Element(n, k, i, n.Element(s, k))
			if i < 0 {
				return i
			}
		}
	}
	r.In.Leave()
	return i
}
