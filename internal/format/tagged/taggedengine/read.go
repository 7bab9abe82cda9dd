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

// A readFrame is the state of one call of run that most steps do not need. As a struct it
// stays in memory, which spares the loop from saving and restoring it around its calls.
type readFrame struct {
	c            *readProgram
	p            mem.Pointer // the current value
	begin, left  int         // where that starts in the input, and how many steps it still needs
	index, count int
	depth        int
}

// run reads count values into memory that starts at p, or a single one, from
// offset i, and returns where they end. depth is the nesting around them.
//
// The outer loop goes over values, and the inner one over the left steps that the
// current value still needs. A step passes through these states:
//
//   - start: it points w at the input, or at the padded tail near the input's end,
//     and compares its key. If that matches, the head of the value is at hand too.
//   - dispatch: the switch stores the usual forms at v and goes on to the next step. A
//     pointer comes back here with its target.
//   - call: the value needs readValue, which ends in the reference if need be.
//   - returned: a call has read the value, and left its end in i or an error in err.
//   - miss: the key is another, is not at hand, or has been seen. The step that it
//     probably selects starts over. Failing that, findField gives the step that it does
//     select, which starts over with no key, or else reads the whole entry.
//
// r.Buf is loaded afresh for each step, since a stream may have added to it.
func (c *readProgram) run(r *taggedtoken.Reader, p mem.Pointer, count, i, depth int) (_ int, err error) {
	if depth > c.deepest {
		return c.eachByReference(r, p, count, i, depth)
	}
	f := readFrame{c: c, p: p, count: count, depth: depth}
	for ; ; f.p = mem.Add(f.p, f.c.size) {
		s, keys := f.c.first, tally{}
		f.left, f.begin = f.c.values, i
		if f.c.keyed != nil { // a struct
			if i < len(r.Buf) && int(r.Buf[i]) == f.c.usualHead {
				i++
			} else {
				s, f.left, i, err = f.c.openStruct(r, f.p, i, f.depth)
				if s == nil {
					keys.seen = f.c.required // the reference has read it all
				}
				if err != nil {
					return i, f.c.failed(err, nil, f.count, f.index)
				}
			}
		}
		for ; f.left > 0; f.left, s = f.left-1, s.next {
			var w, v mem.Pointer
			var op opcode
		start:
			if i <= len(r.Buf)-s.reach {
				w = mem.Add(mem.Data(r.Buf), i)
			} else {
				w = tail(r, i)
				if i+s.keySize+int(s.leads[mem.Load8(w, s.keySize)].Size) > len(r.Buf) {
					goto miss
				}
			}
			if keys.seen&s.bit != 0 || !s.matches(w, 0) || s.keySize > 8 && (!s.matches(w, 1) || s.keySize > 16 && (!s.matches(w, 2) || !s.matches(w, 3))) {
				goto miss
			}
			i, w, v = i+s.keySize, mem.Add(w, s.keySize), mem.Add(f.p, s.offset)
			op, keys.seen = s.op, keys.seen|s.bit
		dispatch:
			if op == opString { // the commonest kind is spared the jump through a table
				if l := &s.leads[mem.Load8(w, 0)]; l.Form == taggedtoken.FormString {
					size, start := l.Argument(w), i+int(l.Size)
					if size-1 < mem.ShortString && r.HasShortRoom(start) && (!s.checks || r.ShortIsASCII(start, int(size))) {
						*(*string)(v), i = r.KeepShort(start, int(size)), start+int(size)
						continue
					}
					if text, ok := r.KeepText(start, size, s.checks); ok {
						*(*string)(v), i = text, start+len(text)
						continue
					}
				}
				goto call
			}
			switch op {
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
				s, f.left = s.next, s.node.Len // one step for each
				goto start
			case opBytes:
				if l := &s.leads[mem.Load8(w, 0)]; l.Form == taggedtoken.FormBytes {
					start := i + int(l.Size)
					if data, ok := content(r, start, l.Argument(w)); ok && r.StoreBytes((*[]byte)(v), data, i) {
						i = start + len(data)
						continue
					}
				}
			case opTime:
				if t, size := f.c.quickTime(r, i); size > 0 {
					*(*time.Time)(v) = t
					i += size
					continue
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
				// The reference clears a pointer, and looks for nil behind a tag.
				if form := s.leads[mem.Load8(w, 0)].Form; form != taggedtoken.FormNil && (form != taggedtoken.FormOwn || f.c.Tag == nil || s.then == opTime && f.c.isTime(r, i)) && r.Target((*mem.Pointer)(v), s.elem) {
					op, v = s.then, *(*mem.Pointer)(v)
					goto dispatch
				}
			case opMap:
				if l := &s.leads[mem.Load8(w, 0)]; l.Form == taggedtoken.FormMap {
					i, err = f.c.readMap(r, s, v, l.Argument(w), i, i+int(l.Size), f.depth+f.c.levels)
					goto returned
				}
			case opSlice:
				l := &s.leads[mem.Load8(w, 0)]
				if list := (*mem.Slice)(v); mem.Load8(w, 0) == s.lead && list.Data == nil && r.Spares == nil {
					list.Data = mem.NoElements() // an empty array
					i++
					continue
				}
				if l.Form == taggedtoken.FormArray {
					i, err = f.c.readSlice(r, s, v, l.Argument(w), i, i+int(l.Size), f.depth+f.c.levels)
					goto returned
				}
			case opCall:
				i, err = s.callee.run(r, v, fast.Single, i, f.depth+f.c.levels)
				goto returned
			}
		call:
			keys.seen |= s.bit
			i, err = f.c.readValue(r, s, mem.Add(f.p, s.offset), i, f.depth+f.c.levels)
		returned:
			if err != nil {
				return i, f.c.failed(err, s.path, f.count, f.index)
			}
			continue
		miss:
			var isRead bool
			switch {
			case !s.hasKey:
				goto call
			case f.c.keyed != nil:
				if f.left > untilBreak/2 {
					r.Pos = i
					if more, err := r.NextEntry(token.Uncounted, 0); err != nil {
						return i, f.c.failed(err, nil, f.count, f.index)
					} else if !more {
						i, f.left = r.Pos, 1
						continue
					}
					f.left = untilBreak
				}
				if guess := f.c.guesses.at(r.Buf, i, s.leads); guess != nil && guess != s {
					s = guess
					goto start
				}
				s, i, isRead, err = f.c.findField(r, s, f.p, &keys, i, f.depth+1)
			default: // a short array with an unexpected head
				i, err = f.c.readByReference(r, f.c.node, f.c.typ, f.p, i, f.depth)
				isRead, f.left = true, 1
			}
			if err != nil {
				return i, f.c.failed(err, nil, f.count, f.index)
			}
			if !isRead {
				goto start
			}
		}
		if f.c.required&^keys.seen != 0 {
			return i, f.c.failed(f.c.missing(keys.seen, f.begin), nil, f.count, f.index)
		}
		f.index++
		if f.index >= f.count {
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
