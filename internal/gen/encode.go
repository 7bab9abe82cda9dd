package gen

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/godwit-codec/godwit/internal/gen/shape"
	"github.com/godwit-codec/godwit/internal/plan"
)

// An encoder prints one function that appends a value to b. It holds what all
// formats share, and leaves the rest to its syntax.
type encoder struct {
	*unit
	code
	fn      *function
	syntax  syntax
	filled  string // a field that is known to be neither nil nor empty
	pending string // constant output that is yet to be printed, so that constants fuse

	callsMarshalers bool // the run time has the method Marshaled

	// These may be nil.
	beforeCall func()
	emptySlice func(p place) // saves the call for a slice without elements
}

// A syntax prints what is particular to a family of formats.
type syntax interface {
	// constant prints code that appends text.
	constant(text string)
	// leaf prints code for a leaf other than a pointer.
	leaf(p place)
	// pointer prints code for the pointer p, and calls target for what it points to.
	pointer(p place, target func())
	// shortArray prints code for a fixed array.
	shortArray(p place)
	// container prints the body of the function for a container.
	container(p place)
	// branch prints the alternatives of an if statement.
	branch(alternatives ...func())
	// disturbed is called after code that may have used up or replaced the buffer.
	disturbed()
}

// print returns the function, whose body is that of the given printer.
func (e *encoder) print(name string, body func()) string {
	e.lines = nil
	e.open("%s", e.signature(name))
	e.syntax.disturbed()
	body()
	e.flush()
	e.line("return b, nil")
	e.close()
	return e.String()
}

// whole returns the function for e.fn.
func (e *encoder) whole() string {
	if shape.HoldsInterfaces(e.fn.Node) {
		e.open("%s", e.signature(e.fn.name))
		e.line("return %s.Encode(e, n, b, v)", e.rt())
		e.close()
		return e.String()
	}
	return e.print(e.fn.name, func() {
		if p := root(e.fn.Node); shape.IsContainer(p.Node) {
			e.syntax.container(p)
		} else {
			e.inPlace(p)
		}
	})
}

func (e *encoder) signature(name string) string {
	return fmt.Sprintf("func %s(e %s.Encoder, n *%s.Node, b []byte, v *%s) (_ []byte, err error)", name, e.rt(), e.genrt(), e.fn.typeName)
}

// decline prints the guard that leaves the function's value to another back end.
func (e *encoder) decline(condition string) {
	e.when(condition, "return %s.Encode(e, n, b, v)", e.rt())
}

// put appends a constant.
func (e *encoder) put(text string) { e.pending += text }

// appended returns the expression of b with a short constant.
func appended(piece string) string {
	switch {
	case len(piece) > 1:
		return fmt.Sprintf("append(b, %s...)", quote(piece))
	case piece[0] < utf8.RuneSelf:
		return fmt.Sprintf("append(b, %q)", piece[0])
	}
	return fmt.Sprintf("append(b, %#02x)", piece[0])
}

// lastPiece prints the pending constant but for its last piece, which it returns for
// the next call to take in its argument. It returns "" if nothing is pending.
func (e *encoder) lastPiece() string {
	list := pieces(e.pending)
	if len(list) == 0 {
		return ""
	}
	last := list[len(list)-1]
	e.pending = strings.TrimSuffix(e.pending, last)
	e.flush()
	return last
}

func (e *encoder) flush() {
	if text := e.pending; text != "" {
		e.pending = ""
		e.syntax.constant(text)
	}
}

// either prints an if statement. otherwise may be nil.
func (e *encoder) either(condition string, then, otherwise func()) {
	e.flush()
	first := func() {
		e.open("if %s", condition)
		then()
		e.flush()
	}
	if otherwise == nil {
		e.syntax.branch(first)
		e.close()
		return
	}
	e.syntax.branch(first, func() {
		at := len(e.lines)
		e.line("} else {")
		otherwise()
		e.flush()
		if !e.joinElse(at) {
			e.close()
		}
	})
}

// loop prints a for statement.
func (e *encoder) loop(clause string, body func()) {
	e.flush()
	e.open("for %s", clause)
	e.syntax.disturbed()
	body()
	e.flush()
	e.close()
	e.syntax.disturbed()
}

// eachEntry prints the loop over the function's own map.
func (e *encoder) eachEntry(p place, body func(key, value place)) {
	e.line("var space %s.MapSpace", e.genrt())
	e.loop("_, x := range "+e.genrt()+".List(n, v, &space)", func() {
		body(e.entryKey(p.Node, "*x.Key"), e.entry(p.Node, "*x.Key", "*x.Value"))
	})
	e.line("space.Release(n)")
}

// eachField calls visit for each of a struct's fields.
func (e *encoder) eachField(fields []field, visit func(i int, f field)) {
	inParts := len(fields) > maxFields
	for i, f := range fields {
		if inParts && i%partSize == 0 {
			e.open("if b, err = func(b []byte) (_ []byte, err error)")
		}
		visit(i, f)
		if inParts && ((i+1)%partSize == 0 || i+1 == len(fields)) {
			e.flush()
			e.line("return b, nil")
			e.line("}(b); err != nil {")
			e.line("return b, err")
			e.close()
			e.syntax.disturbed()
		}
	}
}

// try prints a call for p that returns the buffer and an error.
func (e *encoder) try(p place, call string) {
	e.flush()
	e.when("b, err = "+call+"; err != nil", "return b, %s", p.blame("err"))
	e.syntax.disturbed()
}

// other leaves p to another back end.
func (e *encoder) other(p place) { e.call(p, e.rt()+".Encode") }

// marshaler prints a call of p's own method. The compiler sees through the assertion, and
// can then keep the result on the stack. A build in which p lacks the method still compiles.
func (e *encoder) marshaler(p place) {
	kind := "Binary"
	if p.Kind == plan.Text {
		kind = "Text"
	}
	condition := fmt.Sprintf("m, ok := interface{}(%s).(%s.%sMarshaler); ok && %s.ByMarshal%[3]s()", p.addr(), e.use("encoding"), kind, p.node)
	e.either(condition, func() {
		e.line("data, failure := m.Marshal%s()", kind)
		e.try(p, "e.Marshaled("+p.node+", b, data, failure)")
	}, func() { e.other(p) })
}

// call leaves p to a function.
func (e *encoder) call(p place, function string) {
	e.flush()
	if e.beforeCall != nil {
		e.beforeCall()
	}
	e.try(p, function+"(e, "+p.node+", b, "+p.addr()+")")
}

// value prints code for any value.
func (e *encoder) value(p place) {
	switch route := e.route(e.fn, p); {
	case route == byEngine && e.callsMarshalers && (p.FastKind() == plan.Binary || p.FastKind() == plan.Text) && !p.Appends:
		e.marshaler(p)
	case route == byEngine:
		e.other(p)
	case p.Kind == plan.Array && shape.Fixed(p.Node):
		e.syntax.shortArray(p)
	case route == byCall:
		call := func() { e.call(p, e.function(e.fn.direction, p.Node).name) }
		if p.Kind == plan.Slice && e.emptySlice != nil && p.expr != e.filled {
			e.either("e.IsEmpty("+p.node+", len("+p.expr+"))", func() { e.emptySlice(p) }, call)
		} else {
			call()
		}
	case route == inPlace:
		e.inPlace(p)
	default:
		e.either(p.node+".Leaf", func() { e.inPlace(p) }, func() { e.other(p) })
	}
}

// keyedValue is [encoder.value] for a field that has been found present.
func (e *encoder) keyedValue(f field) {
	if f.Omit == plan.OmitNil && f.Kind == plan.Pointer || f.Omit == plan.OmitEmptyLen {
		e.filled = f.expr
	}
	e.value(f.place)
}

// orNull prints null if the pointer p is nil, and otherwise target.
func (e *encoder) orNull(p place, null, target func()) {
	if p.expr == e.filled {
		target()
		return
	}
	e.either(p.expr+" == nil", null, target)
}

func (e *encoder) inPlace(p place) {
	if p.Kind == plan.Pointer {
		e.syntax.pointer(p, func() { e.value(p.target()) })
	} else {
		e.syntax.leaf(p)
	}
}

// time prints the call of a run time's method Time, which may fail.
func (e *encoder) time(p place) { e.try(p, "e.Time("+p.node+", b, "+p.addr()+")") }

// eachElement calls visit for each element of a short array.
func eachElement(p place, visit func(i int, element place)) {
	for i := range p.Len {
		visit(i, p.element(strconv.Itoa(i)))
	}
}

// floatType returns the name of the predeclared type of the float p.
func floatType(p place) string { return "float" + strconv.Itoa(p.Bits) }

// A textEncoder is an encoder for a text format, whose stores make their own room.
type textEncoder struct{ encoder }

func (e *textEncoder) constant(text string) {
	for _, piece := range pieces(text) {
		e.line("b = %s", appended(piece))
	}
}

func (e *textEncoder) branch(alternatives ...func()) {
	for _, alternative := range alternatives {
		alternative()
	}
}

func (e *textEncoder) disturbed() {}

// store prints a call that cannot fail.
func (e *textEncoder) store(format string, args ...any) {
	e.flush()
	e.line("b = "+format, args...)
}
