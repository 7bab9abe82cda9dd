//go:build !godwit.safe

package compactengine

import (
	"time"

	"github.com/godwit-codec/godwit/internal/fast"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/format/compact/compacttoken"
	"github.com/godwit-codec/godwit/internal/format/compact/compactwalk"
	"github.com/godwit-codec/godwit/internal/format/compact/compactwire"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/walk"
)

// readOther runs the steps that the loop leaves.
func (st *step) readOther(r *compacttoken.Reader, pos int, v mem.Pointer, depth int) (int, error) {
	switch {
	case st.op == opArray:
		if st.integers != compacttoken.NoIntegers {
			if end := compacttoken.ReadIntegers(r.Buf, pos, st.integers, v, st.count); end >= 0 {
				return end, nil
			}
		}
		return st.sub.read(r, pos, v, st.count, depth+st.depth+1)
	case st.op == opPacked && len(r.Buf)-pos >= st.count:
		return pos + copy(mem.Elements[byte](v, st.count), r.Buf[pos:]), nil
	case st.op == opTime:
		if end := readUTC(r.Buf, pos, (*time.Time)(v)); end > 0 {
			return end, nil
		}
		if end, n := readTimes(r, pos, mem.Elements[time.Time](v, 1)); n == 1 {
			return end, nil
		}
	}

	// The rest start with a varint.
	x, end := smallVarintAt(r.Buf, pos)
	if end < 0 {
		x, end = compactwire.VarintAt(r.Buf, pos)
	}
	if end < 0 {
		return st.readByReference(r, pos, v, depth)
	}
	n := lengthOf(x)
	isContent := n > 0 && n <= uint64(len(r.Buf)-end)
	switch st.op {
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
		if depth <= st.deepest && st.takesMap(v) && r.TryReserveMap(&st.node.Cost, end, n, fast.IsNilMap(v)) {
			return st.readMap(r, end, v, int(n), depth+st.depth+1)
		}
	case opBytes:
		if isContent && r.StoreBytes((*[]byte)(v), r.Buf[end:end+int(n)], end) {
			return end + int(n), nil
		}
	case opAny:
		if n == 0 {
			*(*any)(v) = nil
			return end, nil
		}
		if box := (*any)(v); isContent && *box == nil {
			*box = st.dynamic.Scalar(r, end, end+int(n))
			if *box != nil {
				return end + int(n), nil
			}
		}
	case opMarshaler:
		if isContent {
			return st.readMarshaled(r, pos, end, end+int(n), v, depth)
		}
	case opInt16, opInt32, opInt64, opUint16, opUint32, opUint64:
		if st.storeVarint(v, x) {
			return end, nil
		}
	}
	return st.readByReference(r, pos, v, depth)
}

// storeVarint sets the integer of st at v from the varint x, and reports false if that does not fit.
func (st *step) storeVarint(v mem.Pointer, x uint64) bool {
	width := st.node.Bits
	if x>>(width-1) > 1 {
		return false
	}
	if st.node.Kind == plan.Int {
		x = uint64(compactwire.DecodeZigZag(x))
	}
	mem.StoreUint(v, width, x)
	return true
}

// readByReference hands the value of st to the reference.
func (st *step) readByReference(r *compacttoken.Reader, pos int, v mem.Pointer, depth int) (int, error) {
	r.MoveTo(pos, depth+st.depth)
	err := compactwalk.Decode(r, st.node, st.typ.Value(v))
	return r.Pos, err
}

// readMarshaled hands r.Buf[start:end], the content of the value at pos, to an unmarshaler.
func (st *step) readMarshaled(r *compacttoken.Reader, pos, start, end int, v mem.Pointer, depth int) (int, error) {
	data, ok := r.Buf[start:end], true
	if st.node.Kind == plan.Binary {
		data, ok = r.KeepBytes(data, start)
	} else if st.node.ChecksUTF8 {
		ok = fast.ValidUTF8(data)
	}
	if !ok {
		return st.readByReference(r, pos, v, depth)
	}
	if err := walk.CallUnmarshaler(st.node, st.typ.Addr(v), data); err != nil {
		return end, fault.For(fault.Hook(err, pos), st.node.Type)
	}
	return end, nil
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
	if st.target == opTime {
		budget := r.Budget
		if end, done := readTimes(r, pos, mem.Elements[time.Time](s.Data, n)); done == n {
			return end, nil
		}
		r.Budget = budget // the zones are paid for again
	}
	return st.sub.read(r, pos, s.Data, n, depth)
}

// readTimes fills times from pos on, until one has no fast path. It returns
// where the last ends, and how many it has read.
func readTimes(r *compacttoken.Reader, pos int, times []time.Time) (end, count int) {
	for i := range times {
		if end := readUTC(r.Buf, pos, &times[i]); end > 0 {
			pos = end
			continue
		}
		t, size := compactwire.ConsumeTime(r.Buf[pos:])
		if size == 0 || !r.SpendOnZone(t) {
			return pos, i
		}
		times[i], pos = t, pos+size
	}
	return pos, len(times)
}

// readUTC sets *t to the time at pos and returns where that ends, or 0 unless it is a usual one in UTC.
func readUTC(buf []byte, pos int, t *time.Time) int {
	if len(buf) < 8 || pos >= len(buf) {
		return 0
	}
	first := compactwire.WordAt(buf, pos)
	seconds, size := compactwire.WordVarint(first, ^first&compactwire.MoreBits|1<<63)
	if pos+size >= len(buf) {
		return 0
	}
	second := compactwire.WordAt(buf, pos+size)
	fraction, more := compactwire.WordVarint(second, ^second&compactwire.MoreBits|1<<63)
	if max(size, more) == 8 || pos+size+more > len(buf) || fraction >= 2e9 || fraction&1 != 0 {
		return 0
	}
	*t = time.Unix(compactwire.DecodeZigZag(seconds), int64(fraction>>1)).UTC()
	return pos + size + more
}
