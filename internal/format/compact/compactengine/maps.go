//go:build !godwit.safe

package compactengine

import (
	"reflect"

	"github.com/godwit-codec/godwit/internal/fast"
	"github.com/godwit-codec/godwit/internal/format/compact/compacttoken"
	"github.com/godwit-codec/godwit/internal/format/compact/compactwire"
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
	if key < firstVarint || key > opString || value < firstVarint || value > opString {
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

// writeMap writes the map at p, whose entries are at the given depth. b has headroom.
func (st *step) writeMap(w *compacttoken.Writer, b []byte, p mem.Pointer, depth int) (_ []byte, err error) {
	m := st.copier
	switch st.native {
	case nativeStringString:
		return writeNative(w, b, *(*map[string]string)(p), writeString, writeString), nil
	case nativeStringInt:
		return writeNative(w, b, *(*map[string]int)(p), writeString, writeInt), nil
	case nativeIntString:
		return writeNative(w, b, *(*map[int]string)(p), writeInt, writeString), nil
	case nativeIntInt:
		return writeNative(w, b, *(*map[int]int)(p), writeInt, writeInt), nil
	}
	n := m.Len(p)
	b = putLength(b, n)
	if n == 0 {
		return b, nil
	}
	pairs := m.Collect(p, n)
	if st.node.Order == plan.Unordered {
		b, err = st.sub.write(w, b, pairs.Data, n, depth)
	} else {
		m.Spell(pairs)
		pairs.Sort()
		for i := 0; i < n && err == nil; i++ {
			b, err = st.sub.write(w, b, m.At(pairs, pairs.Order[i]), fast.Single, depth)
		}
	}
	m.Release(pairs)
	return b, err
}

func writeNative[K comparable, V any](w *compacttoken.Writer, b []byte, m map[K]V, key func([]byte, K) []byte, value func([]byte, V) []byte) []byte {
	left := len(m)
	b = putLength(b, left)
	if left == 0 {
		return b
	}
	for k, v := range m {
		if cap(b)-len(b) < compacttoken.Headroom {
			b = w.Grow(b, compacttoken.Headroom)
		}
		b = value(key(b, k), v)
		left--
		if left == 0 {
			break // spares the iterator its search of the remaining slots
		}
	}
	return b
}

func writeString(b []byte, s string) []byte { return compactwire.AppendString(b, s) }
func writeInt(b []byte, x int) []byte       { return compactwire.AppendInt(b, int64(x)) }

// readMap reads n entries, which have been paid for, into the map at p.
func (st *step) readMap(r *compacttoken.Reader, pos int, p mem.Pointer, n, depth int) (_ int, err error) {
	m := st.filler
	m.Open(p, n)
	list := m.Take(&r.Decoding)
	for range n {
		pos, err = st.sub.read(r, pos, m.Next(list), fast.Single, depth)
		if err != nil {
			return pos, err
		}
		m.Put(p, list)
	}
	m.Give(&r.Decoding, list)
	return pos, nil
}
