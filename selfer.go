package godwit

import (
	"reflect"

	"github.com/godwit-codec/godwit/internal/core"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/token"
)

// A Selfer serializes itself in every format by means of tokens.
//
// Each method must write or read exactly one value, and must not keep its
// argument. UnmarshalSelf is called for nil too. The first error that a token
// method returns fails the whole value, so checking the last one is enough.
type Selfer interface {
	MarshalSelf(*Encoder) error
	UnmarshalSelf(*Decoder) error
}

// The rule for Selfer needs this package's types, and internal packages need the
// rule. A Codec carries it to them, so that it needs no exported name.
type (
	selferRule    struct{}
	selferCarrier = plan.Carrier[selferRule] //nolint:unused // the linter does not see plan.RuleOf use it
)

var _ plan.Rule = selferRule{}.Apply

// Apply is a plan.Rule.
func (selferRule) Apply(b *plan.Builder, n *plan.Node) bool {
	// Asking reflect about Selfer would link the token methods into every program.
	if _, ok := reflect.Zero(reflect.PointerTo(n.Type)).Interface().(Selfer); !ok {
		return false
	}
	p := core.Call{Profile: core.ProfileOf(b.Planner)} // the limits are with the Reader or Writer
	n.Kind, n.Hook = plan.Custom, &plan.Hook{
		Name:     "Selfer",
		TakesNil: true,
		Encode: func(w token.Writer, v reflect.Value) error {
			e := &Encoder{w: w, out: w.Out(), position: position{p: p, nested: true}}
			return e.leave(v.Addr().Interface().(Selfer).MarshalSelf(e), "MarshalSelf wrote")
		},
		Decode: func(r token.Reader, v reflect.Value) error {
			d := &Decoder{r: r, in: r.In(), position: position{p: p, nested: true}}
			return fault.Harden(d.leave(v.Addr().Interface().(Selfer).UnmarshalSelf(d), "UnmarshalSelf read"))
		},
	}
	return true
}

var errLeft = fault.Finish(fault.Usage("the Encoder or Decoder was kept after the Selfer's method returned"), "")

// leave returns the outcome of a Selfer's method, which returned err.
func (p *position) leave(err error, did string) error {
	switch {
	case err != nil:
	case p.broken() != nil:
		err = p.err
	case len(p.open) > 0:
		err = fault.Usage("%s the start of a value, and left its %v unfinished", did, p.inner().kind)
	case !p.complete:
		err = fault.Usage("%s no value, want exactly one", did)
	}
	p.err = errLeft
	return err
}
