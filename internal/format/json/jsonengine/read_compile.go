//go:build !godwit.safe

package jsonengine

import (
	"encoding/binary"
	"math"
	"reflect"
	"slices"

	"github.com/godwit-codec/godwit/internal/fast"
	"github.com/godwit-codec/godwit/internal/format/json/jsontoken"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/token"
)

// A getOp says how a value is read.
type getOp uint8

const (
	getReference getOp = iota

	getBool
	getInt8
	getInt16
	getInt32
	getInt64
	getUint8
	getUint16
	getUint32
	getUint64
	getFloat32
	getFloat64
	getString
	getTime
	getQuotedInt
	getBytes
	getText // by UnmarshalText
	getJSON // by UnmarshalJSON

	getPointer
	getExtension
	getStruct
	getCheckedStruct // one that refuses duplicate keys or has required fields
	getTuple         // a struct that is an array and nothing else
	getSlice
	getArray
	getMap
	getAny

	getEmbedded // a field behind embedded pointers
)

// A readProgram reads the values of one node.
type readProgram struct {
	op   getOp
	node *plan.Node
	typ  *mem.Type
	elem *readProgram

	// A struct has a step for each field, and then one that no key matches.
	steps []readStep
	first *readStep
	byKey keyIndex
	// positional says that an array's elements may simply be stored in the fields, in order.
	positional bool

	// A slice gathers its elements, and a map its entries, in a scratch list.
	lists     fast.Lists
	entries   *fast.MapFiller
	ofStrings bool // a map's underlying type is map[string]string

	anyCosts *fast.AnyCosts
	keeps    func(*plan.Node, reflect.Value) bool // see Traits.KeepsElement
}

// A readStep is the step for one field: the key to expect, and how and
// where to store the value.
type readStep struct {
	// The first and the last eight bytes of key, or all of a shorter key
	// twice, as masked words.
	head, tail, mask uint64
	tailAt           int
	// The words after the head and before the tail, of a key that has more than two.
	second, third uint64
	span          int    // the bytes that must be at hand for matches; too many, if four words do not cover key
	key           string // with its quotes and colon

	next  *readStep // the guess for the key after this one
	alike *readStep // the next in its chain of the keyIndex
	op    getOp

	keepsNil bool   // null leaves a nil value as it is
	special  bool   // the struct is checked, or the field is a pointer
	bit      uint64 // of the field's position, or 0 from 64 on
	offset   uintptr
	value    *readProgram
	inner    *readProgram // that of a pointer's target, or else value
	field    *plan.Field
	via      []*mem.Type // what the embedded pointers on the way point to
}

func (e *engine) readProgramOf(n *plan.Node) *readProgram {
	if prog := e.readers[n]; prog != nil {
		return prog
	}
	prog := &readProgram{op: e.getOpOf(n), node: n, typ: mem.TypeOf(n.Type), anyCosts: &n.Planner.AnyCosts}
	e.readers[n] = prog
	switch prog.op {
	case getPointer, getExtension, getArray, getBytes:
		prog.elem = e.readProgramOf(n.Elem)
	case getSlice:
		prog.elem = e.readProgramOf(n.Elem)
		prog.keeps = n.Planner.Traits.KeepsElement
		prog.lists = fast.ListsOf(prog.elem.typ, n.Elem.Lends, &n.Planner.Slots)
	case getMap:
		prog.elem, prog.entries = e.readProgramOf(n.Elem), fast.NewMapFiller(mem.MapOf(n.Type), n.EntriesLend(), &n.Planner.Slots)
		text := reflect.TypeFor[string]()
		prog.ofStrings = n.Type.Key() == text && n.Type.Elem() == text && prog.elem.op == getString && n.ShareKey == nil
	case getStruct, getCheckedStruct, getTuple:
		for _, f := range n.Layout.Fields {
			s := e.readStepOf(f)
			s.special = prog.op == getCheckedStruct || s.op == getPointer
			prog.steps = append(prog.steps, s)
		}
		prog.steps = append(prog.steps, readStep{span: math.MaxInt})
		prog.first, prog.byKey = &prog.steps[0], keyIndexOf(prog.steps[:len(n.Layout.Fields)])
		prog.positional = n.ItemsFrom.Has(token.KindArray) && (!n.RefusesUnknown || n.Planner.Rules.UnknownField == nil) &&
			!slices.ContainsFunc(prog.steps, func(s readStep) bool { return s.op == getEmbedded })
		for i := range prog.steps {
			prog.steps[i].next = &prog.steps[(i+1)%len(prog.steps)]
		}
	}
	return prog
}

func (e *engine) getOpOf(n *plan.Node) getOp {
	switch n.FastKind() {
	case plan.Bool:
		return getBool
	case plan.Int:
		return bySize(getInt8, n.Bits)
	case plan.Uint:
		return bySize(getUint8, n.Bits)
	case plan.Float:
		return getFloat32 + getOp(n.Bits/64)
	case plan.String:
		return getString
	case plan.Time:
		return getTime
	case plan.Pointer:
		return getPointer
	case plan.Slice:
		return getSlice
	case plan.Array:
		return getArray
	}
	switch {
	case isQuoted(n, plan.Int, plan.Uint):
		return getQuotedInt
	case n.ByReference:
	case n.Kind == plan.Bytes && !n.Merges:
		return getBytes
	case n.Kind == plan.Convert:
		return getExtension
	case n.Kind == plan.Text && !n.Guarded:
		return getText
	case jsontoken.CallsMethod(n) && !n.Guarded:
		return getJSON
	case n.Kind == plan.Struct && isPlain(n.Layout):
		if n.NeedsAll {
			return getTuple
		}
		if n.TracksKeys || n.Layout.HasRequired {
			return getCheckedStruct
		}
		return getStruct
	case n.Kind == plan.Map && n.HasPlainKeys():
		return getMap
	case n.Kind == plan.Interface && n.Type.NumMethod() == 0:
		return getAny
	}
	return getReference
}

// isPlain reports whether a struct is read by storing each member that has a field.
func isPlain(l *plan.Layout) bool {
	return !slices.ContainsFunc(l.Fields, func(f *plan.Field) bool {
		return f.Locked || slices.ContainsFunc(f.Via, func(h plan.Embedding) bool { return h.Locked })
	})
}

func (e *engine) readStepOf(f *plan.Field) readStep {
	// A field's name has no character that needs an escape.
	s := readStep{key: `"` + f.Name + `":`, offset: f.Offset, value: e.readProgramOf(f.Node), field: f}
	padded := append([]byte(s.key), make([]byte, 8)...)
	s.tailAt = max(0, len(s.key)-8)
	s.head, s.tail = binary.LittleEndian.Uint64(padded), binary.LittleEndian.Uint64(padded[s.tailAt:])
	s.span = max(len(s.key)+2, 8)
	if len(s.key) > 32 {
		s.span = math.MaxInt
	} else if s.tailAt > 8 {
		s.second, s.third = binary.LittleEndian.Uint64(padded[8:]), binary.LittleEndian.Uint64(padded[s.tailAt-8:])
	}
	s.mask = ^uint64(0) >> (8 * max(0, 8-len(s.key)))
	s.op, s.bit, s.keepsNil = s.value.op, 1<<f.Position, s.value.op == getPointer || f.Node.PlainAny
	s.inner = s.value
	if s.op == getPointer {
		s.inner = e.readProgramOf(f.Node.Elem)
	}
	for _, via := range f.Via {
		s.op, s.offset, s.via = getEmbedded, 0, append(s.via, mem.TypeOf(via.Elem))
	}
	return s
}
