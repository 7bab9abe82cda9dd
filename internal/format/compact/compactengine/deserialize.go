//go:build !godwit.safe

package compactengine

import (
	"time"

	"github.com/godwit-codec/godwit/internal/core"
	"github.com/godwit-codec/godwit/internal/fast"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/format/compact/compacttoken"
	"github.com/godwit-codec/godwit/internal/format/compact/compactwalk"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/token"
)

// Deserializer returns a function that fills a value of n from a Reader that
// has Calls, or nil if the depth limit rules the engine out. n is of a
// [compactwalk.CallingProfile].
func Deserializer(n *plan.Node) func(token.Reader, core.Ref) error {
	if inlineDepth(n) > n.Planner.Config.MaxDepth {
		return nil
	}
	k := newCompiler(false)
	c := k.programOf(n)
	return func(r token.Reader, v core.Ref) error { return c.deserialize(r.(*compacttoken.Reader), v, 0) }
}

// deserialize fills the value at p. What a BinaryReader has given cannot be
// read again, so unlike [program.read] it never hands over a value that it has begun.
func (c *program) deserialize(r *compacttoken.Reader, p mem.Pointer, depth int) error {
	for st := c.first; st.op != opEnd; st = st.next() {
		if err := st.deserialize(r, mem.Add(p, st.offset), depth); err != nil {
			return st.locate(fault.For(err, st.node.Type), fast.Single)
		}
	}
	return nil
}

func (st *step) deserialize(r *compacttoken.Reader, v mem.Pointer, depth int) error {
	op, inner := st.op, depth+st.depth+1
	if depth > st.deepest || op == opSlice && st.node.Kind == plan.Bytes {
		op = opReference
	}
	switch op {
	case opBool:
		return keep[bool](v)(r.Bool())
	case opInt8:
		return keep[int8](v)(r.Int8())
	case opUint8:
		return keep[uint8](v)(r.Uint8())
	case opInt16:
		return narrow[int16, int64](v)(r.Int(16))
	case opInt32:
		return narrow[int32, int64](v)(r.Int(32))
	case opInt64:
		return keep[int64](v)(r.Int(64))
	case opUint16:
		return narrow[uint16, uint64](v)(r.Uint(16))
	case opUint32:
		return narrow[uint32, uint64](v)(r.Uint(32))
	case opUint64:
		return keep[uint64](v)(r.Uint(64))
	case opFloat32:
		return keep[float32](v)(r.Float32())
	case opFloat64:
		return keep[float64](v)(r.Float(64))
	case opString:
		return keep[string](v)(r.String())
	case opTime:
		return keep[time.Time](v)(r.Time())
	case opPointer, opScalarPointer:
		return st.deserializePointer(r, (*mem.Pointer)(v), depth)
	case opSlice:
		return st.deserializeSlice(r, (*mem.Slice)(v), inner)
	case opMap:
		return st.deserializeMap(r, v, inner)
	case opArray:
		if st.node.Kind == plan.Array {
			return st.deserializeElements(r, v, 0, st.count, inner)
		}
	}
	r.Depth = depth + st.depth
	return compactwalk.Decode(r, st.node, st.typ.Value(v))
}

// keep returns a function that stores the result of a read at v, unless the read failed.
func keep[T any](v mem.Pointer) func(T, error) error {
	return func(x T, err error) error {
		if err == nil {
			*(*T)(v) = x
		}
		return err
	}
}

// narrow is keep for an integer that the read has found to fit a T.
func narrow[T, Wide int16 | int32 | int64 | uint16 | uint32 | uint64](v mem.Pointer) func(Wide, error) error {
	return func(x Wide, err error) error { return keep[T](v)(T(x), err) }
}

func (st *step) deserializePointer(r *compacttoken.Reader, pointer *mem.Pointer, depth int) error {
	switch present, err := r.Bool(); {
	case err != nil:
		return err
	case !present:
		*pointer = nil
		return nil
	case !r.Target(pointer, st.elem):
		return r.OverBudget(fault.NoOffset)
	}
	return st.sub.deserialize(r, *pointer, depth+st.depth)
}

// deserializeElements fills the elements with indexes from start to end, of those at p.
func (st *step) deserializeElements(r *compacttoken.Reader, p mem.Pointer, start, end, depth int) error {
	for i := start; i < end; i++ {
		if err := st.sub.deserialize(r, mem.Add(p, uintptr(i)*st.sub.stride), depth); err != nil {
			return fault.At(err, fault.Index(i))
		}
	}
	return nil
}

// deserializeSlice doubles s each time that the elements so far have arrived.
func (st *step) deserializeSlice(r *compacttoken.Reader, s *mem.Slice, depth int) error {
	n, err := r.Length()
	if err != nil {
		return err
	}
	more, err := r.Reserve(&st.node.Cost, n, fault.NoOffset)
	for s.Len = 0; err == nil && more > 0; {
		start := s.Len
		if s.Cap-start < more {
			st.elem.Grow(s, more)
		}
		s.Len += more
		st.elem.Clear(mem.Add(s.Data, uintptr(start)*st.elem.Size), more)
		err = st.deserializeElements(r, s.Data, start, s.Len, depth)
		if err == nil {
			more = min(s.Len, n-s.Len)
			err = r.ChargeItems(&st.node.Cost, more, fault.NoOffset)
		}
	}
	return err
}

func (st *step) deserializeMap(r *compacttoken.Reader, p mem.Pointer, depth int) error {
	n, err := r.Length()
	if n == 0 {
		return err
	}
	m, cost := st.filler, &st.node.Cost
	paid, err := r.Reserve(cost, n, fault.NoOffset)
	if err == nil && fast.IsNilMap(p) {
		err = r.ChargeMap(cost, n, fault.NoOffset)
	}
	if err != nil {
		return err
	}
	m.Open(p, paid)
	list := m.Take(&r.Decoding)
	for i := range n {
		if i >= paid {
			if err := r.ChargeItems(cost, 1, fault.NoOffset); err != nil {
				return err
			}
		}
		pair := m.Next(list)
		if err := st.keys.deserialize(r, pair, depth); err != nil {
			return err
		}
		if err := st.sub.deserialize(r, mem.Add(pair, m.ValueOffset), depth); err != nil {
			return fault.At(err, fault.Key(m.Key(pair)))
		}
		m.Put(p, list)
	}
	m.Give(&r.Decoding, list)
	return nil
}
