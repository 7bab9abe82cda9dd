//go:build !godwit.safe

package genjson

import (
	"slices"

	"github.com/godwit-codec/godwit/genrt"
	"github.com/godwit-codec/godwit/internal/fast"
	"github.com/godwit-codec/godwit/internal/gen/bind"
	"github.com/godwit-codec/godwit/internal/mem"
)

// A SliceReader is the progress through one slice.
type SliceReader[T any] struct {
	// Item is where the next element is read.
	Item *T

	container
	n       *genrt.Node
	target  *[]T
	items   []T // the scratch list, or else the target's own memory
	spare   []T // the scratch list while the target's memory is used
	inPlace bool
	asks    bool // an old element may have to be kept
	start   int
	charged int // memory is charged as if the slice doubled
	link    *fast.Link[SliceReader[T]]
}

// Slice reads null or an empty array, or else enters the array at i.
func Slice[S ~[]T, T any](d *Decoder, n *genrt.Node, i int, v *S) (*SliceReader[T], int) {
	if !d.Inside(n) || n.Merges && cap(*v) > 0 {
		return nil, i | stop
	}
	if d.at(i) != '[' {
		if d.r.Text(i, 4) != "null" {
			return nil, i | stop
		}
		*v = nil
		return nil, i + 4
	}
	first := d.space(i + 1)
	switch d.at(first) {
	case 0:
		return nil, i | stop
	case ']':
		bind.EmptySlice(&d.r, n, v)
		return nil, first + 1
	}
	if *v == nil && n.Elem.IsScalar() {
		return fewElements(d, n, i, first, (*[]T)(mem.Pointer(v)))
	}
	s := enterSlice(d, n, i, (*[]T)(mem.Pointer(v)))
	return s, s.add(d, first)
}

// fewElements is [Slice] for scalars, the first of which is at i. Most such lists are
// short, and are gathered on the stack. A SliceReader takes over for any other.
func fewElements[T any](d *Decoder, n *genrt.Node, start, i int, v *[]T) (*SliceReader[T], int) {
	var few [8]T
	in, count, charged := d.r.In, 0, 0
	for ; count < len(few); count++ {
		budget, room := in.Budget, charged
		if count == room {
			room = fast.Doubled(count)
			if !in.Spend(int64(room) * n.Cost.Item) {
				break
			}
		}
		end := d.scalar(n.Elem.Plan, i, mem.Pointer(&few[count]))
		if d.at(end) == ']' {
			fast.ElementsOf(&in.Decoding, v, n.Elem.Type, count+1, start)
			for k := range *v {
				(*v)[k] = few[k]
			}
			return nil, end + 1
		}
		next := d.next(end)
		if d.at(next) <= ' ' {
			in.Budget = budget
			break
		}
		i, charged = next, room
	}
	s := enterSlice(d, n, start, v)
	s.items, s.charged = append(s.items, few[:count]...), charged
	return s, s.add(d, i)
}

// enterSlice enters the array at i, which has elements.
func enterSlice[T any](d *Decoder, n *genrt.Node, i int, v *[]T) *SliceReader[T] {
	d.r.In.Descend(1)
	link := fast.Take[SliceReader[T]](&d.r.In.Scratch, n.Slot)
	s := &link.Value
	s.n, s.target, s.start, s.charged, s.link = n, v, i, cap(*v), link
	s.asks = cap(*v) > 0 && n.Elem.Plan.MayHoldTarget()
	s.inPlace = cap(*v) > 0 || d.r.In.ReviveSlice((*mem.Slice)(mem.Pointer(v)), n.Elem.Type) || n.Elem.Plan.Lends
	if s.inPlace {
		s.spare, s.items = s.items, (*v)[:0]
	}
	return s
}

// More reports whether an element is to be read into Item.
func (s *SliceReader[T]) More() bool { return s != nil && s.Item != nil }

// Next finishes the element that ends or stops at i.
func (s *SliceReader[T]) Next(d *Decoder, i int) int {
	if count := len(s.items); count < s.charged && count < cap(s.items) && !s.inPlace {
		if j := d.next(i); d.at(j) > ' ' {
			s.items = s.items[:count+1]
			s.Item = &s.items[count]
			return j
		}
	}
	if i < 0 {
		var hard bool
		i, hard = d.recoverElement(&s.container, s.n, len(s.items)-1, i, mem.Pointer(s.Item))
		if hard {
			return s.finish(d, i)
		}
	}
	if j := d.space(i); d.at(j) == ']' {
		return s.finish(d, j+1)
	}
	i, more := d.advance(&s.container, i, len(s.items), ']')
	if !more {
		return s.finish(d, i)
	}
	return s.add(d, i)
}

// add makes a place for the element at i.
func (s *SliceReader[T]) add(d *Decoder, i int) int {
	count := len(s.items)
	if count == s.charged {
		s.charged = fast.Doubled(count)
		if s.note(d, d.r.In.ChargeItems(&s.n.Cost, s.charged, s.start)) {
			return s.finish(d, i)
		}
	}
	if count == cap(s.items) {
		s.items = slices.Grow(s.items, s.charged-count)
	}
	s.items = s.items[:count+1]
	s.Item = &s.items[count]
	if s.inPlace && (!s.asks || !keeps(s.n.Elem, mem.Pointer(s.Item))) {
		d.r.In.Renew(s.n.Elem.Type, mem.Pointer(s.Item), 1)
	}
	return i
}

// keeps reports whether the old element of a slice at p is decoded into as it is.
func keeps(elem *genrt.Node, p mem.Pointer) bool {
	rule := elem.Plan.Planner.Traits.KeepsElement
	return rule != nil && rule(elem.Plan, elem.Type.Value(p))
}

func (s *SliceReader[T]) finish(d *Decoder, i int) int {
	elem := s.n.Elem
	if s.inPlace {
		*s.target, s.items, s.spare = s.items, s.spare, nil
	} else {
		fast.SettleOf(&d.r.In.Decoding, s.target, &s.items, elem.Type, s.start)
	}
	s.Item, s.target = nil, nil
	fast.Give(&d.r.In.Scratch, s.n.Slot, s.link, uintptr(cap(s.items))*elem.Type.Size)
	return d.leave(&s.container, s.n, i)
}
