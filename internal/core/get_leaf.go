//go:build !godwit.safe

package core

import (
	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/token"
	"github.com/godwit-codec/godwit/internal/token/route"
)

// leafKinds holds the kind of input that a route.Seeker reads for each kind of node.
var leafKinds = [256]token.Kind{
	plan.Bool: token.KindBool, plan.Int: token.KindInt, plan.Uint: token.KindInt, plan.Float: token.KindFloat, plan.String: token.KindString,
}

// GetLeaf follows path as far as that needs no Reader, since borrowing one takes longer than
// finding most values in a message. If the path leads to a scalar of the node n in a usual form,
// GetLeaf stores that at v, which is the address of a value of n and does not escape.
func GetLeaf(n *plan.Node, settings *config.Config, data []byte, path *route.Path, v Ref) (_ route.Progress, done bool) {
	f, ok := ProfileOf(n.Planner).finder.Load().(*finder)
	if !ok || f.quick == nil || uint(len(path.Steps)-1) >= uint(settings.MaxDepth) {
		return untried, false
	}
	progress, leaf := f.quick.Follow(data, 0, path.Steps, leafKinds[n.FastKind()])
	switch word := leaf.Word; {
	case leaf.End == 0:
		return progress, false
	case n.Kind == plan.String && settings.Has(config.ZeroCopy):
		*(*string)(v) = mem.AsString(data[word:leaf.End])
	case n.Kind == plan.String && (settings.MaxMemory == 0 || int64(leaf.End)-int64(word) <= settings.MaxMemory):
		*(*string)(v) = string(data[word:leaf.End])
	case n.Kind == plan.Bool:
		*(*bool)(v) = word != 0
	case n.Kind == plan.Float && n.Bits == 64,
		n.Kind == plan.Int && token.FitsInt(int64(word), n.Bits),
		n.Kind == plan.Uint && int64(word) >= 0 && token.FitsUint(word, n.Bits):
		mem.StoreUint(v, n.Bits, word)
	default:
		return progress, false
	}
	return progress, true
}
