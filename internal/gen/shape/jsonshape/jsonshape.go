// Package jsonshape says what generated code assumes about JSON.
package jsonshape

import (
	"slices"

	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/core"
	"github.com/godwit-codec/godwit/internal/format/json/jsontoken"
	"github.com/godwit-codec/godwit/internal/format/json/jsonwire"
	"github.com/godwit-codec/godwit/internal/gen/shape"
	"github.com/godwit-codec/godwit/internal/plan"
)

// A Family is the shape.Family of one profile.
type Family struct {
	config *config.Config
	*jsontoken.Spec
}

// Of returns the Family of p, or nil if p's format is not JSON.
func Of(p *core.Profile) *Family {
	spec, ok := p.Tokens.(*jsontoken.Spec)
	if !ok {
		return nil
	}
	return &Family{&p.Config, spec}
}

// Serves implements shape.Family.
func (f *Family) Serves(n *plan.Node) bool {
	if n.Kind == plan.ByteArray {
		return false
	}
	if n.Planner.Decoding {
		return n.Kind != plan.Bytes && (n.Kind != plan.Struct || !n.Layout.AsArray) &&
			(n.Kind != plan.Array || !n.KeepsRest) && shape.Decodable(n)
	}
	return !f.config.JSON.LargeIntsAsStrings &&
		(n.Kind != plan.Struct || slices.Equal(n.Layout.Keyed, n.Layout.Fields))
}

// Constants implements shape.Family.
func (f *Family) Constants(n *plan.Node) (facts []string) {
	if n.Kind == plan.Struct {
		for _, field := range n.Layout.Fields {
			facts = append(facts, f.Key(field))
		}
	}
	return facts
}

// Key returns the key of field, with its quotes and its colon.
func (f *Family) Key(field *plan.Field) string {
	escaping := f.Escaping
	if field.Node.Planner.Decoding {
		escaping = jsonwire.EscapeMinimal
	}
	return string(jsonwire.AppendString(nil, field.Name, escaping)) + ":"
}
