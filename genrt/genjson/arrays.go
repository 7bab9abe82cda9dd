//go:build !godwit.safe

package genjson

import (
	"github.com/godwit-codec/godwit/genrt"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/format/json/jsonwire"
	"github.com/godwit-codec/godwit/internal/gen/bind"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/walk"
)

// An Array is the progress through a Go array.
type Array struct {
	// Index is the element that is to be read.
	Index int
	start int
	container
}

// More reports whether an element is to be read.
func (a *Array) More() bool { return a.Index != bind.Done }

// Floats reads an array of exactly as many numbers as v holds, which are some,
// inside the container n.
// If it returns a negative cursor, the array is to be read element by element.
func (d *Decoder) Floats(n *genrt.Node, i int, v []float64) int {
	if d.at(i) != '[' || !d.Inside(n) {
		return stop
	}
	for k := range v {
		if k > 0 && d.at(i) != ',' {
			return stop
		}
		f, end, ok := jsonwire.ParseFloat64(d.r.Buf, d.space(i+1))
		if !ok {
			return stop
		}
		v[k], i = f, d.space(end)
	}
	if d.at(i) != ']' {
		return stop
	}
	return i + 1
}

// OpenArray enters the array at i, for the elements in v.
func OpenArray[T any](d *Decoder, a *Array, n *genrt.Node, i int, v []T) int {
	if d.at(i) != '[' || !d.Inside(n) {
		a.Index = bind.Done
		return i | stop
	}
	d.r.In.Descend(1)
	a.start = i
	i++
	if len(v) > 0 {
		if j := d.space(i); d.at(j) != 0 && d.at(j) != ']' {
			return j
		}
	}
	return finishArray(d, a, n, i, v)
}

// NextElement finishes the element that ends or stops at i.
func NextElement[T any](d *Decoder, a *Array, n *genrt.Node, i int, v []T) int {
	if i < 0 {
		var hard bool
		i, hard = d.recoverElement(&a.container, n, a.Index, i, mem.Pointer(&v[a.Index]))
		if hard {
			a.Index = bind.Done
			return d.leave(&a.container, n, i)
		}
	}
	a.Index++
	if a.Index < len(v) {
		if j := d.Comma(i); d.at(j) > ' ' {
			return j
		}
	} else if j := d.space(i); d.at(j) == ']' {
		a.Index = bind.Done
		return d.leave(&a.container, n, j+1)
	}
	return finishArray(d, a, n, i, v)
}

// finishArray finds the next element that v has a place for. If there is none
// it drops the rest of the array, and zeroes the rest of v.
func finishArray[T any](d *Decoder, a *Array, n *genrt.Node, i int, v []T) int {
	for count := a.Index; ; count++ {
		var more bool
		i, more = d.advance(&a.container, i, count, ']')
		if !more {
			if err := a.trouble.Err; err == nil || fault.IsSoft(err) {
				clear(v[min(count, len(v)):])
			}
			if a.trouble.Err == nil {
				a.trouble.Err = walk.CheckLength(d.r.In, n.Plan, count, a.start)
			}
			break
		}
		if count < len(v) {
			return i
		}
		err := walk.Skip(d.r.Seek(i), n.Plan.Planner)
		i = d.r.Resync()
		if err != nil {
			a.note(d, fault.At(err, fault.Index(count)))
			break
		}
	}
	a.Index = bind.Done
	return d.leave(&a.container, n, i)
}

func (d *Decoder) recoverElement(c *container, n *genrt.Node, k, i int, v mem.Pointer) (_ int, hard bool) {
	i, err := d.r.Recover(n.Elem, i, v)
	return i, err != nil && c.note(d, fault.At(err, fault.Index(k)))
}
