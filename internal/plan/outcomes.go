package plan

import (
	"math"
	"reflect"
	"slices"

	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/fast"
)

// settle writes on n what follows from its kind and its children, once all have theirs.
func (b *Builder) settle(n *Node) {
	c := b.Config
	compat := c.Compat.On()
	n.ChecksUTF8, n.TracksKeys = c.Has(config.ValidateUTF8), c.Has(config.RejectDuplicateKeys)
	n.RefusesUnknown = c.Has(config.RejectUnknownFields) && (!b.Traits.JSON || n.Kind == Struct)
	n.WritesNil, n.Merges, n.KeepsRest, n.PlainAny = n.writesNil(), compat || n.Kind == Array, compat, !compat
	switch {
	case c.Compat.Has(config.NaturalOrder):
		n.Order = ByValue
	case b.SortsMaps() && b.Traits.Text:
		n.Order = ByText
	case b.SortsMaps():
		n.Order = ByEncoding
	}
	switch {
	case compat && n.Kind == Pointer:
		n.OnNil = NilZeroesPointee
	case compat:
		n.OnNil = NilZeroes
	default:
		n.OnNil = n.onNil()
	}
	n.Lends = n.lends()
	if n.Layout != nil {
		for _, f := range n.Layout.Fields {
			f.Probe = probeOf(f.Omit, f.Node.Type)
		}
	}
	if b.Decoding {
		n.Cost = b.costOf(n)
	}
}

func (n *Node) writesNil() bool {
	switch n.Kind {
	case Pointer, Interface, Union:
		return true
	case Bytes, Slice, Map, Seq:
		return !n.Planner.Config.Has(config.NilAsEmpty)
	case Convert:
		return n.Type.Kind() == reflect.Pointer || n.Type.Kind() == reflect.Interface
	}
	return false
}

// onNil returns Godwit's own rule: nil clears what can be nil and leaves anything
// else, unless the node has a use for it.
func (n *Node) onNil() NilRule {
	switch {
	case n.Kind == Raw, n.Kind == Interface, n.Kind == Custom && n.Hook.TakesNil,
		n.Kind == Convert && !n.writesNil() && n.Elem.Nillable():
		return NilIsValue
	case n.Nillable():
		return NilZeroes
	}
	return NilLeaves
}

func (n *Node) lends() bool {
	switch n.Kind {
	case Binary, Text, Custom:
		return true
	case Array:
		return n.Elem.lends()
	case Struct:
		return slices.ContainsFunc(n.Layout.Fields, func(f *Field) bool {
			return len(f.Via) == 0 && (f.Omit == OmitOther || f.Node.lends())
		})
	}
	return false
}

func (b *Builder) costOf(n *Node) fast.Cost {
	switch {
	case n.Elem == nil:
		return fast.Cost{}
	case n.Key != nil:
		claim := min(int64(b.leastSize(n.Key))+int64(b.leastSize(n.Elem)), math.MaxInt32)
		return fast.MapCost(int(claim), n.Key.Type.Size(), n.Elem.Type.Size())
	case b.Traits.Positional: // an element may take no input, so must cost something
		return fast.ListCost(b.leastSize(n.Elem), max(n.Elem.Type.Size(), 1))
	}
	return fast.ListCost(b.leastSize(n.Elem), n.Elem.Type.Size())
}

// leastSize returns what each value of n in a container claims of the input.
func (p *Planner) leastSize(n *Node) int {
	if p.Traits.LeastSize != nil {
		return p.Traits.LeastSize(n)
	}
	return p.Traits.valueClaim()
}

func (t *Traits) valueClaim() int {
	if t.Text {
		return 0
	}
	return 1
}
