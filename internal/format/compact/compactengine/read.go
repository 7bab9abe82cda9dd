//go:build !godwit.safe

package compactengine

import (
	"math"
	"math/bits"

	"github.com/godwit-codec/godwit/internal/fast"
	"github.com/godwit-codec/godwit/internal/format/compact/compacttoken"
	"github.com/godwit-codec/godwit/internal/format/compact/compactwire"
	"github.com/godwit-codec/godwit/internal/mem"
)

// read fills count values from p on, or a single one, from r.Buf[pos:], and returns
// where they end. Their inline depth, on top of depth, is within the limit.
//
// It takes turns with readPlain, which does all the steps that it can and comes back
// with one that needs a call.
//
// A fast path changes nothing until it knows that it applies. When it does not,
// the reference starts over on that value, and pulls from a stream if need be.
func (c *program) read(r *compacttoken.Reader, pos int, p mem.Pointer, count, depth int) (int, error) {
	left := count
	for st, op, v := c.first.at(p); ; {
		var err error
		st, op, v, pos, p, left = st.readPlain(op, v, pos, p, left, r)
		switch {
		case st == nil:
			return pos, nil
		case op.isIn(opString, opText):
			if text, end := readString(r, pos, op == opText); end > 0 {
				*(*string)(v), pos = text, end
				break
			}
			pos, err = st.of(op).readByReference(r, pos, v, depth)
		case op == opSlice && !st.typed && pos < len(r.Buf) && r.Buf[pos]&0x81 == 0 && depth <= st.deepest &&
			r.TryReserve(&st.node.Cost, pos+1, uint64(r.Buf[pos]>>1), 0):
			s := (*mem.Slice)(v)
			r.Elements(s, st.elem, int(r.Buf[pos]>>1), pos+1)
			pos, err = st.sub.read(r, pos+1, s.Data, s.Len, depth+st.depth+1)
		case op.isIn(opPointer, opScalarPointer) && pos < len(r.Buf) && r.Buf[pos] == 1 && depth <= st.deepest && r.Target((*mem.Pointer)(v), st.elem):
			if op == opScalarPointer {
				pos, op, v = pos+1, st.target, *(*mem.Pointer)(v)
				continue
			}
			pos, err = st.sub.read(r, pos+1, *(*mem.Pointer)(v), fast.Single, depth+st.depth)
		default:
			pos, err = st.of(op).readOther(r, pos, v, depth)
		}
		if err != nil {
			return pos, st.locate(err, indexOf(count, left))
		}
		st, op, v = st.next().at(p)
		if op == opEnd && left <= 1 {
			return pos, nil
		}
	}
}

// readPlain is to [program.read] what [step.writePlain] is to write. It follows no pointer
// by itself, so it is given op and v, and returns them: they are those of st, or of its
// target once a pointer to a scalar has been followed.
//
// A case ends in one of three ways: it has stored its value and leaves the switch; it has
// stored one that was a zero byte, and goes to zero; or it goes to unbegun.
func (st *step) readPlain(op opcode, v mem.Pointer, pos int, p mem.Pointer, left int, r *compacttoken.Reader) (*step, opcode, mem.Pointer, int, mem.Pointer, int) {
	for ; ; st, op, v = st.next().at(p) {
		if op == opEnd {
			left--
			if left <= 0 {
				return nil, op, v, pos, p, 0
			}
			p = mem.Add(p, st.sub.stride)
			st, op, v = st.sub.first.at(p)
		}
		if pos >= len(r.Buf) {
			goto unbegun
		}
		switch lead := mem.Load8(mem.Data(r.Buf), pos); op {
		case opInt64, opUint64, opInt32, opUint32:
			x, size := uint64(lead), 1
			if lead >= 0x80 {
				if len(r.Buf) < 8 {
					goto unbegun
				}
				x = compactwire.WordAt(r.Buf, pos)
				// A field's size tends to repeat, so branches beat arithmetic for short ones.
				switch stops := ^x & compactwire.MoreBits; {
				case stops&0x8000 != 0:
					x, size = x&0x7f|x&0x7f00>>1, 2
				case stops&0x800000 != 0:
					x, size = compactwire.Gather28(x&0xffffff), 3
				case stops&0x80000000 != 0:
					x, size = compactwire.Gather28(x), 4
				case stops&0x8000000000 != 0:
					x, size = compactwire.Gather28(x)|x>>32&0x7f<<28, 5
				case stops != 0:
					x, size = compactwire.WordVarint(x, stops)
				default:
					x, size = compactwire.LongVarint(compactwire.Gather(x), r.Buf[pos+8:])
				}
				if uint(size-1) >= uint(len(r.Buf)-pos) {
					goto unbegun
				}
			}
			switch {
			case op == opInt64:
				*(*int64)(v) = compactwire.DecodeZigZag(x)
			case op == opUint64:
				*(*uint64)(v) = x
			case x > math.MaxUint32:
				goto unbegun
			case op == opInt32:
				*(*int32)(v) = int32(compactwire.DecodeZigZag(x))
			default:
				*(*uint32)(v) = uint32(x)
			}
			pos += size
		case opString, opText:
			if lead == 0 {
				*(*string)(v) = ""
				goto zero
			}
			size := int(bits.RotateLeft8(lead, -1)) // too large if it is negative or has more bytes
			if !r.IsShort(pos+1, uint64(size)) {
				goto unbegun
			}
			if text := mem.Add(mem.Data(r.Buf), pos+1); op == opText && (!startsASCII(text, size) || !startsASCII(mem.Add(text, 16), size-16)) {
				goto unbegun
			}
			*(*string)(v), pos = r.KeepShort(pos+1, size), pos+1+size
		case opBool:
			if lead > 1 {
				goto unbegun
			}
			*(*byte)(v), pos = lead, pos+1
		case opInt8, opUint8:
			*(*byte)(v), pos = lead, pos+1
		case opFloat32:
			if len(r.Buf)-pos < 4 {
				goto unbegun
			}
			*(*uint32)(v), pos = mem.Load32(mem.Data(r.Buf), pos), pos+4
		case opFloat64:
			if len(r.Buf)-pos < 8 {
				goto unbegun
			}
			*(*uint64)(v), pos = mem.Load64(mem.Data(r.Buf), pos), pos+8
		case opBytes, opSlice, opPackedSlice:
			if lead != 0 {
				goto unbegun
			}
			(*mem.Slice)(v).Len = 0
			goto zero
		case opPointer, opScalarPointer:
			if lead != 0 {
				goto unbegun
			}
			*(*mem.Pointer)(v) = nil
			goto zero
		case opAny:
			if lead != 0 {
				goto unbegun
			}
			*(*any)(v) = nil
			goto zero
		case opMap:
			if lead != 0 {
				goto unbegun
			}
			goto zero
		default:
			goto unbegun
		}
		continue

	zero: // More zeros in the input leave a value as it is, if that is zero.
		for pos++; st.next().isZero(p) && len(r.Buf)-pos >= 8 && mem.Load64(mem.Data(r.Buf), pos)<<(-(8*st.next().zeros)&63) == 0; {
			st = st.next()
			pos += int(st.zeros)
		}
		continue

	unbegun:
		return st, op, v, pos, p, left
	}
}

// readString returns the string at pos and where it ends, or 0 if it has no fast path.
func readString(r *compacttoken.Reader, pos int, checksUTF8 bool) (string, int) {
	x, start := smallVarintAt(r.Buf, pos)
	if start < 0 {
		x, start = compactwire.VarintAt(r.Buf, pos)
	}
	size := lengthOf(x)
	if start < 0 || size > uint64(len(r.Buf)-start) {
		return "", 0
	}
	view := r.Buf[start : start+int(size)]
	if checksUTF8 && !fast.ValidUTF8(view) {
		return "", 0
	}
	if r.IsShort(start, size) {
		return r.KeepShort(start, len(view)), start + len(view)
	}
	if r.Aliases {
		return mem.AsString(view), start + len(view)
	}
	if r.Spend(int64(size)) {
		return r.Slab.String(view, r.Rest(start)), start + len(view)
	}
	return "", 0
}

// smallVarintAt is [compactwire.VarintAt] for a varint of one or two bytes.
func smallVarintAt(buf []byte, pos int) (x uint64, end int) {
	switch rest := buf[pos:]; {
	case len(rest) > 0 && rest[0] < 0x80:
		return uint64(rest[0]), pos + 1
	case len(rest) > 1 && rest[1] < 0x80:
		return uint64(rest[0]&0x7f) | uint64(rest[1])<<7, pos + 2
	}
	return 0, -1
}

// lengthOf returns the length that the varint x stands for. A negative one
// comes out larger than any input.
func lengthOf(x uint64) uint64 { return x>>1 | x<<63 }

// highs is 32 bytes with the high bit set, and then 32 without.
var highs = [8]uint64{highBits, highBits, highBits, highBits}

// startsASCII reports whether the first size of the 16 bytes at p are ASCII. size is from -16 to 32.
func startsASCII(p mem.Pointer, size int) bool {
	mask := mem.Add(mem.Pointer(&highs), 32-size)
	return mem.Load64(p, 0)&mem.Load64(mask, 0)|mem.Load64(p, 8)&mem.Load64(mask, 8) == 0
}
