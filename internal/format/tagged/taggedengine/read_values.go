//go:build !godwit.safe

package taggedengine

import (
	"math"
	"time"

	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/format/tagged/taggedtoken"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/token"
	"github.com/godwit-codec/godwit/internal/walk"
)

// This file holds the values that take a call, which keeps the loop in run small.

// head returns the lead and the argument at offset i, and where they end. If
// the input at hand ends first, the lead is of no form.
func (e *engine) head(r *taggedtoken.Reader, i int) (l *lead, arg uint64, end int) {
	w := windowAt(r, i)
	l = &e.leads[mem.Load8(w, 0)]
	if end = i + int(l.size); end > len(r.Buf) {
		return &noLead, 0, i
	}
	return l, l.argument(w), end
}

var noLead lead

// content returns the size bytes at offset start, if they are at hand.
func content(r *taggedtoken.Reader, start int, size uint64) ([]byte, bool) {
	if size > uint64(len(r.Buf)-start) {
		return nil, false
	}
	return r.Buf[start : start+int(size)], true
}

// readValue reads the value of step s into v.
func (c *readProgram) readValue(r *taggedtoken.Reader, s *readStep, v mem.Pointer, i, depth int) (int, error) {
	l, arg, end := c.head(r, i)
	switch s.op {
	case opBytes:
		if l.form == taggedtoken.FormNil {
			*(*[]byte)(v) = nil
			return end, nil
		}
		if data, ok := content(r, end, arg); ok && (l.form == taggedtoken.FormBytes || l.form == taggedtoken.FormString && c.compat) {
			if own, err := r.OwnBytes(data, i); err == nil {
				*(*[]byte)(v) = own
				return end + len(data), nil
			}
		}
	case opByteArray:
		if data, ok := content(r, end, arg); ok && l.form == taggedtoken.FormBytes && len(data) == s.node.Len && r.Charge(len(data), 1, i) == nil {
			return end + copy(mem.Elements[byte](v, len(data)), data), nil
		}
	case opUint64:
		if l.form == taggedtoken.FormUint && l.size == maxHead && l.xor == 0 { // the upper half of its range
			*(*uint64)(v) = arg
			return end, nil
		}
	case opFloat64:
		if l.form == taggedtoken.FormFloat && l.size == 1 { // a lead byte that means zero
			*(*float64)(v) = 0
			return end, nil
		}
	case opTime:
		if c.QuickTime != nil {
			if t, size := c.QuickTime(mem.Elements[byte](windowAt(r, i), timeWindow)); size > 0 && size <= len(r.Buf)-i {
				*(*time.Time)(v) = t
				return i + size, nil
			}
		}
	case opAny:
		if *(*any)(v) == nil && !c.compat {
			x, end, err := c.readAny(r, i, depth)
			if *(*any)(v) = x; err != nil {
				return end, fault.For(err, s.node.Type)
			}
			return end, nil
		}
	case opArray:
		if l.form == taggedtoken.FormArray && arg == uint64(s.node.Len) && arg > 0 {
			return s.callee.run(r, v, s.node.Len, end, depth+1)
		}
	case opMap:
		if l.form == taggedtoken.FormNil {
			*(*mem.Pointer)(v) = nil
			return end, nil
		}
		if l.form == taggedtoken.FormMap && arg < math.MaxInt32/2 && (!c.compat || *(*mem.Pointer)(v) == nil) {
			end, err := c.readMap(r, s, v, int(arg), i, end, depth)
			if err != nil {
				return end, fault.For(err, s.node.Type)
			}
			return end, nil
		}
	case opEmbedded:
		return c.readEmbedded(r, s, v, i, depth)
	case opSlice:
		if l.form == taggedtoken.FormNil {
			*(*mem.Slice)(v) = mem.Slice{}
			return end, nil
		}
	}
	return c.readByReference(r, s.node, s.typ, v, i, depth)
}

// timeWindow is the most that QuickTime looks at. It is readable in the tail too.
const timeWindow = len(taggedtoken.Reader{}.Tail) - window

func (e *engine) readPointer(r *taggedtoken.Reader, s *readStep, v mem.Pointer, l *lead, i, depth int) (int, error) {
	target := (*mem.Pointer)(v)
	// The reference clears a pointer, and looks for nil behind a tag.
	if l.form == taggedtoken.FormNil || l.form == taggedtoken.FormOwn && e.Tag != nil || int64(s.elem.Size) > r.Budget {
		return e.readByReference(r, s.node, s.typ, v, i, depth)
	}
	if *target == nil {
		r.Budget -= int64(s.elem.Size)
		*target = r.Slab.New(s.elem)
	}
	return s.callee.run(r, *target, single, i, depth)
}

// readEmbedded reads a field of the struct at p that lies behind embedded pointers.
func (c *readProgram) readEmbedded(r *taggedtoken.Reader, s *readStep, p mem.Pointer, i, depth int) (int, error) {
	if v := follow(p, s.field); v != nil {
		return s.callee.run(r, v, single, i, depth)
	}
	r.Pos, r.Depth = i, depth
	v, err := walk.Reach(r, c.typ.Value(p), s.field)
	if err == nil {
		err = s.node.Decode(r, v)
	}
	return r.Pos, err
}

// readSlice reads the elements of an array whose head is from at to i.
func (e *engine) readSlice(r *taggedtoken.Reader, s *readStep, v mem.Pointer, length uint64, at, i, depth int) (int, error) {
	list, n := (*mem.Slice)(v), int(length)
	if length >= math.MaxInt32/2 || e.compat && list.Len > 0 {
		return e.readByReference(r, s.node, s.typ, v, at, depth)
	}
	// This is walk.Reserve where both of its checks surely pass.
	if floor, size := max(r.Floor, i)+n, int64(n)*int64(s.elem.Size); floor <= len(r.Buf) && s.elem.Size < 1<<16 && size <= min(r.Budget, math.MaxInt32/2) {
		r.Floor, r.Budget = floor, r.Budget-size
	} else {
		r.Pos = i
		if err := walk.Reserve(&r.Input, n, 1, s.elem.Size, at); err != nil {
			return i, fault.For(err, s.node.Type)
		}
	}
	if list.Data == nil || list.Cap < n {
		r.Slab.MakeSlice(list, s.elem, n, len(r.Buf)-i)
	} else {
		list.Len = n
		s.elem.Clear(list.Data, n)
	}
	if n == 0 {
		return i, nil
	}
	if s.callee.isNumeric() && depth < s.callee.deepest {
		return s.callee.readNumbers(r, list.Data, n, i, depth+1)
	}
	return s.callee.run(r, list.Data, n, i, depth+1)
}

// readMap reads the n entries of a map whose head is from at to i.
func (e *engine) readMap(r *taggedtoken.Reader, s *readStep, v mem.Pointer, n, at, i, depth int) (_ int, err error) {
	r.Pos = i
	if err := walk.Reserve(&r.Input, n, 2, walk.EntrySize(s.node), at); err != nil {
		return i, err
	}
	if *(*mem.Pointer)(v) == nil {
		s.pairs.Make(v, min(n, token.MaxMapHint))
		if err := r.Charge(1, token.MapCost(n, walk.EntrySize(s.node)), at); err != nil {
			return i, err
		}
	}
	if n == 0 {
		return i, nil
	}
	keyForm := taggedtoken.FormUint
	if s.node.Key.Kind == plan.String {
		keyForm = taggedtoken.FormString
	}
	scratch := s.pairs.Scratch(1)
	for pair := scratch.Data; n > 0 && err == nil; n-- {
		if i >= len(r.Buf) || e.leads[r.Buf[i]].form != keyForm {
			r.Pos, r.Depth = i, depth+1
			err = walk.DecodeMapEntry(r, s.node, s.typ.Value(v))
			i = r.Pos
		} else if i, err = s.keys.run(r, pair, single, i, depth+1); err != nil {
			break
		} else if i, err = s.callee.run(r, mem.Add(pair, s.pairs.ValueOffset), single, i, depth+1); err != nil {
			err = fault.At(err, fault.Key(s.keys.typ.Value(pair)))
		} else {
			s.pairs.Move(v, pair)
		}
	}
	s.pairs.Release(scratch)
	return i, err
}

// openStruct reads the head of the struct at p, and returns the first step and
// the number of values. For any unusual form it reads the whole struct instead.
func (c *readProgram) openStruct(r *taggedtoken.Reader, p mem.Pointer, i, depth int) (_ *readStep, values, end int, err error) {
	switch l, n, end := c.head(r, i); {
	case l.form == taggedtoken.FormMap && n < untilBreak/2:
		return c.keyed, int(n), end, nil
	case l.form == taggedtoken.FormOwn && c.Break != 0 && r.Buf[i] == c.OpenMap:
		return c.keyed, untilBreak, end, nil
	case l.form == taggedtoken.FormArray && n <= uint64(len(c.fields)) && c.positional != nil:
		return c.positional, int(n), end, nil
	}
	end, err = c.readByReference(r, c.node, c.typ, p, i, depth)
	return nil, 0, end, err
}

// lookahead is how many fields after the expected one are tried before the hash.
const lookahead = 3

// findField consumes a key that step s did not expect, and returns the step
// that it selects. If the value has been read as well, it returns the step
// whose next is the best guess for what follows.
func (c *readProgram) findField(r *taggedtoken.Reader, s *readStep, p mem.Pointer, i, depth int) (_ *readStep, end int, isRead bool, err error) {
	w, guess := windowAt(r, i), s
	for range lookahead {
		if guess = guess.next; guess.matches(w, 0) && guess.matches(w, 1) && guess.matches(w, 2) && guess.matches(w, 3) && i+guess.keySize <= len(r.Buf) {
			return c.fields[guess.field.Position], i + guess.keySize, false, nil
		}
	}
	l, size, start := c.head(r, i)
	var f *plan.Field
	if name, ok := content(r, start, size); ok && l.form == taggedtoken.FormString && !c.has(config.ValidateUTF8) {
		if f = c.node.Layout.Lookup(name); f != nil {
			return c.fields[f.Position], start + len(name), false, nil
		}
		if !c.has(config.RejectUnknownFields) {
			r.Pos, r.Depth = start+len(name), depth
			if err := r.Skip(); err != nil {
				return s, i, true, fault.For(fault.At(err, fault.Name(string(name))), c.node.Type)
			}
			return s.again, r.Pos, true, nil
		}
	}
	r.Pos, r.Depth = i, depth
	if f, err = walk.DecodeEntry(r, c.node, c.typ.Value(p)); err != nil {
		return s, i, true, fault.For(err, c.node.Type)
	}
	if f == nil {
		return s.again, r.Pos, true, nil
	}
	return c.fields[f.Position], r.Pos, true, nil
}

// readByReference hands one value to the reference.
func (e *engine) readByReference(r *taggedtoken.Reader, n *plan.Node, t *mem.Type, v mem.Pointer, i, depth int) (int, error) {
	r.Pos, r.Depth = i, depth
	err := walk.Decode(r, n, t.Value(v))
	return r.Pos, err
}

// eachByReference takes the place of run near the depth limit, which the reference
// checks level by level.
func (c *readProgram) eachByReference(r *taggedtoken.Reader, p mem.Pointer, count, i, depth int) (_ int, err error) {
	for index := range max(count, 1) {
		if i, err = c.readByReference(r, c.node, c.typ, mem.Add(p, uintptr(index)*c.size), i, depth); err != nil {
			return i, c.failed(err, nil, count, index)
		}
	}
	return i, nil
}

// failed adds to err the way from the program's caller to a step with the given path.
func (c *readProgram) failed(err error, path []fault.Step, count, index int) error {
	for _, step := range path {
		err = fault.At(err, step)
	}
	if err = fault.For(err, c.node.Type); count != single {
		return fault.At(err, fault.Index(index))
	}
	return err
}
