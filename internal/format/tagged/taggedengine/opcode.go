//go:build !godwit.safe

package taggedengine

import (
	"github.com/godwit-codec/godwit/internal/format/tagged/taggedtoken"
	"github.com/godwit-codec/godwit/internal/plan"
)

// An opcode says what a step does with its value. Both directions use these.
type opcode uint8

const (
	opLiteral opcode = iota // no value: only the step's bytes

	opReference // hand the node to the reference

	opBool
	opInt8
	opInt16
	opInt32
	opInt64
	opUint8
	opUint16
	opUint32
	opUint64
	opSized8 // an integer of either sign that has a plan.Node.Lead
	opSized16
	opSized32
	opSized64
	opFloat32
	opFloat64
	opFloats // a short array of float64
	opString
	opBytes
	opByteArray
	opTime
	opStamp // a time in a format that has taggedtoken.Spec.Stamp
	opMarshaler
	opExtension
	opAny
	opPlainAny // an any whose usual contents are written as their kinds say

	// The commonest optional values, which take one dispatch.
	opPointerToBool
	opPointerToInt64

	opPointerToFloat64
	opPointerToString
	opPointerToStamp

	opPointer  // nil, or the step's second opcode on what it points to
	opEmbedded // follow embedded pointers to a field
	opCall     // run the callee on the value
	opArray    // run the callee on each element
	opSlice
	opMap
	opStruct     // the head of a struct; which fields follow is known only at run time
	opWideStruct // the same with more than partRuns runs of fields, which its parts write
	opPart       // the start of such a part
)

var opNames = [...]string{
	"literal", "reference", "bool", "int8", "int16", "int32", "int64", "uint8", "uint16", "uint32", "uint64",
	"sized8", "sized16", "sized32", "sized64", "float32", "float64", "floats", "string", "bytes", "byte-array", "time", "timestamp", "marshaler", "extension", "any", "plain any",
	"*bool", "*int64", "*float64", "*string", "*timestamp", "pointer", "embedded", "call", "array", "slice", "map", "struct",
	"wide struct", "part",
}

func (op opcode) name() string { return opNames[op] }

// opOf returns the opcode for n's kind, whatever the direction and the options.
func opOf(n *plan.Node) opcode {
	width := opcode(0) // 0 to 3 for 8 to 64 bits
	for bits := n.Bits; bits > 8; bits /= 2 {
		width++
	}
	switch n.FastKind() {
	case plan.Bool:
		return opBool
	case plan.Int:
		return opInt8 + width
	case plan.Uint:
		return opUint8 + width
	case plan.Float:
		return opFloat32 + width - 2
	case plan.String:
		return opString
	case plan.Bytes:
		return opBytes
	case plan.ByteArray:
		return opByteArray
	case plan.Time:
		return opTime
	case plan.Binary, plan.Text:
		return opMarshaler
	case plan.Convert:
		if hasPlainWire(n) {
			return opExtension
		}
	case plan.Pointer:
		return opPointer
	case plan.Array:
		return opArray
	case plan.Slice:
		return opSlice
	case plan.Map:
		return opMap
	case plan.Struct:
		if n.Layout.CatchAll == nil {
			return opStruct
		}
	case plan.Interface:
		if n.Type.NumMethod() == 0 {
			return opAny
		}
	}
	return opReference
}

// maxUnrolled is the longest Go array whose elements get a step each.
const maxUnrolled = 4

func isEmbedded(f *plan.Field) bool { return len(f.Via) > 0 }

// leadFor returns the lead byte that a step with this opcode keeps at hand. In
// every format true is the byte after false, and an empty array is one byte.
func (e *engine) leadFor(op opcode) byte {
	switch op {
	case opBool:
		return e.False
	case opFloat32:
		return e.Float32
	case opSlice:
		return byte(e.Heads[taggedtoken.Array].Small[0])
	}
	return e.Float64
}
