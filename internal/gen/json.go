package gen

import (
	"fmt"
	"reflect"
	"strconv"
	"strings"

	"github.com/godwit-codec/godwit/internal/gen/shape"
	"github.com/godwit-codec/godwit/internal/gen/shape/jsonshape"
	"github.com/godwit-codec/godwit/internal/plan"
)

// useJSON makes u print JSON.
func (u *unit) useJSON(encoding, decoding *jsonshape.Family) {
	u.runtimePath = genrtPath + "/genjson"
	u.directions = []*direction{
		{verb: "encode", describe: "Encodes", family: encoding, print: func(fn *function) string {
			e := &jsonEncoder{roomyEncoder{encoder: encoder{unit: u, fn: fn, callsMarshalers: u.hasOwnRules()}}, encoding}
			e.syntax = e
			return e.whole()
		}},
		{verb: "decode", describe: "Decodes", decodes: true, family: decoding, print: func(fn *function) string {
			d := &jsonDecoder{decoder{unit: u, fn: fn}, decoding}
			d.shortcut = d.readCommon
			return d.print(d.container)
		}},
	}
}

type jsonEncoder struct {
	roomyEncoder
	format *jsonshape.Family
}

func (e *jsonEncoder) leaf(p place) {
	switch p.Kind {
	case plan.Bool:
		e.store(len("false"), "e.Bool", p.as("bool"))
	case plan.Int:
		e.number("e.Int", p.as("int64"))
	case plan.Uint:
		e.number("e.Uint", p.as("uint64"))
	case plan.Float:
		e.either(e.rt()+".Finite("+p.as("float64")+")", func() { e.finite(p) }, func() { e.other(p) })
	case plan.Time:
		e.try(p, "e.Time("+p.node+", "+e.buffer(0)+", "+p.addr()+")")
	case plan.String:
		e.text(p, "Quote")
	default:
		e.line("b = e.Bytes(%s, %s, %s)", p.node, e.buffer(0), e.bytes(p))
		e.disturbed()
	}
}

// number prints the call of a method that makes its own room, and leaves some.
func (e *jsonEncoder) number(method, argument string) {
	e.store(0, method, argument)
	e.leftSlack()
}

func (e *jsonEncoder) finite(p place) {
	switch {
	case e.format.Float != nil:
		e.grow("e.CompatFloat", p.as("float64"), strconv.Itoa(p.Bits))
	case p.Bits == 32:
		e.grow("e.Float32", p.as("float32"))
	default:
		e.number("e.Float64", p.as("float64"))
	}
}

func (e *jsonEncoder) null() { e.put("null") }

func (e *jsonEncoder) pointer(p place, target func()) { e.orNull(p, e.null, target) }

func (e *jsonEncoder) shortArray(p place) {
	e.put("[")
	eachElement(p, func(i int, element place) {
		if i > 0 {
			e.put(",")
		}
		e.leaf(element)
	})
	e.put("]")
}

func (e *jsonEncoder) container(p place) {
	guard := fmt.Sprintf("!e.Enters(n, %d)", levels(p.Node))
	if p.Kind == plan.Struct {
		guard += e.unknownKeys(p.Layout)
	}
	e.decline(guard)
	if p.Kind == plan.Slice || p.Kind == plan.Map {
		e.when("*v == nil && !n.NilIsEmpty", `return append(b, "null"...), nil`)
	}
	e.line("e = e.Inner()")
	switch {
	case p.Kind == plan.Map:
		e.put("{")
		e.eachEntry(p, e.member)
		e.grow(e.rt()+".Close", "'}'")
	case p.Kind != plan.Struct:
		e.put("[")
		e.loop("k := range *v", func() { e.item(p.element("k")) })
		e.grow(e.rt()+".Close", "']'")
	case p.Layout.AsArray:
		e.positional(p.Layout)
	default:
		e.object(p.Layout)
	}
}

// item prints code for the value in a loop, and the comma after it.
func (e *jsonEncoder) item(p place) {
	e.value(p)
	e.put(",")
	if !shape.Fixed(p.Node) || p.Kind != plan.String { // whose Quote lets a stream drain
		e.grow("e.Spill")
	}
}

// member prints code for an entry of a map.
func (e *jsonEncoder) member(key, value place) {
	if key.Kind == plan.String {
		e.leaf(key)
	} else {
		e.put(`"`)
		e.leaf(key)
		e.put(`"`)
	}
	e.put(":")
	e.item(value)
}

func (e *jsonEncoder) positional(l *plan.Layout) {
	e.put("[")
	for i, f := range e.fields(l.Fields) {
		if i > 0 {
			e.put(",")
		}
		if len(f.via) == 0 {
			e.value(f.place)
		} else {
			e.either(strings.Join(f.reachable(), " && "), func() { e.value(f.place) }, e.null)
		}
	}
	e.put("]")
}

func (e *jsonEncoder) object(l *plan.Layout) {
	e.put("{")
	surelyAfterOne := false
	e.eachField(e.fields(l.Fields), func(i int, f field) {
		member := func() {
			if surelyAfterOne {
				e.put(",")
			} else if i > 0 {
				e.store(1, e.rt()+".Comma")
			}
			e.put(e.format.Key(f.Field))
			e.keyedValue(f)
		}
		if condition := e.presence(f); condition != "" {
			e.either(condition, member, nil)
		} else {
			member()
			surelyAfterOne = true
		}
	})
	e.put("}")
}

type jsonDecoder struct {
	decoder
	format *jsonshape.Family
}

// readCommon is the decoder's shortcut.
func (d *jsonDecoder) readCommon(p place) bool {
	if d.isServedSlice(p) {
		d.readsEmpty(p, "[]")
		return true
	} else if !shape.Fixed(p.Node) {
		return false
	}
	switch p.Type.Kind() {
	case reflect.Pointer:
		d.readsNil(p, "null")
	case reflect.Bool:
		d.open("if %s", matches("i", "false"))
		d.line("%s, i = false, i+5", p.expr)
	case reflect.Int:
		d.open("if x, end, ok := d.Int64(i); ok && int64(int(x)) == x")
		d.line("%s, i = int(x), end", p.expr)
	case reflect.Int64:
		d.open("if x, end, ok := d.Int64(i); ok")
		d.line("%s, i = x, end", p.expr)
	case reflect.Float64:
		d.open("if x, end, ok := d.Float(i); ok")
		d.line("%s, i = x, end", p.expr)
	case reflect.Array:
		if p.Elem.Type.Kind() != reflect.Float64 || p.KeepsRest {
			return false
		}
		d.open("if end := d.Floats(n, i, %s[:]); end >= 0", p.operand())
		d.line("i = end")
	default:
		return false
	}
	return true
}

func (d *jsonDecoder) container(p place) {
	switch p.Kind {
	case plan.Map:
		d.items(p, "Map", "*r.Item")
	case plan.Slice:
		d.items(p, "Slice", "*r.Item")
	case plan.Array:
		d.line("var a %s.Array", d.rt())
		d.open("for i = %s.OpenArray(d, &a, n, i, v[:]); a.More(); i = %[1]s.NextElement(d, &a, n, i, v[:])", d.rt())
		d.value(p.element("a.Index"))
		d.close()
		d.line("return i")
	default:
		d.object(p.Layout)
	}
}

func (d *jsonDecoder) object(l *plan.Layout) {
	d.line("var s %s.Fields", d.rt())
	d.line("i, j := d.Begin(&s, n, i)")
	d.when("i < 0", "return i")
	d.open("for")
	d.pass(l, keyedSyntax{
		key:     d.format.Key,
		isNext:  func(key string) string { return fmt.Sprintf("d.Has(j, %d) && %s", len(key)+1, equals("j", key)) },
		take:    func(k, keySize int) string { return fmt.Sprintf("d.Take(&s, %d, j+%d)", k, keySize) },
		after:   "j = d.After(&s, i)",
		cursors: "i, j",
	})
	find := "j = d.Find(&s, n, i, v); s.Done()"
	if len(l.Fields) <= shape.Block {
		d.when("j = d.Finish(&s, n, i); j >= 0", "return j")
		d.otherwise(find, "return j")
	} else {
		d.when(find, "return j")
	}
	d.close()
}
