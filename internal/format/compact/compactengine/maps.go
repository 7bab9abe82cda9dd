//go:build !godwit.safe

package compactengine

import (
	"math/bits"

	"github.com/godwit-codec/godwit/internal/fast"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/format/compact/compacttoken"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/token"
)

// writeMap writes the map at p, whose entries are at the given depth.
func (st *step) writeMap(o *output, at, p mem.Pointer, depth int) (_ mem.Pointer, err error) {
	var space fast.MapSpace
	entries := st.lister.List(p, &space)
	if st.node.Order != plan.Unordered {
		st.lister.Sort(entries, &space)
	}
	at = putLength(at, len(entries))
	for _, e := range entries {
		at, err = st.keys.writeOne(o, at, e.Key, depth)
		if err == nil {
			at, err = st.sub.writeOne(o, at, e.Value, depth)
		}
		if err != nil {
			return at, fault.At(err, fault.Key(st.lister.KeyType.Value(e.Key)))
		}
	}
	st.lister.Release(&space)
	return at, nil
}

// writeOne is [program.write] for a single value. It spares the usual keys and values of maps the loop.
func (c *program) writeOne(o *output, at, p mem.Pointer, depth int) (mem.Pointer, error) {
	if !mem.After(at, o.limit) {
		switch op := c.only; {
		case op == opString, op == opText && fast.ValidUTF8String(*(*string)(p)):
			s := *(*string)(p)
			at = putLength(at, len(s))
			if len(s) > mem.Distance(at, o.limit) {
				return o.putContent(at, mem.AsBytes(s)), nil
			}
			mem.Copy(at, mem.StringData(s), len(s))
			return mem.Add(at, len(s)), nil
		case op == opFloat64:
			mem.Store64(at, 0, *(*uint64)(p))
			return mem.Add(at, 8), nil
		case op == opAny && *(*any)(p) != nil:
			return c.first.writeAny(o, at, (*any)(p), depth)
		case op == opSlice && (*mem.Slice)(p).Len > 0 && !c.first.typed && depth <= c.first.deepest:
			s := (*mem.Slice)(p)
			return c.first.sub.write(o, putLength(at, s.Len), s.Data, s.Len, depth+1)
		}
	}
	return c.write(o, at, p, fast.Single, depth)
}

// takesMap reports whether readMap may fill the map at p. It finds duplicates in the map itself.
func (st *step) takesMap(p mem.Pointer) bool { return !st.node.TracksKeys || mem.MapLen(p) == 0 }

// readMap reads n entries, which have been paid for, into the map at p.
func (st *step) readMap(r *compacttoken.Reader, pos int, p mem.Pointer, n, depth int) (_ int, err error) {
	m := st.filler
	m.Revive(&r.Decoding, p)
	m.Open(p, n)
	list := m.Take(&r.Decoding)
	var seen fast.KeyFilter
	var pair mem.Pointer
	for range n {
		if pair == nil || m.Lends {
			pair = m.Next(list)
		}
		start := pos
		if size := shortSize(r, pos); st.keys.only == opString && r.IsShort(pos+1, size) {
			*(*string)(pair), pos = r.KeepShort(pos+1, int(size)), pos+1+int(size)
		} else {
			pos, err = st.keys.readOne(r, pos, pair, depth)
			if err != nil {
				return pos, err
			}
		}
		value := mem.Add(pair, m.ValueOffset)
		if st.node.TracksKeys && st.hasKey(p, pair, &seen) {
			err = fault.For(token.DuplicateKey(start), st.node.Type)
		} else {
			m.Inherit(&r.Decoding, p, pair, value)
			pos, err = st.sub.readOne(r, pos, value, depth)
		}
		if err != nil {
			return pos, fault.At(err, fault.Key(m.Key(pair)))
		}
		m.Put(p, list)
	}
	m.Give(&r.Decoding, list)
	return pos, nil
}

// hasKey reports whether the map at p has the plain key at key, and adds that to seen.
func (st *step) hasKey(p, key mem.Pointer, seen *fast.KeyFilter) bool {
	var isNew bool
	if n := st.node.Key; n.Kind == plan.String {
		isNew = seen.AddString(*(*string)(key))
	} else {
		isNew = seen.AddNumber(mem.LoadUint(key, n.Bits))
	}
	return !isNew && st.typ.Value(p).MapIndex(st.filler.Key(key)).IsValid()
}

// shortSize returns the length at pos if it is of one byte, and otherwise one that IsShort refuses.
func shortSize(r *compacttoken.Reader, pos int) uint64 {
	if pos >= len(r.Buf) {
		return 0
	}
	if lead := r.Buf[pos]; lead < 0x80 {
		return uint64(bits.RotateLeft8(lead, -1)) // too large if it is negative
	}
	return 0
}

// readOne is to [program.read] what [program.writeOne] is to write.
func (c *program) readOne(r *compacttoken.Reader, pos int, p mem.Pointer, depth int) (int, error) {
	switch c.only {
	case opString, opText:
		if size := shortSize(r, pos); c.only == opString && r.IsShort(pos+1, size) {
			*(*string)(p) = r.KeepShort(pos+1, int(size))
			return pos + 1 + int(size), nil
		}
		if text, end := readString(r, pos, c.only == opText); end > 0 {
			*(*string)(p) = text
			return end, nil
		}
	case opFloat64:
		if len(r.Buf)-pos >= 8 {
			*(*uint64)(p) = mem.Load64(mem.Data(r.Buf), pos)
			return pos + 8, nil
		}
	case opSlice:
		if end := c.first.readOnlyString(r, pos, (*[]string)(p), depth); end > 0 {
			return end, nil
		}
		fallthrough
	case opAny:
		return c.first.readOther(r, pos, p, depth)
	}
	return c.read(r, pos, p, fast.Single, depth)
}

// readOnlyString reads the slice of st into a zero one if it holds one string, as a
// header mostly does. Otherwise it returns 0.
func (st *step) readOnlyString(r *compacttoken.Reader, pos int, list *[]string, depth int) int {
	const one = 1 << 1 // as a length is written
	op, budget, floor := st.sub.only, r.Budget, r.Floor
	if op != opString && op != opText || st.typed || depth > st.deepest || r.Spares != nil ||
		pos >= len(r.Buf) || r.Buf[pos] != one || !r.TryReserve(&st.node.Cost, pos+1, 1, 0) {
		return 0
	}
	text, end := readString(r, pos+1, op == opText)
	if end <= 0 {
		r.Budget, r.Floor = budget, floor
		return 0
	}
	*list = r.Slab.Listed(text)
	return end
}
