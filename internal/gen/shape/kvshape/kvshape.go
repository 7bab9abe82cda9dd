// Package kvshape says what generated code assumes about the kv format.
package kvshape

import (
	"github.com/godwit-codec/godwit/internal/format/kv/kvwire"
	"github.com/godwit-codec/godwit/internal/plan"
)

// Family is the genshape.Family of every profile. Only writing has generated
// code, since reading spends its time on finding lines, whatever the type.
type Family struct{}

// Serves implements genshape.Family.
func (Family) Serves(n *plan.Node) bool {
	switch n.Kind {
	case plan.Bytes, plan.ByteArray:
		return false
	case plan.Struct:
		if n.Layout.AsArray {
			return false
		}
	}
	return !n.Planner.Decoding && !n.ChecksUTF8
}

// Constants implements genshape.Family.
func (f Family) Constants(n *plan.Node) (facts []string) {
	if n.Kind == plan.Struct {
		for _, field := range n.Layout.Keyed {
			facts = append(facts, f.Key(field))
		}
	}
	return facts
}

// Key returns the key of field as it stands in a path.
func (Family) Key(field *plan.Field) string { return string(kvwire.AppendKey(nil, field.Name)) }
