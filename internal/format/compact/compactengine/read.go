//go:build !godwit.safe

package compactengine

import (
	"math"
	"time"

	"github.com/godwit-codec/godwit/internal/fast"
	"github.com/godwit-codec/godwit/internal/format/compact/compacttoken"
	"github.com/godwit-codec/godwit/internal/format/compact/compactwalk"
	"github.com/godwit-codec/godwit/internal/format/compact/compactwire"
	"github.com/godwit-codec/godwit/internal/mem"
)

// read fills count values from p on, or a single one, from r.Buf[pos:], and returns
// where they end. Their inline depth, on top of depth, is within the limit.
//
// Each step enters dispatch, where a pointer to a scalar enters again with its
// target and the step after it. A value starts either with a fixed size or with a
// varint, which is decoded into x before the opcode is looked at. The usual cases
// store their value and continue; the others call readFixed or readAfterVarint.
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
					case op == opScalarPointer && lead == 1 && r.Target((*mem.Pointer)(v), st.elem):
						v, pos, st = *(*mem.Pointer)(v), pos+1, st.next()
						goto dispatch
					case op == opFloat64 && len(buf)-pos >= 8:
						*(*uint64)(v), pos = mem.Load64(mem.Data(buf), pos), pos+8
						continue
					}
				}
				pos, err = st.readFixed(r, pos, v, depth)
				if op == opScalarPointer {
					st = st.next() // pass the target's step, which has the pointer's path for an error
				}
			} else {
				// A field's size tends to repeat, so branches beat arithmetic for short ones.
				x, end := uint64(compactwire.MoreBits), 0
				if len(buf)-pos >= 8 {
					x = mem.Load64(mem.Data(buf), pos)
				}
				switch stops := ^x & compactwire.MoreBits; {
				case stops&0x80 != 0:
					x, end = x&0x7f, pos+1
				case stops&0x8000 != 0:
					x, end = x&0x7f|x&0x7f00>>1, pos+2
				case stops&0x800000 != 0:
					x, end = compactwire.Gather28(x&0xffffff), pos+3
				case stops&0x80000000 != 0:
					x, end = compactwire.Gather28(x), pos+4
				case stops&0x8000000000 != 0:
					x, end = compactwire.Gather28(x)|x>>32&0x7f<<28, pos+5
				case stops != 0:
					x, end = compactwire.WordVarint(x, stops)
					end += pos
				default:
					x, end = compactwire.VarintAt(buf, pos)
					if end < 0 {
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
				case op == opString && r.IsShort(end, lengthOf(x)):
					*(*string)(v), pos = r.KeepShort(end, int(x>>1)), end+int(x>>1)
					continue
				case op == opString && lengthOf(x) <= uint64(len(buf)-end):
					if text, ok := r.KeepString(buf[end:end+int(x>>1)], end); ok {
						*(*string)(v), pos = text, end+len(text)
						continue
					}
					pos, err = st.readByReference(r, pos, v, depth)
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
		left--
		if left <= 0 {
			return pos, nil
		}
	}
}

// readFixed runs what the loop leaves of the steps that start with no varint.
func (st *step) readFixed(r *compacttoken.Reader, pos int, v mem.Pointer, depth int) (int, error) {
	switch rest := r.Buf[pos:]; {
	case st.op == opArray:
		if st.integers != compacttoken.NoIntegers {
			if end := compacttoken.ReadIntegers(r.Buf, pos, st.integers, v, st.count); end >= 0 {
				return end, nil
			}
		}
		return st.sub.read(r, pos, v, st.count, depth+st.depth+1)
	case len(rest) == 0:
	case st.op == opPointer && rest[0] == 0:
		*(*mem.Pointer)(v) = nil
		return pos + 1, nil
	case st.op == opPointer && rest[0] == 1 && depth <= st.deepest && r.Target((*mem.Pointer)(v), st.elem):
		return st.sub.read(r, pos+1, *(*mem.Pointer)(v), fast.Single, depth+st.depth)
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
		if depth <= st.deepest && r.TryReserve(&st.node.Cost, end, n, 0) {
			return st.readElements(r, end, (*mem.Slice)(v), int(n), depth+st.depth+1)
		}
	case opMap:
		if n == 0 {
			return end, nil
		}
		if depth <= st.deepest && r.TryReserveMap(&st.node.Cost, end, n, fast.IsNilMap(v)) {
			return st.readMap(r, end, v, int(n), depth+st.depth+1)
		}
	case opTime:
		end = readTime(r, end, compactwire.DecodeZigZag(x), (*time.Time)(v))
		if end >= 0 {
			return end, nil
		}
	case opBytes:
		if n == 0 {
			(*mem.Slice)(v).Len = 0
			return end, nil
		}
		if n <= uint64(len(r.Buf)-end) {
			if own, ok := r.KeepBytes(r.Buf[end:end+int(n)], end); ok {
				*(*[]byte)(v) = own
				return end + int(n), nil
			}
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

// lengthOf returns the length that the varint x stands for. A negative one
// comes out larger than any input.
func lengthOf(x uint64) uint64 { return x>>1 | x<<63 }

// readByReference hands the value of st to the reference.
func (st *step) readByReference(r *compacttoken.Reader, pos int, v mem.Pointer, depth int) (int, error) {
	r.MoveTo(pos, depth+st.depth)
	err := compactwalk.Decode(r, st.node, st.typ.Value(v))
	return r.Pos, err
}

// readElements makes s a slice of the n elements at pos, which have been paid for.
func (st *step) readElements(r *compacttoken.Reader, pos int, s *mem.Slice, n, depth int) (int, error) {
	r.Elements(s, st.elem, n, pos)
	if st.op == opPackedSlice { // the claim has shown that the bytes are there
		return pos + copy(mem.Elements[byte](s.Data, n*int(st.elem.Size)), r.Buf[pos:]), nil
	}
	if st.integers != compacttoken.NoIntegers {
		if end := compacttoken.ReadIntegers(r.Buf, pos, st.integers, s.Data, n); end >= 0 {
			return end, nil
		}
	}
	return st.sub.read(r, pos, s.Data, n, depth)
}

// readTime reads what follows the seconds of a time, and returns where that
// ends, or -1.
func readTime(r *compacttoken.Reader, pos int, seconds int64, t *time.Time) int {
	buf := r.Buf
	p := compactwire.Time{Seconds: seconds}
	p.Fraction, pos = compactwire.VarintAt(buf, pos)
	if pos >= 0 && p.Zoned() {
		var offset uint64
		offset, pos = compactwire.VarintAt(buf, pos)
		p.Offset = compactwire.DecodeZigZag(offset)
	}
	if pos < 0 || !p.Valid() {
		return -1
	}
	if p.Zoned() {
		zoned := p.Join()
		if !r.SpendOnZone(zoned) {
			return -1
		}
		*t = zoned
	} else { // the usual case, spared a call
		*t = time.Unix(seconds, int64(p.Fraction>>1)).UTC()
	}
	return pos
}
