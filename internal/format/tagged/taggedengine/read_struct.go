//go:build !godwit.safe

package taggedengine

import (
	"math/bits"

	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/format/tagged/taggedtoken"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/walk"
)

// This file finds the field of a key that was not the one expected.

// A tally is the keys that one struct has had, where duplicates are refused or fields
// are required. Elsewhere no step has a bit, and it stays empty.
type tally struct {
	seen uint64      // a bit for each of the first 64 fields
	rest *walk.Tally // nil until the reference has read an entry
}

// guesses is a hash table of a struct's keyed steps. A key that collides may be missing.
type guesses struct {
	steps []*readStep // a power of two of them
	seed  uint64
}

// hash mixes a key's size, its second byte and its last eight.
func (g *guesses) hash(b []byte, start, end int) uint64 {
	var last uint64
	if size := end - start; end >= 8 {
		last = mem.Load64(mem.Data(b), end-8) >> (8 * max(8-size, 0) & 63)
	} else {
		for k := range size {
			last |= uint64(b[start+k]) << (8 * k & 63)
		}
	}
	return (last + uint64(end-start)*0x1001 + uint64(b[min(start+1, end-1)])<<20) * g.seed >> 48 & uint64(len(g.steps)-1)
}

// at returns the step that the key at b[i:] probably selects, or nil.
func (g *guesses) at(b []byte, i int, leads *[256]taggedtoken.QuickLead) *readStep {
	if i >= len(b)-1 {
		return nil
	}
	l := &leads[b[i]]
	end := i + int(l.Size)
	if l.Form == taggedtoken.FormString {
		end += int(l.Add)
		if l.Size > 1 {
			end += int(b[i+1]) // a step's key has no wider length
		}
	}
	if end > len(b) {
		return nil
	}
	return g.steps[g.hash(b, i, end)]
}

// fill makes the table of the steps that expect the given keys, with the first of a few
// seeds under which none collide, or else the last.
func (g *guesses) fill(steps []*readStep, keys [][]byte) {
	g.steps = make([]*readStep, 4<<bits.Len(uint(len(steps))))
	for try, collide := 0, true; collide && try < 16; try++ {
		g.seed, collide = g.seed*0x2545f4914f6cdd1d+0x9e3779b97f4a7c15|1, false
		clear(g.steps)
		for i, key := range keys {
			place := &g.steps[g.hash(key, 0, len(key))]
			collide = collide || *place != nil
			*place = steps[i]
		}
	}
}

// openStruct reads the head of the struct at p, and returns the first step and the number
// of values. For any unusual form it reads the whole struct instead, and returns no step.
func (c *readProgram) openStruct(r *taggedtoken.Reader, p mem.Pointer, i, depth int) (_ *readStep, values, end int, err error) {
	switch l, n, end := c.head(r, i); {
	case c.node.NeedsAll && (l.Form != taggedtoken.FormArray || n != uint64(c.values)):
	case l.Form == taggedtoken.FormMap && n < untilBreak/2:
		return c.keyed, int(n), end, nil
	case l.Form == taggedtoken.FormOwn && c.Break != 0 && r.Buf[i] == c.OpenMap:
		return c.keyed, untilBreak, end, nil
	case l.Form == taggedtoken.FormArray && c.positional != nil && (n == uint64(c.values) || n < uint64(c.values) && c.node.Layout.Elements == 0):
		return c.positional, int(n), end, nil
	}
	end, err = c.readByReference(r, c.node, c.typ, p, i, depth)
	return nil, 0, end, err
}

// findField consumes a key that step s did not expect, and returns the step
// that it selects. If the value has been read as well, it returns the step
// whose next is the best guess for what follows.
func (c *readProgram) findField(r *taggedtoken.Reader, s *readStep, p mem.Pointer, keys *tally, i, depth int) (_ *readStep, end int, isRead bool, err error) {
	n := c.node
	l, size, start := c.head(r, i)
	var f *plan.Field
	if name, ok := content(r, start, size); ok && l.Form == taggedtoken.FormString && (!n.ChecksUTF8 || c.utf8.Valid(name)) {
		f = n.Layout.Lookup(name)
		switch {
		case f != nil && c.fields[f.Position].bit&keys.seen == 0 && (f.Position < 64 || !n.TracksKeys):
			return c.fields[f.Position], start + len(name), false, nil
		case f == nil && !n.RefusesUnknown && !n.TracksKeys:
			r.MoveTo(start+len(name), depth)
			if err := r.Skip(); err != nil {
				return s, i, true, fault.For(fault.At(err, fault.Step{Name: fault.Clip(name)}), n.Type)
			}
			return s.before, r.Pos, true, nil
		}
	}
	r.MoveTo(i, depth)
	var unkept walk.Tally
	rest := &unkept
	if n.TracksKeys {
		if keys.rest == nil {
			keys.rest = new(walk.Tally)
		}
		rest = keys.rest
		rest.AddFirst(keys.seen)
	}
	f, err = rest.Entry(r, n, c.typ.Value(p))
	if err != nil {
		return s, i, true, fault.For(err, n.Type)
	}
	if f == nil {
		return s.before, r.Pos, true, nil
	}
	keys.seen |= c.fields[f.Position].bit
	return c.fields[f.Position], r.Pos, true, nil
}

// missing returns the error for the struct at offset at, which has had only the fields in seen.
func (c *readProgram) missing(seen uint64, at int) error {
	var t walk.Tally
	t.AddFirst(seen)
	return t.Missing(c.node.Layout, at)
}
