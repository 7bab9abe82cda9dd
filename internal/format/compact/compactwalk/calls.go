package compactwalk

import (
	"reflect"

	"github.com/godwit-codec/godwit/internal/core"
	"github.com/godwit-codec/godwit/internal/fast"
	"github.com/godwit-codec/godwit/internal/format/compact/compacttoken"
	"github.com/godwit-codec/godwit/internal/plan"
)

// Serialize hands the primitives of the addressable value v to a BinaryWriter.
// depth counts the containers around v; an outermost value gets its
// fingerprint, if that is asked for.
func Serialize(to compacttoken.BinaryWriter, n *plan.Node, v reflect.Value, depth int, outermost bool) error {
	p := sharedOf(n).calling()
	w := &compacttoken.Writer{Calls: to}
	w.Config, w.Diverted, w.Nesting = &p.Config, true, fast.Nesting{Depth: depth, Headed: !outermost}
	return callingNode(p, n).Encode(w, v)
}

// callingNode returns the counterpart of n in the calling profile p.
func callingNode(p *core.Profile, n *plan.Node) *plan.Node {
	form := n.Form()
	if form == "" {
		return p.Encoding.Node(n.Type)
	}
	inForms := &sharedOf(n).inForms
	twin, known := inForms.Load(n)
	if !known {
		twin, _ = inForms.LoadOrStore(n, p.Encoding.NodeInForm(n.Type, form))
	}
	return twin.(*plan.Node)
}

// CallingProfile returns the counterpart of p whose nodes run only on the
// reference, and so suit a Reader that has Calls.
func CallingProfile(p *core.Profile) *core.Profile { return p.Tokens.(*shared).calling() }
