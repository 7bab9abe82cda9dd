//go:build !godwit.safe

package bind

import (
	"math/bits"

	"github.com/godwit-codec/godwit/internal/gen/shape"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/walk"
)

// A struct's function passes over its fields in order, and reads each whose key is
// next in the input. The run time then reads any other key, and starts a new pass
// at that key's field. A pass stays within one block of [shape.Block] fields.

// These stand for no field.
const (
	// Done says that the struct has ended or failed.
	Done = -2
	// First says that the first pass is under way.
	First = -1
)

// Seen is the keys that one struct has had.
type Seen struct {
	// Pass has a bit for each field of its block that the current pass has read.
	Pass uint64

	top   int // no field from this position on has been read
	tally walk.Tally
}

// EndPass ends the pass that started at the given field, and returns the last field
// that it has read, or [First].
func (s *Seen) EndPass(n *Node, started int) (last int) {
	pass, block := s.Pass, max(started, 0)&^(shape.Block-1)
	s.Pass, last = 0, block+bits.Len64(pass)-1
	if !n.Tallies {
		return last
	}
	s.top = max(s.top, last+1)
	if block == 0 {
		s.tally.AddFirst(pass)
		return last
	}
	for ; pass != 0; pass &= pass - 1 {
		s.tally.Add(n.Plan.Layout, block+bits.TrailingZeros64(pass))
	}
	return last
}

// Refuses reports whether the key of f would be a duplicate that n does not allow.
func (s *Seen) Refuses(n *Node, f *plan.Field) bool { return n.Tracks && s.tally.Has(f.Position) }

// MayRepeat reports whether a pass that starts at f could come to such a duplicate.
// It must then read f alone.
func (s *Seen) MayRepeat(n *Node, f *plan.Field) bool { return n.Tracks && f.Position < s.top }

// ReadEntry hands the entry at i of the struct at v to the reference.
func (s *Seen) ReadEntry(r *Reader, n *Node, i int, v mem.Pointer) (end int, err error) {
	f, err := s.tally.Entry(r.Seek(i), n.Plan, n.Type.Value(v))
	if f != nil {
		s.top = max(s.top, f.Position+1)
	}
	return r.Resync(), err
}

// Missing returns the error for a required field of n that has not been read, or
// nil. at is where the struct starts.
func (s *Seen) Missing(n *Node, at int) error { return s.tally.Missing(n.Plan.Layout, at) }
