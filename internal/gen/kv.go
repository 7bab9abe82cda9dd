package gen

import (
	"github.com/godwit-codec/godwit/internal/format/kv/kvwire"
	"github.com/godwit-codec/godwit/internal/gen/shape/kvshape"
	"github.com/godwit-codec/godwit/internal/plan"
)

// useKV makes u print kv.
func (u *unit) useKV() {
	u.runtimePath = genrtPath + "/genkv"
	u.directions = []*direction{{verb: "encode", describe: "Encodes", family: kvshape.Family{}, print: func(fn *function) string {
		e := &kvEncoder{textEncoder: textEncoder{encoder{unit: u, fn: fn}}}
		e.syntax, e.beforeCall = e, e.setPath
		return e.whole()
	}}}
}

type kvEncoder struct {
	textEncoder
	// key is that of the field being printed, whose path is set only for a call.
	// Elsewhere it is empty, and the path has been set.
	key string
}

func (e *kvEncoder) setPath() {
	if e.key != "" {
		e.line("e.Field(%s)", quote(e.key))
	}
}

// writeLine prints the line of a value.
func (e *kvEncoder) writeLine(value func()) {
	if e.key == "" {
		e.store("e.Path(b)")
	} else {
		e.store("e.Prefix(b)")
	}
	e.put(e.key + ":")
	value()
	e.put("\n")
}

func (e *kvEncoder) leaf(p place) {
	e.writeLine(func() {
		switch p.Kind {
		case plan.Bool:
			e.store("e.Bool(b, %s)", p.as("bool"))
		case plan.Int:
			e.store("e.Int(b, %s)", p.as("int64"))
		case plan.Uint:
			e.store("e.Uint(b, %s)", p.as("uint64"))
		case plan.Float:
			e.store("e.Float(b, %s, %d)", p.as("float64"), p.Bits)
		case plan.String:
			e.store("e.String(b, %s)", p.as("string"))
		default:
			e.time(p)
		}
	})
}

func (e *kvEncoder) null() { e.writeLine(func() { e.put(kvwire.Nil) }) }

func (e *kvEncoder) pointer(p place, target func()) { e.either(p.expr+" == nil", e.null, target) }

func (e *kvEncoder) shortArray(p place) { e.call(p, e.function(e.fn.direction, p.Node).name) }

// empty prints the line of a container that has no items.
func (e *kvEncoder) empty(condition, text string) {
	e.either(condition, func() {
		e.store("e.Own(b)")
		e.put(":" + text + "\n")
	}, nil)
}

func (e *kvEncoder) container(p place) {
	guard := "!e.Enters(n, 1)"
	if p.Kind == plan.Struct {
		guard += e.unknownKeys(p.Layout)
	}
	e.decline(guard)
	if p.Kind == plan.Slice || p.Kind == plan.Map {
		e.when("*v == nil && !n.NilIsEmpty", "return append(e.Path(b), %s...), nil", quote(":"+kvwire.Nil+"\n"))
	}
	e.line("e = e.Inner()")
	switch p.Kind {
	case plan.Struct:
		e.structure(p.Layout)
	case plan.Map:
		e.empty("len(*v) == 0", kvwire.EmptyMap)
		e.line("m := %s.Entries(n, *v)", e.rt())
		e.loop("_, k := range m.Order", func() {
			e.item("e.Key(m.Texts[k])", e.entry(p.Node, "m.List[k].Key", "m.List[k].Value"))
		})
		e.line("m.Release()")
	default:
		e.empty("len(*v) == 0", kvwire.EmptyArray)
		e.loop("k := range *v", func() { e.item("e.Index(k)", p.element("k")) })
	}
}

func (e *kvEncoder) item(setPath string, p place) {
	e.line("%s", setPath)
	e.value(p)
	e.store("e.Spill(b)")
}

func (e *kvEncoder) structure(l *plan.Layout) {
	fields := e.fields(l.Keyed)
	mayBeEmpty := true
	for _, f := range fields {
		mayBeEmpty = mayBeEmpty && e.presence(f) != ""
	}
	if mayBeEmpty {
		e.line("empty := true")
	}
	for _, f := range fields {
		e.key = kvshape.Family{}.Key(f.Field)
		if condition := e.presence(f); condition == "" {
			e.value(f.place)
		} else {
			e.either(condition, func() {
				if mayBeEmpty {
					e.line("empty = false")
				}
				e.value(f.place)
			}, nil)
		}
	}
	if mayBeEmpty {
		e.empty("empty", kvwire.EmptyMap)
	}
}
