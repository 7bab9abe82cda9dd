//go:build !godwit.safe

package taggedengine

import (
	"github.com/godwit-codec/godwit/internal/fast"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/format/tagged/taggedtoken"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/walk"
)

// readMap reads the entries of a map whose head is from at to i.
func (e *engine) readMap(r *taggedtoken.Reader, s *readStep, v mem.Pointer, length uint64, at, i, depth int) (_ int, err error) {
	n, isNew := s.node, fast.IsNilMap(v)
	if length >= maxCount || (n.Merges || n.Replaces) && !isNew || n.TracksKeys && mem.MapLen(v) > 0 {
		return e.readByReference(r, n, s.typ, v, at, depth)
	}
	if !r.TryReserveMap(&n.Cost, i, length, isNew) { // reserveMap starts so too, but is not inlined
		err = reserveMap(r, &n.Cost, int(length), isNew, at, i)
	}
	if err == nil {
		s.pairs.Revive(&r.Decoding, v)
		s.pairs.Open(v, int(length))
		count := int(length)
		if s.then != opLiteral && depth < s.callee.deepest {
			count, i, err = e.readUsualEntries(r, s, v, count, i, depth+1)
		}
		if count > 0 && err == nil {
			i, err = e.readEntries(r, s, v, count, i, depth+1)
		}
	}
	if err != nil {
		return i, fault.For(err, n.Type)
	}
	return i, nil
}

// readEntries reads count entries, which have been paid for, into the open map at v.
func (e *engine) readEntries(r *taggedtoken.Reader, s *readStep, v mem.Pointer, count, i, depth int) (_ int, err error) {
	m, keyIsText := s.pairs, s.node.Key.Kind == plan.String
	var filter *fast.KeyFilter
	if s.node.TracksKeys {
		filter = new(fast.KeyFilter)
		if mem.MapLen(v) > 0 {
			filter.AddAll() // it does not know those keys
		}
	}
	var pair, value mem.Pointer
	var apart fast.ApartEntry
	var values *fast.List
	list := m.Take(&r.Decoding)
	if m.Values != nil {
		values = m.Values.Take(&r.Decoding)
	}
	for range count {
		if values != nil {
			m.NextApart(&apart, v, list, values)
			pair, value = apart.Key, apart.Value
		} else if pair == nil || m.Lends {
			pair = m.Next(list)
			value = mem.Add(pair, m.ValueOffset)
		}
		at, end := i, -1
		if keyIsText {
			*(*string)(pair), end = e.text(r, i, s.checks)
		} else if i < len(r.Buf) && e.Quick[r.Buf[i]].Form == taggedtoken.FormUint {
			end, err = s.keys.run(r, pair, fast.Single, i, depth)
			if err != nil {
				return end, err
			}
		}
		if end < 0 {
			r.MoveTo(i, depth)
			if err := walk.DecodeMapEntry(r, s.node, s.typ.Value(v)); err != nil {
				return r.Pos, err
			}
			if filter != nil {
				filter.AddAll() // it does not know this key
			}
			i = r.Pos
			continue
		}
		if share := s.node.ShareKey; share != nil {
			*(*string)(pair) = share(&r.Input, *(*string)(pair))
		}
		if filter != nil {
			if err := s.checkKey(r, filter, v, pair, at); err != nil {
				return end, s.atKey(err, pair)
			}
		}
		m.Inherit(&r.Decoding, v, pair, value)
		i, err = s.callee.readOne(r, value, end, depth)
		if err != nil {
			return i, s.atKey(err, pair)
		}
		if values == nil {
			m.Put(v, list)
		} else {
			m.PutApart(&apart, list, values)
		}
	}
	if values != nil {
		m.Values.Give(&r.Decoding, values)
	}
	m.Give(&r.Decoding, list)
	return i, nil
}

// atKey adds to err the step to the key of pair.
//
//go:noinline
func (s *readStep) atKey(err error, pair mem.Pointer) error {
	return fault.At(err, fault.Key(s.pairs.Key(pair)))
}

// checkKey refuses the key of pair, from offset at, if the map at v has it. It adds it to filter.
func (s *readStep) checkKey(r *taggedtoken.Reader, filter *fast.KeyFilter, v, pair mem.Pointer, at int) error {
	var isNew bool
	if key := s.node.Key; key.Kind == plan.String {
		isNew = filter.AddString(*(*string)(pair))
	} else {
		isNew = filter.AddNumber(mem.LoadUint(pair, key.Bits))
	}
	if isNew {
		return nil
	}
	return walk.CheckNewKey(&r.Input, s.typ.Value(v), s.pairs.Key(pair), at)
}

// readOne is run for a single zero value, with shortcuts for what maps mostly hold.
func (c *readProgram) readOne(r *taggedtoken.Reader, v mem.Pointer, i, depth int) (int, error) {
	switch s := c.first; {
	case c.levels > 0 || depth > c.deepest:
	case s.op == opString:
		if text, end := c.text(r, i, s.checks); end >= 0 {
			*(*string)(v) = text
			return end, nil
		}
	case s.op == opAny:
		return c.readValue(r, s, v, i, depth)
	case s.op == opMap && i < len(r.Buf):
		if l := &c.Quick[r.Buf[i]]; l.Form == taggedtoken.FormMap && i+int(l.Size) <= len(r.Buf) {
			return c.readMap(r, s, v, l.Argument(windowAt(r, i)), i, i+int(l.Size), depth)
		}
	case s.op == opSlice && i < len(r.Buf):
		if l := &c.Quick[r.Buf[i]]; l.Form == taggedtoken.FormArray && l.Size == 1 {
			return c.readSlice(r, s, v, l.Add, i, i+1, depth)
		}
	}
	return c.run(r, v, fast.Single, i, depth)
}
