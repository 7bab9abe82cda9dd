//go:build !godwit.safe

package taggedengine

import (
	"math"
	"reflect"
	"slices"

	"github.com/godwit-codec/godwit/internal/fast"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/format/tagged/taggedtoken"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/plan"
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
	size    uintptr // of a value, so the distance between elements
	deepest int     // the most nesting around a value at which its own steps stay within the limit

	node *plan.Node // nil if the program is a part of another, and so adds no depth
	typ  *mem.Type
	key  *mem.Type // set if the values are a map's pairs

	isPointer bool

	sparse *presence // set for a struct whose fields may be left out
	steps  []*writeStep
}

// A writeStep writes constant bytes and then a value. The constant holds the
// value's key and the heads of the structs and arrays that it is first in.
type writeStep struct {
	literal [maxLiteral]byte
	length  int
	op      opcode
	then    opcode // op, or what follows it if it is opPointer
	nilIsOK bool   // a nil slice or map is written as an empty one
	offset  uintptr
	next    *writeStep // nil at the end of the program, or of a run of fields

	// From the dialect.
	heads, negative *taggedtoken.Heads // of the value's class; of negative integers
	plain           uint64             // see taggedtoken.Spec.Plain64; 0 if every float is plain
	lead, null      byte               // of false, a float or an empty array; of nil

	callee *writeProgram
	count  int // of an array
	depth  int // levels between the program's value and this one
	pairs  *fast.MapCopier
	values *writeProgram // of a map whose values are apart; callee then writes only a key

	node *plan.Node // what the value is; after opPointer, what it points to
	typ  *mem.Type
	path []fault.Step // outermost first
}

func (e *engine) writeOpOf(n *plan.Node) opcode {
	switch op := opOf(n); {
	case n.ChecksUTF8 && (op == opString || op == opMarshaler),
		e.Open && op >= opArray,
		op == opMap && (e.Symbol != nil || n.Order != plan.Unordered && (!n.HasPlainKeys() || n.ChecksUTF8)),
		op == opStruct && !e.canWrite(n.Layout):
		return opReference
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
		a.value(n, place{})
		c.first = a.endRun()
	}
	return c
}

// partProgram returns a program that add fills, and that counts no depth of its own.
func (e *engine) partProgram(size uintptr, add func(a *assembler)) *writeProgram {
	a := assembler{writeProgram: &writeProgram{engine: e, size: size, deepest: math.MaxInt}}
	add(&a)
	a.first = a.endRun()
	return a.writeProgram
}

// An assembler adds steps to a program.
type assembler struct {
	*writeProgram
	pending    []byte // constant bytes that wait for a step
	head, last *writeStep
}

// A place is where a value is within its program's.
type place struct {
	offset uintptr
	depth  int
	path   []fault.Step
}

func (p place) inside(offset uintptr, step fault.Step) place {
	return place{p.offset + offset, p.depth + 1, append(slices.Clip(p.path), step)}
}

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
	s.null, s.negative = a.Nil, &a.Heads[taggedtoken.Negative]
	s.length, a.pending = copy(s.literal[:], a.pending), nil
	if a.last == nil {
		a.head = s
	} else {
		a.last.next = s
	}
	a.last, a.steps = s, append(a.steps, s)
}

// endRun returns the first of the steps that were added since the last call.
func (a *assembler) endRun() *writeStep {
	if len(a.pending) > 0 || a.last == nil {
		a.add(&writeStep{op: opLiteral})
	}
	a.last = nil
	return a.head
}

func (a *assembler) enter(at place) { a.deepest = min(a.deepest, a.writeDepth-at.depth-1) }

// value adds the steps for one value, flattening what it can.
func (a *assembler) value(n *plan.Node, at place) {
	op := a.writeOpOf(n)
	isOwn := n == a.node && at.depth == 0
	switch flatten := isOwn || a.node != nil && len(a.steps) < maxFlattened; {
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
			a.value(f.Node, at.inside(f.Offset, f.Step()))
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
func (a *assembler) step(n *plan.Node, at place) *writeStep {
	s := &writeStep{
		op: a.writeOpOf(n), offset: at.offset, depth: at.depth, path: at.path,
		node: n, typ: mem.TypeOf(n.Type), count: n.Len, nilIsOK: !n.WritesNil,
	}
	switch {
	case s.op == opStruct, s.op == opPointer, s.op >= opArray && a.node == nil:
		s.op, s.callee = opCall, a.writeProgramOf(n)
	case s.op == opMap:
		a.enter(at)
		s.pairs = fast.NewMapCopier(mem.LeanMapOf(n.Type), n.EntriesLend(), a.Speller(n))
		s.callee = a.partProgram(s.pairs.Pair.Size, func(pair *assembler) {
			pair.key = mem.TypeOf(n.Key.Type)
			pair.value(n.Key, place{})
			if s.pairs.Apart == nil {
				pair.value(n.Elem, place{offset: s.pairs.ValueOffset})
			}
		})
		if s.pairs.Apart != nil {
			s.values = a.partProgram(s.pairs.Apart.Size, func(value *assembler) { value.value(n.Elem, place{}) })
		}
	case s.op >= opArray:
		a.enter(at)
		s.callee = a.writeProgramOf(n.Elem)
	}
	s.then, s.heads = s.op, &a.Heads[classOf(n)]
	s.lead, s.plain = a.leadFor(s.op), a.Plain64
	if s.op == opFloat32 {
		s.plain = uint64(a.Plain32)
	}
	return s
}

// pointerStep returns the step that writes a pointer to n.
func (a *assembler) pointerStep(n *plan.Node, at place) *writeStep {
	s := a.step(n, at)
	s.op = opPointer
	switch s.then {
	case opBool:
		s.op = opPointerToBool
	case opInt64:
		s.op = opPointerToInt64
	case opFloat64:
		s.op = opPointerToFloat64
	case opString:
		s.op = opPointerToString
	case opReference:
	default:
		s.then, s.callee = opCall, a.writeProgramOf(n)
	}
	return s
}

// classOf returns the class of the head that n's values usually start with.
func classOf(n *plan.Node) taggedtoken.Class {
	switch n.Kind {
	case plan.Int:
		return taggedtoken.Positive
	case plan.String, plan.Text:
		return taggedtoken.String
	case plan.Binary:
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
	a.enter(place{})
	a.sparse = &presence{}
	a.add(&writeStep{op: opStruct, then: opStruct, heads: &a.Heads[taggedtoken.Map]})
	a.first = a.endRun()
	for fields := n.Layout.Keyed; len(fields) > 0; {
		length := 1
		for !isOptional(fields[0]) && length < len(fields) && !isOptional(fields[length]) {
			length++
		}
		for _, f := range fields[:length] {
			a.pending = a.AppendKey(a.pending, f)
			if isEmbedded(f) {
				a.embedded(f, f.Via, place{}.inside(0, f.Step()))
			} else {
				a.value(f.Node, place{}.inside(f.Offset, f.Step()))
			}
		}
		a.sparse.addRun(a.endRun(), fields[:length])
		fields = fields[length:]
	}
}

// embedded adds the step for a field behind pointers that are known not to be nil.
func (a *assembler) embedded(f *plan.Field, via []plan.Embedding, at place) {
	if len(via) == 0 {
		a.value(f.Node, place{offset: f.Offset})
		return
	}
	callee := a.partProgram(0, func(inner *assembler) { inner.embedded(f, via[1:], place{}) })
	a.add(&writeStep{op: opPointer, then: opCall, offset: via[0].Offset, depth: at.depth, path: at.path, callee: callee})
}
