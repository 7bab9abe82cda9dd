//go:build !godwit.safe

package engine

import (
	"math"
	"time"

	"github.com/godwit-codec/godwit/internal/compact/reference"
	"github.com/godwit-codec/godwit/internal/compact/wire"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/token"
)

// read fills count values from p on, or a single one, from r.Buf[pos:], and
// returns where they end. Their inline depth, on top of depth, is within the limit.
//
// A fast path changes nothing until it knows that it applies. When it does not,
// the reference starts over on that value, and pulls from a stream if need be.
func (c *program) read(r *wire.Reader, pos int, p mem.Pointer, count, depth int) (_ int, err error) {
	for left := count; ; p = mem.Add(p, c.stride) {
		for in := c.first; in.op != opEnd; in = in.next() {
			v := mem.Add(p, in.offset)
		dispatch:
			buf, op := r.Buf, in.op
			if op < firstVarint {
				if uint(pos) < uint(len(buf)) {
					switch lead := buf[pos]; {
					case op == opBool && lead <= 1, op == opUint8, op == opInt8:
						*(*byte)(v), pos = lead, pos+1
						continue
					case op == opScalarPointer && lead == 0:
						*(*mem.Pointer)(v), pos, in = nil, pos+1, in.next()
						continue
					case op == opScalarPointer && lead == 1 && in.allocate(r, (*mem.Pointer)(v)):
						v, pos, in = *(*mem.Pointer)(v), pos+1, in.next()
						goto dispatch
					case op == opFloat64 && len(buf)-pos >= 8:
						*(*uint64)(v), pos = mem.Load64(mem.Data(buf), pos), pos+8
						continue
					}
				}
				if pos, err = in.readFixed(r, pos, v, depth); op == opScalarPointer {
					in = in.next() // which has the same path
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
					*(*int64)(v), pos = wire.Zag(x), end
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
					*(*int32)(v), pos = int32(wire.Zag(x)), end
					continue
				case op == opUint32 && x <= math.MaxUint32:
					*(*uint32)(v), pos = uint32(x), end
					continue
				case op == opReference:
					pos, err = in.readByReference(r, pos, v, depth)
				default:
					pos, err = in.readAfterVarint(r, pos, end, x, v, depth)
				}
			}
			if err != nil {
				return pos, c.locate(err, in, p, indexOf(count, left))
			}
		}
		if left--; left <= 0 {
			return pos, nil
		}
	}
}

// readFixed runs what the loop leaves of the instructions that start with no varint.
func (in *instr) readFixed(r *wire.Reader, pos int, v mem.Pointer, depth int) (int, error) {
	switch rest := r.Buf[pos:]; {
	case in.op == opArray:
		if in.integers != opEnd {
			if end := readIntegers(r.Buf, pos, in.integers, v, in.count); end >= 0 {
				return end, nil
			}
		}
		return in.sub.read(r, pos, v, in.count, depth+in.depth+1)
	case len(rest) == 0:
	case in.op == opPointer && rest[0] == 0:
		*(*mem.Pointer)(v) = nil
		return pos + 1, nil
	case in.op == opPointer && rest[0] == 1 && depth <= in.deepest && in.allocate(r, (*mem.Pointer)(v)):
		return in.sub.read(r, pos+1, *(*mem.Pointer)(v), single, depth+in.depth)
	case in.op == opFloat32 && len(rest) >= 4:
		*(*uint32)(v) = mem.Load32(mem.Data(rest), 0)
		return pos + 4, nil
	case in.op == opPacked && len(rest) >= in.count:
		return pos + copy(mem.Elements[byte](v, in.count), rest), nil
	case in.op == opAny && rest[0] == 0:
		*(*any)(v) = nil
		return pos + 1, nil
	}
	return in.readByReference(r, pos, v, depth)
}

// readAfterVarint runs what the loop leaves of the other instructions. The
// value at pos starts with the varint x, which ends at end.
func (in *instr) readAfterVarint(r *wire.Reader, pos, end int, x uint64, v mem.Pointer, depth int) (int, error) {
	switch n := lengthOf(x); in.op {
	case opSlice, opPackedSlice:
		if n == 0 {
			(*mem.Slice)(v).Len = 0
			return end, nil
		}
		if depth <= in.deepest && in.reserve(r, end, n, 0) {
			return in.readElements(r, end, (*mem.Slice)(v), int(n), depth+in.depth+1)
		}
	case opMap:
		if n == 0 {
			return end, nil
		}
		if depth <= in.deepest && in.reserve(r, end, n, int64(token.MapCost(1, uintptr(in.cost)))) {
			return in.readMap(r, end, v, int(n), depth+in.depth+1)
		}
	case opTime:
		if end = readTime(r.Buf, end, wire.Zag(x), (*time.Time)(v)); end >= 0 {
			return end, nil
		}
	case opBytes:
		if n <= uint64(len(r.Buf)-end) && int64(n) <= r.Budget {
			return readBytes(r, end, int(n), (*[]byte)(v)), nil
		}
	case opInt16, opUint16:
		if x <= math.MaxUint16 {
			if in.op == opInt16 {
				x = uint64(wire.Zag(x))
			}
			*(*uint16)(v) = uint16(x)
			return end, nil
		}
	}
	return in.readByReference(r, pos, v, depth)
}

// allocate makes sure that a pointer has a target, or reports that the budget
// does not cover one.
func (in *instr) allocate(r *wire.Reader, pointer *mem.Pointer) bool {
	if *pointer != nil {
		return true
	}
	if int64(in.elem.Size) > min(r.Budget, math.MaxInt32) {
		return false
	}
	r.Budget -= int64(in.elem.Size)
	// The commonest targets are spared reflect's search for the pointer type.
	switch kind := in.node.Elem.Kind; {
	case r.Slab.Mode == mem.LargeSlabs:
		*pointer = r.Slab.New(in.elem)
	case kind == plan.String:
		*pointer = mem.Pointer(new(string))
	case in.elem.Size == 8 && !in.elem.Pointers:
		*pointer = mem.Pointer(new(uint64))
	default:
		*pointer = in.elem.New()
	}
	return true
}

// lengthOf returns the length that the varint x stands for. A negative one
// comes out larger than any input.
func lengthOf(x uint64) uint64 { return x>>1 | x<<63 }

// readByReference hands in's value to the reference.
func (in *instr) readByReference(r *wire.Reader, pos int, v mem.Pointer, depth int) (int, error) {
	r.Pos, r.Depth = pos, depth+in.depth
	err := reference.Decode(r, in.node, in.typ.Value(v))
	return r.Pos, err
}

// reserve claims input from pos on and charges memory for n items, or reports
// false. The budget must also cover extra, which is left for the caller to charge.
func (in *instr) reserve(r *wire.Reader, pos int, n uint64, extra int64) bool {
	if n > math.MaxInt32 { // least and cost are no larger, so the products hold
		return false
	}
	floor, cost := int64(max(r.Floor, pos))+int64(n)*in.least, int64(n)*in.cost
	if floor > int64(len(r.Buf)) || cost+extra > r.Budget || cost > math.MaxInt/2 {
		return false
	}
	r.Floor, r.Budget = int(floor), r.Budget-cost
	return true
}

// readElements makes s a slice of the n elements at pos, which have been paid for.
func (in *instr) readElements(r *wire.Reader, pos int, s *mem.Slice, n, depth int) (int, error) {
	if s.Cap < n {
		r.Slab.MakeSlice(s, in.elem, n, len(r.Buf)-pos)
	} else {
		s.Len = n
		in.elem.Clear(s.Data, n)
	}
	if in.op == opPackedSlice { // the claim has shown that the bytes are there
		return pos + copy(mem.Elements[byte](s.Data, n*int(in.elem.Size)), r.Buf[pos:]), nil
	}
	if in.integers != opEnd {
		if end := readIntegers(r.Buf, pos, in.integers, s.Data, n); end >= 0 {
			return end, nil
		}
	}
	return in.sub.read(r, pos, s.Data, n, depth)
}

// readBytes sets *to to the n bytes at pos, which the budget covers.
func readBytes(r *wire.Reader, pos, n int, to *[]byte) int {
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
	p := wire.Time{Seconds: seconds}
	if p.Fraction, pos = varintAt(buf, pos); pos >= 0 && p.Zoned() {
		var offset uint64
		offset, pos = varintAt(buf, pos)
		p.Offset = wire.Zag(offset)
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
