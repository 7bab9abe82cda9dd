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
	// Start is the struct's cursor.
	Start int

	halt int // the stop bit, if this pass may read one field only
	seen bind.Seen
	container
}

// Begin enters the object at i, or declines it. It returns the function's two cursors.
func (d *Decoder) Begin(n *genrt.Node, i int) (_, key int) {
	if d.at(i) != '{' || !d.r.In.TryEnter(n.Limit) {
		return i | stop, stop
	}
	i++
	if d.at(i) == '\n' {
		return i, indent(d.r.Buf, i+1)
	}
	return i, i
}

// Take counts field k, whose key ends at i, and returns the cursor of its value.
func (d *Decoder) Take(s *Fields, k uint, i int) int {
	s.seen.Pass |= 1 << (k % shape.Block)
	return d.value(i)
}

// After returns where this pass would find a key after the value that ends at i.
func (d *Decoder) After(s *Fields, i int) int { return afterComma(d, i|s.halt, (*Decoder).Comma) }

// afterComma is [Decoder.Comma], which is spaced, with compact text taken in place.
// The compiler rates the call of a parameter low enough to inline the rest.
func afterComma(d *Decoder, i int, spaced func(*Decoder, int) int) int {
	if uint(i)+2 <= uint(len(d.r.Buf)) && *(*[2]byte)(mem.Add(mem.Data(d.r.Buf), i)) == [2]byte{',', '"'} {
		return i + 1
	}
	return spaced(d, i)
}

// Finish leaves the struct n, which has one block of fields, and returns its end if
// it is complete at i.
func (d *Decoder) Finish(s *Fields, n *genrt.Node, i int) int {
	if d.at(i) == '\n' {
		i = indent(d.r.Buf, i+1)
	}
	if d.at(i) != '}' || s.trouble.Err != nil || n.Required&^s.seen.Pass != 0 {
		return stop
	}
	d.r.In.Leave()
	return i + 1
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
		s.Field, s.halt = f.Position, 0
		if s.seen.MayRepeat(n, f) {
			s.halt = stop
		}
		return d.space(i) - len(n.Keys[f.Position])
	}
	s.Field = bind.Done
	if s.trouble.Err == nil {
		s.trouble.Err = s.seen.Missing(n, s.Start)
	}
	return d.leave(&s.container, n, i)
}

// member reads the key at i and returns its field, or else reads the whole member.
// The input before the field's value is at least as long as its usual key.
func (d *Decoder) member(seen *bind.Seen, n *genrt.Node, i int, v mem.Pointer) (f *plan.Field, end int, err error) {
	if name, end := d.tokens.PlainKey(i); end > 0 {
		switch f := n.Plan.Layout.Lookup(name); {
		case f == nil && n.SkipsUnknown:
			if end := d.tokens.TrySkip(end); end > 0 {
				return nil, end, nil
			}
		case f != nil && !seen.Refuses(n, f) && end >= len(n.Keys[f.Position]):
			return f, end, nil
		}
	}
	end, err = seen.ReadEntry(&d.r, n, i, v)
	return nil, end, err
}
