//go:build !godwit.safe

package jsonengine

import (
	"reflect"

	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/format/json/jsonwire"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/plan"
)

// JSON does not say how long a container is. Its items are therefore gathered
// in a scratch list that the Reader reuses, and the result is allocated once,
// at the right size. A list that is not in use is all zero.

// A listKind describes the scratch lists of one program.
type listKind struct {
	id    int
	item  *mem.Type
	slice *mem.Type
	// shared is false if a user's method sees the address of an item, and so
	// might keep it.
	shared bool
}

// A list is a slice of a listKind's items.
type list struct {
	mem.Slice
	kind *listKind
	next *list // among the idle ones
}

// decodeScratch is the memory that a Reader reuses from value to value.
type decodeScratch struct {
	idle      []*list // by listKind.id
	idleBytes uintptr
	values    []any    // the items of the open containers of an any
	keys      []string // and their keys
}

const (
	// maxListBytes is the size above which a list becomes the result itself.
	maxListBytes = 256 << 10
	// maxIdleBytes bounds the lists that one Reader keeps.
	maxIdleBytes = 1 << 20
)

func (e *engine) newListKind(item *mem.Type, value *plan.Node) listKind {
	e.lists++
	return listKind{id: e.lists - 1, item: item, slice: mem.TypeOf(reflect.SliceOf(item.Type)), shared: !value.LendsAddress()}
}

func (k *listKind) bytes(n int) uintptr { return uintptr(n) * k.item.Size }

func (s *decodeScratch) take(k *listKind) *list {
	if k.id >= len(s.idle) || s.idle[k.id] == nil {
		return &list{kind: k}
	}
	l := s.idle[k.id]
	if l.kind != k { // the Reader has moved to another profile, with other ids
		s.idle, s.idleBytes = nil, 0
		return &list{kind: k}
	}
	s.idle[k.id], l.next = l.next, nil
	s.idleBytes -= k.bytes(l.Cap)
	return l
}

// give takes back a list whose items are zero.
func (s *decodeScratch) give(k *listKind, l *list) {
	if !k.shared || s.idleBytes+k.bytes(l.Cap) > maxIdleBytes {
		return
	}
	for k.id >= len(s.idle) {
		s.idle = append(s.idle, nil)
	}
	l.Len, l.next, s.idle[k.id] = 0, s.idle[k.id], l
	s.idleBytes += k.bytes(l.Cap)
}

// noElements is where empty slices point.
var noElements uint64

// slice reads the array at i into dst, in place if dst has capacity.
func (r reader) slice(prog *readProgram, dst *mem.Slice, i int) (int, error) {
	var t trouble
	k, start, used := &prog.list, i, dst.Cap
	if dst.Len > 0 && r.Loose != nil {
		return r.byReference(prog, mem.Pointer(dst), i)
	}
	if dst.Len = 0; dst.Data == nil && i+1 < len(r.Buf) && r.Buf[i+1] == ']' {
		dst.Data = mem.Pointer(&noElements)
		return i + len("[]"), nil
	}
	i, g := r.open(i, ']')
	if g != gapItem {
		if dst.Data == nil {
			dst.Data = mem.Pointer(&noElements)
		}
		if g == gapFault {
			t.note(r.gapError(i, 0, ']'))
		}
		return r.leave(prog, i, t)
	}
	var scratch *list
	s := dst
	if used == 0 && k.shared {
		scratch = r.scratch().take(k)
		s = &scratch.Slice
	}
	// Memory is charged as if the slice doubled, whatever the list has room for.
	for n, charged := 0, used; g == gapItem; {
		if n == charged {
			charged += max(n, 4)
			if err := r.Charge(charged, k.item.Size, start); err != nil {
				t.note(err)
				break
			}
			if s.Cap < charged {
				k.item.Grow(s, charged-n)
			}
		}
		item := mem.Add(s.Data, k.bytes(n))
		if n < used {
			k.item.Clear(item, 1)
		}
		n++
		s.Len = n
		var err error
		switch op, c := prog.elem.op, r.Buf[i]; { // the first two save the call of value
		case op == getStruct && c == '{' && r.Depth < r.Config.MaxDepth:
			i, err = r.structValue(prog.elem, item, i)
		case op == getArray && c == '[' && r.Depth < r.Config.MaxDepth:
			i, err = r.array(prog.elem, item, i)
		default:
			i, err = r.value(prog.elem, item, i)
		}
		if err != nil && t.note(fault.At(err, fault.Index(n-1))) {
			break
		}
		if tightComma(r.Buf, i) {
			i++
		} else if i, g = advance(r.Buf, i, ']'); g == gapFault {
			t.note(r.gapError(i, n, ']'))
		}
	}
	if scratch != nil {
		r.settle(k, dst, scratch, r.Rest(start))
	}
	return r.leave(prog, i, t)
}

// settle moves the items of l to dst. rest is how much input was left before them.
func (r reader) settle(k *listKind, dst *mem.Slice, l *list, rest int) {
	size := int(k.bytes(l.Len))
	if size > maxListBytes {
		*dst = l.Slice
		return
	}
	r.Slab.MakeSlice(dst, k.item, l.Len, max(rest, size))
	if k.item.Pointers {
		items := k.slice.Value(mem.Pointer(&l.Slice))
		reflect.Copy(k.slice.Value(mem.Pointer(dst)), items)
		items.Clear()
	} else {
		items := mem.Elements[byte](l.Data, size)
		copy(mem.Elements[byte](dst.Data, size), items)
		clear(items)
	}
	r.scratch().give(k, l)
}

// array reads the array at i into the Go array at p. It drops what does not
// fit and zeroes the rest.
func (r reader) array(prog *readProgram, p mem.Pointer, i int) (int, error) {
	var t trouble
	length, item, n := prog.node.Len, prog.elem.typ, 0
	i, g := r.open(i, ']')
	// Points and vectors get a loop of their own.
	for prog.elem.op == getFloat64 && g == gapItem && n < length {
		f, next, ok := jsonwire.ParseFloat64(r.Buf, i)
		if !ok {
			break
		}
		*(*float64)(mem.Add(p, 8*n)) = f
		if n++; tightComma(r.Buf, next) {
			i = next + 1
		} else {
			i, g = advance(r.Buf, next, ']')
		}
	}
	for g == gapItem {
		var err error
		if n < length {
			i, err = r.value(prog.elem, mem.Add(p, uintptr(n)*item.Size), i)
		} else {
			i, err = r.skip(i)
		}
		if err != nil && t.note(fault.At(err, fault.Index(n))) {
			break
		}
		n++
		i, g = advance(r.Buf, i, ']')
	}
	if g == gapFault {
		t.note(r.gapError(i, n, ']'))
	} else if g == gapClose && n < length && r.Loose == nil {
		item.Clear(mem.Add(p, uintptr(n)*item.Size), length-n)
	}
	return r.leave(prog, i, t)
}
