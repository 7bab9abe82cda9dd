package core

import (
	"reflect"

	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/token"
)

// A fast path that appends a value to a slice needs no Writer of its own until it
// hands something to the reference, and most never do.

// NewDetachedWriter returns a Writer that any number of such fast paths share.
func (p *Profile) NewDetachedWriter() token.Writer {
	w := p.NewWriter()
	w.Out().Detached = true
	return w
}

// Borrow returns a Writer that may be changed, to take the place of a detached one.
func (p *Profile) Borrow() token.Writer {
	if w, ok := p.spare.Get().(token.Writer); ok {
		return w
	}
	w := p.NewWriter()
	w.Out().Headed = true // it only ever writes a part of a value
	return w
}

// GiveBack takes a Writer from [Profile.Borrow] that has seen no error.
func (p *Profile) GiveBack(w token.Writer) {
	w.Out().Buf = nil
	p.spare.Put(w)
}

// HandOver calls write with a Writer that goes on from the output b, at the given
// depth, and returns the longer output. That Writer is w, unless w is detached.
func (p *Profile) HandOver(w token.Writer, b []byte, depth int, write func(token.Writer) error) ([]byte, error) {
	out := w.Out()
	borrowed := out.Detached
	if borrowed {
		w = p.Borrow()
		out = w.Out()
	}
	outer := out.Depth
	out.Buf, out.Depth = b, depth
	err := write(w)
	b, out.Depth = out.Buf, outer
	if borrowed && err == nil {
		p.GiveBack(w)
	}
	return b, err
}

// WriteByReference is [Profile.HandOver] for the reference and a value of n.
func (p *Profile) WriteByReference(w token.Writer, b []byte, depth int, n *plan.Node, v reflect.Value) ([]byte, error) {
	return p.HandOver(w, b, depth, func(w token.Writer) error { return p.reference.Encode(w, n, v) })
}
