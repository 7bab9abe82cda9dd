//go:build !godwit.safe

package jsonengine

import (
	"github.com/godwit-codec/godwit/internal/fast"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/format/json/jsontoken"
	"github.com/godwit-codec/godwit/internal/format/json/jsonwire"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/walk"
)

// slice reads the array at i into dst, in place if dst has capacity.
func (r reader) slice(prog *readProgram, dst *mem.Slice, i int) (int, error) {
	// Memory is charged as if the slice doubled, whatever it has room for.
	k, start, charged := &prog.lists, i, dst.Cap
	switch {
	case dst.Data != nil:
		if dst.Len > 0 && prog.node.Merges {
			return r.byReference(prog, mem.Pointer(dst), i)
		}
	case r.ReviveSlice(dst, k.Item):
	case i+1 < len(r.Buf) && r.at(i+1) == ']':
		dst.Data = mem.NoElements()
		return i + len("[]"), nil
	case prog.elem.op == getString:
		if end := r.fewStrings(prog, dst, i); end > 0 {
			return end, nil
		}
	}
	var t jsontoken.Trouble
	had := dst.Len
	dst.Len = 0
	i, g := r.open(i, ']')
	if g != jsontoken.GapItem {
		if dst.Data == nil || prog.node.EmptyIsNew {
			dst.Data, dst.Cap = mem.NoElements(), 0
		}
		if g == jsontoken.GapFault {
			t.Note(r.Reader, r.GapError(i, 0, ']'))
		}
		return r.leave(prog, i, t)
	}
	var scratch *fast.List
	s, used := dst, dst.Cap
	if used == 0 && !k.Lends {
		scratch = k.Take(&r.Decoding)
		s = &scratch.Value
	}
	if prog.node.InPlace {
		used = 0 // no element is renewed
	}
	asks := charged > 0 && r.Spares == nil && prog.keeps != nil && prog.elem.node.MayHoldTarget()
	for n := 0; g == jsontoken.GapItem; {
		if n == charged {
			charged = fast.Doubled(n)
			if err := r.ChargeItems(&prog.node.Cost, charged, start); err != nil {
				t.Note(r.Reader, err)
				break
			}
		}
		if n == s.Cap {
			k.Item.Grow(s, charged-n)
		}
		item := k.At(s, n)
		if n < used && (!asks || !prog.keeps(prog.elem.node, k.Item.Value(item))) {
			r.Renew(k.Item, item, 1)
		}
		n++
		s.Len = n
		var err error
		switch op, c := prog.elem.op, r.at(i); { // all but the last save the call of value
		case op == getStruct && c == '{' && r.Allows(r.Config.MaxDepth):
			i, err = r.structValue(prog.elem, item, i, nil)
		case op == getCheckedStruct && c == '{' && r.Allows(r.Config.MaxDepth):
			i, err = r.checkedStruct(prog.elem, item, i)
		case op == getArray && c == '[' && r.Allows(r.Config.MaxDepth):
			i, err = r.array(prog.elem, item, i)
		case op == getFloat64:
			if f, next, ok := jsonwire.ParseFloat64(r.Buf, i); ok {
				*(*float64)(item), i = f, next
			} else {
				i, err = r.value(prog.elem, item, i)
			}
		case getInt8 <= op && op <= getInt64:
			if x, next, ok := jsonwire.ParseInt(r.Buf, i); ok && storeInt(op, item, x) {
				i = next
			} else {
				i, err = r.value(prog.elem, item, i)
			}
		case getUint8 <= op && op <= getUint64:
			if x, next, ok := jsonwire.ParseUint(r.Buf, i); ok && storeUint(op, item, x) {
				i = next
			} else {
				i, err = r.value(prog.elem, item, i)
			}
		default:
			i, err = r.value(prog.elem, item, i)
		}
		if err != nil && t.Note(r.Reader, fault.At(err, fault.Index(n-1))) {
			break
		}
		if jsontoken.TightComma(r.Buf, i) {
			i++
		} else {
			i, g = jsontoken.Advance(r.Buf, i, ']')
			if g == jsontoken.GapFault {
				t.Note(r.Reader, r.GapError(i, n, ']'))
			}
		}
	}
	if scratch != nil {
		k.Settle(&r.Decoding, dst, scratch, start)
	} else if g != jsontoken.GapClose && prog.node.InPlace {
		dst.Len = max(dst.Len, had)
	}
	return r.leave(prog, i, t)
}

// array reads the array at i into the Go array at p. It drops what does not
// fit and zeroes the rest.
func (r reader) array(prog *readProgram, p mem.Pointer, i int) (int, error) {
	if prog.elem.op == getFloat64 {
		if end := r.floats(p, prog.node.Len, i); end > 0 {
			return end, nil
		}
	}
	var t jsontoken.Trouble
	start, length, item, n := i, prog.node.Len, prog.elem.typ, 0
	i, g := r.open(i, ']')
	for g == jsontoken.GapItem {
		var err error
		if n < length {
			i, err = r.value(prog.elem, mem.Add(p, uintptr(n)*item.Size), i)
		} else {
			i, err = r.skip(prog.node, i)
		}
		if err != nil && t.Note(r.Reader, fault.At(err, fault.Index(n))) {
			break
		}
		n++
		i, g = jsontoken.Advance(r.Buf, i, ']')
	}
	if g == jsontoken.GapFault {
		t.Note(r.Reader, r.GapError(i, n, ']'))
	} else if g == jsontoken.GapClose && n < length && !prog.node.KeepsRest {
		item.Clear(mem.Add(p, uintptr(n)*item.Size), length-n)
	}
	if t.Err == nil && n != length {
		t.Err = walk.CheckLength(&r.Input, prog.node, n, start)
	}
	return r.leave(prog, i, t)
}

// floats is the shortcut for a point or a vector: an array at i of just count numbers, with
// at most a space before each. For any other it returns 0, perhaps having stored the first few.
func (r reader) floats(p mem.Pointer, count, i int) int {
	for n := range count {
		if n > 0 && r.at(i) != ',' {
			return 0
		}
		f, next, ok := jsonwire.ParseFloat64(r.Buf, jsontoken.AfterSpace(r.Buf, i+1))
		if !ok || next >= len(r.Buf) {
			return 0
		}
		*(*float64)(mem.Add(p, 8*n)), i = f, next
	}
	if r.at(i) != ']' {
		return 0
	}
	return i + 1
}

// structFromArray reads the array at i into the fields of the struct at p.
func (r reader) structFromArray(prog *readProgram, p mem.Pointer, i int) (int, error) {
	var t jsontoken.Trouble
	start, n := i, 0
	i, g := r.open(i, ']')
	for ; g == jsontoken.GapItem; n++ {
		var err error
		if n < len(prog.steps)-1 {
			s := &prog.steps[n]
			i, err = r.value(s.value, mem.Add(p, s.offset), i)
			if err != nil {
				err = fault.At(err, s.field.Step())
			}
		} else if prog.node.RefusesUnknown {
			r.Pos = i
			err = walk.RefuseElement(r.Reader, n)
			i = r.Pos
		} else {
			i, err = r.skip(prog.node, i)
			err = walk.AtIndex(err, n)
		}
		if err != nil && t.Note(r.Reader, err) {
			break
		}
		if jsontoken.TightComma(r.Buf, i) {
			i++
		} else {
			i, g = jsontoken.Advance(r.Buf, i, ']')
		}
	}
	if g == jsontoken.GapFault {
		t.Note(r.Reader, r.GapError(i, n, ']'))
	}
	if t.Err == nil && prog.op == getTuple {
		t.Err = walk.CheckLength(&r.Input, prog.node, n, start)
	}
	return r.leave(prog, i, t)
}
