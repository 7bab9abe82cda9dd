//go:build !godwit.safe

package gentagged

import (
	"math"

	"github.com/godwit-codec/godwit/genrt"
	"github.com/godwit-codec/godwit/internal/fast"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/format/tagged/taggedtoken"
	"github.com/godwit-codec/godwit/internal/gen/bind"
	"github.com/godwit-codec/godwit/internal/gen/shape"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/plan"
)

// maxCount bounds the entries of a struct, so that an int holds a sum of two counts.
const maxCount = math.MaxInt32 / 4

// Fields is the progress through one struct. Its function passes over the fields in
// order, and reads each whose key is next. [Decoder.Find] takes any other key.
type Fields struct {
	// Field is the field whose key Find has read, or else negative.
	Field int
	start int

	left int // the entries that this pass may yet read
	held int // those that are kept from it
	seen bind.Seen
}

// Begins enters the struct at i, if its head is one byte.
func (d *Decoder) Begins(s *Fields, n *genrt.Node, i int) bool {
	if uint(i) < uint(len(d.r.Buf)) {
		s.Field, s.start, s.left = bind.First, i, int(d.r.Buf[i]-d.emptyMap)
		return s.left < d.shortMaps && d.r.In.TryEnter(n.Limit)
	}
	return false
}

// Begin enters the struct at i whatever its head, or declines it.
func (d *Decoder) Begin(s *Fields, n *genrt.Node, i int) int {
	count, end := d.length(i, taggedtoken.FormMap)
	if end < 0 || count > maxCount || !d.Enter(n) {
		return i | stop
	}
	s.Field, s.start, s.left = bind.First, i, int(count)
	return end
}

// Next reports whether an entry is left for this pass, with size bytes at hand at i.
func (d *Decoder) Next(s *Fields, i, size int) bool { return s.left > 0 && d.r.Has(i, size) }

// Take counts field k, whose value is at i.
func (s *Fields) Take(k uint, i int) int {
	s.left--
	s.seen.Pass |= 1 << (k % shape.Block)
	return i
}

// Ends reports whether the struct n, which has one block of fields, is complete at i.
func (s *Fields) Ends(n *genrt.Node, i int) bool {
	return s.left|s.held == 0 && i >= 0 && n.Required&^s.seen.Pass == 0
}

// Done reports whether the struct has ended or failed.
func (s *Fields) Done() bool { return s.Field == bind.Done }

// Find finishes the pass that ends or stops at i, over the struct that v points to.
// It reads entries until a key selects a field, and returns the cursor at which that
// key would start if it were in its usual form.
func (d *Decoder) Find(s *Fields, n *genrt.Node, i int, v any) int {
	var err error
	last, left := s.seen.EndPass(n, s.Field), s.left+s.held
	if i < 0 {
		i, err = d.r.RecoverField(n, last, i, mem.PointerIn(v))
	}
	for ; left > 0 && err == nil; left-- {
		var f *plan.Field
		f, i, err = d.entry(&s.seen, n, i, mem.PointerIn(v))
		if f == nil {
			continue
		}
		s.Field, s.left, s.held = f.Position, left, 0
		if s.seen.MayRepeat(n, f) {
			s.left, s.held = 1, left-1
		}
		return i - len(n.Keys[f.Position])
	}
	s.Field = bind.Done
	if err != nil {
		return d.r.Fail(n, i, err)
	}
	d.r.In.Leave()
	if err := s.seen.Missing(n, s.start); err != nil {
		return d.r.Fail(n, i, err)
	}
	return i
}

// entry reads the key at i and returns its field, or else reads the whole entry. The
// input before the field's value is at least as long as its usual key.
func (d *Decoder) entry(seen *bind.Seen, n *genrt.Node, i int, v mem.Pointer) (f *plan.Field, end int, err error) {
	if size, start := d.length(i, taggedtoken.FormString); start >= 0 && size <= uint64(len(d.r.Buf)-start) {
		end = start + int(size)
		name := d.r.Buf[start:end]
		f = n.Plan.Layout.Lookup(name)
		switch {
		case d.validates && !fast.ValidUTF8(name):
		case f == nil && n.SkipsUnknown && !d.validates:
			err = d.r.Seek(end).Skip()
			if err != nil {
				err = fault.At(err, fault.Step{Name: fault.Clip(name)})
			}
			return nil, d.r.Resync(), err
		case f != nil && !seen.Refuses(n, f) && end >= len(n.Keys[f.Position]):
			return f, end, nil
		}
	} else if f, end := d.numbered(n, i); f != nil && !seen.Refuses(n, f) {
		return f, end, nil
	}
	end, err = seen.ReadEntry(&d.r, n, i, v)
	return nil, end, err
}

// numbered returns the field whose key is the integer at i in its usual form, or nil.
func (d *Decoder) numbered(n *genrt.Node, i int) (f *plan.Field, end int) {
	var number int64
	end = Int(d, i, &number)
	if end < 0 {
		return nil, end
	}
	f = n.Plan.Layout.Numbered(number)
	if f == nil || d.r.View(i, end-i) != n.Keys[f.Position] {
		return nil, end
	}
	return f, end
}
