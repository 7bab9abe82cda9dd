//go:build !godwit.safe

package compactengine

import (
	"fmt"
	"strings"
	"unsafe"

	"github.com/godwit-codec/godwit/internal/fault"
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
	// integers is the opcode of the elements of an array or a slice, if they
	// are varints. A typed loop then stands in for sub.
	integers opcode

	offset uintptr // of the value, from the start of the program's
	count  int
	sub    *program
	elem   *mem.Type // of an array, a slice or a pointer

	// depth counts the flattened containers around the value. Its content is
	// within the depth limit if the program runs at no more than deepest.
	depth, deepest int
	// Each element or entry claims least bytes of input and costs cost bytes of memory.
	least, cost int64

	*site
}

// A site is what a step needs off its fastest path.
type site struct {
	node *plan.Node
	typ  *mem.Type
	path []fault.Step // from the value out to the program's, innermost first

	entries  *entries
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
	engine *engine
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
	case i != single:
		return fault.At(err, fault.Index(i))
	}
	return err
}

// indexOf returns the index of the element at which left of count remain.
func indexOf(count, left int) int {
	if count == single {
		return single
	}
	return count - left
}

// Listing describes c and the programs that it calls.
func (c *program) Listing() string {
	var s strings.Builder
	queue, numbers := []*program{c}, map[*program]int{c: 0}
	call := func(sub *program) {
		if _, known := numbers[sub]; !known {
			numbers[sub], queue = len(queue), append(queue, sub)
		}
		fmt.Fprintf(&s, " -> program %d", numbers[sub])
	}
	for i := 0; i < len(queue); i++ {
		fmt.Fprintf(&s, "program %d\n", i)
		for _, st := range queue[i].code[:len(queue[i].code)-1] {
			fmt.Fprintf(&s, "  %-14s +%-4d %v", opNames[st.op], st.offset, st.node.Type)
			for j := range st.path {
				s.WriteString(map[bool]string{true: " at ", false: "."}[j == 0] + st.path[len(st.path)-1-j].Name)
			}
			if st.sub != nil {
				call(st.sub)
			}
			for _, v := range st.variants {
				call(v.program)
			}
			s.WriteByte('\n')
		}
	}
	return s.String()
}
