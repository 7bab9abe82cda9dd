//go:build !godwit.safe

package taggedengine

import (
	"math"
	"time"

	"github.com/godwit-codec/godwit/internal/fast"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/format/tagged/taggedtoken"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/walk"
)

// This file holds the values that take a call, which keeps the loop in run small.

// head returns the lead and the argument at offset i, and where they end. If
// the input at hand ends first, the lead is of no form.
func (e *engine) head(r *taggedtoken.Reader, i int) (l *taggedtoken.QuickLead, arg uint64, end int) {
	w := windowAt(r, i)
	l = &e.Quick[mem.Load8(w, 0)]
	end = i + int(l.Size)
	if end > len(r.Buf) {
		return &taggedtoken.NoLead, 0, i
	}
	return l, l.Argument(w), end
}

// maxCount bounds the lengths that the engine takes, so that an int holds twice one.
const maxCount = math.MaxInt32 / 2

// reserve pays for the n items of the container whose head is from at to i. Where
// the input at hand does not settle that, it pulls from the stream or fails.
func reserve(r *taggedtoken.Reader, c *fast.Cost, n, at, i int) error {
	if r.TryReserve(c, i, uint64(n), 0) {
		return nil
	}
	r.Pos = i
	_, err := r.Reserve(c, n, at)
	return err
}

// reserveMap is reserve for a map, which may be new.
func reserveMap(r *taggedtoken.Reader, c *fast.Cost, n int, isNew bool, at, i int) error {
	if r.TryReserveMap(c, i, uint64(n), isNew) {
		return nil
	}
	if err := reserve(r, c, n, at, i); err != nil || !isNew {
		return err
	}
	return r.ChargeMap(c, n, at)
}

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
		if l.Form == taggedtoken.FormNil {
			*(*[]byte)(v) = nil
			return end, nil
		}
		if data, ok := content(r, end, arg); ok && (l.Form == taggedtoken.FormBytes || l.Form == taggedtoken.FormString && !s.node.ChecksUTF8) {
			if own, ok := r.KeepBytes(data, i); ok {
				*(*[]byte)(v) = own
				return end + len(data), nil
			}
		}
	case opByteArray:
		if data, ok := content(r, end, arg); ok && l.Form == taggedtoken.FormBytes && len(data) == s.node.Len && (r.Aliases || r.Spend(int64(len(data)))) {
			return end + copy(mem.Elements[byte](v, len(data)), data), nil
		}
	case opUint64:
		if l.Form == taggedtoken.FormUint && l.Size == maxHead && l.Xor == 0 { // the upper half of its range
			*(*uint64)(v) = arg
			return end, nil
		}
	case opFloat64:
		if l.Form == taggedtoken.FormFloat && l.Size == 1 { // a lead byte that means zero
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
		if *(*any)(v) == nil && s.node.PlainAny {
			x, end, err := c.readAny(r, i, depth)
			*(*any)(v) = x
			if err != nil {
				return end, fault.For(err, s.node.Type)
			}
			return end, nil
		}
	case opArray:
		if l.Form == taggedtoken.FormArray && arg == uint64(s.node.Len) && arg > 0 {
			return s.callee.run(r, v, s.node.Len, end, depth+1)
		}
	case opMap:
		if l.Form == taggedtoken.FormNil {
			*(*mem.Pointer)(v) = nil
			return end, nil
		}
		if l.Form == taggedtoken.FormMap && arg < maxCount && (!s.node.Merges || fast.IsNilMap(v)) {
			end, err := c.readMap(r, s, v, int(arg), i, end, depth)
			if err != nil {
				return end, fault.For(err, s.node.Type)
			}
			return end, nil
		}
	case opEmbedded:
		return c.readEmbedded(r, s, v, i, depth)
	case opSlice:
		if l.Form == taggedtoken.FormNil {
			*(*mem.Slice)(v) = mem.Slice{}
			return end, nil
		}
	}
	return c.readByReference(r, s.node, s.typ, v, i, depth)
}

// timeWindow is the most that QuickTime looks at. It is readable in the tail too.
const timeWindow = len(taggedtoken.Reader{}.Tail) - window

func (e *engine) readPointer(r *taggedtoken.Reader, s *readStep, v mem.Pointer, l *taggedtoken.QuickLead, i, depth int) (int, error) {
	target := (*mem.Pointer)(v)
	// The reference clears a pointer, and looks for nil behind a tag.
	if l.Form == taggedtoken.FormNil || l.Form == taggedtoken.FormOwn && e.Tag != nil || !r.Target(target, s.elem) {
		return e.readByReference(r, s.node, s.typ, v, i, depth)
	}

	return s.callee.run(r, *target, fast.Single, i, depth)
}

// readEmbedded reads a field of the struct at p that lies behind embedded pointers.
func (c *readProgram) readEmbedded(r *taggedtoken.Reader, s *readStep, p mem.Pointer, i, depth int) (int, error) {
	if v := follow(p, s.field); v != nil {
		return s.callee.run(r, v, fast.Single, i, depth)
	}
	r.MoveTo(i, depth)
	v, err := walk.Reach(r, c.typ.Value(p), s.field)
	if err == nil {
		err = s.node.Decode(r, v)
	}
	return r.Pos, err
}

// readSlice reads the elements of an array whose head is from at to i.
func (e *engine) readSlice(r *taggedtoken.Reader, s *readStep, v mem.Pointer, length uint64, at, i, depth int) (int, error) {
	list, n := (*mem.Slice)(v), int(length)
	if length >= maxCount || list.Len > 0 && s.node.Merges {
		return e.readByReference(r, s.node, s.typ, v, at, depth)
	}
	if !r.TryReserve(&s.node.Cost, i, length, 0) { // reserve starts so too, but is not inlined
		if err := reserve(r, &s.node.Cost, n, at, i); err != nil {
			return i, fault.For(err, s.node.Type)
		}
	}
	r.Elements(list, s.elem, n, i)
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
	if err := reserveMap(r, &s.node.Cost, n, fast.IsNilMap(v), at, i); err != nil {
		return i, err
	}
	s.pairs.Open(v, n)
	if n == 0 {
		return i, nil
	}
	keyForm := taggedtoken.FormUint
	if s.node.Key.Kind == plan.String {
		keyForm = taggedtoken.FormString
	}
	list, apart := s.pairs.Take(&r.Decoding), s.pairs.Values
	var values *fast.List
	if apart != nil {
		values = apart.Take(&r.Decoding)
	}
	for range n {
		if i >= len(r.Buf) || e.Quick[r.Buf[i]].Form != keyForm {
			r.MoveTo(i, depth+1)
			if err := walk.DecodeMapEntry(r, s.node, s.typ.Value(v)); err != nil {
				return r.Pos, err
			}
			i = r.Pos
			continue
		}
		pair := s.pairs.Next(list)
		i, err = s.keys.run(r, pair, fast.Single, i, depth+1)
		if err != nil {
			return i, err
		}
		value := mem.Add(pair, s.pairs.ValueOffset)
		if apart != nil {
			value = apart.Next(values)
		}
		i, err = s.callee.run(r, value, fast.Single, i, depth+1)
		if err != nil {
			return i, fault.At(err, fault.Key(s.pairs.Key(pair)))
		}
		if apart == nil {
			s.pairs.Put(v, list)
		} else {
			s.pairs.PutApart(v, list, values)
		}
	}
	if apart != nil {
		apart.Give(&r.Decoding, values)
	}
	s.pairs.Give(&r.Decoding, list)
	return i, nil
}

// openStruct reads the head of the struct at p, and returns the first step and
// the number of values. For any unusual form it reads the whole struct instead.
func (c *readProgram) openStruct(r *taggedtoken.Reader, p mem.Pointer, i, depth int) (_ *readStep, values, end int, err error) {
	switch l, n, end := c.head(r, i); {
	case l.Form == taggedtoken.FormMap && n < untilBreak/2:
		return c.keyed, int(n), end, nil
	case l.Form == taggedtoken.FormOwn && c.Break != 0 && r.Buf[i] == c.OpenMap:
		return c.keyed, untilBreak, end, nil
	case l.Form == taggedtoken.FormArray && n <= uint64(len(c.fields)) && c.positional != nil:
		return c.positional, int(n), end, nil
	}
	end, err = c.readByReference(r, c.node, c.typ, p, i, depth)
	return nil, 0, end, err
}

// findField consumes a key that step s did not expect, and returns the step
// that it selects. If the value has been read as well, it returns the step
// whose next is the best guess for what follows.
func (c *readProgram) findField(r *taggedtoken.Reader, s *readStep, p mem.Pointer, i, depth int) (_ *readStep, end int, isRead bool, err error) {
	w, guess := windowAt(r, i), s
	for range plan.Lookahead {
		guess = guess.next
		if guess.matches(w, 0) && guess.matches(w, 1) && guess.matches(w, 2) && guess.matches(w, 3) && i+guess.keySize <= len(r.Buf) {
			return c.fields[guess.field.Position], i + guess.keySize, false, nil
		}
	}
	l, size, start := c.head(r, i)
	var f *plan.Field
	if name, ok := content(r, start, size); ok && l.Form == taggedtoken.FormString && !c.node.ChecksUTF8 {
		f = c.node.Layout.Lookup(name)
		if f != nil {
			return c.fields[f.Position], start + len(name), false, nil
		}
		if !c.node.RefusesUnknown {
			r.MoveTo(start+len(name), depth)
			if err := r.Skip(); err != nil {
				return s, i, true, fault.For(fault.At(err, fault.Step{Name: fault.Clip(name)}), c.node.Type)
			}
			return s.before, r.Pos, true, nil
		}
	}
	r.MoveTo(i, depth)
	f, err = walk.DecodeEntry(r, c.node, c.typ.Value(p))
	if err != nil {
		return s, i, true, fault.For(err, c.node.Type)
	}
	if f == nil {
		return s.before, r.Pos, true, nil
	}
	return c.fields[f.Position], r.Pos, true, nil
}

// readByReference hands one value to the reference.
func (e *engine) readByReference(r *taggedtoken.Reader, n *plan.Node, t *mem.Type, v mem.Pointer, i, depth int) (int, error) {
	r.MoveTo(i, depth)
	err := walk.Decode(r, n, t.Value(v))
	return r.Pos, err
}

// eachByReference takes the place of run near the depth limit, which the reference
// checks level by level.
func (c *readProgram) eachByReference(r *taggedtoken.Reader, p mem.Pointer, count, i, depth int) (_ int, err error) {
	for index := range max(count, 1) {
		i, err = c.readByReference(r, c.node, c.typ, mem.Add(p, uintptr(index)*c.size), i, depth)
		if err != nil {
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
	err = fault.For(err, c.node.Type)
	if count != fast.Single {
		return fault.At(err, fault.Index(index))
	}
	return err
}
