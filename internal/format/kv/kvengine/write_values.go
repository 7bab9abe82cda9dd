//go:build !godwit.safe

package kvengine

import (
	"reflect"
	"strings"

	"github.com/godwit-codec/godwit/internal/core"
	"github.com/godwit-codec/godwit/internal/fast"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/format/kv/kvtoken"
	"github.com/godwit-codec/godwit/internal/format/textkey"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/token"
)

// These programs spare the copies that the reference makes of what maps and
// interfaces hold.

// anyProgram returns the program of n, an interface with no methods.
func anyProgram(n *plan.Node) *core.Encoder {
	typ := mem.TypeOf(n.Type)
	return &core.Encoder{Run: func(w token.Writer, v mem.Pointer) error {
		box := (*any)(v) // all such interfaces have one layout
		held := reflect.TypeOf(*box)
		if held == nil || held.Kind() == reflect.Pointer {
			return kvtoken.Reference{}.Encode(w, n, typ.Value(v))
		}
		e := core.EncoderOf(n.Planner.Node(held))
		if e.Node.Kind == plan.Float {
			return kvtoken.Reference{}.Encode(w, n, typ.Value(v))
		}
		return e.Run(w, e.Unbox(box))
	}}
}

// A mapProgram writes a map whose keys are strings or integers.
type mapProgram struct {
	node   *plan.Node
	typ    *mem.Type
	lister *fast.MapLister
	spell  fast.Speller // nil if the keys are strings
}

func newMapProgram(n *plan.Node) *core.Encoder {
	p := &mapProgram{node: n, typ: mem.TypeOf(n.Type), spell: textkey.Speller(n)}
	p.lister = fast.NewMapLister(mem.LeanMapOf(n.Type), n.Exposure(), p.spell)
	return &core.Encoder{Run: p.run}
}

func (p *mapProgram) run(tw token.Writer, v mem.Pointer) error {
	w, n := tw.(*kvtoken.Writer), mem.MapLen(v)
	if n == 0 || !w.Allows(p.node.Deepest(0)) {
		return kvtoken.Reference{}.Encode(w, p.node, p.typ.Value(v))
	}
	var space fast.MapSpace
	entries := p.lister.List(v, &space)
	defer p.lister.Release(&space)
	p.lister.Sort(entries, &space)

	w.Descend(1)
	_ = w.BeginMap(n) // never fails
	value := core.EncoderOf(p.node.Elem)
	for i, e := range entries {
		err := w.Key(i, p.keyText(w, e.Key))
		if err == nil {
			err = value.Run(w, e.Value)
		}
		if err != nil {
			step := fault.Name(strings.Clone(p.keyText(w, e.Key)))
			step.Indexed = p.node.Key.Kind != plan.String
			return fault.For(fault.At(err, step), p.node.Type)
		}
		w.Buf = w.Spill(w.Buf)
	}
	w.Leave()
	return w.EndMap(n, n)
}

// keyText returns the text of the key at key. That of a number lies in the spare
// capacity of the output, and lasts until something is written.
func (p *mapProgram) keyText(w *kvtoken.Writer, key mem.Pointer) string {
	if p.spell == nil {
		return *(*string)(key)
	}
	return mem.AsString(p.spell(w.Buf[len(w.Buf):], key))
}
