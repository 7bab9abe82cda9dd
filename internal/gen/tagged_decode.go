package gen

import (
	"strconv"

	"github.com/godwit-codec/godwit/internal/genshape/taggedshape"
	"github.com/godwit-codec/godwit/internal/plan"
)

type taggedDecoder struct {
	decoder
	format *taggedshape.Family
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
