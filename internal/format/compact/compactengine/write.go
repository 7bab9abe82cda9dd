//go:build !godwit.safe

package compactengine

import (
	"time"

	"github.com/godwit-codec/godwit/internal/format/compact/compacttoken"
	"github.com/godwit-codec/godwit/internal/format/compact/compactwire"
	"github.com/godwit-codec/godwit/internal/mem"
)

// shortString is the most bytes that are copied without a call.
const shortString = 32

// write appends count values from p on, or a single one. Their inline depth, on
// top of depth, is within the limit. The output ends at n; b's own length is
// brought up to date only for a call.
//
// Each step makes headroom and enters dispatch, where a pointer to a scalar enters
// again with the step after it. A case ends in one of three ways: it has written
// its value and continues; it leaves the switch with a varint in x; or it has made
// a call that left the output in b, and goes to called.
//
// The commonest opcodes are tested for in turn, which is quicker than the
// indirect jump of a switch.
func (c *program) write(w *compacttoken.Writer, b []byte, p mem.Pointer, count, depth int) (_ []byte, err error) {
	n := len(b)
	for left := count; ; p = mem.Add(p, c.stride) {
		for st := c.first; st.op != opEnd; st = st.next() {
			if cap(b)-n < compacttoken.Headroom {
				b = w.Grow(b[:n], compacttoken.Headroom)
				n = len(b)
			}
			var x uint64
			out, v := mem.Data(b), mem.Add(p, st.offset)
		dispatch:
			switch op := st.op; {
			case op == opInt64:
				x = compactwire.EncodeZigZag(*(*int64)(v))
			case op-opString <= opBytes-opString:
				s := *(*string)(v) // a slice starts as a string does
				if len(s) > shortString {
					if len(s) >= 1<<20 || len(s) > cap(b)-n-4 {
						b = writeContent(w, putLength(b[:n], len(s)), mem.AsBytes(s))
						goto called
					}
					word, size := compactwire.ShortVarint(uint64(len(s)) << 1)
					mem.Store32(out, n, word)
					to := mem.Add(out, n+size)
					n += size + len(s)
					mem.Copy(to, mem.StringData(s), len(s))
					continue
				}
				// Overlapping moves spare a short string the call.
				switch size, from, to := len(s), mem.StringData(s), mem.Add(out, n+1); {
				case size == 0:
				case size >= 16:
					mem.Copy16(to, 0, from, 0)
					mem.Copy16(to, size-16, from, size-16)
				case size >= 8:
					mem.Store64(to, 0, mem.Load64(from, 0))
					mem.Store64(to, size-8, mem.Load64(from, size-8))
				case size >= 4:
					mem.Store32(to, 0, mem.Load32(from, 0))
					mem.Store32(to, size-4, mem.Load32(from, size-4))
				default:
					mem.Store8(to, 0, mem.Load8(from, 0))
					mem.Store8(to, size>>1, mem.Load8(from, size>>1))
					mem.Store8(to, size-1, mem.Load8(from, size-1))
				}
				mem.Store8(out, n, byte(len(s)<<1))
				n += 1 + len(s)
				continue
			case op == opSlice:
				switch s := (*mem.Slice)(v); {
				case s.Len == 0:
					mem.Store8(out, n, 0)
					n++
					continue
				case depth > st.deepest:
					b, err = c.writeByReference(w, b[:n], st, v, depth)
				case st.integers != compacttoken.NoIntegers:
					b = compacttoken.WriteIntegers(w, putLength(b[:n], s.Len), st.integers, s.Data, s.Len)
				default:
					b, err = st.sub.write(w, putLength(b[:n], s.Len), s.Data, s.Len, depth+st.depth+1)
				}
				goto called
			case op-opBool <= opUint8-opBool:
				mem.Store8(out, n, *(*byte)(v))
				n++
				continue
			case op == opScalarPointer:
				st, v, n = st.next(), *(*mem.Pointer)(v), n+1
				if v == nil {
					mem.Store8(out, n-1, 0)
					continue
				}
				mem.Store8(out, n-1, 1)
				goto dispatch
			case op == opFloat64:
				mem.Store64(out, n, *(*uint64)(v))
				n += 8
				continue
			case op == opTime:
				b = putTime(b[:n], (*time.Time)(v))
				goto called
			case op == opUint64:
				x = *(*uint64)(v)
			case op == opInt32:
				x = compactwire.EncodeZigZag(int64(*(*int32)(v)))
			case op == opUint32:
				x = uint64(*(*uint32)(v))
			case op == opPointer && *(*mem.Pointer)(v) == nil: // which is the varint 0
			default:
				b, err = c.writeOther(w, b[:n], st, v, depth)
				goto called
			}

			// A field's size tends to repeat, so branches beat arithmetic here.
			for ; x >= 1<<28; x, n = x>>28, n+4 {
				mem.Store32(out, n, compactwire.Spread28(x)|0x80808080)
			}
			if x < 1<<7 {
				mem.Store8(out, n, byte(x))
				n++
			} else {
				word, size := compactwire.ShortVarint(x)
				mem.Store32(out, n, word)
				n += size
			}
			continue

		called:
			n = len(b)
			if err != nil {
				return b, c.locate(err, st, p, indexOf(count, left))
			}
		}
		left--
		if left <= 0 {
			return b[:n], nil
		}
	}
}

// putLength writes a length. b has room for ten bytes.
func putLength(b []byte, n int) []byte {
	if n >= 64 {
		return compactwire.PutVarint(b, uint64(n)<<1)
	}
	return append(b, byte(n<<1))
}

// putTime writes *t. b has headroom.
func putTime(b []byte, t *time.Time) []byte {
	if t.Location() != time.UTC {
		return compactwire.AppendTime(b, *t)
	}
	return compactwire.PutVarint(compactwire.PutVarint(b, compactwire.EncodeZigZag(t.Unix())), uint64(t.Nanosecond())<<1)
}

// writeContent appends data. A stream gets it in pieces.
func writeContent(w *compacttoken.Writer, b, data []byte) []byte {
	const piece = 64 << 10
	for w.Sink != nil && len(data) > cap(b)-len(b) {
		n := min(len(data), piece)
		b, data = append(w.Grow(b, n), data[:n]...), data[n:]
	}
	if len(data) > cap(b)-len(b) {
		b = w.Grow(b, len(data))
	}
	return append(b, data...)
}
