package compacttoken

import (
	"math"
	"reflect"
	"slices"

	"github.com/godwit-codec/godwit/internal/plan"
)

// MinSize returns the fewest bytes that a value of n takes, up to 2 GiB. It is
// what each item of a slice or a map claims of the input.
func MinSize(n *plan.Node) int { return int(minSize(n, nil)) }

// converting holds the extensions on the way to n, whose wire types may lead back to them.
func minSize(n *plan.Node, converting []*plan.Node) (size int64) {
	switch n.Kind {
	case plan.Float:
		return int64(n.Bits / 8)
	case plan.Complex:
		return int64(n.Bits / 4)
	case plan.Time, plan.BigInt:
		return 2
	case plan.Array, plan.ByteArray:
		return min(int64(min(n.Len, math.MaxInt32))*minSize(n.Elem, converting), math.MaxInt32)
	case plan.Struct:
		for _, f := range n.Layout.Fields {
			size += minSize(f.Node, converting)
		}
		return min(size, math.MaxInt32)
	case plan.Convert:
		if k := n.Type.Kind(); k != reflect.Pointer && k != reflect.Interface && !slices.Contains(converting, n) {
			return minSize(n.Elem, append(converting, n))
		}
	}
	return 1
}

// Blank reports whether a value of n takes no bytes and calls no hook. Back
// ends pass over such values, however many there are, and count no depth for them.
func Blank(n *plan.Node) bool {
	switch n.Kind {
	case plan.Array, plan.ByteArray:
		return n.Len == 0 || Blank(n.Elem)
	case plan.Struct:
		return !slices.ContainsFunc(n.Layout.Fields, func(f *plan.Field) bool { return !Blank(f.Node) })
	}
	return false
}
