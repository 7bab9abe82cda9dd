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

// This file holds the values that the loop in run makes a call for. Each function
// starts with what its step has left of stepRoom.

// writeValue writes the value of step s at v, in the cases that run has no shortcut for.
func (e *engine) writeValue(o *output, at mem.Pointer, s *writeStep, v mem.Pointer, place *position, depth int) (mem.Pointer, error) {
	switch s.then {
	case opPart:
		place.absent = ^o.given
		return at, nil
	case opStruct:
		todo, fields := s.owner.sparse.find(v)
		place.absent = ^todo
		return putHead(at, s.heads, uint64(fields)), nil
	case opCall:
		return s.callee.run(o, at, v, fast.Single, depth, nil)
	case opExtension:
		if o.w.Hops < fewHops {
			return s.writeConverted(o, at, v, depth)
		}
	case opByteArray:
		return s.writeContent(o, at, mem.StringAt(v, s.count))
	case opWideStruct:
		return s.writeWide(o, at, v, depth)
	case opFloat32:
		return e.putFloat(at, token.Widen(*(*float32)(v)), 32), nil
	case opFloat64:
		return e.putFloat(at, *(*float64)(v), 64), nil
	case opTime, opStamp:
		if b, err := e.Time(o.bytes(at), *(*time.Time)(v)); err == nil {
			return o.resume(b), nil
		}
	case opAny:
		if *(*any)(v) == nil {
			return putByte(at, s.null), nil
		}
		return e.writeDynamic(o, at, s, (*any)(v), depth)
	case opArray:
		if fits(s.count) {
			return s.writeElements(o, at, v, s.count, depth)
		}
	case opSlice:
		if list := *(*mem.Slice)(v); fits(list.Len) {
			return s.writeElements(o, at, list.Data, list.Len, depth)
		}
	}
	return e.writeByReference(o, at, s.node, s.typ.Value(v), depth)
}

// writeContent writes text or bytes of any length.
func (s *writeStep) writeContent(o *output, at mem.Pointer, text string) (mem.Pointer, error) {
	switch size := len(text); {
	case s.checked != 0 && !s.owner.utf8.Valid(mem.AsBytes(text)):
		return at, s.refuse(taggedtoken.NotUTF8())
	case !fits(size):
		return at, s.refuse(taggedtoken.TooLong(size))
	case size > mem.Distance(at, o.limit):
		at = o.resume(o.w.Grow(o.bytes(at), size+stepRoom))
	}
	if len(text) <= math.MaxUint8 {
		at = putSmall(at, s.heads, uint64(len(text)))
	} else {
		at = putWide(at, s.heads, uint64(len(text)))
	}
	mem.Copy(at, mem.StringData(text), len(text))
	return mem.Add(at, len(text)), nil
}

// refuse names in err the type of the text or the bytes that the step could not write.
func (s *writeStep) refuse(err error) error {
	if s.then == opPlainAny {
		return fault.For(err, reflect.TypeFor[string]())
	}
	return fault.For(err, s.node.Type)
}

// writeWide writes the sparse struct at v, whose runs are too many for one word.
func (s *writeStep) writeWide(o *output, at, v mem.Pointer, depth int) (_ mem.Pointer, err error) {
	var todo [maxParts]uint64
	fields := 0
	for i, part := range s.parts {
		word, more := part.sparse.find(v)
		todo[i], fields = word, fields+more
	}
	at = putHead(at, s.heads, uint64(fields))
	for i := 0; i < len(s.parts) && err == nil; i++ {
		o.given = todo[i]
		at, err = s.parts[i].run(o, at, v, fast.Single, depth, nil)
	}
	return at, err
}

func fits(length int) bool { return uint64(length) <= math.MaxUint32 }

func (e *engine) putFloat(at mem.Pointer, f float64, bits int) mem.Pointer {
	room := mem.Elements[byte](at, 2*maxHead)[:0]
	if e.Float != nil {
		return mem.Add(at, len(e.Float(room, f, bits)))
	}
	return mem.Add(at, len(e.AppendFullFloat(room, f, bits)))
}

// writeMarshaled lets an appender work in the spare capacity, where its output belongs
// if it is short.
func (s *writeStep) writeMarshaled(o *output, at, v mem.Pointer) (_ mem.Pointer, err error) {
	b := o.bytes(at)
	start := len(b) + int(s.heads.Small[1]>>24)
	var data []byte
	if s.node.Guarded {
		data, err = walk.Marshal(b[start:start], s.node, s.typ.Value(v))
	} else {
		data, err = walk.CallMarshaler(b[start:start], s.node, s.typ.Addr(v))
	}
	switch {
	case err != nil:
	case data == nil && s.node.ResultIsBytes:
		return putByte(at, s.null), nil
	case s.checked != 0 && !s.owner.utf8.Valid(data):
		err = taggedtoken.NotUTF8()
	case !fits(len(data)):
		err = taggedtoken.TooLong(len(data))
	}
	if err != nil {
		return at, fault.For(fault.Hook(err, fault.NoOffset), s.node.Type)
	}
	// The head is stored last, and byte by byte, since the data may lie where it goes.
	if size := len(data); size < min(int(s.inLead), shortString) || size <= s.shortSized {
		// The step has room, and the head is of one byte or two.
		head := s.heads.Small[uint8(size)]
		to := mem.Add(at, int(head>>24))
		if to != mem.Data(data) {
			mem.Copy(to, mem.Data(data), size)
		}
		mem.Store8(to, -1, byte(head>>8))
		mem.Store8(at, 0, byte(head))
		return mem.Add(to, size), nil
	}
	var space [2 * maxHead]byte
	head := space[:mem.Distance(mem.Data(space[:]), putHead(mem.Data(space[:]), s.heads, uint64(len(data))))]
	size := len(head) + len(data)
	if cap(b)-len(b) <= size {
		b = slices.Grow(b, size+stepRoom)
		at = o.start(b)
	}
	if to := mem.Add(at, len(head)); to != mem.Data(data) {
		mem.Copy(to, mem.Data(data), len(data))
	}
	for i, c := range head {
		mem.Store8(at, i, c)
	}
	return mem.Add(at, size), nil
}

// writeMap writes the map at v, which may be nil only if that is written as an empty one.
func (s *writeStep) writeMap(o *output, at, v mem.Pointer, depth int) (_ mem.Pointer, err error) {
	c := s.callee
	switch {
	case depth >= c.deepest:
		return c.writeByReference(o, at, s.node, s.typ.Value(v), depth)
	case s.sorter != nil:
		return s.writeSortedMap(o, at, v, depth)
	}
	var space fast.MapSpace
	entries := s.lister.List(v, &space)
	if uint64(len(entries)) < s.inLead {
		at = putByte(at, s.zero+byte(len(entries)))
	} else {
		at = putHead(at, s.heads, uint64(len(entries)))
	}
	if len(entries) > 0 {
		at, err = c.run(o, at, entries[0].Key, 2*len(entries), depth+1, &entries[0])
	}
	s.lister.Release(&space)
	return at, err
}

// writeSortedMap is writeMap for a step that has a sorter.
func (s *writeStep) writeSortedMap(o *output, at, v mem.Pointer, depth int) (_ mem.Pointer, err error) {
	entries, space := s.sorter.ListSorted(s.lister, v)
	at = putHead(at, s.heads, uint64(len(entries)))
	if len(entries) > 0 {
		at, err = s.callee.run(o, at, entries[0].Key, 2*len(entries), depth+1, &entries[0])
	}
	s.sorter.ReleaseSorted(s.lister, space)
	return at, err
}

// writeByReference hands one value to the reference.
func (e *engine) writeByReference(o *output, at mem.Pointer, n *plan.Node, v reflect.Value, depth int) (mem.Pointer, error) {
	b, err := e.profile.WriteByReference(o.w, o.bytes(at), depth, n, v)
	return o.resume(b), err
}
