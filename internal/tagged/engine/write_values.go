//go:build !godwit.safe

package engine

import (
	"math"
	"reflect"
	"slices"
	"time"

	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/tagged"
	"github.com/godwit-codec/godwit/internal/walk"
)

// This file holds the values that take a call, which keeps the loop in run small.

// writeValue appends the value of step s at v. b has what is left of stepRoom.
func (e *engine) writeValue(w *tagged.Writer, b []byte, s *writeStep, op opcode, v mem.Pointer, depth int) ([]byte, error) {
	switch op {
	case opString:
		if data := mem.AsBytes(*(*string)(v)); fits(len(data)) {
			return e.appendContent(w, b, tagged.String, data), nil
		}
	case opBytes:
		if data := *(*[]byte)(v); data == nil && !s.nilIsOK {
			return append(b, e.Nil), nil
		} else if fits(len(data)) {
			return e.appendContent(w, b, tagged.Bytes, data), nil
		}
	case opByteArray:
		if fits(s.count) {
			return e.appendContent(w, b, tagged.Bytes, mem.Elements[byte](v, s.count)), nil
		}
	case opFloat32:
		return e.appendFloat(b, float64(*(*float32)(v)), 32), nil
	case opFloat64:
		return e.appendFloat(b, *(*float64)(v), 64), nil
	case opTime:
		if longer, err := e.Time(b, *(*time.Time)(v)); err == nil {
			return longer, nil
		}
	case opMarshaler:
		return e.appendMarshaled(w, b, s, v)
	case opAny:
		return e.appendAny(w, b, s, v, depth)
	case opArray:
		if fits(s.count) {
			return e.appendElements(w, b, s, v, s.count, depth)
		}
	case opSlice:
		if list := (*mem.Slice)(v); fits(list.Len) {
			return e.appendElements(w, b, s, list.Data, list.Len, depth)
		}
	case opMap:
		return e.appendMap(w, b, s, v, depth)
	}
	return e.writeByReference(w, b, s.node, s.typ.Value(v), depth)
}

func fits(length int) bool { return uint64(length) <= math.MaxUint32 }

// appendHead appends a head to b, which has room for it.
func (e *engine) appendHead(b []byte, c tagged.Class, arg int) []byte {
	if arg <= math.MaxUint8 {
		return b[:putSmall(&e.Heads[c], mem.Data(b), len(b), uint64(arg))]
	}
	return b[:putWide(&e.Heads[c], mem.Data(b), len(b), uint64(arg))]
}

func (e *engine) appendContent(w *tagged.Writer, b []byte, c tagged.Class, data []byte) []byte {
	if cap(b)-len(b) < maxHead+len(data) {
		b = w.Grow(b, maxHead+len(data))
	}
	return append(e.appendHead(b, c, len(data)), data...)
}

func (e *engine) appendFloat(b []byte, f float64, bits int) []byte {
	if e.Float != nil {
		return e.Float(b, f, bits)
	}
	return e.AppendFullFloat(b, f, bits)
}

// appendMarshaled lets an appender work in b's spare capacity, past the longest head.
func (e *engine) appendMarshaled(w *tagged.Writer, b []byte, s *writeStep, v mem.Pointer) ([]byte, error) {
	data, err := walk.Marshal(b[len(b)+maxHead:cap(b)], s.node, s.typ.Value(v))
	if err == nil && !fits(len(data)) {
		err = fault.Unsupported("the length %d is beyond 32 bits", len(data))
	}
	if err != nil {
		return b, fault.For(err, s.node.Type)
	}
	class := tagged.Bytes
	if s.node.Kind == plan.Text {
		class = tagged.String
	}
	return append(e.appendHead(b, class, len(data)), data...), nil
}

func (e *engine) appendElements(w *tagged.Writer, b []byte, s *writeStep, first mem.Pointer, count, depth int) ([]byte, error) {
	if b = e.appendHead(b, tagged.Array, count); count == 0 {
		return b, nil
	}
	return s.callee.run(w, b, first, count, depth+1)
}

// appendMap copies a map's entries out, and writes them as it would a slice.
func (e *engine) appendMap(w *tagged.Writer, b []byte, s *writeStep, v mem.Pointer, depth int) ([]byte, error) {
	if *(*mem.Pointer)(v) == nil && !s.nilIsOK {
		return append(b, e.Nil), nil
	}
	count := s.pairs.Len(v)
	if b = e.appendHead(b, tagged.Map, count); count == 0 {
		return b, nil
	}
	pairs := s.pairs.Collect(v, count)
	b, err := s.callee.run(w, b, pairs.Data, count, depth+1)
	s.pairs.Release(pairs)
	return b, err
}

// appendAny appends the content of an any that is not nil.
func (e *engine) appendAny(w *tagged.Writer, b []byte, s *writeStep, v mem.Pointer, depth int) ([]byte, error) {
	held := *(*any)(v)
	if e.plainScalars {
		switch x := held.(type) {
		case string:
			if fits(len(x)) {
				return e.appendContent(w, b, tagged.String, mem.AsBytes(x)), nil
			}
		case float64:
			return e.appendFloat(b, x, 64), nil
		case int64:
			return e.appendInt(b, x), nil
		case int:
			return e.appendInt(b, int64(x)), nil
		}
	}
	t := reflect.TypeOf(held)
	c := e.dynamic.Get(t)
	if c == nil {
		c = e.compileDynamic(t)
	}
	switch {
	case c.lends:
		return e.writeByReference(w, b, s.node, s.typ.Value(v), depth)
	case t.Kind() == reflect.Pointer:
		return e.borrowing(w, b, func(w *tagged.Writer) (err error) {
			if err := w.Hop(); err != nil {
				return fault.For(err, s.node.Type)
			}
			w.Buf, err = c.run(w, w.Buf, c.typ.Unbox(v), single, depth)
			w.Hops--
			return err
		})
	}
	return c.run(w, b, c.typ.Unbox(v), single, depth)
}

func (e *engine) appendInt(b []byte, x int64) []byte {
	heads, arg := e.signed(x)
	if arg <= math.MaxUint8 {
		return b[:putSmall(heads, mem.Data(b), len(b), arg)]
	}
	return b[:putWide(heads, mem.Data(b), len(b), arg)]
}

func (e *engine) compileDynamic(t reflect.Type) *writeCode {
	n := e.profile.Encoding.Node(t)
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.dynamic.Get(t) == nil {
		e.dynamic.Put(t, e.writeCodeOf(n))
	}
	return e.dynamic.Get(t)
}

// borrowing calls write with a Writer that it may change, and whose buffer is b.
func (e *engine) borrowing(w *tagged.Writer, b []byte, write func(*tagged.Writer) error) ([]byte, error) {
	borrowed := w == e.detached
	if borrowed {
		if w, _ = e.spare.Get().(*tagged.Writer); w == nil {
			w = e.profile.NewWriter().(*tagged.Writer)
		}
	}
	w.Buf = b
	err := write(w)
	if b = w.Buf; borrowed && err == nil {
		w.Buf = nil
		e.spare.Put(w)
	}
	return b, err
}

// writeByReference hands one value to the reference.
func (e *engine) writeByReference(w *tagged.Writer, b []byte, n *plan.Node, v reflect.Value, depth int) ([]byte, error) {
	return e.borrowing(w, b, func(w *tagged.Writer) error {
		w.Depth = depth
		return walk.Encode(w, n, v)
	})
}

// eachByReference takes the place of run near the depth limit, which the reference
// checks level by level.
func (c *writeCode) eachByReference(w *tagged.Writer, b []byte, p mem.Pointer, count, depth int) (_ []byte, err error) {
	for index := range max(count, 1) {
		v := mem.Add(p, uintptr(index)*c.size)
		if b, err = c.writeByReference(w, b, c.node, c.typ.Value(v), depth); err != nil {
			return b, c.failed(err, &writeStep{}, v, count, index)
		}
	}
	return b, nil
}

// failed adds to err the way from the code's caller to step s of the value at p.
func (c *writeCode) failed(err error, s *writeStep, p mem.Pointer, count, index int) error {
	for _, step := range slices.Backward(s.path) {
		err = fault.At(err, step)
	}
	switch {
	case c.key != nil:
		return fault.At(err, fault.Key(c.key.Value(p)))
	case count != single:
		return fault.At(err, fault.Index(index))
	}
	return err
}
