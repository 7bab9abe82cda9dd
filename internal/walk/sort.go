package walk

import (
	"bytes"
	"cmp"
	"reflect"
	"slices"
	"strconv"
	"time"

	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/fast"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/token"
)

// Sorting is the config.Feature and the plan.Sorter that puts keys in order.
type Sorting struct{}

// A sorter is Sorting as this package reaches it.
type sorter interface {
	sortEntries(w token.Writer, n *plan.Node, entries []entry) error
	sortMembers(w token.Writer, n *plan.Node, entries []entry) error
	// These write what w has encoded for sorting, and whose bytes do not depend on their place.
	rewriteKey(w token.Writer, i int, data []byte) error
	rewriteValue(w token.Writer, data []byte) error
}

//go:noinline
func sorterOf(n *plan.Node) sorter { return n.Planner.Rules.Sorter.(sorter) }

// IsFeature implements config.Feature.
func (Sorting) IsFeature() {}

// SortedFields implements plan.Sorter.
func (Sorting) SortedFields(fields []*plan.Field, compare func(f, g *plan.Field) int) []*plan.Field {
	fields = slices.Clone(fields)
	slices.SortFunc(fields, compare)
	return fields
}

// OrderNames implements plan.Sorter.
func (Sorting) OrderNames(w token.Writer, names []string) (order []uint64, distinct bool, err error) {
	order = make([]uint64, len(names))
	keys := make([]string, len(names))
	for i, name := range names {
		encoded, err := w.Out().Capture(func() error { return w.String(name) })
		if err != nil {
			return nil, false, err
		}
		order[i], keys[i] = uint64(i), mem.AsString(encoded)
	}
	fast.Sort(order, keys)
	for i := 1; i < len(order); i++ {
		if keys[order[i]] == keys[order[i-1]] {
			return order, false, nil
		}
	}
	return order, true, nil
}

func (s Sorting) rewriteKey(w token.Writer, i int, data []byte) error {
	return token.WriteKey(w, i, func() error { return s.rewriteValue(w, data) })
}

func (Sorting) rewriteValue(w token.Writer, data []byte) error {
	out := w.Out()
	if out.Dialect != nil {
		return out.Dialect.Raw(data)
	}
	out.Buf = append(out.Buf, data...)
	return nil
}

// sortMembers sorts the entries of a value of the struct n.
func (s Sorting) sortMembers(w token.Writer, n *plan.Node, entries []entry) error {
	if n.Order != plan.ByValue {
		return s.sortEntries(w, n, entries)
	}
	sortBy(entries, byName)
	return nil
}

// byName puts a field before another entry of the same name.
func byName(a, b *entry) int {
	switch {
	case a.label.Name != b.label.Name:
		return cmp.Compare(a.label.Name, b.label.Name)
	case a.declared:
		return -1
	}
	return 1
}

// sortEntries puts entries, those of a value of n, in n's Order.
func (Sorting) sortEntries(w token.Writer, n *plan.Node, entries []entry) error {
	if n.Order == plan.ByValue {
		if compare := comparerOf(n.Type.Key()); compare != nil {
			sortBy(entries, func(a, b *entry) int { return compare(a.key, b.key) })
			return nil
		}
	}
	sortings := make([]sorting, len(entries))
	for i := range entries {
		e := &entries[i]
		if err := e.findOrder(w, n, &sortings[i]); err != nil {
			return fault.At(err, e.step())
		}
	}
	compare := byOrder
	if p := n.Planner; p.Config.Has(config.CTAP2) && p.Traits.Name == "cbor" {
		compare = func(a, b *entry) int { return CompareByMajorType(a.order, b.order) }
	}
	sortBy(entries, compare)
	if n.Planner.Config.Has(config.Canonical) {
		return breakTies(w, n, entries)
	}
	return nil
}

// findOrder gives e the sorting s, with the text or the encoding of its key.
func (e *entry) findOrder(w token.Writer, owner *plan.Node, s *sorting) (err error) {
	if e.sorting != nil { // as an entry of a catch-all map
		*s = *e.sorting
	}
	switch encode := owner.Planner.Rules.EncodeKey; {
	case owner.Order == plan.ByText:
		s.order = mem.AsBytes(e.label.Name)
	case encode != nil:
		s.order, err = encode(w, e.keyNode, e.key)
	default:
		s.order, err = w.Out().Capture(func() error { return e.writeKey(w, owner, 0) })
	}
	if e.keyNode != nil { // a name may yet be written as a symbol
		s.encodedKey = s.order
	}
	e.sorting = s
	return err
}

// mayTie reports whether the key of e, an entry of a value of n, may be written like
// another. A NaN may, since it equals nothing when it is read, but not in a text format,
// where a key is a name. A positional format specifies an order for keys of one Go type.
func (e *entry) mayTie(n *plan.Node) bool {
	traits := n.Planner.Traits
	if traits.Text || !e.key.IsValid() {
		return false
	}
	key, same := e.key.Interface(), e.key.Interface() // reflect's Equal is costly to link
	return key != same || traits.Positional && e.key.Kind() != reflect.Interface
}

// breakTies refuses the sorted entries whose keys are written alike though they differ
// in Go, or else orders them by their encoded values.
func breakTies(w token.Writer, n *plan.Node, entries []entry) (err error) {
	for len(entries) > 0 {
		ties := 1
		for ties < len(entries) && bytes.Equal(entries[0].order, entries[ties].order) {
			ties++
		}
		for i := 0; ties > 1 && i < ties; i++ {
			e := &entries[i]
			if !e.mayTie(n) {
				return fault.At(fault.New(fault.ErrDuplicateKey, fault.NoOffset, "two keys are written alike"), e.step())
			}
			e.order, err = w.Out().Capture(func() error { return e.writeValue(w) })
			if err != nil {
				return fault.At(err, e.step())
			}
			e.encodedValue = e.order
		}
		sortBy(entries[:ties], byOrder)
		entries = entries[ties:]
	}
	return nil
}

func byOrder(a, b *entry) int { return bytes.Compare(a.order, b.order) }

// CompareByMajorType orders two encoded CBOR keys as CTAP2 does: by their major types, then
// by their sizes, then bytewise. That differs from bytewise only between arrays, or maps.
func CompareByMajorType(a, b []byte) int {
	switch {
	case a[0]>>5 != b[0]>>5:
		return int(a[0]) - int(b[0])
	case len(a) != len(b):
		return len(a) - len(b)
	}
	return bytes.Compare(a, b)
}

// sortBy sorts through pointers. They are quicker to swap than entries, and all sorts
// of pointers share one copy of the code.
func sortBy(entries []entry, compare func(a, b *entry) int) {
	if len(entries) < 2 {
		return
	}
	unsorted, sorted := slices.Clone(entries), make([]*entry, len(entries))
	for i := range sorted {
		sorted[i] = &unsorted[i]
	}
	slices.SortFunc(sorted, compare)
	for i, e := range sorted {
		entries[i] = *e
	}
}

// comparerOf returns the order of the addressable keys of type t by their values, or
// nil if they have none.
func comparerOf(t reflect.Type) func(a, b reflect.Value) int {
	switch zero := reflect.Zero(t); {
	case t.Kind() == reflect.String:
		return func(a, b reflect.Value) int { return cmp.Compare(a.String(), b.String()) }
	case t.Kind() == reflect.Bool:
		return func(a, b reflect.Value) int {
			return cmp.Compare(strconv.FormatBool(a.Bool()), strconv.FormatBool(b.Bool()))
		}
	case zero.CanInt():
		return func(a, b reflect.Value) int { return cmp.Compare(a.Int(), b.Int()) }
	case zero.CanUint():
		return func(a, b reflect.Value) int { return cmp.Compare(a.Uint(), b.Uint()) }
	case zero.CanFloat():
		return func(a, b reflect.Value) int { return cmp.Compare(a.Float(), b.Float()) }
	case t == reflect.TypeFor[time.Time]():
		return func(a, b reflect.Value) int { return pointerTo(a).(*time.Time).Compare(*pointerTo(b).(*time.Time)) }
	}
	return nil
}
