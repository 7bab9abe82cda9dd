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
	d.line("var s %s.Fields", d.rt())
	d.when("d.Begins(&s, n, i)", "i++")
	d.otherwise("i = d.Begin(&s, n, i); i < 0", "return i")
	d.open("for")
	d.pass(l, keyedSyntax{
		key:     d.format.Key,
		cursors: "i",
		isNext:  func(key string) string { return fmt.Sprintf("d.Next(&s, i, %d) && %s", len(key), equals("i", key)) },
		take:    func(k, keySize int) string { return fmt.Sprintf("s.Take(%d, i+%d)", k, keySize) },
	})
	find := "i = d.Find(&s, n, i, v); s.Done()"
	if len(l.Fields) <= shape.Block {
		d.when("s.Ends(n, i)", "return d.Leave(i)")
		d.otherwise(find, "return i")
	} else {
		d.when(find, "return i")
	}
	d.close()
}
