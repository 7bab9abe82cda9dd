//go:build !godwit.safe

package jsonengine

import (
	"slices"
	"time"

	"github.com/godwit-codec/godwit/internal/fast"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/format/json/jsonwire"
	"github.com/godwit-codec/godwit/internal/format/rfc3339"
	"github.com/godwit-codec/godwit/internal/mem"
)

// run writes the value at p, or the count > 0 values that start there with
// commas between them.
//
// The loop goes from step to step. Each writes its text and then its value, unless its
// guard jumps over the member. putEnd jumps back to the first step for as long as
// elements are left. A case that has written its value goes on to the next step at
// once; one that leaves the switch has set err.
//
// The compiler saves and restores every live variable around each call, so the
// loop keeps few: what it seldom needs is in an array, which stays in memory.
func (w writer) run(n int, prog *writeProgram, p mem.Pointer, count int) (int, error) {
	if w.Depth > prog.deepest {
		return w.runAtLimit(n, prog, p, count)
	}
	const index, total = 0, 1
	elements := [...]int{index: 0, total: count}
	for st := prog.first; ; st = st.next() {
	step:
		if n+room > cap(w.Buf) {
			n = w.grow(n)
		}
		v, op := mem.Add(p, st.offset), st.op
		if st.special {
			for st.guard == omitStepZero && mem.Load64(p, int(st.probe))&st.mask == 0 {
				st = st.next()
			}
			if st.guard != noGuard {
				if st.guard == omitZero && mem.Load64(p, int(st.probe))&st.mask == 0 || st.guard > omitStepZero && st.omits(mem.Add(p, st.probe)) {
					st = st.jump
					goto step
				}
				if mem.Load8(w.at(n), -1) != '{' { // the output holds at least the object's brace
					n = w.putByte(n, ',')
				}
			}
			v, op = mem.Add(p, st.offset), st.op
			if op == putLeafPointer {
				v, op = *(*mem.Pointer)(v), st.leaf
				if v == nil {
					op = putNull
				}
			}
		}
		*(*[maxText]byte)(w.at(n)) = st.text
		n += int(st.length)

		var err error
		switch op {
		case putText:
			continue
		case putNull:
			n = w.putNull(n)
			continue
		case putEnd:
			elements[index]++
			if elements[index] >= elements[total] {
				return n, nil
			}
			n = w.putByte(n, ',')
			if w.Sink != nil {
				n = w.took(w.Spill(w.Buf[:n]))
			}
			p, st = mem.Add(p, st.probe), st.jump
			goto step
		case putBool:
			n = w.putBool(n, *(*bool)(v))
			continue
		case putInt8:
			n += jsonwire.PutInt(w.number(n), int64(*(*int8)(v)))
			continue
		case putInt16:
			n += jsonwire.PutInt(w.number(n), int64(*(*int16)(v)))
			continue
		case putInt32:
			n += jsonwire.PutInt(w.number(n), int64(*(*int32)(v)))
			continue
		case putInt64:
			if x := *(*int64)(v); uint64(x) < 10 {
				n = w.putByte(n, '0'+byte(x))
			} else {
				n += jsonwire.PutInt(w.number(n), x)
			}
			continue
		case putUint8:
			n += jsonwire.PutUint(w.number(n), uint64(*(*uint8)(v)))
			continue
		case putUint16:
			n += jsonwire.PutUint(w.number(n), uint64(*(*uint16)(v)))
			continue
		case putUint32:
			n += jsonwire.PutUint(w.number(n), uint64(*(*uint32)(v)))
			continue
		case putUint64:
			n += jsonwire.PutUint(w.number(n), *(*uint64)(v))
			continue
		case putString: // repeated from the method, to save its call
			s, done := *(*string)(v), -1
			if w.fits(n, s) {
				done = jsonwire.PutASCII((*byte)(w.at(n)), s, st.escaping)
				if done == len(s) {
					n += done + len(`""`)
					continue
				}
			}
			if end := w.finishString(n, *(*string)(v), done, st.escaping); end >= 0 {
				n = end
				continue
			}
			n, err = w.byReference(n, st, mem.Add(p, st.offset))
		case putFloat32:
			if f := *(*float32)(v); jsonwire.IsFinite(float64(f)) {
				n = w.took(jsonwire.AppendFloat32(w.Buf[:n], f))
				continue
			}
			n, err = w.byReference(n, st, mem.Add(p, st.offset))
		case putFloat64:
			if f := *(*float64)(v); jsonwire.IsFinite(f) {
				n += jsonwire.PutFloat64(w.number(n), f)
				continue
			}
			n, err = w.byReference(n, st, mem.Add(p, st.offset))
		case putTime:
			if size, err := rfc3339.Put((*[rfc3339.MaxLen]byte)(w.at(n+1)), *(*time.Time)(v)); err == nil {
				n = w.putByte(w.putByte(n, '"')+size, '"')
				continue
			}
			n, err = w.byReference(n, st, mem.Add(p, st.offset))
		case putPointer:
			v = *(*mem.Pointer)(v)
			if v == nil {
				n = w.putNull(n)
				continue
			}
			w.Descend(st.depth)
			n, err = w.run(n, st.sub, v, fast.Single)
			w.Ascend(st.depth)
		case putSlice:
			s := (*mem.Slice)(v)
			switch {
			case s.Data == nil && st.nullable:
				n = w.putNull(n)
				continue
			case w.Depth >= st.deepest || s.Len > 0 && st.sub.leaf != putText:
				n, err = w.array(n, st, s.Data, s.Len)
			case s.Len == 0:
				n = w.putByte(w.putByte(n, '['), ']')
				continue
			default: // repeated from array, to save its call
				w.Descend(st.depth + 1)
				n, err = w.run(w.putByte(n, '['), st.sub, s.Data, s.Len)
				w.Ascend(st.depth + 1)
				n = w.putByte(w.withRoom(n), ']')
			}
		case putMap:
			n, err = w.object(n, st, v)
		case putInterface:
			if *(*mem.Pointer)(v) == nil { // the first word of an interface is nil exactly if the interface is
				n = w.putNull(n)
				continue
			}
			n, err = w.dynamic(n, st, v)
		default:
			n, err = w.uncommon(n, st, v)
		}
		if err != nil {
			return n, st.locate(err, elements[index], elements[total])
		}
	}
}

// uncommon runs the opcodes that do not earn a place in the loop.
func (w writer) uncommon(n int, st *writeStep, v mem.Pointer) (int, error) {
	switch st.op {
	case putSpecFloat:
		var f float64
		if st.node.Bits == 64 {
			f = *(*float64)(v)
		} else {
			f = float64(*(*float32)(v))
		}
		if jsonwire.IsFinite(f) {
			return w.took(w.Spec.Float(w.Buf[:n], f, st.node.Bits)), nil
		}
	case putSpecTime:
		if b, err := w.Spec.AppendTime(w.Buf[:n], *(*time.Time)(v)); err == nil {
			return w.took(b), nil
		}
	case putMarshalText:
		return w.byMarshalText(n, st, v)
	case putMarshalJSON:
		return w.byMarshalJSON(n, st, v)
	case putExtension:
		return w.byExtension(n, st, v)
	case putBytes:
		if data := *(*[]byte)(v); data != nil || !st.nullable {
			return w.took(jsonwire.AppendBytes(w.Buf[:n], data)), nil
		}
		return w.putNull(n), nil
	case putStruct:
		w.Descend(st.depth)
		n, err := w.run(n, st.sub, v, fast.Single)
		w.Ascend(st.depth)
		return n, err
	case putUnlessEmpty:
		return w.unlessEmpty(n, st, v)
	case putArray:
		return w.array(n, st, v, st.node.Len)
	case putEmbedded:
		v = *(*mem.Pointer)(v)
		if v != nil {
			return w.run(n, st.sub, v, fast.Single)
		}
		return n, nil
	}
	return w.byReference(n, st, v)
}

// unlessEmpty writes the value at v, whose key has just been written, and takes the
// member back if that value is empty.
func (w writer) unlessEmpty(start int, st *writeStep, v mem.Pointer) (int, error) {
	w.Holds++
	w.Descend(st.depth)
	n, err := w.one(start, st.sub, v)
	w.Ascend(st.depth)
	w.Holds--
	if err != nil {
		return n, err
	}
	switch string(w.Buf[start:n]) {
	case "null", `""`, "[]", "{}":
		n = start - st.keySize
		if w.Buf[:n][n-1] == ',' {
			n--
		}
	}
	return n, nil
}

// omits reports whether the guard, which looks at v, leaves its member out.
func (st *writeStep) omits(v mem.Pointer) bool {
	switch st.guard {

	case omitZeroBits:
		return mem.LoadUint(v, 8*int(st.field.Probe.Size))&st.mask == 0
	case omitEmptyMap:
		return mem.MapLen(v) == 0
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

// locateAlone is locate for the one step of a program, and an err that may be nil.
func (st *writeStep) locateAlone(err error) error {
	if err == nil {
		return nil
	}
	return fault.For(err, st.node.Type)
}

// runAtLimit is run for values that may be too deep, whose flattened
// containers must be counted one by one.
func (w writer) runAtLimit(n int, prog *writeProgram, p mem.Pointer, count int) (int, error) {
	w.Buf = w.Buf[:n]
	for i := range max(count, 1) {
		if i > 0 {
			w.Buf = append(w.Buf, ',')
		}
		if err := referenceOf(prog.node).Encode(w.Writer, prog.node, prog.typ.Value(mem.Add(p, uintptr(i)*prog.size))); err != nil {
			return len(w.Buf), new(writeStep).locate(err, i, count)
		}
	}
	return len(w.Buf), nil
}

func (w writer) byReference(n int, st *writeStep, v mem.Pointer) (int, error) {
	w.Buf = w.Buf[:n]
	w.Descend(st.depth)
	err := referenceOf(st.node).Encode(w.Writer, st.node, st.typ.Value(v))
	w.Ascend(st.depth)
	return len(w.Buf), err
}
