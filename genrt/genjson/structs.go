//go:build !godwit.safe

package genjson

import (
	"math/bits"

	"github.com/godwit-codec/godwit/genrt"
	"github.com/godwit-codec/godwit/internal/format/json/jsontoken"
	"github.com/godwit-codec/godwit/internal/format/json/jsonwire"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/walk"
)

// A container is the progress through an array or an object.
type container struct{ trouble jsontoken.Trouble }

// note records err, which may be nil, and reports whether decoding must end.
func (c *container) note(d *Decoder, err error) (hard bool) { return c.trouble.Note(d.tokens, err) }

// leave ends a container of n at i.
func (d *Decoder) leave(c *container, n *genrt.Node, i int) int {
	d.r.In.Leave()
	if c.trouble.Err != nil {
		i, c.trouble.Err = d.r.Fail(n, i, c.trouble.Err), nil
	}
	return i
}

// advance passes what follows count items, the last of which ends at i, and
// reports whether another starts at the cursor that it returns.
func (d *Decoder) advance(c *container, i, count int, closer byte) (_ int, more bool) {
	if count > 0 {
		if j, gap := jsontoken.Advance(d.r.Buf, i, closer); gap != jsontoken.GapFault {
			return j, gap == jsontoken.GapItem
		}
	} else if j := d.space(i); d.at(j) == closer {
		return j + 1, false
	} else if j < len(d.r.Buf) {
		return j, true
	}
	c.note(d, d.tokens.GapError(i, count, closer))
	return d.r.Resync(), false
}

// A Struct is the progress through one struct. Its function runs from field to
// field for as long as the keys come in order.
type Struct struct {
	// Field is the field whose value is next or has just been read.
	Field int
	container
}

const done = -1

// Done reports whether the struct has ended or failed.
func (s *Struct) Done() bool { return s.Field == done }

// indent passes over spaces or tabs, a word at a time.
func indent(b []byte, i int) int {
	for ; i+8 <= len(b); i += 8 {
		word, filler := mem.Load64(mem.Data(b), i), uint64(0x2020202020202020)
		if byte(word) == '\t' {
			filler = 0x0909090909090909
		}
		if word != filler {
			return i + bits.TrailingZeros64(word^filler)>>3
		}
	}
	return i
}

// The next three pass only the usual whitespace, so that they need call nothing.
// Any other is left to Open and Resume.

// Brace returns where the first key of the object at i would be, if n's
// function may run at this depth. It consumes nothing.
func (d *Decoder) Brace(n *genrt.Node, i int) int {
	if d.at(i) != '{' || !d.Inside(n) {
		return stop
	}
	i++
	if d.at(i) == '\n' {
		return indent(d.r.Buf, i+1)
	}
	return i
}

// Comma returns where the item after the one that ends at i would be.
func (d *Decoder) Comma(i int) int {
	b := d.r.Buf
	if !d.r.Has(i, 2) || mem.Load8(mem.Data(b), i) != ',' {
		return stop
	}
	if c := mem.Load8(mem.Data(b), i+1); c == '\n' || c == ' ' {
		return indent(b, i+2)
	} else if c == '\r' && d.at(i+2) == '\n' {
		return indent(b, i+3)
	}
	return i + 1
}

// End leaves the struct and returns its end, if that follows i.
func (d *Decoder) End(s *Struct, i int) int {
	if d.at(i) == '\n' {
		i = indent(d.r.Buf, i+1)
	}
	if d.at(i) != '}' || s.trouble.Err != nil {
		return stop
	}
	d.r.In.Leave()
	return i + 1
}

// First enters a struct whose first key ends at i.
func (d *Decoder) First(i int) int {
	d.r.In.Descend(1)
	return d.value(i)
}

// Next moves to the next field, whose key ends at i.
func (d *Decoder) Next(s *Struct, i int) int {
	s.Field++
	return d.value(i)
}

// value passes the one space that usually follows a colon, if any does.
func (d *Decoder) value(i int) int {
	if d.at(i) == ' ' {
		return i + 1
	}
	return i
}

// Open enters the struct that v points to, and reads its first key.
func (d *Decoder) Open(s *Struct, n *genrt.Node, i int, v any) int {
	if d.at(i) != '{' || !d.Inside(n) {
		s.Field = done
		return i | stop
	}
	d.r.In.Descend(1)
	return d.findField(s, n, i+1, mem.PointerIn(v), 0)
}

// Resume finishes the value that ends or stops at i, and reads the next key.
func (d *Decoder) Resume(s *Struct, n *genrt.Node, i int, v any) int {
	if i < 0 {
		var err error
		i, err = d.r.RecoverField(n, s.Field, i, mem.PointerIn(v))
		if s.note(d, err) {
			s.Field = done
			return d.leave(&s.container, n, i)
		}
	}
	return d.findField(s, n, i, mem.PointerIn(v), s.Field+1)
}

// findField reads keys until one selects a field. guess is 0 only at the start.
func (d *Decoder) findField(s *Struct, n *genrt.Node, i int, v mem.Pointer, guess int) int {
	for count := guess; ; count++ {
		var more bool
		i, more = d.advance(&s.container, i, count, '}')
		if !more {
			break
		}
		for k := guess; k < min(guess+plan.Lookahead, len(n.Keys)); k++ {
			// The place of the colon settles most.
			if key, text := n.Keys[k], d.r.Text(i, len(n.Keys[k])); text != "" && text[len(text)-1] == ':' && text == key {
				s.Field = k
				return d.space(i + len(key))
			}
		}
		f, end, err := d.otherKey(n, i, v)
		i = end
		if s.note(d, err) {
			break
		}
		if f != nil {
			s.Field = f.Position
			return d.space(i)
		}
	}
	s.Field = done
	return d.leave(&s.container, n, i)
}

// otherKey reads the key at i and returns its field, or else reads the whole member.
func (d *Decoder) otherKey(n *genrt.Node, i int, v mem.Pointer) (*plan.Field, int, error) {
	if name, end := d.tokens.PlainKey(i); end > 0 {
		l, in := n.Plan.Layout, d.r.In
		if f := l.Lookup(name); f != nil {
			return f, end, nil
		}
		if l.CatchAll == nil && !n.Plan.RefusesUnknown && !n.Plan.ChecksUTF8 && !n.Plan.TracksKeys {
			if end, problem := jsonwire.Skip(d.r.Buf, end, in.Config.MaxDepth-in.Depth); problem == jsonwire.OK {
				return nil, end, nil
			}
		}
	}
	_, err := walk.DecodeEntry(d.r.Seek(i), n.Plan, n.Type.Value(v))
	return nil, d.r.Resync(), err
}
