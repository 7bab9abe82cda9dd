//go:build !godwit.safe

package walk

import "github.com/godwit-codec/godwit/internal/fast"

// An EntrySorter is [Sorting] as an engine reaches it, through plan.Rules.Sorter.
type EntrySorter interface {
	SortEntries(m *fast.MapLister, entries []fast.MapEntry, space *fast.MapSpace)
}

// SortEntries is [fast.MapLister.Sort].
func (Sorting) SortEntries(m *fast.MapLister, entries []fast.MapEntry, space *fast.MapSpace) {
	m.Sort(entries, space)
}
