//go:build !godwit.safe

package compactengine

import (
	"math"
	"time"

	"github.com/godwit-codec/godwit/internal/format/compact/compacttoken"
	"github.com/godwit-codec/godwit/internal/format/compact/compactwalk"
	"github.com/godwit-codec/godwit/internal/format/compact/compactwire"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/token"
)

// read fills count values from p on, or a single one, from r.Buf[pos:], and
// returns where they end. Their inline depth, on top of depth, is within the limit.
//
// A fast path changes nothing until it knows that it applies. When it does not,
// the reference starts over on that value, and pulls from a stream if need be.
func (c *program) read(r *compacttoken.Reader, pos int, p mem.Pointer, count, depth int) (_ int, err error) {
	for left := count; ; p = mem.Add(p, c.stride) {
		for st := c.first; st.op != opEnd; st = st.next() {
			v := mem.Add(p, st.offset)
		dispatch:
			buf, op := r.Buf, st.op
			if op < firstVarint {
				if uint(pos) < uint(len(buf)) {
					switch lead := buf[pos]; {
					case op == opBool && lead <= 1, op == opUint8, op == opInt8:
						*(*byte)(v), pos = lead, pos+1
						continue
					case op == opScalarPointer && lead == 0:
						*(*mem.Pointer)(v), pos, st = nil, pos+1, st.next()
						continue
					case op == opScalarPointer && lead == 1 && st.allocate(r, (*mem.Pointer)(v)):
						v, pos, st = *(*mem.Pointer)(v), pos+1, st.next()
						goto dispatch
					case op == opFloat64 && len(buf)-pos >= 8:
						*(*uint64)(v), pos = mem.Load64(mem.Data(buf), pos), pos+8
						continue
					}
				}
				if pos, err = st.readFixed(r, pos, v, depth); op == opScalarPointer {
					st = st.next() // which has the same path
				}
			} else {
				// A field's size tends to repeat, so branches beat arithmetic for short ones.
				x, end := uint64(moreBits), 0
				if len(buf)-pos >= 8 {
					x = mem.Load64(mem.Data(buf), pos)
				}
				switch stops := ^x & moreBits; {
				case stops&0x80 != 0:
					x, end = x&0x7f, pos+1
				case stops&0x8000 != 0:
					x, end = x&0x7f|x&0x7f00>>1, pos+2
				case stops&0x800000 != 0:
					x, end = gather28(x&0xffffff), pos+3
				case stops&0x80000000 != 0:
					x, end = gather28(x), pos+4
				case stops&0x8000000000 != 0:
					x, end = gather28(x)|x>>32&0x7f<<28, pos+5
				case stops != 0:
					x, end = wordVarint(x, stops)
					end += pos
				default:
					if x, end = varintAt(buf, pos); end < 0 {
						op = opReference
					}
				}

				switch {
				case op == opInt64:
					*(*int64)(v), pos = compactwire.DecodeZigZag(x), end
					continue
				case op == opString && x == 0:
					*(*string)(v), pos = "", end
					continue
				case op == opString && lengthOf(x) <= uint64(len(buf)-end) && int64(x>>1) <= r.Budget:
					n := int(x >> 1)
					switch pos = end + n; {
					case r.Aliases:
						*(*string)(v) = mem.AsString(buf[end:pos])
						continue
					case n <= mem.ShortString && len(buf)-end >= mem.ShortString && r.Slab.HasShort():
						*(*string)(v) = r.Slab.Short(mem.Add(mem.Data(buf), end), n)
					default:
						*(*string)(v) = r.Slab.String(buf[end:pos], len(buf)-end)
					}
					r.Budget -= int64(n)
					continue
				case op == opSlice && x == 0:
					(*mem.Slice)(v).Len, pos = 0, end
					continue
				case op == opUint64:
					*(*uint64)(v), pos = x, end
					continue
				case op == opInt32 && x <= math.MaxUint32:
					*(*int32)(v), pos = int32(compactwire.DecodeZigZag(x)), end
					continue
				case op == opUint32 && x <= math.MaxUint32:
					*(*uint32)(v), pos = uint32(x), end
					continue
				case op == opReference:
					pos, err = st.readByReference(r, pos, v, depth)
				default:
					pos, err = st.readAfterVarint(r, pos, end, x, v, depth)
				}
			}
			if err != nil {
				return pos, c.locate(err, st, p, indexOf(count, left))
			}
		}
		if left--; left <= 0 {
			return pos, nil
		}
	}
}

// readFixed runs what the loop leaves of the steps that start with no varint.
func (st *step) readFixed(r *compacttoken.Reader, pos int, v mem.Pointer, depth int) (int, error) {
	switch rest := r.Buf[pos:]; {
	case st.op == opArray:
		if st.integers != opEnd {
			if end := readIntegers(r.Buf, pos, st.integers, v, st.count); end >= 0 {
				return end, nil
			}
		}
		return st.sub.read(r, pos, v, st.count, depth+st.depth+1)
	case len(rest) == 0:
	case st.op == opPointer && rest[0] == 0:
		*(*mem.Pointer)(v) = nil
		return pos + 1, nil
	case st.op == opPointer && rest[0] == 1 && depth <= st.deepest && st.allocate(r, (*mem.Pointer)(v)):
		return st.sub.read(r, pos+1, *(*mem.Pointer)(v), single, depth+st.depth)
	case st.op == opFloat32 && len(rest) >= 4:
		*(*uint32)(v) = mem.Load32(mem.Data(rest), 0)
		return pos + 4, nil
	case st.op == opPacked && len(rest) >= st.count:
		return pos + copy(mem.Elements[byte](v, st.count), rest), nil
	case st.op == opAny && rest[0] == 0:
		*(*any)(v) = nil
		return pos + 1, nil
	}
	return st.readByReference(r, pos, v, depth)
}

// readAfterVarint runs what the loop leaves of the other steps. The
// value at pos starts with the varint x, which ends at end.
func (st *step) readAfterVarint(r *compacttoken.Reader, pos, end int, x uint64, v mem.Pointer, depth int) (int, error) {
	switch n := lengthOf(x); st.op {
	case opSlice, opPackedSlice:
		if n == 0 {
			(*mem.Slice)(v).Len = 0
			return end, nil
		}
		if depth <= st.deepest && st.reserve(r, end, n, 0) {
			return st.readElements(r, end, (*mem.Slice)(v), int(n), depth+st.depth+1)
		}
	case opMap:
		if n == 0 {
			return end, nil
		}
		if depth <= st.deepest && st.reserve(r, end, n, int64(token.MapCost(1, uintptr(st.cost)))) {
			return st.readMap(r, end, v, int(n), depth+st.depth+1)
		}
	case opTime:
		if end = readTime(r.Buf, end, compactwire.DecodeZigZag(x), (*time.Time)(v)); end >= 0 {
			return end, nil
		}
	case opBytes:
		if n <= uint64(len(r.Buf)-end) && int64(n) <= r.Budget {
			return readBytes(r, end, int(n), (*[]byte)(v)), nil
		}
	case opInt16, opUint16:
		if x <= math.MaxUint16 {
			if st.op == opInt16 {
				x = uint64(compactwire.DecodeZigZag(x))
			}
			*(*uint16)(v) = uint16(x)
			return end, nil
		}
	}
	return st.readByReference(r, pos, v, depth)
}

// allocate makes sure that a pointer has a target, or reports that the budget
// does not cover one.
func (st *step) allocate(r *compacttoken.Reader, pointer *mem.Pointer) bool {
	if *pointer != nil {
		return true
	}
	if int64(st.elem.Size) > min(r.Budget, math.MaxInt32) {
		return false
	}
	r.Budget -= int64(st.elem.Size)
	// The commonest targets are spared reflect's search for the pointer type.
	switch kind := st.node.Elem.Kind; {
	case r.Slab.Mode == mem.LargeSlabs:
		*pointer = r.Slab.New(st.elem)
	case kind == plan.String:
		*pointer = mem.Pointer(new(string))
	case st.elem.Size == 8 && !st.elem.Pointers:
		*pointer = mem.Pointer(new(uint64))
	default:
		*pointer = st.elem.New()
	}
	return true
}

// lengthOf returns the length that the varint x stands for. A negative one
// comes out larger than any input.
func lengthOf(x uint64) uint64 { return x>>1 | x<<63 }

// readByReference hands the value of st to the reference.
func (st *step) readByReference(r *compacttoken.Reader, pos int, v mem.Pointer, depth int) (int, error) {
	r.Pos, r.Depth = pos, depth+st.depth
	err := compactwalk.Decode(r, st.node, st.typ.Value(v))
	return r.Pos, err
}

// reserve claims input from pos on and charges memory for n items, or reports
// false. The budget must also cover extra, which is left for the caller to charge.
func (st *step) reserve(r *compacttoken.Reader, pos int, n uint64, extra int64) bool {
	if n > math.MaxInt32 { // least and cost are no larger, so the products hold
		return false
	}
	floor, cost := int64(max(r.Floor, pos))+int64(n)*st.least, int64(n)*st.cost
	if floor > int64(len(r.Buf)) || cost+extra > r.Budget || cost > math.MaxInt/2 {
		return false
	}
	r.Floor, r.Budget = int(floor), r.Budget-cost
	return true
}

// readElements makes s a slice of the n elements at pos, which have been paid for.
func (st *step) readElements(r *compacttoken.Reader, pos int, s *mem.Slice, n, depth int) (int, error) {
	if s.Cap < n {
		r.Slab.MakeSlice(s, st.elem, n, len(r.Buf)-pos)
	} else {
		s.Len = n
		st.elem.Clear(s.Data, n)
	}
	if st.op == opPackedSlice { // the claim has shown that the bytes are there
		return pos + copy(mem.Elements[byte](s.Data, n*int(st.elem.Size)), r.Buf[pos:]), nil
	}
	if st.integers != opEnd {
		if end := readIntegers(r.Buf, pos, st.integers, s.Data, n); end >= 0 {
			return end, nil
		}
	}
	return st.sub.read(r, pos, s.Data, n, depth)
}

// readBytes sets *to to the n bytes at pos, which the budget covers.
func readBytes(r *compacttoken.Reader, pos, n int, to *[]byte) int {
	if n == 0 {
		*to = (*to)[:0]
	} else {
		*to, _ = r.OwnBytes(r.Buf[pos:pos+n], pos)
	}
	return pos + n
}

// readTime reads what follows the seconds of a time, and returns where that
// ends, or -1.
func readTime(buf []byte, pos int, seconds int64, t *time.Time) int {
	p := compactwire.Time{Seconds: seconds}
	if p.Fraction, pos = varintAt(buf, pos); pos >= 0 && p.Zoned() {
		var offset uint64
		offset, pos = varintAt(buf, pos)
		p.Offset = compactwire.DecodeZigZag(offset)
	}
	if pos < 0 || !p.Valid() {
		return -1
	}
	if p.Zoned() {
		*t = p.Join()
	} else { // the usual case, spared a call
		*t = time.Unix(seconds, int64(p.Fraction>>1)).UTC()
	}
	return pos
}
