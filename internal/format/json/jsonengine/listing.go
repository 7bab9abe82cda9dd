//go:build !godwit.safe

package jsonengine

import (
	"fmt"
	"strings"
	"text/tabwriter"
)

var putNames = [...]string{
	putText: "text", putEnd: "end", putBool: "bool",
	putInt8: "int8", putInt16: "int16", putInt32: "int32", putInt64: "int64",
	putUint8: "uint8", putUint16: "uint16", putUint32: "uint32", putUint64: "uint64",
	putFloat32: "float32", putFloat64: "float64", putString: "string", putBytes: "bytes", putTime: "time",
	putGoCodecFloat: "go-codec-float", putGoCodecTime: "go-codec-time",
	putStruct: "struct", putPointer: "pointer", putSlice: "slice", putArray: "array", putMap: "map",
	putInterface: "interface", putReference: "reference", putEmbedded: "embedded", putComma: "comma",
	omitZero8: "omit-zero8", omitZero16: "omit-zero16", omitZero32: "omit-zero32", omitZero64: "omit-zero64",
	omitEmptyMap: "omit-empty-map", omitByPlan: "omit-by-plan",
}

var getNames = [...]string{
	getReference: "reference", getBool: "bool",
	getInt8: "int8", getInt16: "int16", getInt32: "int32", getInt64: "int64",
	getUint8: "uint8", getUint16: "uint16", getUint32: "uint32", getUint64: "uint64",
	getFloat32: "float32", getFloat64: "float64", getString: "string", getTime: "time",
	getPointer: "pointer", getStruct: "struct", getSlice: "slice", getArray: "array", getMap: "map",
	getAny: "any", getQuotedInt: "quoted-int", getEmbedded: "embedded",
}

// A lister prints blocks of code in columns, and numbers them as they are mentioned.
type lister[Block comparable] struct {
	blocks  []Block
	numbers map[Block]int
	out     *tabwriter.Writer
}

func listBlocks[Block comparable](first Block, show func(*lister[Block], Block)) string {
	var text strings.Builder
	l := lister[Block]{numbers: map[Block]int{}, out: tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)}
	l.label(first)
	for i := 0; i < len(l.blocks); i++ {
		fmt.Fprintf(l.out, "%s:", l.label(l.blocks[i]))
		show(&l, l.blocks[i])
	}
	_ = l.out.Flush() // a Builder does not fail
	return text.String()
}

func (l *lister[Block]) label(b Block) string {
	if _, known := l.numbers[b]; !known {
		l.numbers[b], l.blocks = len(l.blocks), append(l.blocks, b)
	}
	return fmt.Sprintf("#%d", l.numbers[b])
}

// Listing implements core.Code.
func (prog *writeProgram) Listing() string {
	return listBlocks(prog, func(l *lister[*writeProgram], prog *writeProgram) {
		if prog.node != nil {
			fmt.Fprintf(l.out, " %v", prog.node.Type)
		}
		fmt.Fprintln(l.out)
		for pc, st := range prog.code {
			fmt.Fprintf(l.out, "  %d\t%s\t%s", pc, st.text[:st.length], putNames[st.op])
			if st.operand != nil || st.sub != nil {
				fmt.Fprintf(l.out, " +%d", st.offset)
			}
			if st.sub != nil {
				fmt.Fprintf(l.out, " by %s", l.label(st.sub))
			} else if st.op >= omitZero8 {
				fmt.Fprintf(l.out, " to %d", st.target)
			}
			fmt.Fprintln(l.out)
		}
	})
}

// Listing implements core.Code.
func (prog *readProgram) Listing() string {
	return listBlocks(prog, func(l *lister[*readProgram], prog *readProgram) {
		fmt.Fprintf(l.out, " %v\n", prog.node.Type)
		switch {
		case prog.elem != nil:
			fmt.Fprintf(l.out, "  %s by %s\n", getNames[prog.op], l.label(prog.elem))
		case len(prog.steps) <= 1:
			fmt.Fprintf(l.out, "  %s\n", getNames[prog.op])
		}
		for n, s := range prog.steps[:max(0, len(prog.steps)-1)] {
			fmt.Fprintf(l.out, "  %d\t%s\t%s +%d", n, s.key, getNames[s.op], s.field.Offset)
			if s.op >= getPointer && s.op != getAny {
				fmt.Fprintf(l.out, " by %s", l.label(s.value))
			}
			fmt.Fprintln(l.out)
		}
	})
}
