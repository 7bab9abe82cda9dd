//go:build !godwit.safe

package compactengine

import (
	"reflect"

	"github.com/godwit-codec/godwit/internal/fast"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/format/compact/compacttoken"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/plan"
)

// A nativeMap names a map type that is common enough for a loop of its own,
// which needs no scratch space.
type nativeMap uint8

const (
	nativeNone nativeMap = iota
	nativeStringString
	nativeStringInt
	nativeIntString
	nativeIntInt
)

// nativeMapOf returns the loop for t, whose keys and values have the given opcodes.
func nativeMapOf(key, value opcode, t reflect.Type) nativeMap {
	if key < opInt16 || key > opString || value < opInt16 || value > opString {
		return nativeNone // an option applies to one of them
	}
	switch text, number := reflect.TypeFor[string](), reflect.TypeFor[int](); [2]reflect.Type{t.Key(), t.Elem()} {
	case [2]reflect.Type{text, text}:
		return nativeStringString
	case [2]reflect.Type{text, number}:
		return nativeStringInt
	case [2]reflect.Type{number, text}:
		return nativeIntString
	case [2]reflect.Type{number, number}:
		return nativeIntInt
	}
	return nativeNone
}

// writeMap writes the map at p, whose entries are at the given depth.
func (st *step) writeMap(o *output, at, p mem.Pointer, depth int) (_ mem.Pointer, err error) {
	m := st.copier
	n := m.Len(p)
	at = putLength(at, n)
	if n == 0 {
		return at, nil
	}
	pairs := m.Collect(p, n)
	if st.node.Order != plan.Unordered {
		m.Spell(pairs)
		pairs.Sort()
	}
	for i := range uint64(n) {
		if st.node.Order != plan.Unordered {
			i = pairs.Order[i]
		}
		pair := m.At(pairs, i)
		at, err = st.keys.write(o, at, pair, fast.Single, depth)
		if err == nil {
			at, err = st.sub.write(o, at, mem.Add(pair, m.ValueOffset), fast.Single, depth)
		}
		if err != nil {
			return at, fault.At(err, fault.Key(m.Key(pair)))
		}
	}
	m.Release(pairs)
	return at, err
}

func (st *step) takesMap(p mem.Pointer) bool { return !st.node.TracksKeys }

// readMap reads n entries, which have been paid for, into the map at p.
func (st *step) readMap(r *compacttoken.Reader, pos int, p mem.Pointer, n, depth int) (_ int, err error) {
	m := st.filler
	m.Open(p, n)
	list := m.Take(&r.Decoding)
	for range n {
		pair := m.Next(list)
		pos, err = st.keys.read(r, pos, pair, fast.Single, depth)
		if err != nil {
			return pos, err
		}
		pos, err = st.sub.read(r, pos, mem.Add(pair, m.ValueOffset), fast.Single, depth)
		if err != nil {
			return pos, fault.At(err, fault.Key(m.Key(pair)))
		}
		m.Put(p, list)
	}
	m.Give(&r.Decoding, list)
	return pos, nil
}
