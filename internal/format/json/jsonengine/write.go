//go:build !godwit.safe

package jsonengine

import (
	"slices"
	"time"

	"github.com/godwit-codec/godwit/internal/fast"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/format/json/jsonwire"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/walk"
)

// room is the spare capacity that each step starts with: enough for its
// text and for a literal or a bracket.
const room = maxText + 16

// run appends the value at p, or the count > 0 values that start there with
// commas between them.
//
// The loop goes from step to step. Each writes its text and then its value, unless its
// guard jumps over the member. putEnd jumps back to the first step for as long as
// elements are left. A case that has written its value goes on to the next step at
// once; one that leaves the switch has set err.
//
// The compiler saves and restores every live variable around each call, so the
// loop keeps few: what it seldom needs is in an array, which stays in memory.
func (w writer) run(b []byte, prog *writeProgram, p mem.Pointer, count int) ([]byte, error) {
	if w.Depth > prog.deepest {
		return w.runAtLimit(b, prog, p, count)
	}
	const index, total = 0, 1
	elements := [...]int{index: 0, total: count}
	for st := &prog.code[0]; ; st = st.next() {
	step:
		if cap(b)-len(b) < room {
			b = w.Grow(b, room)
		}
		if st.guard != noGuard {
			for st.guard == omitStepZero64 && *(*uint64)(mem.Add(p, st.probe))&st.mask == 0 {
				st = st.next()
			}
			if st.guard != omitStepZero64 && st.guard != noGuard && st.omits(mem.Add(p, st.probe)) {
				st = st.jump
				goto step
			}
			if st.guard != noGuard && mem.Load8(mem.Data(b), len(b)-1) != '{' { // the object has been opened in b
				b = putByte(b, ',')
			}
		}
		*(*[maxText]byte)(mem.End(b)) = st.text
		b = b[:len(b)+int(st.length)]

		var err error
		v, op := mem.Add(p, st.offset), st.op
	value:
		switch op {
		case putText:
			continue
		case putEnd:
			elements[index]++
			if elements[index] >= elements[total] {
				return b, nil
			}
			b = putByte(b, ',')
			if w.Sink != nil {
				b = w.Spill(b)
			}
			p, st = mem.Add(p, st.probe), st.jump
			goto step
		case putBool:
			word, size := uint64(falseWord), len("false")
			if *(*bool)(v) {
				word, size = trueWord, len("true")
			}
			mem.Store64(mem.End(b), 0, word)
			b = b[:len(b)+size]
			continue
		case putInt8:
			b = jsonwire.AppendInt(b, int64(*(*int8)(v)))
			continue
		case putInt16:
			b = jsonwire.AppendInt(b, int64(*(*int16)(v)))
			continue
		case putInt32:
			b = jsonwire.AppendInt(b, int64(*(*int32)(v)))
			continue
		case putInt64:
			if x := *(*int64)(v); uint64(x) < 10 {
				b = putByte(b, '0'+byte(x))
			} else {
				b = jsonwire.AppendInt(b, x)
			}
			continue
		case putUint8:
			b = jsonwire.AppendUint(b, uint64(*(*uint8)(v)))
			continue
		case putUint16:
			b = jsonwire.AppendUint(b, uint64(*(*uint16)(v)))
			continue
		case putUint32:
			b = jsonwire.AppendUint(b, uint64(*(*uint32)(v)))
			continue
		case putUint64:
			b = jsonwire.AppendUint(b, *(*uint64)(v))
			continue
		case putString:
			if longer := jsonwire.AppendString(b, *(*string)(v), st.escaping); longer != nil {
				b = longer
				continue
			}
			b, err = w.byReference(b, st, mem.Add(p, st.offset))
		case putFloat32:
			if f := *(*float32)(v); jsonwire.IsFinite(float64(f)) {
				b = jsonwire.AppendFloat32(b, f)
				continue
			}
			b, err = w.byReference(b, st, mem.Add(p, st.offset))
		case putFloat64:
			if f := *(*float64)(v); jsonwire.IsFinite(f) {
				b = jsonwire.AppendFloat64(b, f)
				continue
			}
			b, err = w.byReference(b, st, mem.Add(p, st.offset))
		case putTime:
			if longer, err := w.Spec.AppendTime(b, *(*time.Time)(v)); err == nil {
				b = longer
				continue
			}
			b, err = w.byReference(b, st, mem.Add(p, st.offset))
		case putLeafPointer:
			v, op = *(*mem.Pointer)(v), st.leaf
			if v != nil {
				goto value
			}
			b = putNull(b)
			continue
		case putPointer:
			v = *(*mem.Pointer)(v)
			if v == nil {
				b = putNull(b)
				continue
			}
			w.Descend(st.depth)
			b, err = w.run(b, st.sub, v, fast.Single)
			w.Ascend(st.depth)
		case putSlice:
			s := (*mem.Slice)(v)
			if s.Len == 0 && s.Data != nil && w.Depth < st.deepest {
				b = putByte(putByte(b, '['), ']')
				continue
			}
			b, err = w.array(b, st, s.Data, s.Len)
		case putMap:
			b, err = w.object(b, st, v)
		case putInterface:
			b, err = w.dynamic(b, st, v)
		default:
			b, err = w.uncommon(b, st, v)
		}
		if err != nil {
			return b, st.locate(err, elements[index], elements[total])
		}
	}
}

// The literals as words.
const (
	nullWord  = 'n' | 'u'<<8 | 'l'<<16 | 'l'<<24
	trueWord  = 't' | 'r'<<8 | 'u'<<16 | 'e'<<24
	falseWord = 'f' | 'a'<<8 | 'l'<<16 | 's'<<24 | 'e'<<32
)

// putByte is append for a b that is known to have room, and so makes no call.
func putByte(b []byte, c byte) []byte {
	b = b[:len(b)+1]
	b[len(b)-1] = c
	return b
}

// putNull is like putByte.
func putNull(b []byte) []byte {
	b = b[:len(b)+len("null")]
	mem.Store32(mem.Data(b), len(b)-len("null"), nullWord)
	return b
}

// uncommon runs the opcodes that do not earn a place in the loop.
func (w writer) uncommon(b []byte, st *writeStep, v mem.Pointer) ([]byte, error) {
	switch st.op {

	case putSpecFloat:
		var f float64
		if st.node.Bits == 64 {
			f = *(*float64)(v)
		} else {
			f = float64(*(*float32)(v))
		}
		if jsonwire.IsFinite(f) {
			return w.Spec.Float(b, f, st.node.Bits), nil
		}
	case putMarshalText:
		return w.byMarshalText(b, st, v)
	case putMarshalJSON:
		return w.byMarshalJSON(b, st, v)
	case putBytes:
		if data := *(*[]byte)(v); data != nil || !st.nullable {
			return jsonwire.AppendBytes(b, data), nil
		}
		return append(b, "null"...), nil
	case putStruct:
		w.Descend(st.depth)
		b, err := w.run(b, st.sub, v, fast.Single)
		w.Ascend(st.depth)
		return b, err
	case putArray:
		return w.array(b, st, v, st.node.Len)
	case putEmbedded:
		v = *(*mem.Pointer)(v)
		if v != nil {
			return w.run(b, st.sub, v, fast.Single)
		}
		return b, nil
	}
	return w.byReference(b, st, v)
}

// omits reports whether the guard, which looks at v, leaves its member out.
func (st *writeStep) omits(v mem.Pointer) bool {
	switch st.guard {
	case omitZero8:
		return *(*uint8)(v) == 0
	case omitZero16:
		return *(*uint16)(v) == 0
	case omitZero32:
		return uint64(*(*uint32)(v))&st.mask == 0
	case omitZero64:
		return *(*uint64)(v)&st.mask == 0
	case omitEmptyMap:
		return fast.IsNilMap(v) || st.fieldType.Value(v).Len() == 0
	case omitZeroTime:
		return (*time.Time)(v).IsZero()
	case omitByPlan:
		return st.field.Omits(st.fieldType.Value(v))
	}
	return false
}

// locate adds the way from a program's values to a step's to err.
func (st *writeStep) locate(err error, index, count int) error {
	if st.operand != nil && st.node != nil {
		err = fault.For(err, st.node.Type)
		for _, step := range slices.Backward(st.path) {
			err = fault.At(err, step)
		}
	}
	if count != fast.Single {
		err = fault.At(err, fault.Index(index))
	}
	return err
}

// runAtLimit is run for values that may be too deep, whose flattened
// containers must be counted one by one.
func (w writer) runAtLimit(b []byte, prog *writeProgram, p mem.Pointer, count int) ([]byte, error) {
	w.Buf = b
	for i := range max(count, 1) {
		if i > 0 {
			w.Buf = append(w.Buf, ',')
		}
		if err := walk.Encode(w.Writer, prog.node, prog.typ.Value(mem.Add(p, uintptr(i)*prog.size))); err != nil {
			return w.Buf, new(writeStep).locate(err, i, count)
		}
	}
	return w.Buf, nil
}

func (w writer) byReference(b []byte, st *writeStep, v mem.Pointer) ([]byte, error) {
	w.Buf = b
	w.Descend(st.depth)
	err := walk.Encode(w.Writer, st.node, st.typ.Value(v))
	w.Ascend(st.depth)
	return w.Buf, err
}
