//go:build !godwit.safe

package jsonengine

import (
	"reflect"
	"slices"
	"time"

	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/core"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/jsonwire"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/rfc3339"
	"github.com/godwit-codec/godwit/internal/walk"
)

// single is the count of a value that is no element of an array.
const single = -1

// room is the spare capacity that each instruction starts with: enough for its
// text and for a literal or a bracket.
const room = maxText + 16

// run appends the value at p, or the count > 0 values that start there with
// commas between them.
func (w *Writer) run(b []byte, prog *program, p mem.Pointer, count int) (_ []byte, err error) {
	if w.Depth+prog.depth > w.Config.MaxDepth {
		return w.runAtLimit(b, prog, p, count)
	}
	index := 0
	for pc := 0; ; pc++ {
		in := &prog.code[pc]
		if cap(b)-len(b) < room {
			b = w.Grow(b, room)
		}
		mem.Copy16(mem.Data(b), len(b), mem.Pointer(&in.text), 0)
		mem.Copy16(mem.Data(b), len(b)+16, mem.Pointer(&in.text), 16)
		b = b[:len(b)+int(in.length)]

		v := mem.Add(p, in.offset)
		omit := false
		switch in.op {
		case putText:
			continue
		case putEnd:
			if index++; index >= count {
				return b, nil
			}
			if w.Sink != nil {
				b = w.Spill(b)
			}
			b = append(b, ',')
			p, pc = mem.Add(p, prog.size), -1
			continue
		case putComma:
			if b[len(b)-1] != '{' {
				b = append(b, ',')
			}
			continue

		case putBool:
			if *(*bool)(v) {
				b = append(b, "true"...)
			} else {
				b = append(b, "false"...)
			}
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
			b = jsonwire.AppendInt(b, *(*int64)(v))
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
			b = jsonwire.AppendString(b, *(*string)(v), w.Escaping)
			continue
		case putFloat32:
			if f := *(*float32)(v); jsonwire.IsFinite(float64(f)) {
				b = jsonwire.AppendFloat32(b, f)
				continue
			}
			b, err = w.byWalk(b, in, v)
		case putFloat64:
			if f := *(*float64)(v); jsonwire.IsFinite(f) {
				b = jsonwire.AppendFloat64(b, f)
				continue
			}
			b, err = w.byWalk(b, in, v)
		case putTime:
			if b, err = rfc3339.Append(append(b, '"'), *(*time.Time)(v)); err == nil {
				b = append(b, '"')
				continue
			}
			b, err = w.byWalk(b, in, v)
		case putBytes:
			if data := *(*[]byte)(v); data != nil || !in.nullable {
				b = appendBase64(b, data)
			} else {
				b = append(b, "null"...)
			}
			continue

		case putPointer:
			if v = *(*mem.Pointer)(v); v == nil {
				b = append(b, "null"...)
				continue
			}
			fallthrough
		case putStruct:
			w.Depth += in.depth
			b, err = w.run(b, in.sub, v, single)
			w.Depth -= in.depth
		case putEmbedded:
			if v = *(*mem.Pointer)(v); v != nil {
				b, err = w.run(b, in.sub, v, single)
			}
		case putSlice:
			s := (*mem.Slice)(v)
			if s.Len == 0 && s.Data != nil && w.Depth+in.depth < w.Config.MaxDepth {
				b = append(b, "[]"...)
				continue
			}
			b, err = w.array(b, in, s.Data, s.Len)
		case putArray:
			b, err = w.array(b, in, v, in.node.Len)
		case putMap:
			b, err = w.object(b, in, v)
		case putInterface:
			b, err = w.dynamic(b, in, v)
		case putByWalk:
			b, err = w.byWalk(b, in, v)

		case omitZero8:
			omit = *(*uint8)(v) == 0
		case omitZero16:
			omit = *(*uint16)(v) == 0
		case omitZero32:
			omit = *(*uint32)(v) == 0
		case omitZero64:
			omit = *(*uint64)(v) == 0
		case omitZeroFloat32:
			omit = *(*float32)(v) == 0
		case omitZeroFloat64:
			omit = *(*float64)(v) == 0
		case omitNil: // the first word of each such kind is nil exactly if the value is
			omit = *(*mem.Pointer)(v) == nil
		case omitEmptyLen: // a string's header is the start of a slice's
			omit = len(*(*string)(v)) == 0
		case omitEmptyMap, omitByPlan:
			omit = in.omits(v)
		}
		if omit {
			pc = int(in.jump) - 1
		} else if err != nil {
			return b, in.locate(err, index, count)
		}
	}
}

func (in *instruction) omits(v mem.Pointer) bool {
	if in.op == omitEmptyMap {
		return *(*mem.Pointer)(v) == nil || in.entries.Len(v) == 0
	}
	return in.field.Omits(in.typ.Value(v))
}

// locate adds the way from a program's values to an instruction's to err.
func (in *instruction) locate(err error, index, count int) error {
	if in.operand != nil {
		err = fault.For(err, in.node.Type)
		for _, step := range slices.Backward(in.path) {
			err = fault.At(err, step)
		}
	}
	if count != single {
		err = fault.At(err, fault.Index(index))
	}
	return err
}

// runAtLimit is run for values that may be too deep, whose flattened
// containers must be counted one by one.
func (w *Writer) runAtLimit(b []byte, prog *program, p mem.Pointer, count int) ([]byte, error) {
	w.Buf = b
	for i := range max(count, 1) {
		if i > 0 {
			w.Buf = append(w.Buf, ',')
		}
		if err := walk.Encode(w, prog.node, prog.typ.Value(mem.Add(p, uintptr(i)*prog.size))); err != nil {
			return w.Buf, new(instruction).locate(err, i, count)
		}
	}
	return w.Buf, nil
}

func (w *Writer) byWalk(b []byte, in *instruction, v mem.Pointer) ([]byte, error) {
	w.Buf = b
	w.Depth += in.depth
	err := walk.Encode(w, in.node, in.typ.Value(v))
	w.Depth -= in.depth
	return w.Buf, err
}

// array appends the n elements at first, which is nil for a nil slice.
func (w *Writer) array(b []byte, in *instruction, first mem.Pointer, n int) (_ []byte, err error) {
	if first == nil && in.nullable {
		return append(b, "null"...), nil
	}
	w.Depth += in.depth
	if err = w.Enter(); err != nil {
		return b, err
	}
	if b = append(b, '['); n > 0 {
		b, err = w.run(b, in.sub, first, n)
	}
	w.Depth -= in.depth + 1
	return append(b, ']'), err
}

// dynamic appends what the interface at v holds.
func (w *Writer) dynamic(b []byte, in *instruction, v mem.Pointer) (_ []byte, err error) {
	if *(*mem.Pointer)(v) == nil { // its type word
		return append(b, "null"...), nil
	}
	var held any
	empty := in.node.Type == anyType
	if empty {
		held = *(*any)(v)
	} else {
		held = in.typ.Value(v).Interface()
	}
	if w.Config.Rules == nil && !w.Config.Has(config.ValidateUTF8) { // no option changes how these are written
		switch x := held.(type) {
		case string:
			return jsonwire.AppendString(b, x, w.Escaping), nil
		case float64:
			if jsonwire.IsFinite(x) {
				return jsonwire.AppendFloat64(b, x), nil
			}
		}
	}
	n := in.node.Planner.Node(reflect.TypeOf(held))
	isPointer := n.Kind == plan.Pointer
	if !isPointer && (!empty || n.Type.Kind() == reflect.Pointer) {
		return w.byWalk(b, in, v)
	}
	e := core.EncoderOf(n)
	if isPointer {
		if err = w.Hop(); err != nil {
			return b, err
		}
		v = e.Type.Unbox(v)
	} else {
		v = e.Unbox((*any)(v))
	}
	w.Buf = b
	w.Depth += in.depth
	err = e.Run(w, v)
	w.Depth -= in.depth
	if isPointer {
		w.Hops--
	}
	return w.Buf, err
}

var anyType = reflect.TypeFor[any]()
