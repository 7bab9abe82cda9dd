package gen

import (
	"encoding/binary"
	"fmt"
	"reflect"

	"github.com/godwit-codec/godwit/internal/gen/shape"
	"github.com/godwit-codec/godwit/internal/gen/shape/compactshape"
	"github.com/godwit-codec/godwit/internal/plan"
)

// useCompact makes u print the compact format, and its code for a BinaryWriter.
func (u *unit) useCompact() {
	u.runtimePath = genrtPath + "/gencompact"
	serializing := &direction{verb: "serialize", family: compactshape.Family{}, print: func(fn *function) string {
		return (&serializer{unit: u, fn: fn}).print()
	}}
	u.directions = []*direction{
		{verb: "encode", describe: "Encodes", family: compactshape.Family{}, print: func(fn *function) string {
			if fn.offered {
				fn.serializer = u.function(serializing, fn.Node).name
			}
			e := &compactEncoder{roomyEncoder{encoder: encoder{unit: u, fn: fn, callsMarshalers: true}}}
			e.syntax, e.emptySlice = e, func(place) { e.put("\x00") }
			return e.whole()
		}},
		{verb: "decode", describe: "Decodes", decodes: true, family: compactshape.Family{}, print: func(fn *function) string {
			d := &compactDecoder{decoder{unit: u, fn: fn, isCompact: true}}
			d.shortcut = d.readCommon
			return d.print(d.container)
		}},
	}
}

type compactEncoder struct{ roomyEncoder }

func (e *compactEncoder) leaf(p place) {
	const most = binary.MaxVarintLen64
	switch {
	case p.Kind == plan.Bool:
		e.store(1, "e.Bool", p.as("bool"))
	case p.Bits == 8:
		e.store(1, "e.Byte", p.as("uint8"))
	case p.Kind == plan.Int:
		e.store(most, "e.Int", p.as("int64"))
	case p.Kind == plan.Uint:
		e.store(most, "e.Uint", p.as("uint64"))
	case p.Kind == plan.Float:
		e.store(p.Bits/8, "e."+capital(floatType(p)), p.as(floatType(p)))
	case p.Kind == plan.String:
		e.text(p, "String")
	case p.Kind == plan.Bytes:
		e.grow("e.Bytes", e.bytes(p))
	case p.Kind == plan.ByteArray:
		e.grow("append", e.bytes(p)+"...")
	default:
		e.grow("e.Time", p.expr)
	}
}

func (e *compactEncoder) pointer(p place, target func()) {
	e.either(p.expr+" == nil", func() { e.put("\x00") }, func() {
		e.put("\x01")
		target()
	})
}

func (e *compactEncoder) shortArray(p place) {
	eachElement(p, func(_ int, element place) { e.leaf(element) })
}

func (e *compactEncoder) container(p place) {
	var fields []field
	if p.Kind == plan.Struct {
		fields = e.fields(p.Layout.Fields)
	}
	e.decline(fmt.Sprintf("!e.Fits(n, %d)", levels(p.Node)))
	e.line("e = e.Inner()")
	if p.Kind == plan.Slice || p.Kind == plan.Map {
		e.store(binary.MaxVarintLen64, "e.Int", "int64(len(*v))")
	}
	switch {
	case p.Kind == plan.Struct:
		e.eachField(fields, func(_ int, f field) { e.value(f.place) })
	case p.Kind == plan.Map:
		e.mapEntries(p)
	case compactshape.HoldsNumbers(p.Node):
		e.flush()
		e.line("b = %s.PutNumbers(e, n, b, (*v)[:])", e.rt())
		e.disturbed()
	default:
		e.loop("k := range *v", func() { e.item(p.element("k")) })
	}
}

type compactDecoder struct{ decoder }

// readCommon is the decoder's shortcut.
func (d *compactDecoder) readCommon(p place) bool {
	switch kind := p.Type.Kind(); {
	case d.isServedSlice(p):
		d.open("if d.IsZero(i) && d.Inside(%s)", p.node)
		d.line("%s, i = %s[:0], i+1", p.expr, p.operand())
	case !shape.Fixed(p.Node):
		return false
	case kind == reflect.Pointer:
		d.open("if d.IsZero(i)")
		d.line("%s, i = nil, i+1", p.expr)
	case kind == reflect.Bool:
		d.open("if d.IsZero(i)")
		d.line("%s, i = false, i+1", p.expr)
	case kind == reflect.Int:
		d.open("if x, end := d.Int64(i); end >= 0 && int64(int(x)) == x")
		d.line("%s, i = int(x), end", p.expr)
	case kind == reflect.Int64:
		d.open("if x, end := d.Int64(i); end >= 0")
		d.line("%s, i = x, end", p.expr)
	case kind == reflect.Float64:
		d.open("if d.Has(i, 8)")
		d.line("%s, i = d.Bits64(i), i+8", p.expr)
	default:
		return false
	}
	return true
}

func (d *compactDecoder) container(p place) {
	switch p.Kind {
	case plan.Map:
		d.items(p, "Map", "r.Item")
		return
	case plan.Slice:
		d.when("i = "+d.rt()+".Slice(d, n, i, v); i < 0 || len(*v) == 0", "return i")
	default:
		d.when("!d.Enter(n)", "return %s.Decline(i)", d.genrt())
	}
	if p.Kind == plan.Struct {
		d.inOrder(p.Layout)
		return
	}
	if compactshape.HoldsNumbers(p.Node) {
		d.when("j := "+d.rt()+".Numbers(d, n, i, (*v)[:]); j >= 0", "return d.Leave(j)")
	}
	d.elements(p)
}

// A serializer prints one function that hands a value to a BinaryWriter. It has
// no guards, and writes unnamed containers in place, as code by hand would.
type serializer struct {
	*unit
	code
	fn      *function
	depth   int // of the containers in place around the current value
	deepest int
}

func (s *serializer) print() string {
	s.open("func %s(w %s.BinaryWriter, n *%s.Node, depth int, v *%s) error", s.fn.name, s.rt(), s.genrt(), s.fn.typeName)
	guard := len(s.lines)
	s.when("", "return %s.Serialize(w, n, depth, v)", s.rt())
	s.inPlace(root(s.fn.Node))
	s.lines[guard] = fmt.Sprintf("if depth+%d > n.Limit {", s.deepest)
	s.line("return nil")
	s.close()
	return s.String()
}

func (s *serializer) value(p place) {
	function := s.rt() + ".Serialize"
	switch route := s.route(s.fn, p); {
	case route == byCall && p.Type.Name() != "":
		function = s.function(s.fn.direction, p.Node).name
		fallthrough
	case route == byEngine:
		s.when(fmt.Sprintf("err := %s(w, %s, depth+%d, %s); err != nil", function, p.node, s.depth, p.addr()), "return %s", p.blame("err"))
	default:
		s.inPlace(p)
	}
}

func (s *serializer) inPlace(p place) {
	switch {
	case shape.IsContainer(p.Node):
		s.depth++
		s.deepest = max(s.deepest, s.depth)
		s.container(p)
		s.depth--
	case p.Kind == plan.Pointer:
		s.open("if w.WriteBool(%s != nil); %[1]s != nil", p.expr)
		s.value(p.target())
		s.close()
	case p.Kind == plan.Bytes, p.Kind == plan.ByteArray:
		if p.Kind == plan.Bytes {
			s.line("w.WriteInt(int64(len(%s)))", p.expr)
		}
		s.open("for _, c := range %s", s.bytes(p))
		s.line("w.WriteUint8(c)")
		s.close()
	case p.Kind == plan.Time:
		s.line("%s.WriteTime(w, %s)", s.rt(), p.expr)
	case p.Kind == plan.Float || p.Bits == 8:
		name := fmt.Sprintf("%v%d", p.Kind, p.Bits)
		s.line("w.Write%s(%s)", capital(name), p.as(name))
	case p.Kind == plan.Int, p.Kind == plan.Uint:
		s.line("w.Write%s(%s)", capital(p.Kind.String()), p.as(p.Kind.String()+"64"))
	default:
		s.line("w.Write%s(%s)", capital(p.Kind.String()), p.as(p.Kind.String()))
	}
}

func (s *serializer) container(p place) {
	if p.Kind == plan.Struct {
		for _, f := range p.Layout.Fields {
			s.value(s.member(p, f))
		}
		return
	}
	if p.Kind != plan.Array {
		s.line("w.WriteInt(int64(len(%s)))", p.expr)
	}
	// Each level of loops has its own variables.
	k, x, m := fmt.Sprint("k", s.depth), fmt.Sprint("x", s.depth), fmt.Sprint("m", s.depth)
	entry := func(key, value string) {
		s.inPlace(place{Node: p.Key, expr: key})
		s.value(place{p.Elem, value, p.node + ".Elem", func(err string) string {
			return p.blame(fmt.Sprintf("%s.AtKey(%s, %s, %s)", s.genrt(), p.node, key, err))
		}})
		s.close()
	}
	// No other back end sees the address of a fixed value, so it needs no copy on the heap.
	switch isFixed := shape.Fixed(p.Elem) && s.refusal(s.fn.direction, p.Elem) == ""; {
	case p.Kind == plan.Map && isFixed:
		s.open("for %s, %s := range %s", k, x, p.expr)
		entry(k, x)
	case p.Kind == plan.Map:
		s.line("{")
		s.line("%s := %s.Entries(%s, %s)", m, s.rt(), p.node, p.expr)
		s.open("for %s := range %s.List", k, m)
		entry(m+".List["+k+"].Key", m+".List["+k+"].Value")
		s.line("%s.Release()", m)
		s.close()
	case isFixed:
		s.open("for _, %s := range %s[:]", x, p.operand())
		s.value(place{Node: p.Elem, expr: x})
		s.close()
	default:
		s.open("for %s := range %s", k, p.expr)
		s.value(p.element(k))
		s.close()
	}
}
