package gen

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/godwit-codec/godwit/internal/format/tagged/taggedtoken"
	"github.com/godwit-codec/godwit/internal/gen/shape/taggedshape"
	"github.com/godwit-codec/godwit/internal/plan"
)

// useTagged makes u print MessagePack, CBOR, Binc or Simple.
func (u *unit) useTagged(encoding, decoding *taggedshape.Family) {
	u.runtimePath = genrtPath + "/gentagged"
	u.directions = []*direction{
		{verb: "encode", describe: "Encodes", family: encoding, print: func(fn *function) string {
			e := &taggedEncoder{roomyEncoder{encoder: encoder{unit: u, fn: fn, callsMarshalers: u.hasOwnRules()}}, encoding, ""}
			e.syntax = e
			e.emptySlice = func(p place) { e.line("b = e.Empty(%s, %s, %s == nil)", p.node, e.buffer(1), p.expr) }
			return e.source()
		}},
		{verb: "decode", describe: "Decodes", decodes: true, family: decoding, print: func(fn *function) string {
			d := &taggedDecoder{decoder{unit: u, fn: fn}, decoding}
			d.shortcut = d.readCommon
			return d.print(d.container)
		}},
	}
}

type taggedEncoder struct {
	roomyEncoder
	format *taggedshape.Family
	sorted string // the function for canonical order, if that differs
}

// maxHead is the size of the longest head or number.
const maxHead = 9

func (e *taggedEncoder) source() string {
	l := e.fn.Layout
	if e.fn.Kind != plan.Struct || l.AsArray || slices.Equal(l.Fields, e.format.Sorted(l)) {
		return e.whole()
	}
	e.sorted = e.fresh(e.fn.name + "Sorted")
	return e.whole() + "\n\n" + e.print(e.sorted, func() { e.entries(e.fields(e.format.Sorted(l))) })
}

func (e *taggedEncoder) leaf(p place) {
	switch p.Kind {
	case plan.Bool:
		e.store(1, "e.Bool", p.as("bool"))
	case plan.Uint:
		e.store(maxHead, "e.Uint", p.as("uint64"))
	case plan.Int:
		method := map[taggedtoken.Form]string{taggedtoken.FormSigned: "Int", taggedtoken.FormComplement: "Complement", taggedtoken.FormMagnitude: "Magnitude"}
		e.store(maxHead, "e."+method[e.format.NegativeForm], p.as("int64"))
	case plan.Time:
		e.try(p, "e.Time("+p.node+", "+e.buffer(0)+", "+p.addr()+")")
	case plan.Float:
		e.float(p)
	case plan.String:
		e.text(p, "String")
	default:
		e.try(p, "e.Bytes("+p.node+", "+e.buffer(0)+", "+e.bytes(p)+")")
	}
}

func (e *taggedEncoder) float(p place) {
	full := func() {
		lead := e.format.Float64
		if p.Bits == 32 {
			lead = e.format.Float32
		}
		e.put(string([]byte{lead}))
		e.store(p.Bits/8, e.rt()+".Bits"+strconv.Itoa(p.Bits), p.as(floatType(p)))
	}
	if e.format.FullFloats {
		full()
		return
	}
	e.either(fmt.Sprintf("e.Full%d(%s)", p.Bits, p.as(floatType(p))), full, func() {
		e.store(maxHead, "e.Float", p.as("float64"), strconv.Itoa(p.Bits))
	})
}

func (e *taggedEncoder) null() { e.put(string([]byte{e.format.Nil})) }

func (e *taggedEncoder) pointer(p place, target func()) { e.orNull(p, e.null, target) }

// begin prints the head of a container. length is a number or an expression.
func (e *taggedEncoder) begin(class taggedtoken.Class, length string) {
	known, err := strconv.Atoi(length)
	switch head := e.format.HeadOf(class, known); {
	case err == nil && e.format.Break == 0:
		e.put(head)
	case err == nil && len(head) == 1:
		e.store(1, "e.Begin", fmt.Sprintf("%#02x", head[0]))
	case class == taggedtoken.Array:
		e.store(maxHead, "e.Array", length)
	default:
		e.store(maxHead, "e.Map", length)
	}
}

func (e *taggedEncoder) end() {
	if e.format.Break != 0 {
		e.flush()
		e.line("b = e.End(b)")
		e.disturbed()
	}
}

func (e *taggedEncoder) shortArray(p place) {
	e.begin(taggedtoken.Array, strconv.Itoa(p.Len))
	eachElement(p, func(_ int, element place) { e.leaf(element) })
	e.end()
}

func (e *taggedEncoder) container(p place) {
	if p.Kind == plan.Struct {
		e.structure(p.Layout)
		return
	}
	e.decline(fmt.Sprintf("!e.Holds(n, %d, len(*v))", levels(p.Node)))
	if p.Kind != plan.Array {
		e.when("*v == nil && !n.NilIsEmpty", "return append(b, %#02x), nil", e.format.Nil)
	}
	e.line("e = e.Inner()")
	if p.Kind == plan.Map {
		e.begin(taggedtoken.Map, "len(*v)")
		e.mapEntries(p)
	} else {
		e.begin(taggedtoken.Array, "len(*v)")
		e.loop("k := range *v", func() { e.item(p.element("k")) })
	}
	e.end()
}

func (e *taggedEncoder) structure(l *plan.Layout) {
	fields := e.fields(l.Fields)
	e.decline(fmt.Sprintf("!e.Fits(n, %d)%s", levels(e.fn.Node), e.unknownKeys(l)))
	if e.sorted != "" {
		e.when("n.Sorted", "return %s(e, n, b, v)", e.sorted)
	}
	if !l.AsArray {
		e.entries(fields)
		return
	}
	e.line("e = e.Inner()")
	e.begin(taggedtoken.Array, strconv.Itoa(len(fields)))
	for _, f := range fields {
		if len(f.via) == 0 {
			e.value(f.place)
		} else {
			e.either(strings.Join(f.reachable(), " && "), func() { e.value(f.place) }, e.null)
		}
	}
	e.end()
}

// entries prints the map form of a struct.
func (e *taggedEncoder) entries(fields []field) {
	e.line("e = e.Inner()")
	conditions, always := make([]string, len(fields)), 0
	for i, f := range fields {
		conditions[i] = e.presence(f)
		if conditions[i] == "" {
			always++
		}
	}
	length := strconv.Itoa(always)
	for i, condition := range conditions {
		if strings.Contains(condition, ".Omits(") { // which may call IsZero, so only once
			conditions[i] = "has" + strconv.Itoa(i)
			e.line("%s := %s", conditions[i], condition)
		}
		if condition != "" {
			length += fmt.Sprintf(" +\n%s.One(%s)", e.genrt(), conditions[i])
		}
	}
	if always < len(fields) {
		e.line("count := %s", length)
		length = "count"
	}
	e.begin(taggedtoken.Map, length)
	e.eachField(fields, func(i int, f field) {
		entry := func() {
			e.put(e.format.Key(f.Field))
			e.keyedValue(f)
		}
		if conditions[i] == "" {
			entry()
		} else {
			e.either(conditions[i], entry, nil)
		}
	})
	e.end()
}
