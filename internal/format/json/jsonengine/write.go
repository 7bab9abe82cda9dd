//go:build !godwit.safe

package jsonengine

import (
	"reflect"
	"slices"
	"strconv"
	"time"

	"github.com/godwit-codec/godwit/internal/core"
	"github.com/godwit-codec/godwit/internal/fast"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/format/json/jsonwire"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/walk"
)

// room is the spare capacity that each step starts with: enough for its
// text and for a literal or a bracket.
const room = maxText + 16

// run appends the value at p, or the count > 0 values that start there with
// commas between them.
//
// The loop follows a chain of steps. Each writes its text and then its value, and
// leads to its next. A test of omission jumps over its field instead, and putEnd
// jumps back to the first step for as long as elements are left.
//
// The compiler saves and restores every live variable around each call, so the
// loop keeps few: what it seldom needs is in an array, which stays in memory.
func (w writer) run(b []byte, prog *writeProgram, p mem.Pointer, count int) ([]byte, error) {
	if w.Depth > prog.deepest {
		return w.runAtLimit(b, prog, p, count)
	}
	const index, total = 0, 1
	elements := [...]int{index: 0, total: count}
	for st := &prog.code[0]; ; {
		if cap(b)-len(b) < room {
			b = w.Grow(b, room)
		}
		*(*[maxText]byte)(mem.Add(mem.Data(b), len(b))) = st.text
		b = b[:len(b)+int(st.length)]

		var err error
		switch v := mem.Add(p, st.offset); st.op {
		case putText:
		case putEnd:
			elements[index]++
			if elements[index] >= elements[total] {
				return b, nil
			}
			b = append(b, ',')
			if w.Sink != nil {
				b = w.Spill(b)
			}
			p, st = mem.Add(p, st.stride), st.jump
			continue
		case putComma:
			if b[len(b)-1] != '{' {
				b = append(b, ',')
			}
		case putBool:
			if *(*bool)(v) {
				b = append(b, "true"...)
			} else {
				b = append(b, "false"...)
			}
		case putInt8:
			b = jsonwire.AppendInt(b, int64(*(*int8)(v)))
		case putInt16:
			b = jsonwire.AppendInt(b, int64(*(*int16)(v)))
		case putInt32:
			b = jsonwire.AppendInt(b, int64(*(*int32)(v)))
		case putInt64:
			b = jsonwire.AppendInt(b, *(*int64)(v))
		case putUint8:
			b = jsonwire.AppendUint(b, uint64(*(*uint8)(v)))
		case putUint16:
			b = jsonwire.AppendUint(b, uint64(*(*uint16)(v)))
		case putUint32:
			b = jsonwire.AppendUint(b, uint64(*(*uint32)(v)))
		case putUint64:
			b = jsonwire.AppendUint(b, *(*uint64)(v))
		case putString:
			b = jsonwire.AppendString(b, *(*string)(v), w.Spec.Escaping)
		case putFloat64:
			if f := *(*float64)(v); jsonwire.IsFinite(f) {
				b = jsonwire.AppendFloat64(b, f)
			} else {
				b, err = w.byReference(b, st, v)
			}
		case putPointer:
			v = *(*mem.Pointer)(v)
			if v == nil {
				b = append(b, "null"...)
			} else {
				b, err = w.nested(b, st, v)
			}
		case putSlice:
			if s := (*mem.Slice)(v); s.Len == 0 && s.Data != nil && w.Depth < st.deepest {
				b = append(b, "[]"...)
			} else {
				b, err = w.array(b, st, s.Data, s.Len)
			}
		case putMap:
			b, err = w.object(b, st, v)
		case putInterface:
			b, err = w.dynamic(b, st, v)
		case omitZero8, omitZero16, omitZero32, omitZero64:
			st = st.passEmpty(p)
			continue
		case omitEmptyMap, omitByPlan:
			if st.omits(v) {
				st = st.jump
				continue
			}
		default:
			b, err = w.uncommon(b, st, v)
		}
		if err != nil {
			return b, st.locate(err, elements[index], elements[total])
		}
		st = st.next
	}
}

// uncommon runs the opcodes that do not earn a place in the loop.
func (w writer) uncommon(b []byte, st *writeStep, v mem.Pointer) ([]byte, error) {
	switch st.op {
	case putFloat32:
		if f := *(*float32)(v); jsonwire.IsFinite(float64(f)) {
			return jsonwire.AppendFloat32(b, f), nil
		}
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
	case putTime:
		if longer, err := w.Spec.AppendTime(b, *(*time.Time)(v)); err == nil {
			return longer, nil
		}
	case putBytes:
		if data := *(*[]byte)(v); data != nil || !st.nullable {
			return jsonwire.AppendBytes(b, data), nil
		}
		return append(b, "null"...), nil
	case putStruct:
		return w.nested(b, st, v)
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

// nested appends the value at v by the step's own program.
func (w writer) nested(b []byte, st *writeStep, v mem.Pointer) ([]byte, error) {
	w.Descend(st.depth)
	b, err := w.run(b, st.sub, v, fast.Single)
	w.Ascend(st.depth)
	return b, err
}

// passEmpty runs a test for zero, and those that follow it while their fields
// are left out too. It returns the next step.
func (st *writeStep) passEmpty(p mem.Pointer) *writeStep {
	for {
		var bits uint64
		v := mem.Add(p, st.offset)
		if st.op == omitZero64 { //nolint:staticcheck // a switch would not test the commonest width first
			bits = *(*uint64)(v)
		} else if st.op == omitZero8 {
			bits = uint64(*(*uint8)(v))
		} else if st.op == omitZero32 {
			bits = uint64(*(*uint32)(v))
		} else {
			bits = uint64(*(*uint16)(v))
		}
		if bits&st.mask != 0 {
			return st.next
		}
		if !st.chained {
			return st.jump
		}
		st = st.jump
	}
}

func (st *writeStep) omits(v mem.Pointer) bool {
	if st.op == omitEmptyMap {
		return *(*mem.Pointer)(v) == nil || st.entries.Len(v) == 0
	}
	return st.field.Omits(st.typ.Value(v))
}

// locate adds the way from a program's values to a step's to err.
func (st *writeStep) locate(err error, index, count int) error {
	if st.operand != nil {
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
	switch {
	case n == 0:
	case st.sub.integers != nil && w.Sink == nil:
		b = st.sub.integers(b, first, n)
	default:
		b, err = w.run(b, st.sub, first, n)
	}
	w.Ascend(st.depth + 1)
	return append(b, ']'), err
}

// integerLoops holds the loop for an array of each kind of integer.
var integerLoops = [...]func(b []byte, first mem.Pointer, n int) []byte{
	putInt8: appendIntegers[int8], putInt16: appendIntegers[int16], putInt32: appendIntegers[int32], putInt64: appendIntegers[int64],
	putUint8: appendIntegers[uint8], putUint16: appendIntegers[uint16], putUint32: appendIntegers[uint32], putUint64: appendIntegers[uint64],
}

func appendIntegers[T int8 | int16 | int32 | int64 | uint8 | uint16 | uint32 | uint64](b []byte, first mem.Pointer, n int) []byte {
	for _, x := range mem.Elements[T](first, n) {
		if signed := ^T(0) < 0; signed {
			b = append(jsonwire.AppendInt(b, int64(x)), ',')
		} else {
			b = append(jsonwire.AppendUint(b, uint64(x)), ',')
		}
	}
	return b[:len(b)-1]
}

// dynamic appends what the interface at v holds.
func (w writer) dynamic(b []byte, st *writeStep, v mem.Pointer) (_ []byte, err error) {
	if *(*mem.Pointer)(v) == nil { // the first word of an interface is nil exactly if the interface is
		return append(b, "null"...), nil
	}
	var held any
	empty := st.node.Type == anyType
	if empty {
		held = *(*any)(v)
	} else {
		held = st.typ.Value(v).Interface()
	}
	if st.plainAny {
		switch x := held.(type) {
		case string:
			return jsonwire.AppendString(b, x, w.Spec.Escaping), nil
		case float64:
			if jsonwire.IsFinite(x) && w.Spec.Float == nil {
				return jsonwire.AppendFloat64(b, x), nil
			}
		case bool:
			return strconv.AppendBool(b, x), nil
		}
	}
	n := st.node.Planner.Node(reflect.TypeOf(held))
	isPointer := n.Kind == plan.Pointer
	if !isPointer && (!empty || n.Type.Kind() == reflect.Pointer) {
		return w.byReference(b, st, v)
	}
	e := core.EncoderOf(n)
	if isPointer {
		err = w.Hop()
		if err != nil {
			return b, err
		}
		v = e.Type.Unbox(v)
	} else {
		v = e.Unbox((*any)(v))
	}
	w.Buf = b
	w.Descend(st.depth)
	err = e.Run(w.Writer, v)
	w.Ascend(st.depth)
	if isPointer {
		w.Unhop()
	}
	return w.Buf, err
}

var anyType = reflect.TypeFor[any]()
