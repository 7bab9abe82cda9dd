//go:build !godwit.safe

package taggedengine

import (
	"math"
	"time"

	"github.com/godwit-codec/godwit/internal/fast"
	"github.com/godwit-codec/godwit/internal/format/tagged/taggedtoken"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/token"
)

// untilBreak is the number of values left in a struct that ends at a break,
// which no key matches. A stated number is less than half of it.
const untilBreak = math.MaxInt32

// run reads count values into memory that starts at p, or a single one, from
// offset i, and returns where they end. depth is the nesting around them.
//
// The outer loop goes over values, and the inner one over the left steps that the
// current value still needs. A step passes through these states:
//
//   - start: it points w at the input, or at the padded tail near the input's end,
//     and compares its key. If that matches, the head of the value is at hand too,
//     and the switch stores the usual forms and goes on to the next step.
//   - call: the value needs readValue, which ends in the reference if need be.
//   - returned: a call has read the value, and left its end in i or an error in err.
//   - miss: the key is another, or is not at hand. findField gives the step that the
//     key selects, which starts over with no key, or else reads the whole entry.
//
// r.Buf is loaded afresh for each step, since a stream may have added to it.
func (c *readProgram) run(r *taggedtoken.Reader, p mem.Pointer, count, i, depth int) (_ int, err error) {
	if depth > c.deepest {
		return c.eachByReference(r, p, count, i, depth)
	}
	for index := 0; ; p = mem.Add(p, c.size) {
		s, left := c.first, c.values
		if c.keyed != nil { // a struct
			if i < len(r.Buf) && int(r.Buf[i]) == c.usualHead {
				i++
			} else {
				s, left, i, err = c.openStruct(r, p, i, depth)
				if err != nil {
					return i, c.failed(err, nil, count, index)
				}
			}
		}
		for ; left > 0; left, s = left-1, s.next {
			var w, v mem.Pointer
		start:
			if i <= len(r.Buf)-s.reach {
				w = mem.Add(mem.Data(r.Buf), i)
			} else {
				w = tail(r, i)
				if i+s.keySize+int(s.leads[mem.Load8(w, s.keySize)].Size) > len(r.Buf) {
					goto miss
				}
			}
			if !s.matches(w, 0) || s.keySize > 8 && (!s.matches(w, 1) || s.keySize > 16 && (!s.matches(w, 2) || !s.matches(w, 3))) {
				goto miss
			}
			i, w, v = i+s.keySize, mem.Add(w, s.keySize), mem.Add(p, s.offset)
			switch s.op {
			case opBool:
				if x := mem.Load8(w, 0) - s.lead; x <= 1 {
					*(*uint8)(v) = x
					i++
					continue
				}
			case opInt64, opUint64:
				if l := &s.leads[mem.Load8(w, 0)]; l.Form == taggedtoken.FormUint {
					if x, ok := l.Integer(w); ok && x-s.min <= s.span {
						*(*uint64)(v) = x
						i += int(l.Size)
						continue
					}
				}
			case opInt32, opUint32, opInt16, opUint16, opInt8, opUint8:
				if l := &s.leads[mem.Load8(w, 0)]; l.Form == taggedtoken.FormUint {
					if x, ok := l.Integer(w); ok && x-s.min <= s.span {
						storeNarrow(v, x, s.span)
						i += int(l.Size)
						continue
					}
				}
			case opFloat32:
				if mem.Load8(w, 0) == s.lead {
					*(*uint32)(v) = mem.LoadBig32(w, 1)
					i += 5
					continue
				}
			case opFloat64:
				if mem.Load8(w, 0) == s.lead {
					*(*uint64)(v) = mem.LoadBig64(w, 1)
					i += maxHead
					continue
				}
			case opFloats:
				if s.hasFloats(w, len(r.Buf)-i) {
					for k := range s.node.Len {
						*(*uint64)(mem.Add(v, 8*k)) = mem.LoadBig64(w, maxHead*k+1)
					}
					i += maxHead * s.node.Len
					continue
				}
				s, left = s.next, s.node.Len // one step for each
				goto start
			case opString:
				l := &s.leads[mem.Load8(w, 0)]
				if l.Form != taggedtoken.FormString {
					break
				}
				size, start := l.Argument(w), i+int(l.Size)
				switch {
				case size == 0:
					*(*string)(v), i = "", start
					continue
				case r.IsShort(start, size):
					*(*string)(v), i = r.KeepShort(start, int(size)), start+int(size)
					continue
				case size <= uint64(len(r.Buf)-start):
					if text, ok := r.KeepString(r.Buf[start:start+int(size)], start); ok {
						*(*string)(v), i = text, start+int(size)
						continue
					}
				}
			case opTime:
				if c.QuickTime != nil && len(r.Buf)-i >= taggedtoken.QuickTimeSize {
					if t, size := c.QuickTime(r.Buf[i:]); size > 0 {
						*(*time.Time)(v) = t
						i += size
						continue
					}
				}
			case opAny:
				if mem.Load8(w, 0) == s.null && *(*any)(v) == nil {
					i++
					continue
				}
			case opPointer:
				if mem.Load8(w, 0) == s.null && *(*mem.Pointer)(v) == nil {
					i++
					continue
				}
				i, err = c.readPointer(r, s, v, &s.leads[mem.Load8(w, 0)], i, depth+c.levels)
				goto returned
			case opSlice:
				l := &s.leads[mem.Load8(w, 0)]
				if list := (*mem.Slice)(v); list.Data == nil && mem.Load8(w, 0) == s.lead {
					list.Data = mem.NoElements() // an empty array
					i++
					continue
				}
				if l.Form == taggedtoken.FormArray {
					i, err = c.readSlice(r, s, v, l.Argument(w), i, i+int(l.Size), depth+c.levels)
					goto returned
				}
			case opCall:
				i, err = s.callee.run(r, v, fast.Single, i, depth+c.levels)
				goto returned
			}
		call:
			i, err = c.readValue(r, s, mem.Add(p, s.offset), i, depth+c.levels)
		returned:
			if err != nil {
				return i, c.failed(err, s.path, count, index)
			}
			continue
		miss:
			var isRead bool
			switch {
			case !s.hasKey:
				goto call
			case c.keyed != nil:
				if left > untilBreak/2 {
					r.Pos = i
					if more, err := r.NextEntry(token.Uncounted, 0); err != nil {
						return i, c.failed(err, nil, count, index)
					} else if !more {
						i, left = r.Pos, 1
						continue
					}
					left = untilBreak
				}
				s, i, isRead, err = c.findField(r, s, p, i, depth+1)
			default: // a short array with an unexpected head
				i, err = c.readByReference(r, c.node, c.typ, p, i, depth)
				isRead, left = true, 1
			}
			if err != nil {
				return i, c.failed(err, nil, count, index)
			}
			if !isRead {
				goto start
			}
		}
		index++
		if index >= count {
			return i, nil
		}
	}
}

// matches reports whether word k of s's constant is in its place after w.
func (s *readStep) matches(w mem.Pointer, k int) bool {
	return mem.Load64(w, 8*k)&s.mask[k] == s.key[k]
}

// hasFloats reports whether the rest bytes at w start with a float64 of full
// width for each element of s's array.
func (s *readStep) hasFloats(w mem.Pointer, rest int) bool {
	size := maxHead * s.node.Len
	for k := 0; k < size && size <= rest; k += maxHead {
		if mem.Load8(w, k) != s.lead {
			return false
		}
	}
	return size <= rest
}

// storeNarrow stores x in the integer at v, whose range has the given span.
func storeNarrow(v mem.Pointer, x, span uint64) {
	switch {
	case span > math.MaxUint16:
		*(*uint32)(v) = uint32(x)
	case span > math.MaxUint8:
		*(*uint16)(v) = uint16(x)
	default:
		*(*uint8)(v) = uint8(x)
	}
}
