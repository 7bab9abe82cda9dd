//go:build !godwit.safe

package compactengine

import (
	"reflect"

	"github.com/godwit-codec/godwit/internal/fast"
	"github.com/godwit-codec/godwit/internal/format/compact/compacttoken"
	"github.com/godwit-codec/godwit/internal/format/compact/compactwire"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/token"
)

// entries is the means of reaching the entries of one map type.
type entries struct {
	*mem.Map
	native nativeMap
	keys   *program // set if entries are written in the order of their keys
}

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
	m := st.entries
	switch m.native {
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
	if b = putLength(b, n); n == 0 {
		return b, nil
	}
	pairs := m.Collect(p, n)
	if m.keys != nil && n > 1 {
		b, err = st.writeSorted(w, b, pairs.Data, n, depth)
	} else {
		b, err = st.sub.write(w, b, pairs.Data, n, depth)
	}
	m.Release(pairs)
	return b, err
}

func writeNative[K comparable, V any](w *compacttoken.Writer, b []byte, m map[K]V, key func([]byte, K) []byte, value func([]byte, V) []byte) []byte {
	left := len(m)
	if b = putLength(b, left); left == 0 {
		return b
	}
	for k, v := range m {
		if cap(b)-len(b) < headroom {
			b = w.Grow(b, headroom)
		}
		b = value(key(b, k), v)
		if left--; left == 0 {
			break // spares the iterator its search of the remaining slots
		}
	}
	return b
}

func writeString(b []byte, s string) []byte { return compactwire.AppendString(b, s) }
func writeInt(b []byte, x int) []byte       { return compactwire.AppendInt(b, int64(x)) }

// writeSorted writes n pairs in the order of their encoded keys.
func (st *step) writeSorted(w *compacttoken.Writer, b []byte, pairs mem.Pointer, n, depth int) (_ []byte, err error) {
	keys := fast.NewList()
	defer keys.Release()
	pair := func(i int) mem.Pointer { return mem.Add(pairs, uintptr(i)*st.sub.stride) }
	for i := range n {
		text, _ := st.entries.keys.write(st.sub.engine.detached, keys.Text, pair(i), single, depth) // such a key cannot fail
		keys.AddText(text)
	}
	for _, i := range keys.Sorted() {
		if b, err = st.sub.write(w, b, pair(int(i)), single, depth); err != nil {
			break
		}
	}
	return b, err
}

// readMap reads n entries, which have been paid for, into the map at p.
func (st *step) readMap(r *compacttoken.Reader, pos int, p mem.Pointer, n, depth int) (_ int, err error) {
	m := st.entries
	if *(*mem.Pointer)(p) == nil { // a map is one pointer
		r.Budget -= int64(token.MapCost(n, uintptr(st.cost)))
		m.Make(p, min(n, token.MaxMapHint))
	}
	pair := m.Scratch(1)
	for range n {
		if pos, err = st.sub.read(r, pos, pair.Data, single, depth); err != nil {
			break
		}
		m.Move(p, pair.Data)
	}
	m.Release(pair)
	return pos, err
}
