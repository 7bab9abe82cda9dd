//go:build !godwit.safe

package kvengine

import (
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/godwit-codec/godwit/internal/core"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/jsonwire"
	"github.com/godwit-codec/godwit/internal/kvtoken"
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
	orders sync.Pool // of *order
}

// An order is scratch space for sorting the entries of one map.
type order struct {
	entries []entry
	digits  []byte // of integer keys
}

type entry struct {
	key  string
	pair mem.Pointer
}

// sort fills o from pairs. The keys last until o is used again: digits only grows meanwhile.
func (p *mapProgram) sort(o *order, pairs *mem.Pairs) {
	o.entries, o.digits = o.entries[:0], o.digits[:0]
	for i := range pairs.Len {
		e := entry{pair: mem.Add(pairs.Data, uintptr(i)*p.access.Pair.Size)} // a pair starts with its key
		switch key, start := p.node.Key, len(o.digits); key.Kind {
		case plan.Int:
			o.digits = jsonwire.AppendInt(o.digits, loadInt(e.pair, key.Bits))
			e.key = mem.AsString(o.digits[start:])
		case plan.Uint:
			o.digits = jsonwire.AppendUint(o.digits, loadUint(e.pair, key.Bits))
			e.key = mem.AsString(o.digits[start:])
		default:
			e.key = *(*string)(e.pair)
		}
		o.entries = append(o.entries, e)
	}
	slices.SortFunc(o.entries, func(a, b entry) int { return strings.Compare(a.key, b.key) })
}

func newMapProgram(n *plan.Node) *core.Encoder {
	p := &mapProgram{node: n, typ: mem.TypeOf(n.Type), access: mem.MapOf(n.Type)}
	p.orders.New = func() any { return new(order) }
	return &core.Encoder{Run: p.run}
}

func (p *mapProgram) run(tw token.Writer, v mem.Pointer) error {
	w, n := tw.(*kvtoken.Writer), p.access.Len(v)
	if n == 0 || w.Depth >= min(kvtoken.WatchedDepth, w.Config.MaxDepth) {
		return kvtoken.Reference{}.Encode(w, p.node, p.typ.Value(v))
	}
	pairs, o := p.access.Collect(v, n), p.orders.Get().(*order)
	defer func() {
		clear(o.entries)
		p.orders.Put(o)
		p.access.Release(pairs)
	}()
	p.sort(o, pairs)

	w.Depth++
	_ = w.BeginMap(n) // never fails
	value := core.EncoderOf(p.node.Elem)
	for i, e := range o.entries {
		err := w.Key(i, e.key)
		if err == nil {
			err = value.Run(w, mem.Add(e.pair, p.access.ValueOffset))
		}
		if err != nil {
			step := fault.Name(e.key)
			step.Indexed = p.node.Key.Kind != plan.String
			return fault.For(fault.At(err, step), p.node.Type)
		}
		w.Buf = w.Spill(w.Buf)
	}
	w.Depth--
	return w.EndMap(n, n)
}
