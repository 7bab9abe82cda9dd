//go:build !godwit.safe

package genrt

import (
	"github.com/godwit-codec/godwit/internal/fast"
	"github.com/godwit-codec/godwit/internal/mem"
)

// A MapSpace holds the list of a map's entries while they are written.
type MapSpace struct{ space fast.MapSpace }

// An Entry is the addresses of a map's key and value, for reading.
type Entry[K comparable, V any] struct {
	Key   *K
	Value *V
}

// List returns the entries of *m, a map of n, in the order of writing. They are valid
// until [MapSpace.Release].
func List[M ~map[K]V, K comparable, V any](n *Node, m *M, s *MapSpace) []Entry[K, V] {
	entries := n.List(mem.Pointer(m), &s.space)
	return *(*[]Entry[K, V])(mem.Pointer(&entries)) // both kinds of entry are two pointers
}

// Release ends the use of s for a map of n.
func (s *MapSpace) Release(n *Node) { n.Lister.Release(&s.space) }
