//go:build !godwit.safe

package genjson

import (
	"github.com/godwit-codec/godwit/genrt"
	"github.com/godwit-codec/godwit/internal/format/json/jsonwire"
	"github.com/godwit-codec/godwit/internal/gen/bind"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/plan"
)

// This file holds what only the code from the first release of the generator calls.

// A Struct is the progress through one struct. Its function runs from field to
// field for as long as the keys come in order.
type Struct struct {
	// Field is the field whose value is next or has just been read.
	Field int
	container
}

// Done reports whether the struct has ended or failed.
func (s *Struct) Done() bool { return s.Field == bind.Done }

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

// Open enters the struct that v points to, and reads its first key.
func (d *Decoder) Open(s *Struct, n *genrt.Node, i int, v any) int {
	if d.at(i) != '{' || !d.Inside(n) {
		s.Field = bind.Done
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
			s.Field = bind.Done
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
		f, end, err := d.member(new(bind.Seen), n, i, v)
		i = end
		if s.note(d, err) {
			break
		}
		if f != nil {
			s.Field = f.Position
			return d.space(i)
		}
	}
	s.Field = bind.Done
	return d.leave(&s.container, n, i)
}

// String appends s.
func (e Encoder) String(b []byte, s string) []byte { return jsonwire.AppendString(b, s, e.s.Escaping) }

// Entries returns a copy of m's entries. Generated code writes List in the
// order of the indexes in Order, with the keys in Texts, and then calls Release.
func Entries[M ~map[K]V, K comparable, V any](n *genrt.Node, m M) *bind.Entries[K, V] {
	return bind.Collect(n, m, true)
}
