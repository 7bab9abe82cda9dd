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
	n := &Node{Limit: p.Planner.FastDepth(), Elem: elem, Leaf: known.Leaf, Plan: p, Type: known.Type}
	b.runtime.Prepare(n)
	return n, w.Around(n, call)
}

// Element returns the address of element k of s, a slice of n.
func (n *Node) Element(s *mem.Slice, k int) mem.Pointer {
	return mem.Add(s.Data, uintptr(k)*n.Elem.Type.Size)
}

// MakeTarget gives the pointer of n at v a target if it has none, unless the
// memory limit forbids.
func (r *Reader) MakeTarget(n *Node, v mem.Pointer) bool {
	pointer := (*mem.Pointer)(v)
	if *pointer == nil && r.Spend(int64(n.Elem.Type.Size)) {
		*pointer = r.In.Slab.New(n.Elem.Type)
	}
	return *pointer != nil
}

// ReadElements makes s, a slice of n, count zero elements that have been paid
// for, and reads them from the cursor i.
func ReadElements(r *Reader, n *Node, i int, s *mem.Slice, count int, read func(i int, v mem.Pointer) int) int {
	if s.Cap < count {
		r.In.Slab.MakeSlice(s, n.Elem.Type, count, len(r.Buf)-i)
	} else {
		s.Len = count
		n.Elem.Type.Clear(s.Data, count)
	}
	r.In.Depth++
	for k := range count {
		if i = read(i, n.Element(s, k)); i < 0 {
			if i = r.Element(n, k, i, n.Element(s, k)); i < 0 {
				return i
			}
		}
	}
	r.In.Depth--
	return i
}
