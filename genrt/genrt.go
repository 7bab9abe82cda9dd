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

// Bytes returns s, whose elements may be of a named type, as bytes.
func Bytes[S ~[]E, E ~uint8](s S) []byte { return *(*[]byte)(mem.Pointer(&s)) }

// Empty returns a slice like s that has no elements and is not nil.
func Empty[S ~[]E, E any](S) S { return S{} }

// Put appends s to b, which has room for it. A short one is copied by moves
// that may overlap, with no further call.
func Put(b []byte, s string) []byte {
	n := len(s)
	if n > 64 || n == 0 {
		return append(b, s...)
	}
	to, from := mem.End(b), mem.StringData(s)
	switch {
	case n > 16:
		if n > 32 {
			mem.Copy16(to, 16, from, 16)
			mem.Copy16(to, n-32, from, n-32)
		}
		mem.Copy16(to, 0, from, 0)
		mem.Copy16(to, n-16, from, n-16)
	case n >= 8:
		mem.Store64(to, 0, mem.Load64(from, 0))
		mem.Store64(to, n-8, mem.Load64(from, n-8))
	case n >= 4:
		mem.Store32(to, 0, mem.Load32(from, 0))
		mem.Store32(to, n-4, mem.Load32(from, n-4))
	default:
		mem.Store8(to, 0, mem.Load8(from, 0))
		mem.Store8(to, n/2, mem.Load8(from, n/2))
		mem.Store8(to, n-1, mem.Load8(from, n-1))
	}
	return b[:len(b)+n]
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
