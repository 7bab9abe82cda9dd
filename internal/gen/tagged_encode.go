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
			e := &taggedEncoder{roomyEncoder{encoder: encoder{unit: u, fn: fn}}, encoding, ""}
			e.syntax = e
			e.emptySlice = func(p place) { e.store(1, 1, "e.Empty(%s, b, %s == nil)", p.node, p.expr) }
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
		e.store(1, 1, "e.Bool(b, %s)", p.as("bool"))
	case plan.Uint:
		e.store(1, maxHead, "e.Uint(b, %s)", p.as("uint64"))
	case plan.Int:
		method := map[taggedtoken.Form]string{taggedtoken.FormSigned: "Int", taggedtoken.FormComplement: "Complement", taggedtoken.FormMagnitude: "Magnitude"}
		e.store(1, maxHead, "e.%s(b, %s)", method[e.format.NegativeForm], p.as("int64"))
	case plan.Time:
		e.time(p)
	case plan.Float:
		e.float(p)
	case plan.String:
		if e.measure(p) {
			e.measuredString(p)
		} else {
			e.try(p, "e.Text(b, "+p.as("string")+")")
		}
	default:
		e.try(p, "e.Bytes("+p.node+", b, "+e.bytes(p)+")")
	}
}

func (e *taggedEncoder) float(p place) {
	full := func() {
		lead := e.format.Float64
		if p.Bits == 32 {
			lead = e.format.Float32
		}
		e.put(string([]byte{lead}))
		e.store(p.Bits/8, p.Bits/8, "%s.Bits%d(b, %s)", e.rt(), p.Bits, p.as(floatType(p)))
	}
	if e.format.FullFloats {
		full()
		return
	}
	e.either(fmt.Sprintf("e.Full%d(%s)", p.Bits, p.as(floatType(p))), full, func() {
		e.store(1, maxHead, "e.Float(b, %s, %d)", p.as("float64"), p.Bits)
	})
}

func (e *taggedEncoder) null() { e.put(string([]byte{e.format.Nil})) }

func (e *taggedEncoder) pointer(p place, target func()) { e.either(p.expr+" == nil", e.null, target) }

// begin prints the head of a container. length is a number or an expression.
func (e *taggedEncoder) begin(class taggedtoken.Class, length string) {
	known, err := strconv.Atoi(length)
	switch head := e.format.HeadOf(class, known); {
	case err == nil && e.format.Break == 0:
		e.put(head)
	case err == nil && len(head) == 1:
		e.store(1, 1, "e.Begin(b, %#02x)", head[0])
	case class == taggedtoken.Array:
		e.store(1, maxHead, "e.Array(b, %s)", length)
	default:
		e.store(1, maxHead, "e.Map(b, %s)", length)
	}
}

func (e *taggedEncoder) end() {
	if e.format.Break != 0 {
		e.flush()
		if e.run != nil {
			e.reserve(0, 1)
		}
		e.line("b = e.End(b)")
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
		e.mapEntries(p, "e, n, *v")
	} else {
		e.begin(taggedtoken.Array, "len(*v)")
		e.loop("k := range *v", func() { e.item(p.element("k")) })
	}
	e.end()
}

func (e *taggedEncoder) structure(l *plan.Layout) {
	fields := e.fields(l.Fields)
	e.decline(fmt.Sprintf("!e.Enters(n, %d, %s)%s", levels(e.fn.Node), e.lengths(fields), e.unknownKeys(l)))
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
	if always < len(fields) {
		e.line("count := %s", length)
		length = "count"
	}
	for i, condition := range conditions {
		if strings.Contains(condition, ".Omits(") { // which may call IsZero, so only once
			conditions[i] = "has" + strconv.Itoa(i)
			e.line("%s := %s", conditions[i], condition)
		}
		if condition != "" {
			e.when(conditions[i], "count++")
		}
	}
	e.begin(taggedtoken.Map, length)
	for i, f := range fields {
		entry := func() {
			e.put(e.format.Key(f.Field))
			e.value(f.place)
		}
		if conditions[i] == "" {
			entry()
		} else {
			e.either(conditions[i], entry, nil)
		}
	}
	e.end()
}
