//go:build !godwit.safe

package taggedengine

import (
	"math"
	"reflect"
	"slices"
	"time"

	"github.com/godwit-codec/godwit/internal/fast"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/format/tagged/taggedtoken"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/token"
	"github.com/godwit-codec/godwit/internal/walk"
)

// This file holds the values that take a call, which keeps the loop in run
// small. Each function starts with what its step has left of stepRoom.

// writeValue writes the value of step s at v.
func (e *engine) writeValue(o *output, at mem.Pointer, s *writeStep, v mem.Pointer, depth int) (mem.Pointer, error) {
	switch s.then {
	case opString:
		if data := mem.AsBytes(*(*string)(v)); fits(len(data)) {
			return e.putContent(o, at, taggedtoken.String, data), nil
		}
	case opBytes:
		if data := *(*[]byte)(v); data == nil && !s.nilIsOK {
			return putByte(at, s.null), nil
		} else if fits(len(data)) {
			return e.putContent(o, at, taggedtoken.Bytes, data), nil
		}
	case opByteArray:
		if fits(s.count) {
			return e.putContent(o, at, taggedtoken.Bytes, mem.Elements[byte](v, s.count)), nil
		}
	case opFloat32:
		return e.putFloat(at, token.Widen(*(*float32)(v)), 32), nil
	case opFloat64:
		return e.putFloat(at, *(*float64)(v), 64), nil
	case opTime:
		if b, err := e.Time(o.bytes(at), *(*time.Time)(v)); err == nil {
			return o.resume(b), nil
		}
	case opMarshaler:
		return e.writeMarshaled(o, at, s, v)
	case opAny:
		return e.writeAny(o, at, *(*any)(v), (*any)(v), depth)
	case opArray:
		if fits(s.count) {
			return s.writeElements(o, at, v, s.count, depth)
		}
	case opSlice:
		if list := (*mem.Slice)(v); fits(list.Len) {
			return s.writeElements(o, at, list.Data, list.Len, depth)
		}
	case opMap:
		return e.writeMap(o, at, s, v, depth)
	}
	return e.writeByReference(o, at, s.node, s.typ.Value(v), depth)
}

func fits(length int) bool { return uint64(length) <= math.MaxUint32 }

func tooLong(length int) error { return fault.Unsupported("the length %d is beyond 32 bits", length) }

func (e *engine) putContent(o *output, at mem.Pointer, c taggedtoken.Class, data []byte) mem.Pointer {
	if len(data) > mem.Distance(at, o.limit)+shortString {
		at = o.resume(o.w.Grow(o.bytes(at), len(data)+stepRoom))
	}
	at = putHead(at, &e.Heads[c], uint64(len(data)))
	return mem.Add(at, copy(mem.Elements[byte](at, len(data)), data))
}

func (e *engine) putFloat(at mem.Pointer, f float64, bits int) mem.Pointer {
	room := mem.Elements[byte](at, 2*maxHead)[:0]
	if e.Float != nil {
		return mem.Add(at, len(e.Float(room, f, bits)))
	}
	return mem.Add(at, len(e.AppendFullFloat(room, f, bits)))
}

// writeMarshaled lets an appender work in the spare capacity, past the widest head.
func (e *engine) writeMarshaled(o *output, at mem.Pointer, s *writeStep, v mem.Pointer) (mem.Pointer, error) {
	b := o.bytes(at)
	data, err := walk.Marshal(b[len(b)+maxHead:cap(b)], s.node, s.typ.Value(v))
	if err == nil && !fits(len(data)) {
		err = tooLong(len(data))
	}
	if err != nil {
		return at, fault.For(err, s.node.Type)
	}
	return o.resume(append(o.bytes(putHead(at, s.heads, uint64(len(data)))), data...)), nil
}

func (s *writeStep) writeElements(o *output, at, first mem.Pointer, count, depth int) (mem.Pointer, error) {
	at = putHead(at, s.heads, uint64(count))
	if count == 0 {
		return at, nil
	}
	return s.callee.run(o, at, first, count, depth+1)
}

// writeMap copies a map's entries out, and writes them as it would a slice.
func (e *engine) writeMap(o *output, at mem.Pointer, s *writeStep, v mem.Pointer, depth int) (_ mem.Pointer, err error) {
	if *(*mem.Pointer)(v) == nil && !s.nilIsOK {
		return putByte(at, s.null), nil
	}
	if e.plainAnyMap && s.node.Type == reflect.TypeFor[map[string]any]() {
		return e.writeAnyMap(o, at, *(*map[string]any)(v), depth+1)
	}
	count := s.pairs.Len(v)
	at = putHead(at, s.heads, uint64(count))
	if count == 0 {
		return at, nil
	}
	pairs := s.pairs.Collect(v, count)
	switch {
	case s.node.Order != plan.Unordered:
		s.pairs.Spell(pairs)
		s.node.Planner.Rules.Sorter.SortTexts(pairs.Order, pairs.Texts)
		for i := 0; i < count && err == nil; i++ {
			at, err = s.writeEntry(o, at, pairs, pairs.Order[i], depth+1)
		}
	case s.values != nil:
		for i := 0; i < count && err == nil; i++ {
			at, err = s.writeEntry(o, at, pairs, uint64(i), depth+1)
		}
	default:
		at, err = s.callee.run(o, at, pairs.Data, count, depth+1)
	}
	s.pairs.Release(pairs)
	return at, err
}

// writeEntry writes entry i of the map that the step s has collected.
func (s *writeStep) writeEntry(o *output, at mem.Pointer, pairs *fast.Pairs, i uint64, depth int) (_ mem.Pointer, err error) {
	pair := s.pairs.At(pairs, i)
	at, err = s.callee.run(o, at, pair, 1, depth)
	if err != nil || s.values == nil {
		return at, err
	}
	at, err = s.values.run(o, at, s.pairs.ValueAt(pairs, i), fast.Single, depth)
	if err != nil {
		return at, fault.At(err, fault.Key(s.pairs.Key(pair)))
	}
	return at, nil
}

// writeByReference hands one value to the reference.
func (e *engine) writeByReference(o *output, at mem.Pointer, n *plan.Node, v reflect.Value, depth int) (mem.Pointer, error) {
	b, err := e.profile.WriteByReference(o.w, o.bytes(at), depth, n, v)
	return o.resume(b), err
}

// eachByReference takes the place of run near the depth limit, which the
// reference checks level by level.
func (c *writeProgram) eachByReference(o *output, at, p mem.Pointer, count, depth int) (_ mem.Pointer, err error) {
	for index := range max(count, 1) {
		v := mem.Add(p, uintptr(index)*c.size)
		at, err = c.writeByReference(o, at, c.node, c.typ.Value(v), depth)
		if err != nil {
			return at, c.failed(err, nil, v, count, index)
		}
	}
	return at, nil
}

// failed adds to err the way from the program's caller along path in the value at p.
func (c *writeProgram) failed(err error, path []fault.Step, p mem.Pointer, count, index int) error {
	for _, step := range slices.Backward(path) {
		err = fault.At(err, step)
	}
	switch {
	case c.key != nil:
		return fault.At(err, fault.Key(c.key.Value(p)))
	case count != fast.Single:
		return fault.At(err, fault.Index(index))
	}
	return err
}
