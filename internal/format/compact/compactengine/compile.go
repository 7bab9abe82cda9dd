//go:build !godwit.safe

package compactengine

import (
	"encoding/binary"
	"math"
	"math/bits"
	"reflect"
	"slices"

	"github.com/godwit-codec/godwit/internal/fast"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/format/compact/compacttoken"
	"github.com/godwit-codec/godwit/internal/format/compact/compactwalk"
	"github.com/godwit-codec/godwit/internal/format/compact/compactwire"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/plan"
)

// A compiler lowers nodes to programs. It is not safe for concurrent use.
type compiler struct {
	// bytes is false if the programs call a BinaryWriter or a BinaryReader.
	bytes    bool
	programs map[*plan.Node]*program
}

func newCompiler(bytes bool) compiler {
	return compiler{bytes, map[*plan.Node]*program{}}
}

// shortArray is the most scalars that are unrolled rather than looped over.
const shortArray = 2

var littleEndian = binary.NativeEndian.Uint16([]byte{1, 0}) == 1

func (k *compiler) programOf(n *plan.Node) *program {
	c := k.programs[n]
	if c == nil {
		c = &program{stride: n.Type.Size(), only: k.opOf(n)}
		k.programs[n] = c // before its code, which may call it
		k.emit(c, n, 0, nil)
		c.markZeros(n.Type.Align())
		c.code = append(c.code, step{op: opEnd, sub: c})
		c.first = &c.code[0]
	}
	return c
}

// wideStruct is the fewest steps of a program whose values tend to be mostly zero.
const wideStruct = 12

// markZeros gives probes to the steps of a wide struct, which has the given alignment.
// Nearly every zero value is written as zero bytes, so the loops pass over a run of
// such fields without looking at their opcodes.
func (c *program) markZeros(align int) {
	const word = bits.UintSize / 8
	if len(c.code) < wideStruct || align < word {
		return
	}
	for i := range c.code {
		st := &c.code[i]
		switch st.op {
		case opString, opText, opBytes, opSlice, opPackedSlice:
			st.zeros, st.probe = 1, st.offset+word // the length
		case opAny, opPointer, opScalarPointer, opMap:
			st.zeros, st.probe = 1, st.offset
		default:
			// The word of a narrow number takes in its neighbours, which only makes it zero less often.
			size := st.typ.Size
			if st.op.isIn(opBool, opUint64) && (size == word || size < word && !c.partial) {
				st.zeros, st.probe = uint8(compacttoken.MinSize(st.node)), st.offset&^(word-1)
			}
		}
	}
}

// opOf returns the opcode for n. That of a struct is opEnd, as it needs none.
func (k *compiler) opOf(n *plan.Node) opcode {
	switch n.Kind {
	case plan.Bool:
		return opBool
	case plan.Int:
		return [...]opcode{1: opInt8, 2: opInt16, 4: opInt32, 8: opInt64}[n.Bits/8]
	case plan.Uint:
		return [...]opcode{1: opUint8, 2: opUint16, 4: opUint32, 8: opUint64}[n.Bits/8]
	case plan.Float:
		return [...]opcode{4: opFloat32, 8: opFloat64}[n.Bits/8]
	case plan.String:
		if !n.ChecksUTF8 {
			return opString
		}
		if k.bytes {
			return opText
		}
	case plan.Time:
		return opTime
	case plan.Bytes:
		if !k.bytes {
			return opSlice
		}
		return opBytes
	case plan.Complex, plan.ByteArray, plan.Array, plan.Struct:
		return k.opOfParts(n)
	case plan.Slice:
		return k.opOfSlice(n)
	case plan.Pointer:
		if isScalar(n.Elem) && k.opOf(n.Elem) != opReference {
			return opScalarPointer
		}
		return opPointer
	case plan.Map:
		if k.handlesMap(n) {
			return opMap
		}
	case plan.Interface:
		return opAny
	case plan.Union:
		if !n.Planner.Decoding && k.bytes && (!n.ChecksUTF8 || !slices.ContainsFunc(n.Union.List, hasInvalidName)) {
			return opUnion
		}
	case plan.Convert:
		wire := n.Elem
		if !n.Planner.Decoding && k.bytes && !n.WritesNil && (isScalar(wire) || wire.Kind == plan.Bytes || wire.Kind == plan.ByteArray) {
			return opExtension
		}
	case plan.Binary, plan.Text:
		if k.bytes && !n.Guarded {
			return opMarshaler
		}
	}
	return opReference
}

func (k *compiler) opOfParts(n *plan.Node) opcode {
	switch {
	case k.packed(n):
		return opPacked
	case n.Kind == plan.Struct:
		return opEnd
	case n.Kind == plan.Complex:
		return opReference
	}
	return opArray
}

func (k *compiler) opOfSlice(n *plan.Node) opcode {
	switch {
	case compacttoken.MinSize(n.Elem) == 0 || n.Elem.Type.Size() == 0 || n.Elem.Type.Size() > math.MaxInt32:
		return opReference
	case k.packed(n.Elem):
		return opPackedSlice
	}
	return opSlice
}

func isScalar(n *plan.Node) bool {
	return plan.Bool <= n.Kind && n.Kind <= plan.String || n.Kind == plan.Time
}

func hasInvalidName(v plan.Variant) bool { return !fast.ValidUTF8String(v.Name) }

// packed reports whether the values of n are the same bytes in memory as on the wire.
func (k *compiler) packed(n *plan.Node) bool {
	switch {
	case !k.bytes:
		return false
	case n.Kind == plan.Int, n.Kind == plan.Uint:
		return n.Bits == 8
	case n.Kind == plan.Float, n.Kind == plan.Complex:
		return littleEndian
	case n.Kind == plan.Array, n.Kind == plan.ByteArray:
		return n.Len > 0 && k.packed(n.Elem)
	case n.Kind != plan.Struct:
		return false
	}
	var end uintptr
	for _, f := range n.Layout.Fields {
		if f.Offset != end || !k.packed(f.Node) {
			return false
		}
		end += f.Node.Type.Size()
	}
	return end > 0 && end == n.Type.Size()
}

// inlineDepth returns how many levels of nesting lie in a value of n itself.
func inlineDepth(n *plan.Node) (depth int) {
	switch {
	case compacttoken.Blank(n):
		return 0
	case n.Kind == plan.Array:
		return 1 + inlineDepth(n.Elem)
	case n.Kind == plan.Struct:
		for _, f := range n.Layout.Fields {
			depth = max(depth, inlineDepth(f.Node))
		}
		return 1 + depth
	}
	return 0
}

// emit appends the steps for a value of n. path has a step for each
// flattened container around it.
func (k *compiler) emit(c *program, n *plan.Node, offset uintptr, path []fault.Step) {
	under := func(step fault.Step) []fault.Step { return slices.Concat([]fault.Step{step}, path) }
	switch op := k.opOf(n); {
	case compacttoken.Blank(n):
		c.partial = c.partial || n.Type.Size() > 0
	case op == opEnd:
		c.partial = c.partial || len(n.Layout.Fields) < n.Type.NumField()
		for _, f := range n.Layout.Fields {
			k.emit(c, f.Node, offset+f.Offset, under(f.Step()))
		}
	case op == opArray && n.Kind == plan.Array && n.Len <= shortArray && isScalar(n.Elem):
		for i := range n.Len {
			k.emit(c, n.Elem, offset+uintptr(i)*n.Elem.Type.Size(), under(fault.Index(i)))
		}
	default:
		st := step{op: op, offset: offset, depth: len(path), site: &site{node: n, typ: mem.TypeOf(n.Type), path: path}}
		k.complete(&st, n)
		c.code = append(c.code, st)
	}
}

// complete fills in the fields that go with the opcode of st.
func (k *compiler) complete(st *step, n *plan.Node) {
	st.deepest = n.Deepest(st.depth)
	switch st.op {
	case opPacked:
		st.count = int(n.Type.Size())
	case opExtension:
		st.elem, st.sub = mem.TypeOf(n.Elem.Type), k.programOf(n.Elem)
	case opAny:
		st.dynamic = compactwalk.CodecOf(n).Any(n)
	case opPointer, opScalarPointer:
		st.elem, st.sub, st.target = mem.TypeOf(n.Elem.Type), k.programOf(n.Elem), k.opOf(n.Elem)
		st.deepest -= inlineDepth(n.Elem)
	case opArray, opSlice, opPackedSlice:
		st.elem, st.count = mem.TypeOf(n.Elem.Type), n.Len
		st.deepest -= 1 + inlineDepth(n.Elem)
		if st.op != opPackedSlice {
			st.sub = k.programOf(n.Elem)
		}
		st.target, st.integers = k.opOf(n.Elem), compacttoken.IntegersOf(n.Elem)
		st.typed = st.integers != compacttoken.NoIntegers || st.target == opTime
	case opMap:
		st.deepest -= 1 + max(inlineDepth(n.Key), inlineDepth(n.Elem))
		k.completeMap(st, n)
	case opUnion:
		k.completeUnion(st, n)
	}
	switch {
	case st.op == opInt64, st.target == opInt64:
		st.mask = math.MaxUint64
	case st.op == opText, st.target == opText:
		st.mask = highBits
	}
}

// handlesMap reports whether the map n has a fast path.
func (k *compiler) handlesMap(n *plan.Node) bool {
	switch {
	case compacttoken.MinSize(n.Key) == 0 || n.Elem.Type.Size() == 0 && !compacttoken.Blank(n.Elem):
		return false
	case n.Planner.Decoding:
		return !holdsInterface(n.Key.Type) && (!n.TracksKeys || k.bytes && n.HasPlainKeys())
	case n.Order != plan.Unordered:
		return k.bytes && n.HasPlainKeys()
	}
	return true
}

// holdsInterface reports whether a key of type t may turn out to be unhashable.
func holdsInterface(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Array:
		return holdsInterface(t.Elem())
	case reflect.Struct:
		for i := range t.NumField() {
			if holdsInterface(t.Field(i).Type) {
				return true
			}
		}
	}
	return t.Kind() == reflect.Interface
}

func (k *compiler) completeMap(st *step, n *plan.Node) {
	if n.Planner.Decoding {
		st.filler = fast.NewMapFiller(mem.MapOf(n.Type), n.EntriesLend(), &n.Planner.Slots)
	} else {
		st.lister = fast.NewMapLister(mem.LeanMapOf(n.Type), n.Exposure(), compacttoken.Speller(n))
	}
	st.keys, st.sub, st.target = k.programOf(n.Key), k.programOf(n.Elem), k.opOf(n.Elem)
}

// A variant is one concrete type of a union.
type variant struct {
	typ     *mem.Type
	label   []byte // as it is written
	step    fault.Step
	program *program
	lends   bool // its value must be copied out of the interface
}

func (k *compiler) completeUnion(st *step, n *plan.Node) {
	depth := 0
	for _, v := range n.Union.List {
		label := compactwire.AppendString([]byte{compactwire.NamedVariant}, v.Name)
		if v.Numbered {
			label = compactwire.AppendInt([]byte{compactwire.NumberedVariant}, v.Number)
		}
		st.variants = append(st.variants, variant{mem.TypeOf(v.Type), label, fault.Name(v.Name), k.programOf(v.Node), v.Node.Lends})
		depth = max(depth, inlineDepth(v.Node))
	}
	st.deepest -= 1 + depth
}
