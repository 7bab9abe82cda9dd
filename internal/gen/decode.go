package gen

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/godwit-codec/godwit/internal/gen/shape"
	"github.com/godwit-codec/godwit/internal/plan"
)

// A decoder prints one function that reads a value at the cursor i. A negative
// cursor stands for anything unusual, and the run time takes it from there.
type decoder struct {
	*unit
	code
	fn *function
	// isCompact says that bytes are read as they are, and that a pointer has a
	// byte of its own, so that it cannot be read afresh once its target has stopped.
	isCompact bool
	// shortcut may open an if statement that reads a common value without a call.
	shortcut func(p place) bool
}

// print returns the function. container prints the body for a container.
func (d *decoder) print(container func(p place)) string {
	d.open("func %s(d *%s.Decoder, n *%s.Node, i int, v *%s) int", d.fn.name, d.rt(), d.genrt(), d.fn.typeName)
	switch p := root(d.fn.Node); {
	case shape.HoldsInterfaces(p.Node):
		d.line("return %s.Decode(d, n, i, v)", d.rt())
	case shape.IsContainer(p.Node):
		container(p)
	default:
		d.inPlace(p, "i")
		d.line("return i")
	}
	d.close()
	return d.String()
}

// value prints code for any value.
func (d *decoder) value(p place) {
	if d.shortcut(p) {
		d.line("} else {")
		defer d.close()
	}
	d.usualValue(p, "i")
}

// usualValue is [decoder.value] without the shortcut.
func (d *decoder) usualValue(p place, cursor string) {
	switch d.route(d.fn, p) {
	case byEngine:
		d.line("i = %s.Decode(d, %s, %s, %s)", d.rt(), p.node, cursor, p.addr())
	case byCall:
		d.line("i = %s(d, %s, %s, %s)", d.function(d.fn.direction, p.Node).name, p.node, cursor, p.addr())
	case guarded:
		d.inPlace(p, fmt.Sprintf("%s.Guard(%s, %s)", d.genrt(), p.node, cursor))
	case inPlace:
		d.inPlace(p, cursor)
	}
}

func (d *decoder) inPlace(p place, cursor string) {
	switch p.Kind {
	case plan.Pointer: // which has its own guard
		d.open("if i = %s.Pointer(d, %s, i, %s); i >= 0 && %s != nil", d.rt(), p.node, p.addr(), p.expr)
		d.value(p.target())
		if d.isCompact {
			d.when("i < 0", "i = d.Target(%s, i, %s)", p.node, p.target().addr())
		}
		d.close()
	case plan.Time:
		d.line("i = d.Time(%s, %s)", cursor, p.addr())
	case plan.ByteArray:
		d.line("i = d.ByteArray(%s, %s)", cursor, d.bytes(p))
	case plan.Float:
		d.line("i = %s.%s(d, %s, %s)", d.rt(), capital(floatType(p)), cursor, p.addr())
	default:
		function := capital(p.Kind.String())
		if d.isCompact && p.Bits == 8 {
			function = "Byte"
		}
		d.line("i = %s.%s(d, %s, %s)", d.rt(), function, cursor, p.addr())
	}
}

// isServedSlice reports whether p is a slice that has a function.
func (d *decoder) isServedSlice(p place) bool {
	return p.Kind == plan.Slice && d.refusal(d.fn.direction, p.Node) == ""
}

// readsEmpty opens the shortcut for a nil slice, if the input has the given text for an empty one.
func (d *decoder) readsEmpty(p place, text string) {
	d.open("if %s && %s == nil && d.Fresh(%s)", matches("i", text), p.expr, p.node)
	d.line("%s, i = %s.Empty(%[1]s), i+%[3]d", p.expr, d.genrt(), len(text))
}

// readsNil opens the shortcut for a nil fixed pointer, if the input has the given text for nil.
func (d *decoder) readsNil(p place, text string) {
	d.open("if %s && %s == nil", matches("i", text), p.expr)
	d.line("i += %d", len(text))
}

// fieldValue prints code for a field. The run time makes any embedded struct on the way.
func (d *decoder) fieldValue(f field) {
	conditions := f.reachable()
	if f.Locked {
		conditions = append(conditions, f.expr+" != nil")
	}
	if f.OmitEmpty && !d.isCompact && (f.Kind == plan.Pointer || f.Kind == plan.Slice) && len(conditions) == 0 {
		d.usualValue(f.place, "i") // it is seldom nil or empty
		return
	}
	if len(conditions) == 0 {
		d.value(f.place)
		return
	}
	d.open("if %s", strings.Join(conditions, " && "))
	d.value(f.place)
	d.line("} else {")
	d.line("i = %s.Decline(i)", d.genrt())
	d.close()
}

// fieldValueAt is [decoder.fieldValue] for the cursor that an expression gives. If the
// field takes one statement, the expression stands in that.
func (d *decoder) fieldValueAt(f field, cursor string) {
	start := len(d.lines)
	d.line("i = %s", cursor)
	d.fieldValue(f)
	if len(d.lines) == start+2 {
		d.lines = d.lines[:start]
		d.usualValue(f.place, cursor)
	}
}

// A keyedSyntax is how one family's code finds the fields of a struct by their keys.
type keyedSyntax struct {
	// key returns the encoded key of a field, and isNext the condition that it comes next.
	key    func(f *plan.Field) string
	isNext func(key string) string
	// take returns the expression that counts field k, and gives the cursor of its value.
	take func(k, keySize int) string
	// after is a statement that follows each value, or "".
	after string
	// cursors lists the variables that a pass moves.
	cursors string
}

// maxTried is the most fields whose keys a pass still tries, once the key of a field
// that is never omitted was not next. The input is then likely to be out of order.
const maxTried = 4

// pass prints one pass over the fields of a struct with keys, from s.Field on.
func (d *decoder) pass(l *plan.Layout, syntax keyedSyntax) {
	fields := d.fields(l.Fields)
	if len(fields) <= maxFields {
		d.cases(fields, syntax, 0, len(fields))
		return
	}
	for from := 0; from < len(fields); from += partSize {
		condition := fmt.Sprint("s.Field < ", from+partSize)
		if from >= shape.Block {
			condition += fmt.Sprint(" && s.Field >= ", from/shape.Block*shape.Block)
		}
		d.open("if %s", condition)
		d.open("%s = func(%[1]s int) (%s)", syntax.cursors, strings.Repeat("int, ", strings.Count(syntax.cursors, ",")+1))
		d.cases(fields, syntax, from, min(from+partSize, len(fields)))
		d.line("return %s", syntax.cursors)
		d.line("}(%s)", syntax.cursors)
		d.close()
	}
}

// cases prints the part of a pass that is for fields[from:to].
func (d *decoder) cases(fields []field, syntax keyedSyntax, from, to int) {
	d.open("switch s.Field")
	for k := from; k < to; k++ {
		if k == from {
			d.line("default:")
		} else {
			d.line("case %d:", k)
		}
		f := fields[k]
		key := syntax.key(f.Field)
		d.open("if %s || s.Field == %d", syntax.isNext(key), k)
		d.fieldValueAt(f, syntax.take(k, len(key)))
		if k+1 < len(fields) {
			d.line("%s", syntax.after)
		}
		if isOptional := f.OmitEmpty || f.OmitZero || len(f.via) > 0; !isOptional && to-k-1 > maxTried && k%maxTried == 0 {
			d.line("} else {")
			d.line("break")
		}
		d.close()
		if k+1 < to {
			d.line("fallthrough")
		}
	}
	d.close()
}

// items prints the loop of a container whose reader is made by the given function.
func (d *decoder) items(p place, function, item string) {
	d.line("r, i := %s.%s(d, n, i, v)", d.rt(), function)
	d.open("for r.More()")
	d.value(place{Node: p.Elem, expr: item, node: "n.Elem"})
	d.line("i = r.Next(d, i)")
	d.close()
	d.line("return i")
}

// recover prints the call that deals with a stopped cursor.
func (d *decoder) recover(call string) { d.when("i = "+call+"; i < 0", "return i") }

// elements prints the loop of a slice or an array whose length is known.
func (d *decoder) elements(p place) {
	element := p.element("k")
	d.open("for k := range *v")
	d.value(element)
	d.recover("d.AfterElement(n, k, i, " + element.addr() + ")")
	d.close()
	d.line("return d.Leave(i)")
}

// inOrder prints code for fields that have no keys.
func (d *decoder) inOrder(l *plan.Layout) {
	inParts := len(l.Fields) > maxFields
	for part := range slices.Chunk(d.fields(l.Fields), partSize) {
		if inParts {
			d.open("if i = func(i int) int")
		}
		for _, f := range part {
			d.fieldValue(f)
			d.recover("d.AfterField(n, " + strconv.Itoa(f.Position) + ", i, v)")
		}
		if inParts {
			d.line("return i\n}(i); i < 0 {\nreturn i")
			d.close()
		}
	}
	d.line("return d.Leave(i)")
}
