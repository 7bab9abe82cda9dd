//go:build !godwit.safe

package gentagged

import (
	"github.com/godwit-codec/godwit/genrt"
	"github.com/godwit-codec/godwit/internal/fast"
	"github.com/godwit-codec/godwit/internal/format/tagged/taggedtoken"
	"github.com/godwit-codec/godwit/internal/gen/bind"
	"github.com/godwit-codec/godwit/internal/mem"
)

// Enter counts a container of n, if its function may run at this depth.
func (d *Decoder) Enter(n *genrt.Node) bool { return d.r.In.TryEnter(n.Limit) }

// Leave ends a container at i.
func (d *Decoder) Leave(i int) int {
	d.r.In.Leave()
	return i
}

// Field deals with the stopped cursor of field k in a struct that is an array.
//
//go:noinline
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
//
//go:noinline
func (d *Decoder) Element(n *genrt.Node, k, i int, v any) int {
	return d.r.Element(n, k, i, mem.PointerIn(v))
}

// AfterField is [Decoder.Field] for any cursor.
func (d *Decoder) AfterField(n *genrt.Node, k, i int, v any) int {
	if i >= 0 {
		return i
	}
	return d.Field(n, k, i, v)
}

// AfterElement is [Decoder.Element] for any cursor.
func (d *Decoder) AfterElement(n *genrt.Node, k, i int, v any) int {
	if i >= 0 {
		return i
	}
	return d.Element(n, k, i, v)
}

// Inside reports whether a container may start here, given that code for n is current.
func (d *Decoder) Inside(n *genrt.Node) bool { return d.r.In.Allows(n.Limit) }

// Fresh is [Decoder.Inside] for an empty slice, if no memory is being recycled.
func (d *Decoder) Fresh(n *genrt.Node) bool { return d.r.Fresh(n) }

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
		bind.EmptySlice(&d.r, n, v)
		return end
	case !d.r.In.TryReserve(&n.Cost, end, count, 0):
		return i | stop
	}
	fast.ElementsOf(&d.r.In.Decoding, (*[]T)(mem.Pointer(v)), n.Elem.Type, int(count), end)
	d.r.In.Descend(1)
	return end
}
