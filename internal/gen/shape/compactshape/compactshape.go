// Package compactshape says what generated code assumes about the compact format.
package compactshape

import (
	"math"

	"github.com/godwit-codec/godwit/internal/format/compact/compacttoken"
	"github.com/godwit-codec/godwit/internal/gen/shape"
	"github.com/godwit-codec/godwit/internal/plan"
)

// Family is the shape.Family of every profile.
type Family struct{}

// Serves implements shape.Family. Values that take no bytes have rules of their own.
func (Family) Serves(n *plan.Node) bool {
	isCollection := n.Kind == plan.Slice || n.Kind == plan.Map
	return !shape.SortsCheckedKeys(n) && !compacttoken.Blank(n) &&
		(!isCollection || compacttoken.MinSize(n.Elem) > 0 && n.Elem.Type.Size() > 0 && n.Elem.Type.Size() < math.MaxInt32/4) &&
		(!n.Planner.Decoding || shape.Decodable(n))
}

// Constants implements shape.Family.
func (Family) Constants(*plan.Node) []string { return nil }

// IsPacked reports whether n is a fixed number, or short array of them, that
// takes as many bytes on the wire as in memory.
func IsPacked(n *plan.Node) bool {
	if !shape.Fixed(n) {
		return false
	}
	if n.Kind == plan.Array {
		n = n.Elem
	}
	return n.Kind == plan.Float || n.Bits == 8
}

// HoldsNumbers reports whether the elements of the slice or array n go in bulk.
func HoldsNumbers(n *plan.Node) bool {
	return IsPacked(n.Elem) || shape.Fixed(n.Elem) && (n.Elem.Kind == plan.Int || n.Elem.Kind == plan.Uint)
}

// WholeFingerprint sums up n and all that code for it can reach. Code for a
// BinaryWriter checks nothing as it goes, so all of it must be current.
func WholeFingerprint(n *plan.Node) (sum uint64) {
	seen := map[*plan.Node]bool{}
	var visit func(*plan.Node)
	visit = func(n *plan.Node) {
		const prime = 1<<40 + 0x1b3
		sum = sum*prime + 1
		// A sorted map and checked text are left out, though their functions for bytes are current.
		isSorted := n.Kind == plan.Map && n.Order != plan.Unordered
		if seen[n] || isSorted || n.ChecksUTF8 || !shape.IsLeaf(n) && !shape.IsContainer(n) || !(Family{}).Serves(n) {
			return
		}
		seen[n], sum = true, sum+shape.Fingerprint(Family{}, n)
		for _, child := range shape.Children(n) {
			visit(child)
		}
	}
	visit(n)
	return sum
}
