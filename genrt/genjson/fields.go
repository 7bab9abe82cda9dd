//go:build !godwit.safe

package genjson

import (
	"github.com/godwit-codec/godwit/genrt"
	"github.com/godwit-codec/godwit/internal/gen/bind"
	"github.com/godwit-codec/godwit/internal/gen/shape"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/plan"
)

// Fields is the progress through one struct. Its function passes over the fields in
// order, and reads each whose key is next. [Decoder.Find] takes any other key.
//
// The function has two cursors: where the last value ends or stops, and where the
// next key would be, which is negative if there is surely none.
type Fields struct {
	// Field is the field whose key Find has read, or else negative.
	Field int
	start int
	alone bool // this pass may read one field only
	seen  bind.Seen
	container
}

// Begin enters the object at i, or declines it. It returns the function's two cursors.
func (d *Decoder) Begin(s *Fields, n *genrt.Node, i int) (_, key int) {
	bind.Inline(func() {
		if !d.r.Has(i, 2) || d.byte(i) != '{' || !d.r.In.TryEnter(n.Limit) {
			i |= stop
			return
		}
		s.Field, s.start = bind.First, i
		i++
		key = i
		if d.byte(i) == '\n' {
			key = indent(d.r.Buf, i+1)
		}
	})
	return i, key
}

// Take counts field k, whose key ends at i, and returns the cursor of its value. A byte
// is at hand at i.
func (d *Decoder) Take(s *Fields, k uint, i int) int {
	s.seen.Pass |= 1 << (k % shape.Block)
	if d.byte(i) == ' ' {
		i++
	}
	return i
}

// After returns where this pass would find a key after the value that ends at i. Inlined,
// it would crowd a wide struct's function out of the CPU's caches.
//
//go:noinline
func (d *Decoder) After(s *Fields, i int) int {
	if s.alone || !d.r.Has(i, 2) || d.byte(i) != ',' {
		return stop
	}
	if d.byte(i+1) == '"' {
		return i + 1
	}
	if d.byte(i+1) == '\r' {
		i++
	}
	if c := d.at(i + 1); c == '\n' || c == ' ' {
		return indent(d.r.Buf, i+2)
	}
	return stop
}

// Finish leaves the struct n, which has one block of fields, and returns its end if
// it is complete at i.
func (d *Decoder) Finish(s *Fields, n *genrt.Node, i int) (end int) {
	bind.Inline(func() {
		if d.at(i) == '\n' {
			i = indent(d.r.Buf, i+1)
		}
		end = stop
		if d.at(i) == '}' && s.trouble.Err == nil && n.Required&^s.seen.Pass == 0 {
			d.r.In.Leave()
			end = i + 1
		}
	})
	return end
}

// Done reports whether the struct has ended or failed.
func (s *Fields) Done() bool { return s.Field == bind.Done }

// Find finishes the pass that ends or stops at i, over the struct that v points to.
// It reads members until a key selects a field, and returns the cursor at which that
// key would start if it were in its usual form, with the value straight after it.
func (d *Decoder) Find(s *Fields, n *genrt.Node, i int, v any) int {
	var err error
	last := s.seen.EndPass(n, s.Field)
	if i < 0 {
		i, err = d.r.RecoverField(n, last, i, mem.PointerIn(v))
	}
	for count := last + 1; !s.note(d, err); count++ {
		var more bool
		i, more = d.advance(&s.container, i, count, '}')
		if !more {
			break
		}
		var f *plan.Field
		f, i, err = d.member(&s.seen, n, i, mem.PointerIn(v))
		if f == nil {
			continue
		}
		s.Field, s.alone = f.Position, s.seen.MayRepeat(n, f)
		return d.space(i) - len(n.Keys[f.Position])
	}
	s.Field = bind.Done
	if s.trouble.Err == nil {
		s.trouble.Err = s.seen.Missing(n, s.start)
	}
	return d.leave(&s.container, n, i)
}

// member reads the key at i and returns its field, or else reads the whole member.
// The input before the field's value is at least as long as its usual key, and the value has a byte at hand.
func (d *Decoder) member(seen *bind.Seen, n *genrt.Node, i int, v mem.Pointer) (f *plan.Field, end int, err error) {
	if name, end := d.tokens.PlainKey(i); end > 0 {
		switch f := n.Plan.Layout.Lookup(name); {
		case f == nil && n.SkipsUnknown:
			if end := d.tokens.TrySkip(end); end > 0 {
				return nil, end, nil
			}
		case f != nil && !seen.Refuses(n, f) && end >= len(n.Keys[f.Position]) && d.space(end) < len(d.r.Buf):
			return f, end, nil
		}
	}
	end, err = seen.ReadEntry(&d.r, n, i, v)
	return nil, end, err
}
