//go:build !godwit.safe

package compactengine

import (
	"slices"
	"unsafe"

	"github.com/godwit-codec/godwit/internal/fast"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/format/compact/compacttoken"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/plan"
)

type opcode uint8

// The opcodes. Each comment names the fields of a step that go with it.
const (
	opEnd       opcode = iota
	opReference        // a node without a fast path
	opMarshaler        // one that appends
	opAny              // fast only when nil
	opUnion            // variants
	opBool
	opInt8
	opUint8
	opFloat32
	opFloat64
	opPacked        // count bytes that are the same in memory and on the wire
	opArray         // count, sub
	opPointer       // sub
	opScalarPointer // the next step applies to what it points to

	// The values from here on start with a varint.
	opInt16
	opInt32
	opInt64
	opUint16
	opUint32
	opUint64
	opString
	opBytes
	opTime
	opSlice       // sub
	opPackedSlice // elements as for opPacked
	opMap         // sub, which is the program of a key and a value

	firstVarint = opInt16
)

var opNames = [...]string{
	"end", "reference", "marshaler", "any", "union", "bool", "int8", "uint8", "float32", "float64",
	"packed", "array", "pointer", "scalar pointer", "int16", "int32", "int64", "uint16", "uint32", "uint64",
	"string", "bytes", "time", "slice", "packed slice", "map",
}

// A step handles one value. The structs and short arrays around that value
// have no step of their own.
type step struct {
	op opcode
	// integers is the type of the elements of an array or a slice, if they are
	// varints. A typed loop then stands in for sub.
	integers compacttoken.Integers

	offset uintptr // of the value, from the start of the program's
	count  int
	sub    *program
	elem   *mem.Type // of an array, a slice or a pointer

	// depth counts the flattened containers around the value. Its content is
	// within the depth limit if the program runs at no more than deepest.
	depth, deepest int

	*site
}

// A site is what a step needs off its fastest path.
type site struct {
	node *plan.Node
	typ  *mem.Type
	path []fault.Step // from the value out to the program's, innermost first

	copier   *fast.MapCopier // of a map that is written
	filler   *fast.MapFiller // of one that is read
	native   nativeMap
	variants []variant
	isKey    bool // the value is part of a map's key
}

// next returns the step after st. That is sound for any but opEnd,
// which closes every program.
func (st *step) next() *step { return (*step)(mem.Add(mem.Pointer(st), unsafe.Sizeof(*st))) }

// A program handles the values of one node, or the entries of one map.
type program struct {
	first  *step
	stride uintptr // the size of a value
	code   []step
	key    *mem.Type // set if the values are entries

}

// locate adds to err the path from st to the program's caller. The program was
// at the value p, which is element i unless i is single.
func (c *program) locate(err error, st *step, p mem.Pointer, i int) error {
	for _, step := range st.path {
		err = fault.At(err, step)
	}
	switch {
	case c.key != nil && st.isKey && st.node.Planner.Decoding:
		return err // a key that was not read names no place
	case c.key != nil:
		return fault.At(err, fault.Key(c.key.Value(p)))
	case i != fast.Single:
		return fault.At(err, fault.Index(i))
	}
	return err
}

// indexOf returns the index of the element at which left of count remain.
func indexOf(count, left int) int {
	if count == fast.Single {
		return fast.Single
	}
	return count - left
}

// Listing implements core.Code.
func (c *program) Listing() string {
	return fast.ListPrograms(c, func(l *fast.Listing[*program], c *program) {
		l.Printf("\n")
		for _, st := range c.code[:len(c.code)-1] {
			l.Printf("  %s\t+%d\t%v", opNames[st.op], st.offset, st.node.Type)
			separator := " at "
			for _, step := range slices.Backward(st.path) {
				l.Printf("%s%s", separator, step.Name)
				separator = "."
			}
			l.Calls(st.sub)
			for _, v := range st.variants {
				l.Calls(v.program)
			}
			l.Printf("\n")
		}
	})
}
