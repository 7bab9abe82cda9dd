//go:build !godwit.safe

package engine

import (
	"math"
	"time"

	"github.com/godwit-codec/godwit/internal/compact/reference"
	"github.com/godwit-codec/godwit/internal/compact/wire"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/token"
)

// read fills count values from p on, or a single one, from r.Buf[pos:], and
// returns where they end. Their inline depth, on top of depth, is within the limit.
//
// A fast path changes nothing until it knows that it applies. When it does not,
// the reference starts over on that value, and pulls from a stream if need be.
func (c *program) read(r *wire.Reader, pos int, p mem.Pointer, count, depth int) (_ int, err error) {
	for in, left := c.first, count; ; in = in.next() {
		v := mem.Add(p, in.offset)
	dispatch:
		var x uint64 // the leading varint, which ends at end
		buf, end := r.Buf, pos
		if in.op >= firstVarint {
			var word, stops uint64
			if len(buf)-pos >= 8 {
				word = mem.Load64(mem.Data(buf), pos)
				stops = ^word & moreBits
			}
			if stops&0x80 != 0 {
				x, end = word&0x7f, pos+1
			} else if stops != 0 {
				x, end = wordVarint(word, stops)
				end += pos
			} else if x, end = varintAt(buf, pos); end < 0 {
				goto slow
			}
		}

		switch in.op {
		case opEnd:
			if left--; left <= 0 {
				return pos, nil
			}
			p, in = mem.Add(p, c.stride), c.first
			v = mem.Add(p, in.offset)
			goto dispatch
		case opBool:
			if uint(pos) < uint(len(buf)) && buf[pos] <= 1 {
				*(*byte)(v), pos = buf[pos], pos+1
				continue
			}
		case opInt8, opUint8:
			if uint(pos) < uint(len(buf)) {
				*(*byte)(v), pos = buf[pos], pos+1
				continue
			}
		case opFloat32:
			if len(buf)-pos >= 4 {
				*(*uint32)(v), pos = mem.Load32(mem.Data(buf), pos), pos+4
				continue
			}
		case opFloat64:
			if len(buf)-pos >= 8 {
				*(*uint64)(v), pos = mem.Load64(mem.Data(buf), pos), pos+8
				continue
			}
		case opInt16:
			if x <= math.MaxUint16 {
				*(*int16)(v), pos = int16(wire.Zag(x)), end
				continue
			}
		case opInt32:
			if x <= math.MaxUint32 {
				*(*int32)(v), pos = int32(wire.Zag(x)), end
				continue
			}
		case opInt64:
			*(*int64)(v), pos = wire.Zag(x), end
			continue
		case opUint16:
			if x <= math.MaxUint16 {
				*(*uint16)(v), pos = uint16(x), end
				continue
			}
		case opUint32:
			if x <= math.MaxUint32 {
				*(*uint32)(v), pos = uint32(x), end
				continue
			}
		case opUint64:
			*(*uint64)(v), pos = x, end
			continue
		case opString:
			length := lengthOf(x)
			if length > uint64(len(buf)-end) || int64(length) > r.Budget {
				break
			}
			n := int(length)
			switch pos = end + n; {
			case n == 0:
				*(*string)(v) = ""
			case r.Aliases:
				*(*string)(v) = mem.AsString(buf[end:pos])
			case n <= mem.ShortString && len(buf)-end >= mem.ShortString && r.Slab.HasShort():
				r.Budget -= int64(n)
				*(*string)(v) = r.Slab.Short(mem.Add(mem.Data(buf), end), n)
			default:
				r.Budget -= int64(n)
				*(*string)(v) = r.Slab.String(buf[end:pos], len(buf)-end)
			}
			continue
		case opTime:
			if end = readTime(buf, end, wire.Zag(x), (*time.Time)(v)); end >= 0 {
				pos = end
				continue
			}
		case opScalarPointer, opPointer:
			if uint(pos) >= uint(len(buf)) || buf[pos] > 1 {
				goto slowPointer
			}
			target := (*mem.Pointer)(v)
			if buf[pos] == 0 {
				if *target, pos = nil, pos+1; in.op == opScalarPointer {
					in = in.next()
				}
				continue
			}
			if depth > in.deepest || *target == nil && int64(in.elem.Size) > min(r.Budget, math.MaxInt32) {
				goto slowPointer
			}
			if pos++; *target == nil {
				r.Budget -= int64(in.elem.Size)
				*target = r.Slab.New(in.elem)
			}
			if in.op == opScalarPointer {
				in, v = in.next(), *target
				goto dispatch
			}
			pos, err = in.sub.read(r, pos, *target, single, depth+in.depth)
			goto check
		case opSlice, opPackedSlice:
			s := (*mem.Slice)(v)
			if x == 0 {
				s.Len, pos = 0, end
				continue
			}
			if depth > in.deepest || !in.reserve(r, end, lengthOf(x), 0) {
				break
			}
			pos, err = in.readElements(r, end, s, int(x>>1), depth+in.depth+1)
			goto check
		case opMap:
			if x == 0 {
				pos = end
				continue
			}
			if depth > in.deepest || !in.reserve(r, end, lengthOf(x), token.MapCost) {
				break
			}
			pos, err = in.readMap(r, end, v, int(x>>1), depth+in.depth+1)
			goto check
		case opArray:
			if in.integers != opEnd {
				if end = readIntegers(buf, pos, in.integers, v, in.count); end >= 0 {
					pos = end
					continue
				}
			}
			pos, err = in.sub.read(r, pos, v, in.count, depth+in.depth+1)
			goto check
		case opPacked:
			if len(buf)-pos >= in.count {
				pos += copy(mem.Elements[byte](v, in.count), buf[pos:])
				continue
			}
		case opBytes:
			if length := lengthOf(x); length <= uint64(len(buf)-end) && int64(length) <= r.Budget {
				pos = readBytes(r, end, int(length), (*[]byte)(v))
				continue
			}
		case opAny:
			if uint(pos) < uint(len(buf)) && buf[pos] == 0 {
				*(*any)(v), pos = nil, pos+1
				continue
			}
		}
	slow:
		pos, err = in.readByReference(r, pos, v, depth)
		goto check
	slowPointer:
		if pos, err = in.readByReference(r, pos, v, depth); in.op == opScalarPointer {
			in = in.next() // which has the same path
		}
	check:
		if err != nil {
			return pos, c.locate(err, in, p, indexOf(count, left))
		}
	}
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
	*t = p.Join()
	return pos
}
