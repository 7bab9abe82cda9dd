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

// text reads the string at offset i for the caller to keep. The end is negative, and
// nothing has changed, unless it is in a usual form and all is well.
func (e *engine) text(r *taggedtoken.Reader, i int, checks bool) (_ string, end int) {
	var l *taggedtoken.QuickLead
	var size uint64
	var start int
	if i <= len(r.Buf)-maxHead {
		w := mem.Add(mem.Data(r.Buf), i)
		l = &e.Quick[mem.Load8(w, 0)]
		size, start = l.Argument(w), i+int(l.Size)
	} else {
		l, size, start = e.head(r, i)
	}
	switch {
	case l.Form != taggedtoken.FormString:
	case size-1 < mem.ShortString && r.HasShortRoom(start) && (!checks || r.ShortIsASCII(start, int(size))):
		return r.KeepShort(start, int(size)), start + int(size)
	default:
		if text, ok := r.KeepText(start, size, checks); ok {
			return text, start + len(text)
		}
	}
	return "", -1
}

// quickTime reads a time in its usual form at offset i, and returns its size, or 0.
func (e *engine) quickTime(r *taggedtoken.Reader, i int) (t time.Time, size int) {
	switch rest := r.Buf[i:]; {
	case e.QuickTime == nil:
	case len(rest) >= taggedtoken.QuickTimeSize:
		return e.QuickTime(rest)
	default:
		t, size = e.QuickTime(mem.Elements[byte](tail(r, i), timeWindow))
		if size > len(rest) {
			size = 0
		}
	}
	return t, size
}

// isTime reports whether quickTime reads the value at offset i.
func (e *engine) isTime(r *taggedtoken.Reader, i int) bool {
	_, size := e.quickTime(r, i)
	return size > 0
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
		if data, ok := content(r, end, arg); ok && (l.Form == taggedtoken.FormBytes || l.Form == taggedtoken.FormString && !s.node.ChecksUTF8 && !s.node.Exact) {
			if r.StoreBytes((*[]byte)(v), data, i) {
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
	case opExtension:
		if s.isSoundScalar(r, l.Form, arg, end) && r.Hops < fewHops && r.Spend(int64(s.callee.size)) {
			return s.readConverted(r, v, i, depth)
		}
	case opMarshaler:
		if data, ok := content(r, end, arg); ok && !s.node.Guarded {
			if data, ok := s.forUnmarshaler(r, l.Form, data, i); ok {
				if err := walk.CallUnmarshaler(s.node, s.typ.Addr(v), data); err != nil {
					return i, fault.For(fault.Hook(err, i), s.node.Type)
				}
				return end + len(data), nil
			}
		}
	case opReference:
		if hook := s.node.Hook; hook != nil && hook.FromContent != nil && !s.node.Guarded && r.Hops < fewHops {
			if data, ok := content(r, end, arg); ok && (l.Form == taggedtoken.FormBytes || l.Form == taggedtoken.FormString) {
				r.MoveTo(end+len(data), depth)
				if err := hook.FromContent(r, s.typ.Addr(v), data, i); err != nil {
					return r.Pos, fault.For(err, s.node.Type)
				}
				return r.Pos, nil
			}
		}
	case opAny:
		if *(*any)(v) == nil && s.node.FreshAny {
			r.MoveTo(i, depth)
			x, err := walk.Any(r, s.node.Planner)
			if err != nil {
				return r.Pos, fault.For(err, s.node.Type)
			}
			*(*any)(v) = x
			return r.Pos, nil
		}
		if *(*any)(v) == nil && (s.node.PlainAny || s.node.UsualAny) {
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
	case opEmbedded:
		return c.readEmbedded(r, s, v, i, depth)
	case opSlice:
		if l.Form == taggedtoken.FormNil && s.node.OnNil != plan.NilLeaves {
			*(*mem.Slice)(v) = mem.Slice{}
			return end, nil
		}
	}
	return c.readByReference(r, s.node, s.typ, v, i, depth)
}

// forUnmarshaler returns what the method of the step's node gets for the content of a value
// of the given form at offset at, or false if that is for the reference to say.
func (s *readStep) forUnmarshaler(r *taggedtoken.Reader, form taggedtoken.Form, view []byte, at int) ([]byte, bool) {
	if s.node.Kind == plan.Binary && form == taggedtoken.FormBytes {
		return r.KeepBytes(view, at)
	}
	return view, s.node.Kind == plan.Text && form == taggedtoken.FormString && (!s.checks || r.Config.UTF8.Valid(view))
}

// timeWindow is the most that QuickTime looks at. It is readable in the tail too.
const timeWindow = len(taggedtoken.Reader{}.Tail) - window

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
	if length >= maxCount || list.Cap > 0 && s.node.Merges && (list.Len > 0 || s.node.MergesSpare) {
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
	switch c := s.callee; {
	case depth >= c.deepest:
	case c.isNumeric():
		return c.readNumbers(r, list.Data, n, i, depth+1)
	case c.levels == 0 && c.first.op == opTime && c.QuickTime != nil:
		return c.readTimes(r, mem.Elements[time.Time](list.Data, n), i, depth+1)
	case c.levels == 0 && c.first.op == opString:
		return c.readStrings(r, mem.Elements[string](list.Data, n), i, depth+1)
	}
	return s.callee.run(r, list.Data, n, i, depth+1)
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
		return walk.AtIndex(err, index)
	}
	return err
}
