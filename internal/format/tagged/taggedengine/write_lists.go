//go:build !godwit.safe

package taggedengine

import (
	"time"

	"github.com/godwit-codec/godwit/internal/fast"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/walk"
)

// writeElements writes a list of count elements. The commonest scalars have loops of their own.
func (s *writeStep) writeElements(o *output, at, first mem.Pointer, count, depth int) (mem.Pointer, error) {
	at = putHead(at, s.heads, uint64(count))
	if count == 0 {
		return at, nil
	}
	if s.listsIntegers() {
		return s.callee.writeIntegers(o, at, first, count), nil
	}
	if s.listsFloats() && depth < s.callee.deepest {
		return s.callee.writeFloats(o, at, first, count), nil
	}
	if s.listsTimes() && depth < s.callee.deepest {
		return s.callee.writeTimes(o, at, mem.Elements[time.Time](first, count), depth+1)
	}
	return s.callee.run(o, at, first, count, depth+1, nil)
}

// listsFloats reports whether the elements of the step's list suit writeFloats: each is a
// float64 that is written in full, or a short array of those.
func (s *writeStep) listsFloats() bool {
	n := s.node.Elem
	if n.FastKind() == plan.Array && isUnrolled(n) && !s.callee.Open {
		n = n.Elem
	}
	return s.callee.Float == nil && opOf(n) == opFloat64
}

// writeFloats is run for a long list of floats or points. Their program has one step, whose
// constant is the head of a point.
func (c *writeProgram) writeFloats(o *output, at, p mem.Pointer, count int) mem.Pointer {
	head, headSize, lead, floats := mem.Load64(mem.Pointer(&c.first.literal), 0), c.first.length, c.Float64, int(c.size/8)
	for i, end := 0, count*floats; i < end; {
		if mem.After(at, o.limit) {
			at = o.resume(o.bytes(at))
		}
		for limit := o.limit; i < end && !mem.After(at, limit); {
			mem.Store64(at, 0, head)
			at = mem.Add(at, headSize)
			for last := i + floats; i < last; i++ {
				at = putFixed(at, lead, *(*uint64)(mem.Add(p, 8*i)), 8)
			}
		}
	}
	return at
}

// listsIntegers reports whether the elements of the step's list suit writeIntegers.
func (s *writeStep) listsIntegers() bool {
	kind := s.node.Elem.FastKind()
	return (kind == plan.Int || kind == plan.Uint) && s.node.Elem.Lead == 0
}

// writeIntegers is run for a long list of integers.
func (c *writeProgram) writeIntegers(o *output, at, first mem.Pointer, count int) mem.Pointer {
	for done := 0; done < count; {
		if mem.After(at, o.limit) {
			at = o.resume(o.bytes(at))
		}
		some := min(count-done, (mem.Distance(at, o.limit)+shortString)/maxHead)
		at = c.Integers.PutAll(at, mem.Add(first, uintptr(done)*c.size), some, c.size, c.node.Kind == plan.Int)
		done += some
	}
	return at
}

// listsTimes reports whether the elements of the step's list suit writeTimes.
func (s *writeStep) listsTimes() bool { return s.callee.writeOpOf(s.node.Elem) == opTime }

// writeTimes is run for a long list of times, each of which would take runPlain a turn.
func (c *writeProgram) writeTimes(o *output, at mem.Pointer, times []time.Time, depth int) (mem.Pointer, error) {
	for i := range times {
		if b, err := c.Time(o.bytes(at), times[i]); err == nil {
			at = o.resume(b)
			continue
		}
		var err error
		at, err = c.run(o, at, mem.Pointer(&times[i]), fast.Single, depth, nil)
		if err != nil {
			return at, walk.AtIndex(err, i)
		}
	}
	return at, nil
}
