//go:build !godwit.safe

package kvengine

import (
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/godwit-codec/godwit/internal/core"
	"github.com/godwit-codec/godwit/internal/fault"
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

// A mapProgram writes a map whose keys are of kind string.
type mapProgram struct {
	node   *plan.Node
	typ    *mem.Type
	access *mem.Map
	orders sync.Pool // of *[]int
}

func newMapProgram(n *plan.Node) *core.Encoder {
	p := &mapProgram{node: n, typ: mem.TypeOf(n.Type), access: mem.MapOf(n.Type)}
	p.orders.New = func() any { return new([]int) }
	return &core.Encoder{Run: p.run}
}

func (p *mapProgram) run(tw token.Writer, v mem.Pointer) error {
	w, n := tw.(*kvtoken.Writer), p.access.Len(v)
	if n == 0 || w.Depth >= min(kvtoken.WatchedDepth, w.Config.MaxDepth) {
		return kvtoken.Reference{}.Encode(w, p.node, p.typ.Value(v))
	}
	pairs, order := p.access.Collect(v, n), p.orders.Get().(*[]int)
	defer p.access.Release(pairs)
	defer p.orders.Put(order)
	pair := func(i int) mem.Pointer { return mem.Add(pairs.Data, uintptr(i)*p.access.Pair.Size) }
	key := func(i int) string { return *(*string)(pair(i)) } // a pair starts with its key
	*order = (*order)[:0]
	for i := range n {
		*order = append(*order, i)
	}
	slices.SortFunc(*order, func(i, j int) int { return strings.Compare(key(i), key(j)) })

	w.Depth++
	_ = w.BeginMap(n) // never fails
	value := core.EncoderOf(p.node.Elem)
	for place, i := range *order {
		err := w.Key(place, key(i))
		if err == nil {
			err = value.Run(w, mem.Add(pair(i), p.access.ValueOffset))
		}
		if err != nil {
			return fault.For(fault.At(err, fault.Name(key(i))), p.node.Type)
		}
		w.Buf = w.Spill(w.Buf)
	}
	w.Depth--
	return w.EndMap(n, n)
}
