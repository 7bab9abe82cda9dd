//go:build !godwit.safe

package taggedengine

import (
	"cmp"
	"encoding/binary"
	"math"
	"slices"

	"github.com/godwit-codec/godwit/internal/fast"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/format/tagged/taggedtoken"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/plan"
)

// A readProgram reads the values of one node.
type readProgram struct {
	*engine
	first   *readStep
	values  int     // how many steps a value usually takes
	size    uintptr // of a value, so the distance between elements
	levels  int     // 1 if its steps are inside the value, and 0 if its one step is the value
	deepest int     // the most nesting around a value at which its own steps stay within the limit

	node *plan.Node
	typ  *mem.Type

	// A struct has a chain of steps for each of its forms. first is that of the
	// form in which it is written, whose head is usualHead if that is one byte.
	keyed, positional *readStep
	usualHead         int
	fields            []*readStep // by position: steps of the keyed chain, but without their keys
	guesses           guesses
	required          uint64 // the bits of the steps that must be seen
}

// A readStep expects constant bytes and then reads a value. The constant is a
// field's key or the head of a short array, and may be empty.
type readStep struct {
	key, mask  [maxLiteral / 8]uint64
	reach      int // how many bytes the step loads without a check
	keySize    int
	op         opcode
	then       opcode // what follows opPointer; for opMap, see usualValueOf
	checks     bool   // text must be valid UTF-8
	hasKey     bool
	bit        uint64 // stands for the field in a tally, if that needs it
	lead, null byte   // of false, a float or an empty array; of nil
	leads      *[256]taggedtoken.QuickLead
	offset     uintptr
	next       *readStep // the step that is likely to follow
	// before stands in for the step before this one. The loop moves to a step's next
	// once an entry has been read, so after an unknown key it is put at before,
	// and expects this step's key again.
	before *readStep

	min, span uint64 // an integer fits if it is at most span above min

	callee *readProgram
	elem   *mem.Type // what opPointer, opSlice or opArray allocates or holds
	pairs  *fast.MapFiller
	keys   *readProgram // of a map

	node  *plan.Node
	typ   *mem.Type
	field *plan.Field
	path  []fault.Step
}

// never is a key that no input matches.
var never = [maxLiteral / 8]uint64{1}

func (e *engine) readOpOf(n *plan.Node) opcode {
	op := opOf(n)
	switch {
	case op == opStruct && slices.ContainsFunc(n.Layout.Fields, func(f *plan.Field) bool { return f.Locked || f.Required && f.Position >= 64 }),
		op == opStruct && n.NeedsAll && (len(n.Layout.Fields) == 0 || slices.ContainsFunc(n.Layout.Fields, isEmbedded)),
		op == opMap && !n.HasPlainKeys():
		return opReference
	}
	return op
}

// readProgramOf returns the program of n, which is incomplete if n is being compiled.
func (e *engine) readProgramOf(n *plan.Node) *readProgram {
	if c := e.readers[n]; c != nil {
		return c
	}
	c := &readProgram{engine: e, node: n, typ: mem.TypeOf(n.Type), size: n.Type.Size(), values: 1, deepest: n.Deepest(2)}
	e.readers[n] = c
	switch op := e.readOpOf(n); {
	case op == opStruct:
		c.compileStruct()
	case op == opArray && isUnrolled(n):
		c.values, c.levels = n.Len, 1
		for i := n.Len - 1; i >= 0; i-- {
			s := e.readStepOf(n.Elem)
			s.offset, s.path, s.next = uintptr(i)*n.Elem.Type.Size(), []fault.Step{fault.Index(i)}, c.first
			c.first = s
		}
		if c.first.op == opFloat64 {
			c.first, c.values = &readStep{op: opFloats, node: n, lead: e.Float64, leads: &e.Quick, next: c.first}, 1
		}
		c.first.expect(e.Head(nil, taggedtoken.Array, uint64(n.Len)))
	default:
		c.first = e.readStepOf(n)
	}
	return c
}

func isUnrolled(n *plan.Node) bool { return n.Len > 0 && n.Len <= maxUnrolled }

func (c *readProgram) compileStruct() {
	l := c.node.Layout
	c.values, c.levels, c.usualHead = cmp.Or(l.Elements, len(l.Fields)), 1, -1
	for _, f := range l.Fields {
		s := &readStep{op: opEmbedded, node: f.Node, leads: &c.Quick, reach: maxHead}
		if isEmbedded(f) {
			s.callee = c.readProgramOf(f.Node)
		} else {
			s = c.readStepOf(f.Node)
			s.offset = f.Offset
		}
		s.field, s.path = f, []fault.Step{f.Step()}
		if f.Required || c.node.TracksKeys {
			s.bit = 1 << f.Position // none beyond the first 64
		}
		if f.Required {
			c.required |= s.bit
		}
		c.fields = append(c.fields, s)
	}

	// Any key after the last field's is a miss.
	c.keyed = &readStep{key: never, hasKey: true, leads: &c.Quick, reach: maxHead}
	c.keyed.next = c.keyed
	steps, keys := make([]*readStep, len(l.Keyed)), make([][]byte, len(l.Keyed))
	for i := range l.Keyed {
		f := l.Keyed[len(l.Keyed)-1-i]
		c.fields[f.Position].next = c.keyed
		s := c.fields[f.Position].clone()
		key := c.AppendKey(nil, f)
		s.expect(key)
		if c.node.TracksKeys && s.bit == 0 {
			s.key = never // the reference keeps its tally
		}
		c.keyed, steps[i], keys[i] = s, s, key
	}
	c.guesses.fill(steps, keys)
	for s := c.keyed; s.before == nil; s = s.next {
		s.before = &readStep{next: s}
	}

	// Nil for a field behind an embedded pointer has a rule of its own.
	if c.node.ItemsFrom != 0 && !slices.ContainsFunc(l.Fields, isEmbedded) {
		for i := len(c.fields) - 1; i >= 0; i-- {
			s := c.fields[i].clone()
			s.next, c.positional = c.positional, s
		}
	}
	class := taggedtoken.Map
	c.first = c.keyed
	if l.AsArray && c.positional != nil {
		class, c.first = taggedtoken.Array, c.positional
	}
	if head := c.Head(nil, class, uint64(c.values)); len(head) == 1 {
		c.usualHead = int(head[0])
	}
}

//go:noinline
func (s *readStep) clone() *readStep { return new(*s) }

// expect makes s look for the given bytes first.
func (s *readStep) expect(constant []byte) {
	s.hasKey = true
	if len(constant) > maxLiteral {
		s.key = never
		return
	}
	var key, mask [maxLiteral]byte
	s.keySize = copy(key[:], constant)
	s.reach = s.keySize + maxHead
	if s.keySize > 16 {
		s.reach = max(s.reach, maxLiteral) // its last two words are compared together
	}
	for i := range constant {
		mask[i] = 0xff
	}
	for i := range s.key {
		s.key[i], s.mask[i] = binary.LittleEndian.Uint64(key[8*i:]), binary.LittleEndian.Uint64(mask[8*i:])
	}
}

// readStepOf returns the one step that reads n.
func (e *engine) readStepOf(n *plan.Node) *readStep {
	s := &readStep{op: e.readOpOf(n), node: n, typ: mem.TypeOf(n.Type), leads: &e.Quick, null: e.Nil, reach: maxHead}
	s.lead, s.checks = e.leadFor(s.op), n.ChecksUTF8
	switch s.op {
	case opStruct:
		s.op, s.callee = opCall, e.readProgramOf(n)
	case opArray:
		if isUnrolled(n) {
			s.op, s.callee = opCall, e.readProgramOf(n)
			break
		}
		fallthrough
	case opPointer, opSlice:
		s.elem, s.callee = mem.TypeOf(n.Elem.Type), e.readProgramOf(n.Elem)
	case opExtension:
		s.callee = e.readProgramOf(n.Elem)
	case opMap:
		s.pairs = fast.NewMapFiller(mem.LeanMapOf(n.Type), n.EntriesLend(), &n.Planner.Slots)
		s.checks, s.then = n.Key.ChecksUTF8, usualValueOf(n)
		s.keys, s.callee = e.readProgramOf(n.Key), e.readProgramOf(n.Elem)
	}
	if s.op == opPointer {
		// The step reads a scalar itself, as the one that it points to would.
		s.then = opCall
		if op := e.readOpOf(n.Elem); op >= opBool && op <= opFloat64 || op == opString || op == opTime {
			s.then, s.lead, s.checks, n = op, e.leadFor(op), n.Elem.ChecksUTF8, n.Elem
		}
	}
	switch n.Kind {
	case plan.Int:
		s.min, s.span = ^uint64(0)<<(n.Bits-1), ^uint64(0)>>(64-n.Bits)
	case plan.Uint:
		s.span = min(^uint64(0)>>(64-n.Bits), math.MaxInt64)
	}
	return s
}
