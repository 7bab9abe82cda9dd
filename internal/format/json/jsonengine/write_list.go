//go:build !godwit.safe

package jsonengine

import (
	"github.com/godwit-codec/godwit/internal/format/json/jsonwire"
	"github.com/godwit-codec/godwit/internal/mem"
)

// array writes the count elements at first, which is nil for a nil slice.
func (w writer) array(n int, st *writeStep, first mem.Pointer, count int) (_ int, err error) {
	if first == nil && st.nullable {
		return w.putNull(n), nil
	}
	if w.Depth+st.depth >= w.Config.MaxDepth {
		return n, w.TooDeep()
	}
	n = w.putByte(n, '[')
	if count == 0 {
		return w.putByte(n, ']'), nil
	}
	if loop := leafLoops[st.sub.leaf]; loop != nil && w.Sink == nil {
		if end := loop(w, n, first, count, st.escaping); end >= 0 {
			return w.putByte(end-1, ']'), nil
		}
	}
	w.Descend(st.depth + 1)
	n, err = w.run(n, st.sub, first, count)
	w.Ascend(st.depth + 1)
	return w.putByte(w.withRoom(n), ']'), err
}

// leafLoops holds the loops for arrays of the commonest leaves. Each puts a comma after
// every element, and returns a negative length if one cannot be written.
var leafLoops = [putTime + 1]func(w writer, n int, first mem.Pointer, count int, e jsonwire.Escaping) int{
	putInt8: putIntegers[int8], putInt16: putIntegers[int16], putInt32: putIntegers[int32], putInt64: putIntegers[int64],
	putUint8: putIntegers[uint8], putUint16: putIntegers[uint16], putUint32: putIntegers[uint32], putUint64: putIntegers[uint64],
	putString: putStrings,
}

func putIntegers[T int8 | int16 | int32 | int64 | uint8 | uint16 | uint32 | uint64](w writer, n int, first mem.Pointer, count int, _ jsonwire.Escaping) int {
	for _, x := range mem.Elements[T](first, count) {
		n = w.withRoom(n)
		if signed := ^T(0) < 0; signed {
			n += jsonwire.PutInt(w.number(n), int64(x))
		} else {
			n += jsonwire.PutUint(w.number(n), uint64(x))
		}
		n = w.putByte(n, ',')
	}
	return n
}

func putStrings(w writer, n int, first mem.Pointer, count int, e jsonwire.Escaping) int {
	for i := range uintptr(count) {
		n = w.putString(n, *(*string)(mem.Add(first, i*mem.SizeOf[string]())), e)
		if n < 0 {
			break
		}
		n = w.putByte(n, ',')
	}
	return n
}
