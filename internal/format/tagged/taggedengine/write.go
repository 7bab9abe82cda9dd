//go:build !godwit.safe

package taggedengine

import (
	"math"

	"github.com/godwit-codec/godwit/internal/fast"
	"github.com/godwit-codec/godwit/internal/format/tagged/taggedtoken"
	"github.com/godwit-codec/godwit/internal/mem"
)

// write appends the one value at p to b.
func (c *writeProgram) write(w *taggedtoken.Writer, b []byte, p mem.Pointer, depth int) ([]byte, error) {
	o := output{w: w}
	at, err := c.run(&o, o.resume(b), p, fast.Single, depth)
	return o.bytes(at), err
}

// run writes count values that start at p, or a single one, and returns the new
// cursor. depth is the nesting around them.
//
// It takes turns with runPlain. At resume, that does all the steps that it can,
// and comes back with one that needs a call or more room. run does that step and
// resumes at its next, or makes room and resumes at the step itself.
func (c *writeProgram) run(o *output, at, p mem.Pointer, count, depth int) (_ mem.Pointer, err error) {
	if depth > c.deepest {
		return c.eachByReference(o, at, p, count, depth)
	}
	var todo runSet
	for s, left := c.first, count; ; s = s.next {
		var v mem.Pointer
	resume:
		s, v, at, p, left = c.runPlain(s, o.limit, at, p, left, &todo)
		if s == nil {
			return at, nil
		}
		switch {
		case v == nil:
			at = o.resume(o.bytes(at))
			goto resume
		case s.then == opCall:
			at, err = s.callee.run(o, at, v, fast.Single, depth+s.depth)
		case s.then == opSlice && (*mem.Slice)(v).Len <= math.MaxUint8:
			list := (*mem.Slice)(v)
			at, err = s.callee.run(o, putSmall(at, s.heads, uint64(list.Len)), list.Data, list.Len, depth+s.depth+1)
		case s.then == opString && len(*(*string)(v)) <= min(mem.Distance(at, o.limit), math.MaxInt32):
			text := *(*string)(v)
			if len(text) <= math.MaxUint8 {
				at = putSmall(at, s.heads, uint64(len(text)))
			} else {
				at = putWide(at, s.heads, uint64(len(text)))
			}
			mem.Copy(at, mem.StringData(text), len(text))
			at = mem.Add(at, len(text))
		case s.then == opStruct:
			at = putHead(at, s.heads, uint64(c.sparse.find(p, &todo)))
		default:
			at, err = c.writeValue(o, at, s, v, depth+s.depth)
		}
		if err != nil {
			return at, c.failed(err, s.path, p, count, count-left)
		}
	}
}

// runPlain does steps from s on, through the value at p and those after it, of
// which left remain. It returns a nil step at the end. Otherwise it returns the
// step that needs a call, with its constant written and the address of its value;
// or, if room has run out, with neither.
//
// The loop at again follows one chain of steps. A case ends its step with continue,
// jumps to null for a nil pointer, or leaves the switch with an integer in x. When a
// chain ends, the next is another run of fields from todo, or the next value's first.
//
// It calls nothing, and a step holds copies of what it needs from the tables. That
// is what keeps the loop in registers.
func (c *writeProgram) runPlain(s *writeStep, limit, at, p mem.Pointer, left int, todo *runSet) (_ *writeStep, v, _, _ mem.Pointer, _ int) {
again:
	for ; s != nil; s = s.next {
		if mem.After(at, limit) {
			return s, nil, at, p, left
		}
		mem.Copy16(at, 0, mem.Pointer(&s.literal), 0)
		mem.Copy16(at, 16, mem.Pointer(&s.literal), 16)
		at, v = mem.Add(at, s.length), mem.Add(p, s.offset)

		var x int64 // for the opcodes that leave the switch, which are integers
		switch s.op {
		case opLiteral:
			continue
		case opPointer:
			v = *(*mem.Pointer)(v)
			if v != nil {
				return s, v, at, p, left
			}
			at = putByte(at, s.null)
			continue
		case opPointerToBool:
			v = *(*mem.Pointer)(v)
			if v == nil {
				goto null
			}
			fallthrough
		case opBool:
			at = putByte(at, s.lead+*(*uint8)(v))
			continue
		case opInt8:
			x = int64(*(*int8)(v))
		case opInt16:
			x = int64(*(*int16)(v))
		case opInt32:
			x = int64(*(*int32)(v))
		case opUint8:
			x = int64(*(*uint8)(v))
		case opUint16:
			x = int64(*(*uint16)(v))
		case opUint32:
			x = int64(*(*uint32)(v))
		case opUint64:
			x = *(*int64)(v)
			if x < 0 {
				at = putWide(at, s.heads, uint64(x))
				continue
			}
		case opPointerToInt64:
			v = *(*mem.Pointer)(v)
			if v == nil {
				goto null
			}
			fallthrough
		case opInt64:
			x = *(*int64)(v)
		case opFloat32:
			word := *(*uint32)(v)
			if taggedtoken.IsNaN32(word) || uint64(word)&s.plain == 0 && s.plain != 0 {
				return s, v, at, p, left
			}
			mem.Store8(at, 0, s.lead)
			mem.StoreBig32(at, 1, word)
			at = mem.Add(at, 5)
			continue
		case opPointerToFloat64:
			v = *(*mem.Pointer)(v)
			if v == nil {
				goto null
			}
			fallthrough
		case opFloat64:
			word := *(*uint64)(v)
			if s.plain != 0 && (word&s.plain == 0 || taggedtoken.IsNaN64(word)) {
				return s, v, at, p, left
			}
			mem.Store8(at, 0, s.lead)
			mem.StoreBig64(at, 1, word)
			at = mem.Add(at, maxHead)
			continue
		case opFloats:
			for i := range s.count {
				mem.Store8(at, 0, s.lead)
				mem.StoreBig64(at, 1, *(*uint64)(mem.Add(v, 8*i)))
				at = mem.Add(at, maxHead)
			}
			continue
		case opPointerToString:
			v = *(*mem.Pointer)(v)
			if v == nil {
				goto null
			}
			fallthrough
		case opString:
			size, from := len(*(*string)(v)), mem.StringData(*(*string)(v))
			if size > shortString {
				return s, v, at, p, left
			}
			at = putSmall(at, s.heads, uint64(size))
			// Copies that overlap cover each size without a loop or a call.
			switch {
			case size > 32:
				mem.Copy16(at, 0, from, 0)
				mem.Copy16(at, 16, from, 16)
				mem.Copy16(at, size-32, from, size-32)
				mem.Copy16(at, size-16, from, size-16)
			case size >= 16:
				mem.Copy16(at, 0, from, 0)
				mem.Copy16(at, size-16, from, size-16)
			case size >= 8:
				mem.Store64(at, 0, mem.Load64(from, 0))
				mem.Store64(at, size-8, mem.Load64(from, size-8))
			case size >= 4:
				mem.Store32(at, 0, mem.Load32(from, 0))
				mem.Store32(at, size-4, mem.Load32(from, size-4))
			case size > 0:
				mem.Store8(at, 0, mem.Load8(from, 0))
				mem.Store8(at, size>>1, mem.Load8(from, size>>1))
				mem.Store8(at, size-1, mem.Load8(from, size-1))
			}
			at = mem.Add(at, size)
			continue
		case opAny:
			if *(*any)(v) != nil {
				return s, v, at, p, left
			}
			at = putByte(at, s.null)
			continue
		case opSlice:
			switch list := (*mem.Slice)(v); {
			case list.Len > 0:
				return s, v, at, p, left
			case list.Data == nil && !s.nilIsOK:
				at = putByte(at, s.null)
			default:
				at = putByte(at, s.lead)
			}
			continue
		default:
			return s, v, at, p, left
		}
		switch {
		case uint64(x) <= math.MaxUint8:
			at = putSmall(at, s.heads, uint64(x))
		case x > 0:
			at = putWide(at, s.heads, uint64(x))
		case x >= ^math.MaxUint8:
			at = putSmall(at, s.negative, uint64(^x))
		default:
			at = putFlipped(at, s.negative, uint64(^x))
		}
		continue
	null:
		at = putByte(at, s.null)
	}
	if c.sparse != nil {
		s = c.sparse.take(todo)
		if s != nil {
			goto again
		}
	}
	left--
	if left > 0 {
		s, p = c.first, mem.Add(p, c.size)
		goto again
	}
	return nil, nil, at, p, 0
}
