//go:build !godwit.safe

package kvengine

import (
	"reflect"

	"github.com/godwit-codec/godwit/internal/core"
	"github.com/godwit-codec/godwit/internal/fast"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/format/json/jsonwire"
	"github.com/godwit-codec/godwit/internal/format/kv/kvtoken"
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
	access *mem.Map
}

// keysOf returns the keys of pairs as text.
func (p *mapProgram) keysOf(pairs *mem.Pairs) *fast.List {
	l := fast.NewList()
	for i := range pairs.Len {
		switch at, key := p.pair(pairs, i), p.node.Key; key.Kind { // a pair starts with its key
		case plan.Int:
			l.AddText(jsonwire.AppendInt(l.Text, mem.LoadInt(at, key.Bits)))
		case plan.Uint:
			l.AddText(jsonwire.AppendUint(l.Text, mem.LoadUint(at, key.Bits)))
		default:
			l.Keys = append(l.Keys, *(*string)(at))
		}
	}
	return l
}

func (p *mapProgram) pair(pairs *mem.Pairs, i int) mem.Pointer {
	return mem.Add(pairs.Data, uintptr(i)*p.access.Pair.Size)
}

func newMapProgram(n *plan.Node) *core.Encoder {
	p := &mapProgram{node: n, typ: mem.TypeOf(n.Type), access: mem.MapOf(n.Type)}
	return &core.Encoder{Run: p.run}
}

func (p *mapProgram) run(tw token.Writer, v mem.Pointer) error {
	w, n := tw.(*kvtoken.Writer), p.access.Len(v)
	if n == 0 || w.Depth >= min(kvtoken.WatchedDepth, w.Config.MaxDepth) {
		return kvtoken.Reference{}.Encode(w, p.node, p.typ.Value(v))
	}
	pairs := p.access.Collect(v, n)
	defer p.access.Release(pairs)
	keys := p.keysOf(pairs)
	defer keys.Release()

	w.Depth++
	_ = w.BeginMap(n) // never fails
	value := core.EncoderOf(p.node.Elem)
	for i, index := range keys.Sorted() {
		err := w.Key(i, keys.Keys[index])
		if err == nil {
			err = value.Run(w, mem.Add(p.pair(pairs, int(index)), p.access.ValueOffset))
		}
		if err != nil {
			step := fault.Name(keys.Keys[index])
			step.Indexed = p.node.Key.Kind != plan.String
			return fault.For(fault.At(err, step), p.node.Type)
		}
		w.Buf = w.Spill(w.Buf)
	}
	w.Depth--
	return w.EndMap(n, n)
}
