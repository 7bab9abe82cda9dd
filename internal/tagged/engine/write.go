//go:build !godwit.safe

package engine

import (
	"math"

	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/tagged"
)

// infinity is the bits of +Inf. Any greater magnitude is a NaN.
const infinity = 2047 << 52

// write appends the one value at p to b.
func (c *writeCode) write(w *tagged.Writer, b []byte, p mem.Pointer, depth int) ([]byte, error) {
	o := output{w: w}
	at, err := c.run(&o, o.resume(b), p, single, depth)
	return o.bytes(at), err
}

// run writes count values that start at p, or a single one, and returns the
// new cursor. depth is the nesting around them.
//
// The inner loop changes only the step and the cursor, and a step holds copies
// of what it needs from the dialect. That is what keeps it in registers.
func (c *writeCode) run(o *output, at, p mem.Pointer, count, depth int) (_ mem.Pointer, err error) {
	if depth > c.deepest {
		return c.eachByReference(o, at, p, count, depth)
	}
	var todo runSet
	for s, index := c.first, 0; ; {
		for ; s != nil; s = s.next {
			var (
				x  int64 // for the opcodes that leave the switch, which are integers
				v  mem.Pointer
				op opcode
			)
			if mem.After(at, o.limit) {
				goto grow
			}
		start:
			mem.Copy16(at, 0, mem.Pointer(&s.literal), 0)
			mem.Copy16(at, 16, mem.Pointer(&s.literal), 16)
			at = mem.Add(at, s.length)

			v, op = mem.Add(p, s.offset), s.op
		dispatch:
			switch op {
			case opLiteral:
				continue
			case opPointer:
				if v, op = *(*mem.Pointer)(v), s.then; v == nil {
					goto null
				}
				goto dispatch
			case opBool:
				mem.Store8(at, 0, s.bools[*(*uint8)(v)&1])
				at = mem.Add(at, 1)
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
				if x = *(*int64)(v); x < 0 {
					at = putWide(at, s.heads, uint64(x))
					continue
				}
			case opInt64:
				x = *(*int64)(v)
			case opFloat32:
				word := *(*uint32)(v)
				if word<<1 > 255<<24 || uint64(word)&s.plain == 0 && s.plain != 0 {
					goto call
				}
				mem.Store8(at, 0, s.lead)
				mem.StoreBig32(at, 1, word)
				at = mem.Add(at, 5)
				continue
			case opFloat64:
				word := *(*uint64)(v)
				if s.plain != 0 && (word&s.plain == 0 || word<<1 > infinity<<1) {
					goto call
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
			case opString:
				size, from := len(*(*string)(v)), mem.StringData(*(*string)(v))
				if size > shortString {
					if size > mem.Distance(at, o.limit) || size > math.MaxUint16 {
						goto call
					}
					if size <= math.MaxUint8 {
						at = putSmall(at, s.heads, uint64(size))
					} else {
						at = putWide(at, s.heads, uint64(size))
					}
					to := at
					at = mem.Add(at, size)
					mem.Copy(to, from, size)
					continue
				}
				at = putSmall(at, s.heads, uint64(size))
				// Two copies that overlap cover each size without a loop or a call.
				switch {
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
				if *(*any)(v) == nil {
					goto null
				}
				goto call
			case opStruct:
				x = int64(c.sparse.find(p, &todo))
			case opSlice:
				list := (*mem.Slice)(v)
				if list.Data == nil && !s.nilIsOK {
					goto null
				}
				if list.Len > math.MaxUint8 {
					goto call
				}
				if at = putSmall(at, s.heads, uint64(list.Len)); list.Len == 0 {
					continue
				}
				at, err = s.callee.run(o, at, list.Data, list.Len, depth+s.depth+1)
				goto returned
			case opCall:
				at, err = s.callee.run(o, at, v, single, depth+s.depth)
				goto returned
			default:
				goto call
			}
			if uint64(x) <= math.MaxUint8 {
				at = putSmall(at, s.heads, uint64(x))
			} else if x > 0 {
				at = putWide(at, s.heads, uint64(x))
			} else {
				at = putHead(at, &c.Heads[tagged.Negative], uint64(^x))
			}
			continue
		grow:
			at = o.resume(o.bytes(at))
			goto start
		null:
			mem.Store8(at, 0, s.null)
			at = mem.Add(at, 1)
			continue
		call:
			at, err = c.writeValue(o, at, s, v, depth+s.depth)
		returned:
			if err != nil {
				return at, c.failed(err, s.path, p, count, index)
			}
		}
		if c.sparse != nil {
			if s = c.sparse.take(&todo); s != nil {
				continue
			}
		}
		if index++; index >= count {
			return at, nil
		}
		s, p = c.first, mem.Add(p, c.size)
	}
}
