// Package taggedshape says what generated code assumes about a tagged format.
package taggedshape

import (
	"slices"
	"strconv"

	"github.com/godwit-codec/godwit/internal/core"
	"github.com/godwit-codec/godwit/internal/format/tagged/taggedtoken"
	"github.com/godwit-codec/godwit/internal/gen/shape"
	"github.com/godwit-codec/godwit/internal/plan"
)

// A Family is the shape.Family of one profile.
type Family struct {
	*taggedtoken.Tables
	rules *plan.Rules

	// FullFloats says that floats are written in full, even under Canonical.
	FullFloats bool
}

// Of returns the Family of p, or nil if p's format is not a tagged one.
func Of(p *core.Profile) *Family {
	tokens, ok := p.Tokens.(*taggedtoken.Tokens)
	if !ok {
		return nil
	}
	d := tokens.Tables
	// Only a format with indefinite lengths, CBOR, narrows floats by option.
	return &Family{Tables: d, rules: p.Rules, FullFloats: d.Float == nil && d.Break == 0}
}

// Serves implements shape.Family.
func (f *Family) Serves(n *plan.Node) bool {
	if n.Planner.Decoding {
		return shape.Decodable(n)
	}
	if f.Symbol != nil || shape.SortsCheckedKeys(n) {
		return false
	}
	l := n.Layout
	return n.Kind != plan.Struct || l.AsArray || slices.Equal(l.Keyed, l.Fields) || slices.Equal(l.Keyed, f.Sorted(l))
}

// Constants implements shape.Family.
func (f *Family) Constants(n *plan.Node) []string {
	facts := []string{
		string([]byte{f.Nil, f.Float32, f.Float64, f.Break}),
		f.HeadOf(taggedtoken.Array, 1), strconv.FormatBool(f.FullFloats), negativeCodes[f.NegativeForm],
	}
	if n.Kind == plan.Struct {
		facts = append(facts, f.StructHead(n.Layout))
		for _, field := range n.Layout.Fields {
			facts = append(facts, f.Key(field))
		}
	}
	return facts
}

// HeadOf returns the head of a container that states its length.
func (f *Family) HeadOf(c taggedtoken.Class, length int) string {
	return string(f.Head(nil, c, uint64(length)))
}

// StructHead returns the head of a struct with all of its fields.
func (f *Family) StructHead(l *plan.Layout) string {
	if l.AsArray {
		return f.HeadOf(taggedtoken.Array, len(l.Fields))
	}
	return f.HeadOf(taggedtoken.Map, len(l.Fields))
}

// Key returns the encoded key of field.
func (f *Family) Key(field *plan.Field) string { return string(f.AppendKey(nil, field)) }

// Sorted returns l's fields in canonical order.
func (f *Family) Sorted(l *plan.Layout) []*plan.Field {
	sorted := slices.Clone(l.Fields)
	slices.SortFunc(sorted, f.rules.CompareFields)
	return sorted
}

// negativeCodes are part of the fingerprints in users' generated files, and must never change.
var negativeCodes = [...]string{taggedtoken.FormMagnitude: "4", taggedtoken.FormComplement: "5", taggedtoken.FormSigned: "6"}
