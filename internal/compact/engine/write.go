//go:build !godwit.safe

package engine

import (
	"time"

	"github.com/godwit-codec/godwit/internal/compact/wire"
	"github.com/godwit-codec/godwit/internal/mem"
)

// headroom is the spare capacity that each instruction starts with. It covers
// the stores of any scalar, and of a short string with its length.
const headroom = 48

// write appends count values from p on, or a single one. Their inline depth,
// on top of depth, is within the limit.
func (c *program) write(w *wire.Writer, b []byte, p mem.Pointer, count, depth int) (_ []byte, err error) {
	for in, left := c.first, count; ; in = in.next() {
		if cap(b)-len(b) < headroom {
			b = w.Grow(b, headroom)
		}
		var x uint64
		v := mem.Add(p, in.offset)
	dispatch:
		switch in.op {
		case opEnd:
			if left--; left <= 0 {
				return b, nil
			}
			p, in = mem.Add(p, c.stride), c.first
			if v = mem.Add(p, in.offset); cap(b)-len(b) < headroom {
				b = w.Grow(b, headroom)
			}
			goto dispatch
		case opBool, opInt8, opUint8:
			b = putByte(b, *(*byte)(v))
			continue
		case opFloat32:
			mem.Store32(mem.Data(b), len(b), *(*uint32)(v))
			b = b[:len(b)+4]
			continue
		case opFloat64:
			mem.Store64(mem.Data(b), len(b), *(*uint64)(v))
			b = b[:len(b)+8]
			continue
		case opInt16:
			x = wire.Zig(int64(*(*int16)(v)))
		case opInt32:
			x = wire.Zig(int64(*(*int32)(v)))
		case opInt64:
			x = wire.Zig(*(*int64)(v))
		case opUint16:
			x = uint64(*(*uint16)(v))
		case opUint32:
			x = uint64(*(*uint32)(v))
		case opUint64:
			x = *(*uint64)(v)
		case opString, opBytes:
			s := *(*string)(v) // a slice starts as a string does
			n, from, to := len(s), mem.StringData(s), mem.Add(mem.Data(b), len(b)+1)
			switch { // overlapping moves spare a short string the call
			case n > 32:
				b = writeContent(w, putVarint(b, uint64(n)<<1), mem.AsBytes(s))
				continue
			case n >= 16:
				mem.Copy16(to, 0, from, 0)
				mem.Copy16(to, n-16, from, n-16)
			case n >= 8:
				mem.Store64(to, 0, mem.Load64(from, 0))
				mem.Store64(to, n-8, mem.Load64(from, n-8))
			case n >= 4:
				mem.Store32(to, 0, mem.Load32(from, 0))
				mem.Store32(to, n-4, mem.Load32(from, n-4))
			case n > 0:
				mem.Store8(to, 0, mem.Load8(from, 0))
				mem.Store8(to, n>>1, mem.Load8(from, n>>1))
				mem.Store8(to, n-1, mem.Load8(from, n-1))
			}
			mem.Store8(mem.Data(b), len(b), byte(n<<1))
			b = b[:len(b)+1+n]
			continue
		case opTime:
			b = putTime(b, (*time.Time)(v))
			continue
		case opPacked:
			b = writeContent(w, b, mem.Elements[byte](v, in.count))
			continue
		case opScalarPointer:
			if in, v = in.next(), *(*mem.Pointer)(v); v == nil {
				b = putByte(b, 0)
				continue
			}
			b = putByte(b, 1)
			goto dispatch
		case opPointer:
			switch target := *(*mem.Pointer)(v); {
			case target == nil:
				b = putByte(b, 0)
				continue
			case depth > in.deepest:
				b, err = c.writeByReference(w, b, in, v, depth)
			default:
				b, err = in.sub.write(w, putByte(b, 1), target, single, depth+in.depth)
			}
			goto check
		case opSlice:
			switch s := (*mem.Slice)(v); {
			case s.Len == 0:
				b = putByte(b, 0)
				continue
			case depth > in.deepest:
				b, err = c.writeByReference(w, b, in, v, depth)
			case in.integers != opEnd:
				b = writeIntegers(w, putLength(b, s.Len), in.integers, s.Data, s.Len)
				continue
			default:
				b, err = in.sub.write(w, putLength(b, s.Len), s.Data, s.Len, depth+in.depth+1)
			}
			goto check
		default:
			b, err = c.writeOther(w, b, in, v, depth)
			goto check
		}

		switch {
		case x < 0x80:
			b = putByte(b, byte(x))
		case x <= wordMax:
			b = putSpread(b, spread(x))
		default:
			b = putVarint(b, x)
		}
		continue
	check:
		if err != nil {
			return b, c.locate(err, in, p, indexOf(count, left))
		}
	}
}

// putLength writes a length. b has room for ten bytes.
func putLength(b []byte, n int) []byte {
	if n >= 64 {
		return putVarint(b, uint64(n)<<1)
	}
	return append(b, byte(n<<1))
}

// putTime writes *t. b has headroom.
func putTime(b []byte, t *time.Time) []byte {
	p := wire.SplitTime(*t)
	if b = putVarint(putVarint(b, wire.Zig(p.Seconds)), p.Fraction); p.Zoned() {
		b = putVarint(b, wire.Zig(p.Offset))
	}
	return b
}

// writeContent appends data. A stream gets it in pieces.
func writeContent(w *wire.Writer, b, data []byte) []byte {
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
