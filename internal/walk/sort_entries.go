//go:build !godwit.safe

package walk

import (
	"sync"

	"github.com/godwit-codec/godwit/internal/fast"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/plan"
)

// An EntrySorter is [Sorting] as an engine reaches it, through plan.Rules.Sorter.
type EntrySorter interface {
	// SpellerOf calls the method of keys, which is so linked only where something is sorted.
	SpellerOf(keys KeySpeller, n *plan.Node) fast.Speller
	// ListSorted returns the entries of the map at p in order. They lie in the space,
	// which goes to ReleaseSorted once they have been written.
	ListSorted(m *fast.MapLister, p mem.Pointer) ([]fast.MapEntry, *fast.MapSpace)
	ReleaseSorted(m *fast.MapLister, space *fast.MapSpace)
}

// A KeySpeller knows the text by which a format sorts the plain keys of the map n.
type KeySpeller interface {
	Speller(n *plan.Node) fast.Speller
}

// spaces holds *fast.MapSpace, which cannot be on the stack once it passes an interface.
var spaces sync.Pool

// SpellerOf implements [EntrySorter].
func (Sorting) SpellerOf(keys KeySpeller, n *plan.Node) fast.Speller { return keys.Speller(n) }

// ListSorted implements [EntrySorter].
func (Sorting) ListSorted(m *fast.MapLister, p mem.Pointer) ([]fast.MapEntry, *fast.MapSpace) {
	space, ok := spaces.Get().(*fast.MapSpace)
	if !ok {
		space = new(fast.MapSpace)
	}
	entries := m.List(p, space)
	m.Sort(entries, space)
	return entries, space
}

// ReleaseSorted implements [EntrySorter].
func (Sorting) ReleaseSorted(m *fast.MapLister, space *fast.MapSpace) {
	m.Release(space)
	*space = fast.MapSpace{}
	spaces.Put(space)
}
