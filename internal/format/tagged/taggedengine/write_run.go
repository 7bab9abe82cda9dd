//go:build !godwit.safe

package taggedengine

import (
	"github.com/godwit-codec/godwit/internal/fast"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/walk"
)

// A progress is how far one call of run has come. runPlain goes into the first two
// levels of structs and slices by itself, since a call would cost more than most of them.
type progress struct {
	place position
	depth int // the nesting around the current value

	levels int // how many of outer are in use
	outer  [2]struct {
		position
		step *writeStep // whose callee is running
		p    mem.Pointer
	}
}

// A position is a place among the values that one program writes.
type position struct {
	absent       uint64 // the runs of fields that the current value lacks, and endBit
	index, count int
}

// mayDescend reports whether runPlain may go on to the callee of s.
func (d *progress) mayDescend(s *writeStep) bool {
	return d.levels < len(d.outer) && d.depth+s.inner <= s.callee.deepest
}

// run writes count values that start at p, or a single one, and returns the new cursor.
// depth is the nesting around them. The values of a map's program are instead the keys and
// values of a list of entries, each of which counts, and p is the first key.
func (c *writeProgram) run(o *output, at, p mem.Pointer, count, depth int, entries *fast.MapEntry) (mem.Pointer, error) {
	if depth > c.deepest {
		return c.eachByReference(o, at, p, count, depth)
	}
	var done progress
	done.start(count, depth)
	s, v, at, p := runPlain(c.first, c, at, p, o.limit, &done, entries)
	if s == nil {
		return at, nil
	}
	return done.finish(o, s, v, at, p, entries)
}

// appendOne is run for an outermost value, which it appends to b. Most need only runPlain.
func (c *writeProgram) appendOne(b []byte, p mem.Pointer) ([]byte, error) {
	o := output{w: c.detached}
	if cap(b)-len(b) < stepRoom || c.deepest < 0 {
		at, err := c.run(&o, o.resume(b), p, fast.Single, 0, nil)
		return o.bytes(at), err
	}
	var done progress
	done.start(fast.Single, 0)
	at := o.start(b)
	s, v, at, p := runPlain(c.first, c, at, p, o.limit, &done, nil)
	if s == nil {
		return o.bytes(at), nil
	}
	at, err := done.finish(&o, s, v, at, p, nil)
	return o.bytes(at), err
}

func (d *progress) start(count, depth int) {
	d.place.absent, d.place.count, d.depth = endBit, count, depth
}

// finish takes the results of runPlain, and takes turns with it from then on. It makes
// room and resumes at the step s, or does that step and resumes after it.
func (d *progress) finish(o *output, s *writeStep, v, at, p mem.Pointer, entries *fast.MapEntry) (_ mem.Pointer, err error) {
	for s != nil {
		next := s.next
		switch {
		case v == nil:
			at, next = o.resume(o.bytes(at)), s
		case s.then == opString, s.then == opBytes:
			at, err = s.writeContent(o, at, *(*string)(v)) // a slice starts as a string does
		case s.then == opMap:
			at, err = s.writeMap(o, at, v, d.depth+s.depth)
		case s.then == opPlainAny:
			at, err = s.owner.writePlainAny(o, at, s, (*any)(v), d.depth+s.depth)
		case s.then == opMarshaler:
			at, err = s.writeMarshaled(o, at, v)
		default:
			at, err = s.owner.writeValue(o, at, s, v, &d.place, d.depth+s.depth)
		}
		if err != nil {
			return at, d.failed(err, s, entries)
		}
		s, v, at, p = runPlain(next, s.owner, at, p, o.limit, d, entries)
	}
	return at, nil
}

// failed adds to err the way from the caller of run to the step s.
func (d *progress) failed(err error, s *writeStep, entries *fast.MapEntry) error {
	for place := d.place; ; s, place = d.outer[d.levels].step, d.outer[d.levels].position {
		for i := len(s.path) - 1; i >= 0; i-- {
			err = fault.At(err, s.path[i])
		}
		if key := s.owner.key; key != nil {
			err = fault.At(err, fault.Key(key.Value(entries.At(place.index&^1))))
		} else if place.count != fast.Single {
			err = walk.AtIndex(err, place.index)
		}
		if d.levels == 0 {
			return err
		}
		d.levels--
	}
}

// eachByReference takes the place of run near the depth limit, which the
// reference checks level by level.
func (c *writeProgram) eachByReference(o *output, at, p mem.Pointer, count, depth int) (_ mem.Pointer, err error) {
	for index := range max(count, 1) {
		at, err = c.writeByReference(o, at, c.node, c.typ.Value(mem.Add(p, uintptr(index)*c.size)), depth)
		if err != nil && count != fast.Single {
			return at, walk.AtIndex(err, index)
		}
	}
	return at, err
}
