//go:build !godwit.safe

package taggedengine

import (
	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/fast"
	"github.com/godwit-codec/godwit/internal/format/tagged/taggedtoken"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/plan"
)

// hasPlainKeys reports whether the keys of the map n are strings or integers,
// no two of which are written alike.
func hasPlainKeys(n *plan.Node) bool {
	return n.Key.Kind == plan.String || n.Key.Kind == plan.Int || n.Key.Kind == plan.Uint
}

// writeSorted writes the pairs of a map with plain keys in the order of those
// keys' encodings. Each pair starts with its key.
func (e *engine) writeSorted(o *output, at mem.Pointer, s *writeStep, pairs *mem.Pairs, depth int) (_ mem.Pointer, err error) {
	keys := fast.NewList()
	pair := func(i int) mem.Pointer { return mem.Add(pairs.Data, uintptr(i)*s.pairs.Pair.Size) }
	for i := range pairs.Len {
		switch key := s.node.Key; {
		case key.Kind == plan.Int:
			keys.AddText(e.AppendInt(keys.Text, mem.LoadInt(pair(i), key.Bits)))
		case key.Kind == plan.Uint:
			keys.AddText(e.Head(keys.Text, taggedtoken.Unsigned, mem.LoadUint(pair(i), key.Bits)))
		case e.profile.Config.Compat.Has(config.NaturalOrder): // go-codec goes by the text alone
			keys.Keys = append(keys.Keys, *(*string)(pair(i)))
		default:
			keys.AddText(e.AppendString(keys.Text, *(*string)(pair(i))))
		}
	}
	for _, i := range keys.Sorted() {
		if at, err = s.callee.run(o, at, pair(int(i)), 1, depth); err != nil {
			break
		}
	}
	keys.Release()
	return at, err
}
