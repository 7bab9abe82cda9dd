package walk

import (
	"reflect"

	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/token"
)

// FailedWrite returns what becomes of err, with which the value v of n has failed.
// Only the innermost value that fails is offered to the rules.
//
//go:noinline
func FailedWrite(w token.Writer, n *plan.Node, v reflect.Value, err error) error {
	e := fault.From(err, fault.NoOffset)
	if mend := n.Planner.Rules.MendWrite; mend != nil && e.Type == nil {
		return forNode(mend(w, n, v, e), n)
	}
	return forNode(e, n)
}

// FailedRead is [FailedWrite] for decoding.
//
//go:noinline
func FailedRead(r token.Reader, n *plan.Node, v reflect.Value, err error) error {
	e := fault.From(err, fault.NoOffset)
	if mend := n.Planner.Rules.MendRead; mend != nil && e.Type == nil {
		return forNode(mend(r, n, v, e), n)
	}
	return forNode(e, n)
}

func forNode(err error, n *plan.Node) error {
	if err == nil {
		return nil
	}
	return fault.For(err, n.Type)
}
