//go:build !godwit.safe

package taggedengine

import (
	"math"
	"math/bits"
	"time"

	"github.com/godwit-codec/godwit/internal/fast"
	"github.com/godwit-codec/godwit/internal/format/tagged/taggedtoken"
	"github.com/godwit-codec/godwit/internal/mem"
)

// runPlain does the steps from s on, which are c's, of the value at p and those after it, and returns a
// nil step at the end. Otherwise it returns the step that needs a call, with its constant
// written and the address of its value; or, if room has run out, with neither.
//
// A value is a chain of steps. The inner loop follows it up to its end, or to a run of fields
// that is absent. A case ends its step with continue, or goes on to text, integer,
// unsigned, null or descend with what it has loaded, or leaves the switch for a call.
//
// It calls nothing, which keeps it in registers. A step holds what it needs of the tables,
// since the address of a store should not wait for a chain of loads.
func runPlain(s *writeStep, c *writeProgram, at, p, limit mem.Pointer, done *progress, entries *fast.MapEntry) (_ *writeStep, v, _, _ mem.Pointer) {
	for {
	chain:
		for ; s.bit&done.place.absent == 0; s = s.next {
			if mem.After(at, limit) {
				return s, nil, at, p
			}
			mem.Copy16(at, 0, mem.Pointer(&s.literal), 0)
			mem.Copy16(at, 16, mem.Pointer(&s.literal), 16)
			at, v = mem.Add(at, s.length), mem.Add(p, s.offset)
			var (
				x     int64
				count int
				word  uint64
				text  string
			)
			// A jump through a table costs several comparisons, so the commonest kinds come first.
			if s.op != opString {
				if s.op == opInt64 {
					x = *(*int64)(v)
					goto integer
				}
				switch s.op {
				case opLiteral:
					continue
				case opPointer:
					v = *(*mem.Pointer)(v)
					if v == nil {
						goto null
					}
					if s.then != opCall {
						break
					}
					fallthrough
				case opCall:
					if done.mayDescend(s) {
						count = fast.Single
						goto descend
					}
				case opStruct:
					if sparse := c.sparse; len(sparse.others) == 0 {
						var todo uint64
						for i := range sparse.words {
							offsets := &sparse.words[i]
							todo = shiftIn(shiftIn(todo, v, offsets[0]), v, offsets[1])
							todo = shiftIn(shiftIn(todo, v, offsets[2]), v, offsets[3])
						}
						todo &= sparse.byWord
						for _, t := range sparse.maps {
							if mem.MapLen(mem.Add(v, t.offset)) > 0 {
								todo |= t.bit
							}
						}
						todo |= testAll(sparse.masked, v)
						done.place.absent, word = ^(todo | sparse.always), uint64(sparse.fixed+countBits(todo))
						goto unsigned
					}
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
					goto integer
				case opInt16:
					x = int64(*(*int16)(v))
					goto integer
				case opInt32:
					x = int64(*(*int32)(v))
					goto integer
				case opPointerToInt64:
					v = *(*mem.Pointer)(v)
					if v == nil {
						goto null
					}
					x = *(*int64)(v)
					goto integer
				case opUint8:
					word = uint64(*(*uint8)(v))
					goto unsigned
				case opUint16:
					word = uint64(*(*uint16)(v))
					goto unsigned
				case opUint32:
					word = uint64(*(*uint32)(v))
					goto unsigned
				case opUint64:
					word = *(*uint64)(v)
					goto unsigned
				case opSized8:
					at = putFixed(at, s.lead, uint64(*(*uint8)(v)), 1)
					continue
				case opSized16:
					at = putFixed(at, s.lead, uint64(*(*uint16)(v)), 2)
					continue
				case opSized32:
					at = putFixed(at, s.lead, uint64(*(*uint32)(v)), 4)
					continue
				case opSized64:
					at = putFixed(at, s.lead, *(*uint64)(v), 8)
					continue
				case opFloat32:
					if word := *(*uint32)(v); !taggedtoken.IsNaN32(word) && (uint64(word)&s.plain != 0 || s.plain == 0) {
						at = putFixed(at, s.lead, uint64(word), 4)
						continue
					}
				case opPointerToFloat64:
					v = *(*mem.Pointer)(v)
					if v == nil {
						goto null
					}
					fallthrough
				case opFloat64:
					if word := *(*uint64)(v); s.isPlain64(word) {
						at = putFixed(at, s.lead, word, 8)
						continue
					}
				case opFloats:
					for i := range s.count {
						at = putFixed(at, s.lead, *(*uint64)(mem.Add(v, 8*i)), 8)
					}
					continue
				case opPointerToString:
					v = *(*mem.Pointer)(v)
					if v == nil {
						goto null
					}
					text = *(*string)(v)
					goto text
				case opBytes:
					if (*mem.Slice)(v).Data == nil && !s.nilIsOK {
						goto null
					}
					text = *(*string)(v)
					goto text
				case opByteArray:
					text = mem.StringAt(v, s.count)
					goto text
				case opPointerToStamp:
					v = *(*mem.Pointer)(v)
					if v == nil {
						goto null
					}
					fallthrough
				case opStamp:
					if t := (*time.Time)(v); uint64(t.Unix())>>32 == 0 {
						at = taggedtoken.PutStamp(at, &s.stamp, uint64(t.Unix()), uint64(t.Nanosecond()))
						continue
					}
				case opPlainAny:
					held := *(*any)(v)
					if content, ok := held.(string); ok {
						text = content
						goto text
					}
					if number, ok := held.(float64); ok && s.isPlain64(math.Float64bits(number)) {
						at = putFixed(at, s.lead, math.Float64bits(number), 8)
						continue
					}
					if number, ok := held.(int64); ok {
						if c.int64Lead != 0 {
							at = putFixed(at, c.int64Lead, uint64(number), 8)
							continue
						}
						x = number
						goto integer
					}
					if number, ok := held.(int); ok {
						x = int64(number)
						goto integer
					}
					if truth, ok := held.(bool); ok {
						at = putByte(at, c.False+*(*uint8)(mem.Pointer(&truth)))
						continue
					}
					if held == nil {
						goto null
					}
				case opSlice:
					switch list := (*mem.Slice)(v); {
					case list.Data == nil && !s.nilIsOK:
						goto null
					case list.Len == 0:
						at = putByte(at, s.zero)
						continue
					case list.Len <= s.count && done.mayDescend(s):
						v, count = list.Data, list.Len
						if uint64(count) < s.inLead {
							at = putByte(at, s.zero+byte(count))
						} else {
							at = putSmall(at, s.heads, uint64(count))
						}
						goto descend
					}
				case opMap:
					if fast.IsNilMap(v) && !s.nilIsOK {
						goto null
					}
				}
				return s, v, at, p
			}
			text = *(*string)(v)
		text:
			{
				size, from, to := len(text), mem.StringData(text), mem.Add(at, 1)
				if uint64(size) < s.inLead {
					mem.Store8(at, 0, s.zero+byte(size))
				} else if size <= s.shortSized {
					mem.Store8(at, 0, s.sized)
					to = putByte(to, byte(size))
				} else if size <= s.longSized && size <= mem.Distance(at, limit) {
					if size <= math.MaxUint8 {
						to = putFixed(at, s.sized, uint64(size), 1)
					} else {
						to = putFixed(at, s.sized+1, uint64(size), 2)
					}
					for i := 0; i < size-32; i += 32 {
						mem.Copy16(to, i, from, i)
						mem.Copy16(to, i+16, from, i+16)
					}
					mem.Copy16(to, size-32, from, size-32)
					mem.Copy16(to, size-16, from, size-16)
					at = mem.Add(to, size)
					continue
				} else {
					return s, v, at, p
				}
				// Copies that overlap cover each size without a loop or a call, and show most
				// text to be ASCII on the way.
				if size > 16 {
					mem.Copy16(to, 0, from, 0)
					mem.Copy16(to, size-16, from, size-16)
					if size > 32 {
						mem.Copy16(to, 16, from, 16)
						mem.Copy16(to, size-32, from, size-32)
					}
					if s.checked != 0 {
						word = mem.BitsOf16(from, 0) | mem.BitsOf16(from, size-16)
						if size > 32 {
							word |= mem.BitsOf16(from, 16) | mem.BitsOf16(from, size-32)
						}
					}
				} else if size >= 8 {
					word = mem.Move8(to, from, 0) | mem.Move8(to, from, size-8)
				} else if size >= 4 {
					word = mem.Move4(to, from, 0) | mem.Move4(to, from, size-4)
				} else if size > 0 {
					word = mem.Move1(to, from, 0) | mem.Move1(to, from, size>>1) | mem.Move1(to, from, size-1)
				}
				if word&s.checked != 0 {
					return s, v, at, p
				}
				at = mem.Add(to, size)
				continue
			}
		descend:
			{
				outer := &done.outer[done.levels]
				outer.position, outer.step, outer.p = done.place, s, p
				done.place, done.levels, done.depth = position{absent: endBit, count: count}, done.levels+1, done.depth+s.inner
				s, c, p = s.callee.first, s.callee, v
				goto chain
			}
		null:
			at = putByte(at, s.null)
			continue
		integer:
			if x < 0 {
				if x >= ^math.MaxUint8 {
					at = putSmall(at, s.negative, uint64(^x))
				} else {
					at = putFlipped(at, s.negative, uint64(^x))
				}
				continue
			}
			word = uint64(x)
		unsigned:
			switch h := &s.numbers; {
			case word < h.inLead:
				at = putByte(at, h.zero+byte(word))
			case word <= math.MaxUint8:
				at = putSmall(at, h.heads, word)
			case !h.doubles:
				at = putWide(at, h.heads, word)
			case word <= math.MaxUint16:
				at = putFixed(at, h.sized+1, word, 2)
			case word <= math.MaxUint32:
				at = putFixed(at, h.sized+2, word, 4)
			default:
				at = putFixed(at, h.sized+3, word, 8)
			}
		}
		if later := -s.bit &^ done.place.absent; later != 0 {
			s = c.runs[bits.TrailingZeros64(later)&63]
			continue
		}
		switch index := done.place.index + 1; {
		case index < done.place.count && c.key == nil:
			s, p, done.place.index = c.first, mem.Add(p, c.size), index
		case index < done.place.count:
			s, p, done.place.index = c.turns[index&1], entries.At(index), index
		case done.levels == 0:
			return nil, nil, at, p
		default:
			done.levels--
			outer := &done.outer[done.levels]
			done.place, done.depth = outer.position, done.depth-outer.step.inner
			s, c, p = outer.step.next, outer.step.owner, outer.p
		}
	}
}

// isPlain64 reports whether the float64 with the given bits is written in full.
func (s *writeStep) isPlain64(word uint64) bool {
	return s.plain == 0 || word&s.plain != 0 && !taggedtoken.IsNaN64(word)
}
