//go:build !godwit.safe

package compactengine

import (
	"time"

	"github.com/godwit-codec/godwit/internal/fast"
	"github.com/godwit-codec/godwit/internal/format/compact/compactwire"
	"github.com/godwit-codec/godwit/internal/mem"
)

// write writes count values from p on, or a single one, and returns the new cursor.
// Their inline depth, on top of depth, is within the limit.
//
// It takes turns with writePlain, which does all the steps that it can and comes
// back with one that needs a call or more room.
func (c *program) write(o *output, at, p mem.Pointer, count, depth int) (mem.Pointer, error) {
	for st, left := c.first, count; ; st = st.next() {
		var err error
	resume:
		st, at, p, left = st.writePlain(at, p, left, o.limit)
		if st == nil {
			return at, nil
		}
	call:
		switch v := mem.Add(p, st.offset); {
		case mem.After(at, o.limit):
			at = o.resume(o.bytes(at))
			goto resume
		case st.op == opSlice && !st.typed && depth <= st.deepest:
			s := (*mem.Slice)(v)
			at, err = st.sub.write(o, putLength(at, s.Len), s.Data, s.Len, depth+st.depth+1)
		case st.op == opString, st.op == opBytes, st.op == opText && fast.ValidUTF8String(*(*string)(v)):
			s := *(*string)(v)
			at = putLength(at, len(s))
			if len(s) > mem.Distance(at, o.limit) {
				at = o.putContent(at, mem.AsBytes(s))
				break
			}
			mem.Copy(at, mem.StringData(s), len(s))
			at = mem.Add(at, len(s))
			// Long strings come in runs, which are spared the turn of writePlain.
			if next := st.next(); next.op.isIn(opString, opBytes) && len(*(*string)(mem.Add(p, next.offset))) > mediumString {
				st = next
				goto call
			}
		case st.op.isIn(opPointer, opScalarPointer) && depth <= st.deepest:
			at, err = st.sub.write(o, putByte(at, 1), *(*mem.Pointer)(v), fast.Single, depth+st.depth)
		case st.op == opMap && depth <= st.deepest:
			at, err = st.writeMap(o, at, v, depth+st.depth+1)
		default:
			at, err = st.writeOther(o, at, v, depth)
		}
		if err != nil {
			return at, st.locate(err, indexOf(count, left))
		}
		if st.next().op == opEnd && left <= 1 {
			return at, nil
		}
	}
}

// writePlain does steps from st on, through the value at p and those after it, of which
// left remain. It returns a nil step at the end, or else one that it has not begun.
//
// A case ends in one of four ways: it has written its value and continues; it leaves the
// switch with a number below 1<<35 in x; it goes to zero for a value that is one zero byte;
// or it goes to unbegun. The commonest cases stay for a run of their kind, since the jump
// to a case costs as much as a field does. Nothing is called, which keeps the variables
// in registers.
func (st *step) writePlain(at, p mem.Pointer, left int, limit mem.Pointer) (_ *step, _, _ mem.Pointer, _ int) {
	for ; ; st = st.next() {
		var x uint64
		if st.op == opEnd {
			left--
			if left <= 0 {
				return nil, at, p, 0
			}
			st, p = st.sub.first, mem.Add(p, st.sub.stride)
		}
		if mem.After(at, limit) {
			return st, at, p, left
		}
		op, v := st.op, mem.Add(p, st.offset)
	dispatch:
		// A jump through a table is often mispredicted, so the commonest kinds are tested for in turn.
		switch {
		case op.isIn(opString, opBytes):
			for {
				size, from := len(*(*string)(v)), mem.StringData(*(*string)(v)) // a slice starts as a string does
				// Four moves that overlap cover a range of sizes without a branch to mispredict.
				switch {
				case uint(size-4) < 12:
					inner := size >> 3 << 2
					if (mem.Move4(mem.Add(at, 1), from, 0)|mem.Move4(mem.Add(at, 1), from, inner)|mem.Move4(mem.Add(at, 1), from, size-4-inner)|mem.Move4(mem.Add(at, 1), from, size-4))&st.mask != 0 {
						goto unbegun
					}
				case uint(size-16) <= shortString-16:
					inner := size >> 5 << 4
					mem.Copy16(at, 1, from, 0)
					mem.Copy16(at, 1+inner, from, inner)
					mem.Copy16(at, size-15-inner, from, size-16-inner)
					mem.Copy16(at, size-15, from, size-16)
					if st.mask != 0 && (mem.BitsOf16(from, 0)|mem.BitsOf16(from, inner)|mem.BitsOf16(from, size-16-inner)|mem.BitsOf16(from, size-16))&highBits != 0 {
						goto unbegun
					}
				case size > shortString:
					if size > min(mediumString, mem.Distance(at, limit)) || st.mask != 0 {
						goto unbegun
					}
					mem.Store32(at, 0, uint32(size<<1&0x7f|0x80|size>>6<<8))
					for i := 0; i < size-32; i += 32 {
						mem.Copy16(at, 2+i, from, i)
						mem.Copy16(at, 18+i, from, 16+i)
					}
					mem.Copy16(at, size-30, from, size-32)
					mem.Copy16(at, size-14, from, size-16)
					at = mem.Add(at, 2+size)
					goto copied
				case size == 0:
					goto zero
				default:
					if (mem.Move1(mem.Add(at, 1), from, 0)|mem.Move1(mem.Add(at, 1), from, size>>1)|mem.Move1(mem.Add(at, 1), from, size-1))&st.mask != 0 {
						goto unbegun
					}
				}
				mem.Store8(at, 0, byte(size<<1))
				at = mem.Add(at, 1+size)
			copied:

				if !st.next().op.isIn(opString, opBytes) || mem.After(at, limit) {
					break
				}
				st = st.next()
				v = mem.Add(p, st.offset)
			}
			continue
		case op.isIn(opInt64, opUint64):
			for {
				x = *(*uint64)(v)
				x = x + x&st.mask ^ uint64(int64(x)>>63)&st.mask // zig-zag, if signed
				// A field's size tends to repeat, so branches beat arithmetic here.
				switch {
				case x < 1<<7:
					at = putByte(at, byte(x))
				case x < 1<<21:
					at = put21(at, x)
				case x < 1<<35:
					at = put35(at, x)
				default:
					at, x = put28(at, x), x>>28
					switch {
					case x < 1<<21:
						at = put21(at, x)
					case x < 1<<28:
						at = put35(at, x)
					default: // the top bit is both the tenth byte and the ninth's mark that it follows
						at = put28(at, x)
						mem.Store32(at, 0, uint32(x>>28)|1<<8)
						at = mem.Add(at, 1+int(x>>35))
					}
				}

				if !st.next().op.isIn(opInt64, opUint64) || mem.After(at, limit) {
					break
				}
				st = st.next()
				v = mem.Add(p, st.offset)
			}
			continue
		case op == opScalarPointer:
			op, v = st.target, *(*mem.Pointer)(v)
			if v == nil {
				goto zero
			}
			at = putByte(at, 1)
			goto dispatch
		case op.isIn(opBool, opUint8):
			at = putByte(at, *(*byte)(v))
			continue
		}
		switch op {
		case opSlice, opPackedSlice:
			if (*mem.Slice)(v).Len > 0 {
				goto unbegun
			}
			goto zero
		case opAny, opMap, opPointer: // each starts with a word that is nil if the value is
			if *(*mem.Pointer)(v) != nil {
				goto unbegun
			}
			goto zero
		case opFloat64:
			mem.Store64(at, 0, *(*uint64)(v))
			at = mem.Add(at, 8)
			continue
		case opFloat32:
			mem.Store32(at, 0, *(*uint32)(v))
			at = mem.Add(at, 4)
			continue
		case opTime:
			switch t := (*time.Time)(v); {
			case isPlainTime(t):
				at, x = put35(at, uint64(t.Unix())<<1), uint64(t.Nanosecond())<<1
			case *t == time.Time{}: //nolint:staticcheck // the zero time in another zone is written differently
				at = put21(put28(at, zeroSeconds), zeroSeconds>>28)
			default:
				goto unbegun
			}
		case opInt32:
			x = compactwire.EncodeZigZag(int64(*(*int32)(v)))
		case opUint32:
			x = uint64(*(*uint32)(v))
		case opInt16:
			x = compactwire.EncodeZigZag(int64(*(*int16)(v)))
		case opUint16:
			x = uint64(*(*uint16)(v))
		default:
			goto unbegun
		}
		switch {
		case x < 1<<7:
			at = putByte(at, byte(x))
		case x < 1<<21:
			at = put21(at, x)
		default:
			at = put35(at, x)
		}
		continue

	zero:
		at = putByte(at, 0)
		for st.next().isZero(p) && !mem.After(at, limit) {
			st = st.next()
			mem.Store64(at, 0, 0)
			at = mem.Add(at, int(st.zeros))
		}
		continue

	unbegun:
		if st.op == opScalarPointer { // take back its mark
			at = mem.Add(at, -1)
		}
		return st, at, p, left
	}
}

// zeroSeconds is the first varint of the zero Time.
const zeroSeconds = 2*62135596800 - 1

// isPlainTime reports whether *t is in UTC, and its seconds take four or five bytes,
// as they do from 1970 to 2500.
func isPlainTime(t *time.Time) bool {
	return t.Location() == time.UTC && uint64(t.Unix()-1<<20) < 1<<34-1<<20
}

// writeTimes writes the elements of a slice of times.
func writeTimes(o *output, at mem.Pointer, times []time.Time) mem.Pointer {
	for i := range times {
		t := &times[i]
		if mem.After(at, o.limit) || !isPlainTime(t) {
			at = o.resume(compactwire.AppendTime(o.bytes(at), *t))
			continue
		}
		at = put35(at, uint64(t.Unix())<<1)
		if x := uint64(t.Nanosecond()) << 1; x < 1<<21 {
			at = put21(at, x)
		} else {
			at = put35(at, x)
		}
	}
	return at
}

const highBits = 0x8080808080808080
