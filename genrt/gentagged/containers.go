//go:build !godwit.safe

package gentagged

import (
	"math"

	"github.com/godwit-codec/godwit/genrt"
	"github.com/godwit-codec/godwit/internal/fast"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/format/tagged/taggedtoken"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/walk"
)

// maxCount bounds the entries of a struct, so that an int holds a sum of two counts.
const maxCount = math.MaxInt32 / 4

// Enter counts a container of n, if its function may run at this depth.
func (d *Decoder) Enter(n *genrt.Node) bool { return d.r.In.TryEnter(n.Limit) }

// Leave ends a container at i.
func (d *Decoder) Leave(i int) int {
	d.r.In.Leave()
	return i
}

// A Struct is the progress through one struct. Its function runs from field to
// field for as long as the keys come in order.
type Struct struct {
	// Field is the field whose value is next or has just been read.
	Field int
	last  int // the field at which the entries run out, if they stay in order
}

const done = -1

// Whole returns the start of a struct that has an entry for each of its fields.
func Whole(fields int) Struct { return Struct{0, fields - 1} }

// Done reports whether the struct has ended or failed.
func (s *Struct) Done() bool { return s.Field == done }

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
		s.Field = done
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
			s.Field = done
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
		f, end, err := d.otherKey(n, i, v)
		i = end
		if err != nil {
			s.Field = done
			return d.r.Fail(n, i, err)
		}
		if f != nil {
			*s = Struct{f.Position, f.Position + left - 1}
			return i
		}
	}
	s.Field = done
	return d.Leave(i)
}

// otherKey reads the key at i and returns its field, or else reads the whole entry.
func (d *Decoder) otherKey(n *genrt.Node, i int, v mem.Pointer) (f *plan.Field, end int, err error) {
	l := n.Plan.Layout
	if size, start := d.length(i, taggedtoken.FormString); start >= 0 && size <= uint64(len(d.r.Buf)-start) && !d.validates {
		end = start + int(size)
		name := d.r.Buf[start:end]
		f = l.Lookup(name)
		if f != nil {
			return f, end, nil
		}
		if l.CatchAll == nil && !n.Plan.RefusesUnknown {
			err = d.r.Seek(end).Skip()
			if err != nil {
				err = fault.At(err, fault.Step{Name: fault.Clip(name)})
			}
			return nil, d.r.Resync(), err
		}
	}
	_, err = walk.DecodeEntry(d.r.Seek(i), n.Plan, n.Type.Value(v))
	return nil, d.r.Resync(), err
}

// Field deals with the stopped cursor of field k in a struct that is an array.
func (d *Decoder) Field(n *genrt.Node, k, i int, v any) int {
	return d.r.Field(n, k, i, mem.PointerIn(v))
}

// Array reads the head of an array that has exactly the given length.
func (d *Decoder) Array(n *genrt.Node, i, length int) int {
	count, end := d.length(i, taggedtoken.FormArray)
	if end < 0 || count != uint64(length) || !d.Enter(n) {
		return i | stop
	}
	return end
}

// Element deals with the stopped cursor of element k, which v points to.
func (d *Decoder) Element(n *genrt.Node, k, i int, v any) int {
	return d.r.Element(n, k, i, mem.PointerIn(v))
}

// Inside reports whether a container may start here, given that code for n is current.
func (d *Decoder) Inside(n *genrt.Node) bool { return d.r.In.Allows(n.Limit) }

// Slice reads the head of an array, and makes *v that many zero elements. If
// there are any, it enters the array.
func Slice[S ~[]T, T any](d *Decoder, n *genrt.Node, i int, v *S) int {
	l := d.lead(i)
	count, end := l.Add, i+1
	if l.Size > 1 {
		count, end = d.length(i, taggedtoken.FormArray)
	}
	switch {
	case !d.Inside(n) || n.Merges && cap(*v) > 0:
		return i | stop
	case l.Form == taggedtoken.FormNil:
		*v = nil
		return end
	case l.Form != taggedtoken.FormArray || end < 0:
		return i | stop
	case count == 0:
		*v = (*v)[:0]
		if *v == nil {
			*v = S{}
		}
		return end
	case !d.r.In.TryReserve(&n.Cost, end, count, 0):
		return i | stop
	}
	fast.ElementsOf(&d.r.In.Decoding, (*[]T)(mem.Pointer(v)), n.Elem.Type, int(count), end)
	d.r.In.Descend(1)
	return end
}
