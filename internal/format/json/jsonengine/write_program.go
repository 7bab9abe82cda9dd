//go:build !godwit.safe

package jsonengine

import (
	"github.com/godwit-codec/godwit/internal/fast"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/format/json/jsonwire"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/plan"
)

// A putOp is what a step does after it has written its text.
type putOp uint8

const (
	putText putOp = iota // nothing
	putEnd               // return, or start on the next element

	putNull
	putBool
	putInt8
	putInt16
	putInt32
	putInt64
	putUint8
	putUint16
	putUint32
	putUint64
	putFloat32
	putFloat64
	putString
	putBytes
	putTime
	putSpecFloat // in the form that the Spec gives
	putSpecTime  // likewise
	putMarshalText
	putMarshalJSON
	putExtension

	putStruct      // one that is too large to flatten
	putUnlessEmpty // a field that DropsEmpty
	putPointer
	putLeafPointer // one whose target the same step writes, by its leaf
	putSlice
	putArray
	putMap
	putInterface
	putReference

	putEmbedded // the fields behind an embedded pointer, unless it is nil
)

// A guard is what a step does before its text, if it starts a member that may be left out
// or may be the first. Unless it jumps over the member, it writes any comma that is due.
type guard uint8

const (
	noGuard guard = iota
	omitNever
	omitZero     // by a masked word
	omitStepZero // the same for a member that is just this step
	omitZeroBits // by a load of the field's own width
	omitEmptyMap
	omitZeroTime
	omitByPlan
)

// maxText is how much constant text one step holds.
const maxText = 32

// A writeStep writes constant text, such as the brackets, comma and key that
// lead up to a value, and then acts on the value at its offset.
type writeStep struct {
	text     [maxText]byte
	length   uint8
	special  bool // it has a guard, or is a putLeafPointer
	guard    guard
	op       putOp
	leaf     putOp // for putLeafPointer
	escaping jsonwire.Escaping
	offset   uintptr
	probe    uintptr       // the offset that the guard looks at; for putEnd, the size of an element
	mask     uint64        // for a test for zero: the bits that count
	jump     *writeStep    // the step after the member; putEnd jumps back to the start
	sub      *writeProgram // of the elements, the map's values or the pointer's target
	*operand
}

// next returns the step after st, which is not putEnd and so not the last of its code.
func (st *writeStep) next() *writeStep {
	return (*writeStep)(mem.Add(mem.Pointer(st), mem.SizeOf[writeStep]()))
}

// An operand is what a step needs only now and then.
type operand struct {
	node     *plan.Node // nil if the step has no value
	typ      *mem.Type
	entries  *fast.MapLister // for putMap
	depth    int             // of the containers that the program has open here
	path     []fault.Step    // from the program's value to this one
	deepest  int             // the most nesting around the program at which this value may be a container
	held     *heldPrograms   // for putInterface
	isAny    bool            // the interface is of that very type
	nullable bool            // a nil slice or map is null, not empty

	keySize int // for putUnlessEmpty: the length of the key, with its quotes and colon

	// These are for the guard.
	target    int // the index of jump
	field     *plan.Field
	fieldType *mem.Type
}

// A writeProgram writes the values of one node. Structs and short arrays that are
// held by value are flattened into it.
type writeProgram struct {
	code    []writeStep
	first   *writeStep
	size    uintptr
	depth   int // the most containers that it has open at once
	deepest int // the most nesting around it at which those stay within the limit
	node    *plan.Node
	typ     *mem.Type

	// leaf is the opcode that writes the whole value with no text, or else putText.
	leaf putOp
}
