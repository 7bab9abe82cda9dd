//go:build !godwit.safe

package engine

import (
	"math"
	"math/bits"

	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/tagged"
)

const (
	maxHead     = 9
	shortString = 32
	// stepRoom is the most that a step writes without asking for room again.
	// Stores are as wide as is quickest, so may reach past the step's last byte.
	stepRoom = maxLiteral + maxHead + shortString + 7
)

// run appends count values that start at p, or a single one. depth is the
// nesting around them.
//
// The output is b's array, and its length is n; b's own length is set only for
// a call. Every step starts with stepRoom bytes of capacity.
func (c *writeCode) run(w *tagged.Writer, b []byte, p mem.Pointer, count, depth int) ([]byte, error) {
	if depth+c.need > c.maxDepth && c.node != nil {
		return c.eachByReference(w, b, p, count, depth)
	}
	var (
		todo  runSet
		err   error
		n     = len(b)
		index = 0
		s     = c.first
	)
	for {
		if cap(b)-n < stepRoom {
			b = w.Grow(b[:n], stepRoom)
			n = len(b)
		}
		out := mem.Data(b)
		mem.Copy16(out, n, mem.Pointer(&s.literal), 0)
		if s.length > 16 {
			mem.Copy16(out, n+16, mem.Pointer(&s.literal), 16)
		}
		n += s.length

		// An opcode that ends in a head sets these two and leaves the switch.
		var heads *tagged.Heads
		var arg uint64
		v, op := mem.Add(p, s.offset), s.op
	dispatch:
		switch op {
		case opLiteral:
			goto next
		case opPointer:
			if v, op = *(*mem.Pointer)(v), s.then; v == nil {
				goto null
			}
			goto dispatch
		case opBool:
			lead := c.False
			if *(*bool)(v) {
				lead = c.True
			}
			mem.Store8(out, n, lead)
			n++
			goto next
		case opInt8:
			heads, arg = c.signed(int64(*(*int8)(v)))
		case opInt16:
			heads, arg = c.signed(int64(*(*int16)(v)))
		case opInt32:
			heads, arg = c.signed(int64(*(*int32)(v)))
		case opInt64:
			heads, arg = c.signed(*(*int64)(v))
		case opUint8:
			heads, arg = &c.Heads[tagged.Unsigned], uint64(*(*uint8)(v))
		case opUint16:
			heads, arg = &c.Heads[tagged.Unsigned], uint64(*(*uint16)(v))
		case opUint32:
			heads, arg = &c.Heads[tagged.Unsigned], uint64(*(*uint32)(v))
		case opUint64:
			heads, arg = &c.Heads[tagged.Unsigned], *(*uint64)(v)
		case opFloat32:
			f := *(*float32)(v)
			if math.IsNaN(float64(f)) || c.Float != nil && math.Float32bits(f)&c.Plain32 == 0 {
				goto call
			}
			mem.Store8(out, n, c.Float32)
			mem.StoreBig32(out, n+1, math.Float32bits(f))
			n += 5
			goto next
		case opFloat64:
			word := *(*uint64)(v)
			if c.Float != nil && (word&c.Plain64 == 0 || word<<1 > infinity<<1) {
				goto call
			}
			mem.Store8(out, n, c.Float64)
			mem.StoreBig64(out, n+1, word)
			n += 9
			goto next
		case opString:
			text := *(*string)(v)
			size, from := len(text), mem.StringData(text)
			if size > shortString {
				goto call
			}
			n = putSmall(&c.Heads[tagged.String], out, n, uint64(size))
			// Two copies that overlap cover each size without a loop or a call.
			switch {
			case size >= 16:
				mem.Copy16(out, n, from, 0)
				mem.Copy16(out, n+size-16, from, size-16)
			case size >= 8:
				mem.Store64(out, n, mem.Load64(from, 0))
				mem.Store64(out, n+size-8, mem.Load64(from, size-8))
			case size >= 4:
				mem.Store32(out, n, mem.Load32(from, 0))
				mem.Store32(out, n+size-4, mem.Load32(from, size-4))
			case size > 0:
				mem.Store8(out, n, mem.Load8(from, 0))
				mem.Store8(out, n+size/2, mem.Load8(from, size/2))
				mem.Store8(out, n+size-1, mem.Load8(from, size-1))
			}
			n += size
			goto next
		case opAny:
			if *(*any)(v) == nil {
				goto null
			}
			goto call
		case opStruct:
			heads, arg = &c.Heads[tagged.Map], uint64(c.sparse.find(p, &todo))
		case opSlice:
			list := (*mem.Slice)(v)
			if list.Data == nil && !s.nilIsOK {
				goto null
			}
			if list.Len > math.MaxUint8 {
				goto call
			}
			if n = putSmall(&c.Heads[tagged.Array], out, n, uint64(list.Len)); list.Len == 0 {
				goto next
			}
			b, err = s.callee.run(w, b[:n], list.Data, list.Len, depth+s.depth+1)
			goto returned
		case opCall:
			b, err = s.callee.run(w, b[:n], v, single, depth+s.depth)
			goto returned
		default:
			goto call
		}
		if arg <= math.MaxUint8 {
			n = putSmall(heads, out, n, arg)
		} else {
			n = putWide(heads, out, n, arg)
		}
		goto next

	null:
		mem.Store8(out, n, c.Nil)
		n++
		goto next
	call:
		b, err = c.writeValue(w, b[:n], s, op, v, depth+s.depth)
	returned:
		if n = len(b); err != nil {
			return b, c.failed(err, s, p, count, index)
		}
	next:
		if s = s.next; s != nil {
			continue
		}
		if c.sparse != nil {
			if s = c.sparse.take(&todo); s != nil {
				continue
			}
		}
		if index++; index >= count {
			return b[:n], nil
		}
		s, p = c.first, mem.Add(p, c.size)
	}
}

// infinity is the bits of +Inf. Any greater magnitude is a NaN.
const infinity = 2047 << 52

// signed returns the heads and the argument for a value of a signed type.
func (e *engine) signed(x int64) (*tagged.Heads, uint64) {
	if x < 0 {
		return &e.Heads[tagged.Negative], uint64(^x)
	}
	return &e.Heads[tagged.Positive], uint64(x)
}

// putSmall stores the head for an argument below 256 at out+n, and returns its end.
func putSmall(h *tagged.Heads, out mem.Pointer, n int, arg uint64) int {
	head := h.Small[uint8(arg)]
	mem.Store32(out, n, head)
	return n + int(head>>24)
}

// putWide is putSmall for any larger argument.
func putWide(h *tagged.Heads, out mem.Pointer, n int, arg uint64) int {
	arg += h.Bias
	form := h.Wide[bits.Len64(arg)]
	mem.Store8(out, n, form.Lead)
	mem.StoreBig64(out, n+1, (arg^h.Flip)<<(-8*int(form.Width)&63))
	return n + 1 + int(form.Width)
}
