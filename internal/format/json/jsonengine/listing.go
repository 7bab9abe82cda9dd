//go:build !godwit.safe

package jsonengine

import "github.com/godwit-codec/godwit/internal/fast"

var putNames = [...]string{
	putText: "text", putEnd: "end", putBool: "bool",
	putInt8: "int8", putInt16: "int16", putInt32: "int32", putInt64: "int64",
	putUint8: "uint8", putUint16: "uint16", putUint32: "uint32", putUint64: "uint64",
	putFloat32: "float32", putFloat64: "float64", putString: "string", putBytes: "bytes", putTime: "time",
	putSpecFloat: "spec-float", putSpecTime: "spec-time",
	putStruct: "struct", putPointer: "pointer", putSlice: "slice", putArray: "array", putMap: "map",
	putInterface: "interface", putReference: "reference", putEmbedded: "embedded", putUnlessEmpty: "unless-empty", putExtension: "extension", putNull: "null", putMarshalText: "marshal-text", putMarshalJSON: "marshal-json", putLeafPointer: "pointer",
}

var guardNames = [...]string{
	omitNever: "comma", omitZero: "omit-zero", omitStepZero: "omit-zero", omitZeroBits: "omit-zero", omitEmptyMap: "omit-empty-map", omitZeroTime: "omit-zero-time", omitByPlan: "omit-by-plan",
}

var getNames = [...]string{
	getReference: "reference", getBool: "bool",
	getInt8: "int8", getInt16: "int16", getInt32: "int32", getInt64: "int64",
	getUint8: "uint8", getUint16: "uint16", getUint32: "uint32", getUint64: "uint64",
	getFloat32: "float32", getFloat64: "float64", getString: "string", getTime: "time",
	getPointer: "pointer", getStruct: "struct", getSlice: "slice", getArray: "array", getMap: "map",
	getExtension: "extension", getBytes: "bytes", getText: "unmarshal-text", getJSON: "unmarshal-json", getCheckedStruct: "checked-struct", getTuple: "tuple", getAny: "any", getQuotedInt: "quoted-int", getEmbedded: "embedded",
}

// Listing implements core.Code.
func (prog *writeProgram) Listing() string {
	return fast.ListPrograms(prog, func(l *fast.Listing[*writeProgram], prog *writeProgram) {
		if prog.node != nil {
			l.Printf("%v", prog.node.Type)
		}
		l.Printf("\n")
		for pc, st := range prog.code {
			l.Printf("  %d\t%s\t%s", pc, st.text[:st.length], putNames[st.op])
			if st.op == putLeafPointer {
				l.Printf(" to %s", putNames[st.leaf])
			}
			if st.node != nil || st.sub != nil {
				l.Printf(" +%d", st.offset)
			}
			if st.guard == omitNever {
				l.Printf(", %s first", guardNames[st.guard])
			} else if st.guard != noGuard {
				l.Printf(", %s to %d", guardNames[st.guard], st.target)
			}
			l.Calls(st.sub)
			l.Printf("\n")
		}
	})
}

// Listing implements core.Code.
func (prog *readProgram) Listing() string {
	return fast.ListPrograms(prog, func(l *fast.Listing[*readProgram], prog *readProgram) {
		l.Printf("%v\n", prog.node.Type)
		if len(prog.steps) <= 1 {
			l.Printf("  %s", getNames[prog.op])
			l.Calls(prog.elem)
			l.Printf("\n")
			return
		}
		for n, s := range prog.steps[:len(prog.steps)-1] {
			l.Printf("  %d\t%s\t%s +%d", n, s.key, getNames[s.op], s.field.Offset)
			if s.op >= getPointer && s.op != getAny {
				l.Calls(s.value)
			}
			l.Printf("\n")
		}
	})
}
