package plan

import (
	"math"
	"reflect"
	"slices"
	"time"

	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/fast"
	"github.com/godwit-codec/godwit/internal/token"
)

// settle writes on n the outcome of the rules and the options, once every node has
// its kind and its children.
func (b *Builder) settle(n *Node) {
	n.ChecksUTF8, n.Lends, n.WritesNil = b.Config.Has(config.ValidateUTF8), n.lends(), n.writesNil()
	if n.Kind == Struct && b.Config.Has(config.RefusesHollow) && !b.Traits.Positional && n.Layout.isHollow() {
		n.Refuse("the struct would be written empty, since it has no exported field and no marshaler")
	}
	if b.Decoding {
		b.settleDecoding(n)
		return
	}
	n.Order = b.Rules.Order
	if n.Layout != nil {
		for _, f := range n.Layout.Fields {
			f.Probe = probeOf(f.Omit, f.Node.Type)
		}
	}
}

func (b *Builder) settleDecoding(n *Node) {
	merge, accept := &b.Rules.Merge, &b.Rules.Accept
	n.Cost, n.OnNil = b.costOf(n), n.onNil()
	if merge.NilZeroesAll {
		n.OnNil = NilZeroes
	}
	n.TracksKeys, n.RefusesUnknown = b.Config.Has(config.RejectDuplicateKeys), b.Config.Has(config.RejectUnknownFields)
	if accept.TagAsContent && b.Traits.Untag != nil {
		b.Traits.Untag(n)
	}
	switch n.Kind {
	case Slice, Seq, Bytes:
		b.settleList(n, merge.SliceElements)
		n.InPlace, n.EmptyIsNew = merge.SliceMemory, merge.SliceMemory || n.EmptyIsNew
	case Array, ByteArray:
		b.settleList(n, merge.ArrayElements)
	case Map:
		n.Merges, n.ScriptTables = merge.MapValues != nil, accept.ScriptTables
	case Interface:
		n.Merges, n.PlainAny = merge.Interfaces, b.Rules.ReadAny == nil
		n.FreshAny = b.Rules.FreshAny
	case Struct:
		if accept.ArrayAsStruct || n.Layout.AsArray {
			n.ItemsFrom = token.Kinds(token.KindArray)
		}
	}
	if accept.Exact {
		n.makeExact()
	}
}

// makeExact takes from n the kinds of input in which it is never written.
func (n *Node) makeExact() {
	n.Exact = true
	n.NeedsAll = n.Kind == Array || n.Kind == Struct && n.Layout.AsArray
	if n.OnNil == NilLeaves || n.Kind == Convert && !n.WritesNil {
		n.OnNil = NilIsValue // which a Reader refuses, unless a hook asks for it
	}
	if n.BytesFrom != 0 && n.Elem.isByte() {
		n.BytesFrom |= n.ItemsFrom
	}
}

// isHollow reports whether l has no field though its struct has some, other than by choice.
func (l *Layout) isHollow() bool {
	for i := range l.LeftOut {
		if l.LeftOut[i].Why != taggedOut {
			return len(l.Fields) == 0 && l.CatchAll == nil
		}
	}
	return false
}

func (b *Builder) settleList(n *Node, merges bool) {
	n.Merges, n.KeepsRest, n.ItemsFrom = merges, b.Rules.Merge.ArrayRest, token.Kinds(token.KindArray)
	if n.Kind == Bytes || n.Kind == ByteArray {
		n.BytesFrom = ^n.ItemsFrom // the Reader refuses what it cannot convert
	}
	if b.Rules.Accept.MapAsList {
		n.ItemsFrom |= token.Kinds(token.KindMap)
	}
	if !b.Rules.Accept.SurplusElements {
		n.Overfills = n.ItemsFrom
	}
}

// UnwrapTags has n read a value under a tag as its content, unless it has a use for the tag.
func UnwrapTags(n *Node) {
	n.UnwrapsTags = !n.seesTags()
	n.TimeByTag = n.UnwrapsTags && n.countsTime()
}

// seesTags reports whether a tag may mean something to n, or to the node that n
// hands its input to.
func (n *Node) seesTags() bool {
	var passed []*Node // extensions can lead in a circle
	for ; n.Kind == Pointer || n.Kind == Convert; n = n.Elem {
		if n.Kind == Convert && n.Tagged() || slices.Contains(passed, n) {
			return true
		}
		passed = append(passed, n)
	}
	return n.Kind == Interface || n.Kind == Raw || n.Kind == Tag || n.Kind == Custom
}

// countsTime reports whether n, or what it points to, reads a bare number as a time.
func (n *Node) countsTime() bool {
	for n.Kind == Pointer {
		n = n.Elem
	}
	return n.Kind == Time || n.Kind == Convert && n.Type == reflect.TypeFor[time.Time]() &&
		(n.Elem.Kind == Int || n.Elem.Kind == Uint || n.Elem.Kind == Float)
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
	case Binary, Text:
		return true
	case Custom:
		return !n.Hook.HidesAddress
	case Array:
		return n.Elem.lends()
	case Struct:
		return n.Layout.Rest != nil || slices.ContainsFunc(n.Layout.Fields, func(f *Field) bool {
			return len(f.Via) == 0 && (f.Omit == OmitOther || f.Node.lends())
		})
	}
	return false
}

func (b *Builder) costOf(n *Node) fast.Cost {
	if n.Elem == nil {
		return fast.Cost{}
	}
	claim, size := b.leastSize(n.Elem), n.Elem.Type.Size()
	switch {
	case n.Key != nil:
		return fast.MapCost(int(min(int64(b.leastSize(n.Key))+int64(claim), math.MaxInt32)), n.Key.Type.Size(), size)
	case b.Traits.Positional: // an element may take no input, so must cost something
		size = max(size, 1)
	}
	return fast.ListCost(claim, size)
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
