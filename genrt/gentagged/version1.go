//go:build !godwit.safe

package gentagged

import (
	"github.com/godwit-codec/godwit/genrt"
	"github.com/godwit-codec/godwit/internal/format/tagged/taggedtoken"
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
	last  int // the field at which the entries run out, if they stay in order
}

// Whole returns the start of a struct that has an entry for each of its fields.
func Whole(fields int) Struct { return Struct{0, fields - 1} }

// Done reports whether the struct has ended or failed.
func (s *Struct) Done() bool { return s.Field == bind.Done }

// More reports whether an entry follows.
func (s *Struct) More() bool { return s.Field < s.last }

// Next moves to the next field, whose value is at i.
func (s *Struct) Next(i int) int {
	s.Field++
	return i
}

// Open reads the head of the struct that v points to, and its first key.
func (d *Decoder) Open(s *Struct, n *genrt.Node, i int, v any) int {
	count, end := d.length(i, taggedtoken.FormMap)
	if end < 0 || count > maxCount || !d.Enter(n) {
		s.Field = bind.Done
		return i | stop
	}
	return d.findField(s, n, end, mem.PointerIn(v), 0, int(count))
}

// Resume finishes the value that ends or stops at i, and reads the next key.
func (d *Decoder) Resume(s *Struct, n *genrt.Node, i int, v any) int {
	if i < 0 {
		var err error
		i, err = d.r.RecoverField(n, s.Field, i, mem.PointerIn(v))
		if err != nil {
			s.Field = bind.Done
			return d.r.Fail(n, i, err)
		}
	}
	return d.findField(s, n, i, mem.PointerIn(v), s.Field+1, s.last-s.Field)
}

// findField reads keys until one selects a field. left entries remain.
func (d *Decoder) findField(s *Struct, n *genrt.Node, i int, v mem.Pointer, guess, left int) int {
	for ; left > 0; left-- {
		for k := guess; k < min(guess+plan.Lookahead, len(n.Keys)); k++ {
			// The lead byte, which nearly always holds the length, settles most.
			if key, text := n.Keys[k], d.r.Text(i, len(n.Keys[k])); text != "" && text[0] == key[0] && text == key {
				*s = Struct{k, k + left - 1}
				return i + len(key)
			}
		}
		f, end, err := d.entry(new(bind.Seen), n, i, v)
		i = end
		if err != nil {
			s.Field = bind.Done
			return d.r.Fail(n, i, err)
		}
		if f != nil {
			*s = Struct{f.Position, f.Position + left - 1}
			return i
		}
	}
	s.Field = bind.Done
	return d.Leave(i)
}

// Length appends the head of s, whose bytes [genrt.Put] is to append.
func (e Encoder) Length(b []byte, s string) []byte {
	return e.s.strings.put(b, uint64(len(s)), uint64(len(s)))
}

// Text is [Encoder.String].
func (e Encoder) Text(b []byte, s string) ([]byte, error) { return e.String(b, s) }

// Enters is [Encoder.Fits] for a struct whose strings have lengths that come to these
// when joined by or.
func (e Encoder) Enters(n *genrt.Node, levels, lengths int) bool {
	return e.Fits(n, levels) && lengths < bind.MaxLength
}

// Entries returns a copy of m's entries. Generated code writes List in the
// order of the indexes in Order, and then calls Release.
func Entries[M ~map[K]V, K comparable, V any](_ Encoder, n *genrt.Node, m M) *bind.Entries[K, V] {
	return bind.Collect(n, m, false)
}
