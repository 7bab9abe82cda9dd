package gen

import (
	"fmt"
	"reflect"
	"strconv"

	"github.com/godwit-codec/godwit/internal/format/tagged/taggedtoken"
	"github.com/godwit-codec/godwit/internal/gen/shape"
	"github.com/godwit-codec/godwit/internal/gen/shape/taggedshape"
	"github.com/godwit-codec/godwit/internal/plan"
)

type taggedDecoder struct {
	decoder
	format *taggedshape.Family
}

// readCommon is the decoder's shortcut.
func (d *taggedDecoder) readCommon(p place) bool {
	lead := string([]byte{d.format.Float64})
	switch kind := p.Type.Kind(); {
	case d.isServedSlice(p):
		d.readsEmpty(p, d.format.HeadOf(taggedtoken.Array, 0))
	case !shape.Fixed(p.Node):
		return false
	case kind == reflect.Pointer:
		d.readsNil(p, string([]byte{d.format.Nil}))
	case kind == reflect.Bool:
		d.open("if x, ok := d.Bool(i); ok")
		d.line("%s, i = x, i+1", p.expr)
	case kind == reflect.Int:
		d.open("if d.IsInt(i)")
		d.line("%s, i = d.Int(i)", p.expr)
	case kind == reflect.Int64:
		d.open("if d.IsInt(i)")
		d.line("x, end := d.Int(i)")
		d.line("%s, i = int64(x), end", p.expr)
	case kind == reflect.Float64:
		d.open("if d.Has(i, 9) && d.Text(i, 1) == %s", quote(lead))
		d.line("%s, i = d.Bits64(i+1), i+9", p.expr)
	case kind == reflect.Array && p.Elem.Type.Kind() == reflect.Float64:
		head := d.format.HeadOf(taggedtoken.Array, p.Len)
		size := len(head) + 9*p.Len
		tests := fmt.Sprintf("d.Has(i, %d) && d.Text(i, %d) == %s", size, len(head)+1, quote(head+lead))
		for k := 1; k < p.Len; k++ {
			tests += fmt.Sprintf(" && d.Text(i+%d, 1) == %s", len(head)+9*k, quote(lead))
		}
		d.open("if %s && d.Inside(n)", tests)
		eachElement(p, func(k int, element place) { d.line("%s = d.Bits64(i + %d)", element.expr, len(head)+9*k+1) })
		d.line("i += %d", size)
	default:
		return false
	}
	return true
}

func (d *taggedDecoder) container(p place) {
	switch {
	case p.Kind == plan.Map:
		d.items(p, "Map", "r.Item")
	case p.Kind == plan.Slice:
		d.when("i = "+d.rt()+".Slice(d, n, i, v); i < 0 || len(*v) == 0", "return i")
		d.elements(p)
	case p.Kind == plan.Array:
		d.when("i = d.Array(n, i, len(v)); i < 0", "return i")
		d.elements(p)
	case p.Layout.AsArray:
		d.positional(p.Layout)
	default:
		d.structure(p.Layout)
	}
}

func (d *taggedDecoder) positional(l *plan.Layout) {
	d.when("i = d.Array(n, i, "+strconv.Itoa(len(l.Fields))+"); i < 0", "return i")
	d.inOrder(l)
}

func (d *taggedDecoder) structure(l *plan.Layout) {
	d.line("var s %s.Struct", d.rt())
	if len(l.Fields) == 0 {
		d.line("return d.Open(&s, n, i, v)")
		return
	}
	start := d.format.StructHead(l) + d.format.Key(l.Fields[0])
	d.open("if %s && d.Enter(n)", compare("i", start, true))
	d.line("s, i = %s.Whole(%d), i+%d", d.rt(), len(l.Fields), len(start))
	d.line("} else if i = d.Open(&s, n, i, v); s.Done() {")
	d.line("return i")
	d.close()
	d.keyed(l, func(next *plan.Field) {
		if next == nil {
			d.when("!s.More() && i >= 0", "return d.Leave(i)")
			return
		}
		key := d.format.Key(next)
		d.when("!s.More() || "+compare("i", key, false), "break")
		d.line("i = s.Next(i + %d)", len(key))
	})
}
