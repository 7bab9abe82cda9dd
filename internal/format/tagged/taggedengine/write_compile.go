//go:build !godwit.safe

package taggedengine

import (
	"cmp"
	"math"
	"reflect"
	"slices"

	"github.com/godwit-codec/godwit/internal/fast"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/format/tagged/taggedtoken"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/walk"
)

const (
	maxLiteral = 32
	// maxFlattened is how many steps a program may have before the structs inside
	// it are called rather than copied in.
	maxFlattened = 96
)

// A writeProgram writes the values of one node, or the entries of one map type.
type writeProgram struct {
	*engine
	first   *writeStep
	runs    *[64]*writeStep // where each run of a sparse struct's fields starts
	turns   [2]*writeStep   // the chains of a key and of a value, in a map's program
	size    uintptr         // of a value, so the distance between elements
	deepest int             // the most nesting around a value at which its own steps stay within the limit

	node *plan.Node // nil if the program is a part of another
	typ  *mem.Type
	key  *mem.Type // set if the values are a map's entries

	isPointer bool

	sparse *presence // set for a struct whose fields may be left out
	steps  []*writeStep
}

// A writeStep writes constant bytes and then a value. The constant holds the
// value's key and the heads of the structs and arrays that it is first in.
type writeStep struct {
	literal    [maxLiteral]byte
	length     int
	offset     uintptr
	next       *writeStep
	bit        uint64 // of the run of fields that the step starts, if any
	op         opcode
	then       opcode // op, or what follows it if that is for a pointer
	nilIsOK    bool   // a nil slice or map is written as an empty one
	lead, null byte   // of false or a float; of nil
	stamp      [2]uint16

	checked    uint64     // beyondASCII if text must be valid UTF-8, and otherwise 0
	quickHeads            // of the value's class, which is String for an any
	numbers    quickHeads // the same, but Positive for an any
	negative   *taggedtoken.Heads
	plain      uint64 // see taggedtoken.Spec.Plain64; 0 if every float is plain

	owner, callee *writeProgram
	count         int // of an array; of a slice, the most elements that runPlain takes
	depth, inner  int // levels between the program's value and this one; and those of callee
	lister        *fast.MapLister
	sorter        walk.EntrySorter // nil unless the map is sorted
	parts         []*writeProgram

	node *plan.Node // what the value is; after opPointer, what it points to
	typ  *mem.Type
	path []fault.Step // outermost first
}

func (e *engine) writeOpOf(n *plan.Node) opcode {
	switch op := opOf(n); {
	case e.Open && op >= opArray,
		op == opMap && (e.Symbol != nil || n.Order != plan.Unordered && !n.HasPlainKeys()),
		op == opStruct && !e.canWrite(n.Layout):
		return opReference
	case op >= opInt8 && op <= opUint64 && n.Lead != 0:
		return opSized8 + (op-opInt8)%4
	case op == opTime && e.Stamp[0] != 0:
		return opStamp
	case n.Kind == plan.Custom && n.ResultIsBytes:
		return opMarshaler
	case op == opAny && e.plainAny:
		return opPlainAny
	default:
		return op
	}
}

func (e *engine) canWrite(l *plan.Layout) bool {
	if l.AsArray {
		return !slices.ContainsFunc(l.Fields, isEmbedded)
	}
	return e.Symbol == nil && (len(l.Fields) <= maxRuns || !isSparse(l))
}

func isSparse(l *plan.Layout) bool { return !l.AsArray && slices.ContainsFunc(l.Fields, isOptional) }

func isOptional(f *plan.Field) bool { return f.Omit != plan.OmitNever || isEmbedded(f) }

// writeProgramOf returns the program of n, which is incomplete if n is being compiled.
func (e *engine) writeProgramOf(n *plan.Node) *writeProgram {
	if c := e.writers[n]; c != nil {
		return c
	}
	c := &writeProgram{engine: e, node: n, typ: mem.TypeOf(n.Type), size: n.Type.Size(), deepest: n.Deepest(0)}
	c.isPointer = n.Type.Kind() == reflect.Pointer
	e.writers[n] = c
	a := assembler{writeProgram: c}
	if e.writeOpOf(n) == opStruct && isSparse(n.Layout) {
		a.sparseStruct(n)
	} else {
		a.value(n, &whole)
		c.first = a.endChain()
	}
	return c
}

// entriesProgram returns the program of the entries of the map n.
func (e *engine) entriesProgram(n *plan.Node) *writeProgram {
	a := assembler{writeProgram: &writeProgram{engine: e, deepest: math.MaxInt, key: mem.TypeOf(n.Key.Type)}}
	for i, part := range [...]*plan.Node{n.Key, n.Elem} {
		a.value(part, &whole)
		a.turns[i] = a.endChain()
	}
	a.first = a.turns[0]
	return a.writeProgram
}

// An assembler adds steps to a program.
type assembler struct {
	*writeProgram
	isShallow  bool   // containers are called, and count their own depth
	pending    []byte // constant bytes that wait for a step
	head, last *writeStep
}

// A place is where a value is within its program's.
type place struct {
	offset uintptr
	depth  int
	path   []fault.Step
}

// whole is the place of a program's own value.
var whole place

//go:noinline
func (p *place) inside(offset uintptr, step fault.Step) *place {
	return &place{p.offset + offset, p.depth + 1, append(slices.Clip(p.path), step)}
}

// field returns the place of f, which is at the given offset in the struct at p.
//
//go:noinline
func (p *place) field(f *plan.Field, offset uintptr) *place { return p.inside(offset, f.Step()) }

// add appends s, which takes the pending bytes.
func (a *assembler) add(s *writeStep) {
	if len(a.pending) > maxLiteral {
		rest := a.pending[maxLiteral:]
		a.pending = a.pending[:maxLiteral]
		a.add(&writeStep{op: opLiteral})
		a.pending = rest
		a.add(s)
		return
	}
	s.owner, s.inner = a.writeProgram, s.inner+s.depth
	s.null, s.stamp, s.negative = a.Nil, a.Stamp, &a.Heads[taggedtoken.Negative]
	s.length, a.pending = copy(s.literal[:], a.pending), nil

	if a.last == nil {
		a.head = s
	} else {
		a.last.next = s
	}
	a.last, a.steps = s, append(a.steps, s)
}

// endStep follows the last step of every chain.
var endStep = writeStep{bit: endBit}

// flush gives the pending bytes a step.
func (a *assembler) flush() {
	if len(a.pending) > 0 || a.last == nil {
		a.add(&writeStep{op: opLiteral})
	}
}

// endChain returns the first of the steps that were added since the last call.
func (a *assembler) endChain() *writeStep {
	a.flush()
	a.last.next, a.last = &endStep, nil
	return a.head
}

func (a *assembler) enter(at *place) { a.deepest = min(a.deepest, a.writeDepth-at.depth-1) }

// value adds the steps for one value, flattening what it can.
func (a *assembler) value(n *plan.Node, at *place) {
	op := a.writeOpOf(n)
	isOwn := n == a.node && at.depth == 0
	switch flatten := isOwn || !a.isShallow && len(a.steps) < maxFlattened; {
	case op == opStruct && flatten && !isSparse(n.Layout):
		a.enter(at)
		class, fields := taggedtoken.Map, n.Layout.Keyed
		if n.Layout.AsArray {
			class, fields = taggedtoken.Array, n.Layout.Fields
		}
		a.pending = a.Head(a.pending, class, uint64(len(fields)))
		for _, f := range fields {
			if class == taggedtoken.Map {
				a.pending = a.AppendKey(a.pending, f)
			}
			a.value(f.Node, at.field(f, f.Offset))
		}
	case op == opArray && flatten && n.Len <= maxUnrolled:
		a.enter(at)
		a.pending = a.Head(a.pending, taggedtoken.Array, uint64(n.Len))
		if a.writeOpOf(n.Elem) == opFloat64 && a.Float == nil {
			a.add(&writeStep{op: opFloats, offset: at.offset, count: n.Len, lead: a.Float64})
			break
		}
		for i := range n.Len {
			a.value(n.Elem, at.inside(uintptr(i)*n.Elem.Type.Size(), fault.Index(i)))
		}
	case op == opPointer:
		a.add(a.pointerStep(n.Elem, at))
	default:
		a.add(a.step(n, at))
	}
}

// step returns the one step that writes n.
func (a *assembler) step(n *plan.Node, at *place) *writeStep {
	s := &writeStep{
		op: a.writeOpOf(n), offset: at.offset, depth: at.depth, path: at.path,
		node: n, typ: mem.TypeOf(n.Type), count: n.Len, nilIsOK: !n.WritesNil,
	}
	switch {
	case s.op == opStruct, s.op == opPointer, s.op >= opArray && a.isShallow, s.op == opMap && a.node == nil:
		s.op, s.callee = opCall, a.writeProgramOf(n)
	case s.op == opExtension:
		s.callee = a.writeProgramOf(n.Elem)
	case s.op == opMap:
		a.enter(at)
		var spell fast.Speller
		if n.Order != plan.Unordered {
			s.sorter = n.Planner.Rules.Sorter.(walk.EntrySorter)
			spell = s.sorter.SpellerOf(&a.Spec, n)
		}
		s.lister = fast.NewMapLister(mem.LeanMapOf(n.Type), n.Exposure(), spell)
		s.callee = a.entriesProgram(n)
	case s.op >= opArray:
		a.enter(at)
		s.callee, s.inner = a.writeProgramOf(n.Elem), 1
		if s.op == opSlice {
			s.count = math.MaxUint8
			if s.listsIntegers() || s.listsFloats() || s.listsTimes() {
				s.count = shortList
			}
		}
	}
	class := classOf(n)
	s.then = s.op
	a.giveHeads(s, class)
	s.lead, s.plain = cmp.Or(n.Lead, a.leadFor(s.op)), a.Plain64

	if s.op == opFloat32 {
		s.plain = uint64(a.Plain32)
	}
	if n.ChecksUTF8 && class == taggedtoken.String {
		s.checked, s.longSized = beyondASCII, -1
	}
	return s
}

// giveHeads gives s, which has its opcode, the heads of its value's class.
//
//go:noinline
func (a *assembler) giveHeads(s *writeStep, class taggedtoken.Class) {
	s.quickHeads = a.quick[class]
	if s.op == opPlainAny {
		class = taggedtoken.Positive
	}
	s.numbers = a.quick[class]
}

// pointerStep returns the step that writes a pointer to n.
func (a *assembler) pointerStep(n *plan.Node, at *place) *writeStep {
	s := a.step(n, at)
	s.op = opPointer
	switch s.then {
	case opBool:
		s.op = opPointerToBool
	case opInt64:
		s.op = opPointerToInt64
	case opString:
		s.op = opPointerToString
	case opFloat64:
		s.op = opPointerToFloat64
	case opStamp:
		s.op = opPointerToStamp
	case opReference, opTime, opMarshaler, opExtension:
	default:
		s.then, s.callee, s.inner = opCall, a.writeProgramOf(n), 0
	}
	return s
}

// classOf returns the class of the head that n's values usually start with.
func classOf(n *plan.Node) taggedtoken.Class {
	if n.ResultIsBytes {
		return taggedtoken.Bytes
	}
	switch n.Kind {
	case plan.Int:
		return taggedtoken.Positive
	case plan.String, plan.Text, plan.Interface:
		return taggedtoken.String
	case plan.Bytes, plan.ByteArray, plan.Binary:
		return taggedtoken.Bytes
	case plan.Array, plan.Slice:
		return taggedtoken.Array
	case plan.Map:
		return taggedtoken.Map
	}
	return taggedtoken.Unsigned
}

// sparseStruct compiles a struct into runs of fields that are present or
// absent together.
func (a *assembler) sparseStruct(n *plan.Node) {
	a.enter(&whole)
	var runs [][]*plan.Field
	for fields := n.Layout.Keyed; len(fields) > 0; {
		length := 1
		for !isOptional(fields[0]) && length < len(fields) && !isOptional(fields[length]) {
			length++
		}
		runs, fields = append(runs, fields[:length]), fields[length:]
	}
	head := &writeStep{op: opStruct, then: opStruct}
	a.giveHeads(head, taggedtoken.Map)
	if len(runs) <= partRuns {
		a.addRuns(head, runs)
		return
	}
	for ; len(runs) > 0; runs = runs[min(partRuns, len(runs)):] {
		part := assembler{writeProgram: &writeProgram{engine: a.engine, deepest: math.MaxInt}}
		part.addRuns(&writeStep{op: opPart, then: opPart}, runs[:min(partRuns, len(runs))])
		a.deepest, part.deepest = min(a.deepest, part.deepest), math.MaxInt
		head.parts = append(head.parts, part.writeProgram)
	}
	head.op, head.then = opWideStruct, opWideStruct
	a.add(head)
	a.first = a.endChain()
}

// addRuns makes a program of the step first and the given runs of a struct's fields.
func (a *assembler) addRuns(first *writeStep, runs [][]*plan.Field) {
	a.add(first)
	a.sparse, a.runs = new(presence), new([64]*writeStep)
	for i, fields := range runs {
		before := a.last
		for _, f := range fields {
			a.pending = a.AppendKey(a.pending, f)
			if isEmbedded(f) {
				a.embedded(f, f.Via, whole.field(f, 0))
			} else {
				a.value(f.Node, whole.field(f, f.Offset))
			}
		}
		a.sparse.addRun(i, fields)
		a.flush()
		a.runs[i], before.next.bit = before.next, 1<<i
	}
	a.first = a.endChain()
}

// embedded adds the step for a field behind pointers that are known not to be nil.
func (a *assembler) embedded(f *plan.Field, via []plan.Embedding, at *place) {
	if len(via) == 0 {
		a.value(f.Node, &place{offset: f.Offset})
		return
	}
	// The callee counts no depth of its own.
	inner := assembler{writeProgram: &writeProgram{engine: a.engine, deepest: math.MaxInt}, isShallow: true}
	inner.embedded(f, via[1:], &whole)
	inner.first = inner.endChain()
	a.add(&writeStep{op: opPointer, then: opCall, offset: via[0].Offset, depth: at.depth, path: at.path, callee: inner.writeProgram})
}
