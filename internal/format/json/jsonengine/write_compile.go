//go:build !godwit.safe

package jsonengine

import (
	"math"
	"reflect"
	"slices"
	"time"

	"github.com/godwit-codec/godwit/internal/fast"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/format/json/jsontoken"
	"github.com/godwit-codec/godwit/internal/format/json/jsonwire"
	"github.com/godwit-codec/godwit/internal/format/textkey"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/plan"
)

// The bounds on flattening, which keep a program's size linear in its type's.
const (
	maxFlatArray = 4
	maxFlatCode  = 256
)

func (e *engine) writeProgramOf(n *plan.Node) *writeProgram {
	prog := e.writers[n]
	if prog == nil {
		prog = &writeProgram{leaf: e.leafOf(n), deepest: n.Deepest(0), size: n.Type.Size(), node: n, typ: mem.TypeOf(n.Type)}
		e.writers[n] = prog
		a := assembler{engine: e, owner: prog, size: prog.size}
		a.value(n, 0)
		a.finish(prog)
	}
	return prog
}

// An assembler builds the code of one program.
type assembler struct {
	*engine
	owner *writeProgram
	size  uintptr // of the value that offsets lie in
	code  []writeStep
	text  []byte // waits for the next step
	depth int
	path  []fault.Step
}

// emit adds a step that carries the waiting text, and returns its index.
func (a *assembler) emit(op putOp, n *plan.Node, offset uintptr) int {
	for ; len(a.text) > maxText; a.text = a.text[maxText:] {
		a.code = append(a.code, writeStep{text: [maxText]byte(a.text), length: maxText, operand: new(operand)})
	}
	st := writeStep{op: op, offset: offset, operand: new(operand)}
	st.length, a.text = uint8(copy(st.text[:], a.text)), nil
	if n != nil {
		*st.operand = operand{node: n, typ: mem.TypeOf(n.Type), depth: a.depth, deepest: n.Deepest(a.depth), path: slices.Clone(a.path)}
	}
	a.code = append(a.code, st)
	return len(a.code) - 1
}

// flush gives any waiting text a step of its own.
func (a *assembler) flush() {
	if len(a.text) > 0 {
		a.emit(putText, nil, 0)
	}
}

// finish ends the code, links its steps, which then stay where they are, and gives it to prog.
func (a *assembler) finish(prog *writeProgram) {
	end := a.emit(putEnd, nil, 0)
	a.code[end].jump, a.code[end].probe = &a.code[0], a.owner.size
	for i := range end {
		st := &a.code[i]
		st.special = st.guard != noGuard || st.op == putLeafPointer
		if st.guard != noGuard {
			st.jump = &a.code[st.target]
			if st.guard == omitZero && st.target == i+1 {
				st.guard = omitStepZero
			}
		}
	}
	prog.code, prog.first = a.code, &a.code[0]
}

func (a *assembler) value(n *plan.Node, offset uintptr) {
	flat := len(a.code) < maxFlatCode
	switch op := a.opOf(n); {
	case op == putStruct && flat:
		a.structValue(n.Layout, offset)
	case op == putArray && n.Len <= maxFlatArray && flat:
		a.container('[', func() {
			for i := range n.Len {
				a.element(i, fault.Index(i), n.Elem, offset+uintptr(i)*n.Elem.Type.Size())
			}
		})
	case isQuoted(n, plan.Bool, plan.Int, plan.Uint, plan.Float) && a.opOf(n.Elem) != putReference:
		a.text = append(a.text, '"')
		a.value(n.Elem, offset)
		a.text = append(a.text, '"')
	default:
		at := a.emit(op, n, offset)
		a.complete(&a.code[at], n)
	}
}

// flattens reports whether the shape of a struct's text is known from its type.
func flattens(l *plan.Layout) bool {
	viaPointer := func(f *plan.Field) bool { return len(f.Via) > 0 }
	return l.CatchAll == nil && (!l.AsArray || !slices.ContainsFunc(l.Fields, viaPointer))
}

// leafOf returns the opcode of n if that needs nothing of its step but the escaping, and
// has no effect when it fails. Otherwise it returns putText.
func (e *engine) leafOf(n *plan.Node) putOp {
	if op := e.opOf(n); putBool <= op && op <= putString || op == putTime {
		return op
	}
	return putText
}

func (e *engine) opOf(n *plan.Node) putOp {
	switch n.FastKind() {
	case plan.Bool:
		return putBool
	case plan.Int, plan.Uint:
		if n.Bits == 64 && e.profile.Config.JSON.LargeIntsAsStrings {
			return putReference
		} else if n.Kind == plan.Int {
			return bySize(putInt8, n.Bits)
		}
		return bySize(putUint8, n.Bits)
	case plan.Float:
		if e.spec.Float != nil {
			return putSpecFloat
		}
		return putFloat32 + putOp(n.Bits/64)
	case plan.String:
		return putString
	case plan.Convert:
		if !n.WritesNil {
			return putExtension
		}
	case plan.Text:
		if !n.Guarded {
			return putMarshalText
		}
	case plan.Custom:
		if jsontoken.CallsMethod(n) && !n.Guarded {
			return putMarshalJSON
		}
	case plan.Bytes:
		return putBytes
	case plan.Time:
		if e.spec.NullTime {
			return putSpecTime
		}
		return putTime
	case plan.Pointer:
		if n.Elem.Kind != plan.Pointer && e.leafOf(n.Elem) != putText {
			return putLeafPointer
		}
		return putPointer
	case plan.Slice:
		return putSlice
	case plan.Array:
		return putArray
	case plan.Interface:
		return putInterface
	case plan.Map:
		if n.HasPlainKeys() {
			return putMap
		}
	case plan.Struct:
		if flattens(n.Layout) {
			return putStruct
		}
	}
	return putReference
}

// complete gives a step what its opcode needs.
func (a *assembler) complete(st *writeStep, n *plan.Node) {
	switch st.op {
	case putStruct:
		st.sub = a.writeProgramOf(n)
	case putLeafPointer:
		st.leaf = a.leafOf(n.Elem)
	case putPointer, putExtension, putSlice, putArray:
		st.sub = a.writeProgramOf(n.Elem)
	case putMap:
		st.sub, st.entries = a.writeProgramOf(n.Elem), fast.NewMapLister(mem.LeanMapOf(n.Type), n.Exposure(), textkey.Speller(n))
	case putInterface:
		st.held, st.isAny = a.heldProgramsOf(n.Planner), n.Type == anyType
	}
	st.nullable, st.escaping = n.WritesNil, a.spec.EscapingOf(n.ChecksUTF8)
}

func (a *assembler) container(opener byte, content func()) {
	a.text = append(a.text, opener)
	a.depth++
	a.owner.depth = max(a.owner.depth, a.depth)
	a.owner.deepest = a.owner.node.Deepest(a.owner.depth)
	content()
	a.depth--
	a.text = append(a.text, opener+2) // in ASCII each closer is two after its opener
}

func (a *assembler) element(i int, step fault.Step, n *plan.Node, offset uintptr) {
	if i > 0 {
		a.text = append(a.text, ',')
	}
	a.path = append(a.path, step)
	a.value(n, offset)
	a.path = a.path[:len(a.path)-1]
}

func (a *assembler) structValue(l *plan.Layout, offset uintptr) {
	if !l.AsArray {
		a.container('{', func() { a.fields(l.Keyed, 0, offset, noneBefore) })
		return
	}
	a.container('[', func() {
		for i, f := range l.Fields {
			a.element(i, f.Step(), f.Node, offset+f.Offset)
		}
	})
}

// before says whether a member of the open object has been written.
type before uint8

const (
	noneBefore before = iota
	maybeBefore
	someBefore
)

// fields assembles members that lie behind the same first hops embedded pointers.
func (a *assembler) fields(fields []*plan.Field, hops int, offset uintptr, earlier before) {
	for len(fields) > 0 {
		f, count := fields[0], 1
		if len(f.Via) > hops {
			for count < len(fields) && len(fields[count].Via) > hops && fields[count].Via[hops] == f.Via[hops] {
				count++
			}
			inner := assembler{engine: a.engine, owner: a.owner, size: f.Via[hops].Elem.Size(), depth: a.depth, path: a.path}
			inner.fields(fields[:count], hops+1, 0, earlier)
			at := a.emit(putEmbedded, nil, offset+f.Via[hops].Offset)
			a.code[at].sub = &writeProgram{deepest: math.MaxInt}
			inner.finish(a.code[at].sub)
		} else {
			a.field(f, offset+f.Offset, earlier)
		}
		if len(f.Via) == hops && f.Omit == plan.OmitNever && !f.DropsEmpty {
			earlier = someBefore
		}
		fields, earlier = fields[count:], max(earlier, maybeBefore)
	}
}

func (a *assembler) field(f *plan.Field, offset uintptr, earlier before) {
	guarded := f.Omit != plan.OmitNever || f.DropsEmpty || earlier == maybeBefore
	if guarded {
		a.flush()
	} else if earlier == someBefore {
		a.text = append(a.text, ',')
	}
	first := len(a.code)
	a.text = append(jsonwire.AppendString(a.text, f.Name, a.spec.Escaping), ':')
	if f.DropsEmpty { // and so guarded, which has left no text but the key
		keySize := len(a.text)
		at := a.emit(putUnlessEmpty, f.Node, offset)
		a.code[at].sub, a.code[at].keySize = a.writeProgramOf(f.Node), keySize
	} else {
		a.element(0, f.Step(), f.Node, offset)
	}
	if guarded {
		a.flush()
		a.code[first].setGuard(f, offset, a.size, len(a.code))
	}
}

// setGuard gives the step the cheapest test that decides whether f, at offset, is left
// out. target is the step after f's.
func (st *writeStep) setGuard(f *plan.Field, offset, objectSize uintptr, target int) {
	st.probe, st.target = offset, target
	switch {
	case f.Omit == plan.OmitNever:
		st.guard = omitNever
	case f.Probe.Size > 0:
		st.guard, st.field, st.probe, st.mask = omitZeroBits, f, offset+f.Probe.Offset, f.Probe.Mask
		if probe, mask, ok := mem.WordProbe(st.probe, f.Probe.Size, st.mask, objectSize); ok {
			st.guard, st.probe, st.mask = omitZero, probe, mask
		}
	case f.Omit == plan.OmitEmptyMap:
		st.guard = omitEmptyMap
	case f.Test == nil && f.OmitZero && f.Node.Type == reflect.TypeFor[time.Time]():
		st.guard = omitZeroTime
	default:
		st.guard, st.field, st.fieldType = omitByPlan, f, mem.TypeOf(f.Node.Type)
	}
}
