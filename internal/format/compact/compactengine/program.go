//go:build !godwit.safe

package compactengine

import (
	"slices"
	"sync"
	"unsafe"

	"github.com/godwit-codec/godwit/internal/fast"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/format/compact/compacttoken"
	"github.com/godwit-codec/godwit/internal/format/compact/described"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/plan"
)

type opcode uint8

// The opcodes. Each comment names the fields of a step that go with it.
const (
	opEnd       opcode = iota // sub, which is the step's own program
	opReference               // a node without a fast path

	opBool
	opInt8
	opUint8
	opFloat32
	opFloat64
	opInt16
	opInt32
	opUint16
	opUint32
	opInt64 // mask
	opUint64
	opString
	opText // a string that must be valid UTF-8; mask
	opBytes
	opTime

	opMarshaler
	opExtension     // sub, which writes a scalar or bytes; wires
	opUnion         // variants
	opPacked        // count bytes that are the same in memory and on the wire
	opArray         // count, sub
	opAny           // dynamic
	opMap           // keys, and sub for the values
	opPointer       // sub
	opScalarPointer // sub
	opSlice         // sub
	opPackedSlice   // elements as for opPacked
)

var opNames = [...]string{
	"end", "reference", "bool", "int8", "uint8", "float32", "float64",
	"int16", "int32", "uint16", "uint32", "int64", "uint64", "string", "text", "bytes", "time",
	"marshaler", "extension", "union", "packed", "array", "any", "map", "pointer", "scalar pointer", "slice", "packed slice",
}

// isIn reports whether op is from first to last.
func (op opcode) isIn(first, last opcode) bool { return op-first <= last-first }

// A step handles one value. The structs and short arrays around that value
// have no step of their own.
type step struct {
	op opcode
	// target is the opcode of what a pointer, a slice or a map holds.
	target opcode
	// integers is the type of the elements of an array or a slice, if they are varints.
	integers compacttoken.Integers
	// typed says that the elements are those or times, and have a loop that stands in for sub.
	typed bool

	// zeros, unless it is 0, is how many zero bytes stand for the value if the
	// word at probe is zero. See [program.markZeros].
	zeros uint8

	offset, probe uintptr // from the start of the program's value
	// mask lets related opcodes share their code without a branch. It is all ones for
	// an int64, and the bits that ASCII lacks for a text.
	mask  uint64
	count int
	sub   *program
	elem  *mem.Type // of an array, a slice or a pointer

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

	lister *fast.MapLister // of a map that is written
	filler *fast.MapFiller // of one that is read
	keys   *program

	variants []variant
	wires    sync.Pool // of mem.Pointer, to zero values of an extension's wire type
	dynamic  *described.Any
}

// next returns the step after st. That is sound for any but opEnd,
// which closes every program.
func (st *step) next() *step { return (*step)(mem.Add(mem.Pointer(st), unsafe.Sizeof(*st))) }

// at returns st with its opcode and the address of its value, in the program's value at p.
// That of opEnd is p.
func (st *step) at(p mem.Pointer) (*step, opcode, mem.Pointer) {
	return st, st.op, mem.Add(p, st.offset)
}

// of returns the step for op, which is st's own opcode or its target.
func (st *step) of(op opcode) *step {
	if op != st.op {
		return st.sub.first
	}
	return st
}

// isZero reports whether the value of st, in the program's value at p, is known to
// be zero. The compiler has checked that the probe is an aligned word of that value.
func (st *step) isZero(p mem.Pointer) bool {
	return st.zeros != 0 && *(*uintptr)(mem.Add(p, st.probe)) == 0
}

// A program handles the values of one node.
type program struct {
	first  *step
	stride uintptr // the size of a value
	code   []step
	// only is the opcode of the node itself, which is opEnd for a struct that has been flattened.
	only opcode
	// partial says that a value has fields that are left out, and must not be read.
	partial bool
}

// locate adds to err the path from st to its program's caller. The program was
// at element i, unless i is single.
func (st *step) locate(err error, i int) error {
	for _, step := range st.path {
		err = fault.At(err, step)
	}
	if i != fast.Single {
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
			if st.op == opScalarPointer {
				l.Printf(" to %s", opNames[st.target])
			} else {
				l.Calls(st.keys)
				l.Calls(st.sub)
			}
			for _, v := range st.variants {
				l.Calls(v.program)
			}
			l.Printf("\n")
		}
	})
}
