//go:build !godwit.safe

package genrt

import (
	"github.com/godwit-codec/godwit/internal/gen/bind"
	"github.com/godwit-codec/godwit/internal/mem"
)

// A Node is the run-time plan of a value. Generated code uses its Fields, Elem,
// Leaf and Sorted, and its methods AtField and AtIndex.
type Node = bind.Node

// A Func is a generated function, with the fingerprint of the plan that it was
// printed from.
type Func = bind.Func

// Strict marks functions as able to check text and keys, as all are that this
// release of the generator writes.
func Strict(funcs ...Func) []Func {
	for k := range funcs {
		funcs[k].Strict = true
	}
	return funcs
}

// Signed is the signed integer types.
type Signed interface {
	~int | ~int8 | ~int16 | ~int32 | ~int64
}

// Unsigned is the unsigned integer types.
type Unsigned interface {
	~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64 | ~uintptr
}

// Omits reports whether field k of n is left out when it has the value *v.
func Omits[T any](n *Node, k int, v *T) bool {
	return n.Plan.Layout.Fields[k].Omits(n.Fields[k].Type.Value(mem.Pointer(v)))
}

// Unset reports whether s has no data at all, which is when some dialects omit it.
func Unset[S ~string](s S) bool { return mem.StringData(string(s)) == nil }

// AtKey adds the step to the entry with the given key to an error from the map n.
func AtKey[K comparable](n *Node, key K, err error) error { return bind.AtKey(n, key, err) }

// InKey is [AtKey] for an error in the key itself.
func InKey[K comparable](n *Node, key K, err error) error { return bind.InKey(n, key, err) }

// Bytes returns s, whose elements may be of a named type, as bytes.
func Bytes[S ~[]E, E ~uint8](s S) []byte { return *(*[]byte)(mem.Pointer(&s)) }

// Empty returns a slice like s that has no elements and is not nil.
func Empty[S ~[]E, E any](S) S { return S{} }

// Const appends s, a constant of at most 16 bytes, to b, which has room for it. It
// compiles to one or two stores.
func Const(b []byte, s string) []byte {
	mem.StoreText(mem.End(b), s)
	return mem.Extend(b, len(s))
}

// One returns 1 if x is true, and otherwise 0.
func One(x bool) int {
	if x {
		return 1
	}
	return 0
}

// Decline returns the cursor that asks for the value at i to be read by another back end.
func Decline(i int) int { return i | bind.Stop }

// Guard declines the value at i unless it may be read in place.
func Guard(n *Node, i int) int {
	if !n.Leaf {
		return i | bind.Stop
	}
	return i
}
