//go:build !godwit.safe

package jsonengine

import (
	"github.com/godwit-codec/godwit/internal/format/json/jsonwire"
	"github.com/godwit-codec/godwit/internal/mem"
)

// array appends the n elements at first, which is nil for a nil slice.
func (w writer) array(b []byte, st *writeStep, first mem.Pointer, n int) (_ []byte, err error) {
	if first == nil && st.nullable {
		return append(b, "null"...), nil
	}
	w.Descend(st.depth)
	err = w.Enter()
	if err != nil {
		return b, err
	}
	b = append(b, '[')
	if n > 0 {
		var longer []byte
		if loop := leafLoops[st.sub.leaf]; loop != nil && w.Sink == nil {
			longer = loop(b, first, n, st.escaping)
		}
		if longer != nil {
			b = longer[:len(longer)-1]
		} else {
			b, err = w.run(b, st.sub, first, n)
		}
	}
	w.Ascend(st.depth + 1)
	return append(b, ']'), err
}

// leafLoops holds the loops for arrays of the commonest leaves. Each puts a comma after
// every element, and returns nil if one cannot be written.
var leafLoops = [putTime + 1]func(b []byte, first mem.Pointer, n int, e jsonwire.Escaping) []byte{
	putInt8: appendIntegers[int8], putInt16: appendIntegers[int16], putInt32: appendIntegers[int32], putInt64: appendIntegers[int64],
	putUint8: appendIntegers[uint8], putUint16: appendIntegers[uint16], putUint32: appendIntegers[uint32], putUint64: appendIntegers[uint64],
	putString: appendStrings,
}

func appendIntegers[T int8 | int16 | int32 | int64 | uint8 | uint16 | uint32 | uint64](b []byte, first mem.Pointer, n int, _ jsonwire.Escaping) []byte {
	for _, x := range mem.Elements[T](first, n) {
		if signed := ^T(0) < 0; signed {
			b = append(jsonwire.AppendInt(b, int64(x)), ',')
		} else {
			b = append(jsonwire.AppendUint(b, uint64(x)), ',')
		}
	}
	return b
}

func appendStrings(b []byte, first mem.Pointer, n int, e jsonwire.Escaping) []byte {
	for _, s := range mem.Elements[string](first, n) {
		b = jsonwire.AppendString(b, s, e)
		if b == nil {
			return nil
		}
		b = append(b, ',')
	}
	return b
}
