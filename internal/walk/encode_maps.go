package walk

import (
	"reflect"

	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/token"
)

// An entry is a key and a value about to be written: an entry of a Go map, or one of
// a struct that has more than its fields.
type entry struct {
	_ mem.Incomparable

	label   plan.Label // the key, unless keyNode is set
	keyNode *plan.Node
	key     reflect.Value // of a Go map
	// declared says that the label is that of a field or of a variant.
	declared bool

	node  *plan.Node
	value reflect.Value // nil is written if it is not valid

	*sorting // nil unless the entry has been sorted by bytes
}

// A sorting is what sorting has found out about an entry. What it has encoded is
// kept, since encoding that again would double the work at each level of nesting.
type sorting struct {
	order, encodedKey, encodedValue []byte
}

// step returns the step of an error's path that leads to e.
func (e *entry) step() fault.Step {
	if e.declared {
		return fault.Step{Name: e.label.Name}
	}
	if !e.key.IsValid() || e.node.Planner.HasTextKeys() && textEntriesOf(e.node.Planner).hasMethod(e.node.Planner, e.key.Type()) {
		return fault.Name(e.label.Name)
	}
	return fault.Key(e.key)
}

// writeKey writes the key of e, which is entry i of a value of owner.
func (e *entry) writeKey(w token.Writer, owner *plan.Node, i int) error {
	switch p := owner.Planner; {
	case e.sorting != nil && e.encodedKey != nil && w.Out().Appends():
		return sorterOf(owner).rewriteKey(w, i, e.encodedKey)
	case e.keyNode != nil:
		return token.WriteKey(w, i, func() error { return e.keyNode.Encode(w, e.key) })
	case !e.key.IsValid():
		return writeLabel(w, owner, i, &e.label, e.declared)
	case !p.Traits.Text:
		if err := w.Key(i, e.label.Name); err != nil {
			return fault.For(err, e.key.Type()) // as a key of any other type would
		}
		return nil
	}
	return w.Key(i, e.label.Name)
}

// writeLabel writes the key of entry i of a struct or a union.
func writeLabel(w token.Writer, owner *plan.Node, i int, label *plan.Label, declared bool) error {
	switch l := owner.Layout; {
	case l != nil && l.WriteKey != nil:
		return l.WriteKey(w, i, label.Name, declared)
	case label.Numbered && !owner.Planner.Traits.Text:
		return w.Int(label.Number)
	}
	return w.Key(i, label.Name)
}

func (e *entry) writeValue(w token.Writer) error {
	switch {
	case e.sorting != nil && e.encodedValue != nil && w.Out().Appends():
		return sorterOf(e.node).rewriteValue(w, e.encodedValue)
	case !e.value.IsValid():
		return w.Nil()
	}
	return e.node.Encode(w, e.value)
}

// WriteMap writes a map of count entries, each by a call of entry.
func WriteMap(w token.Writer, count int, entry func(i int) error) error {
	if err := w.Out().Enter(); err != nil {
		return err
	}
	return writeEntered(w, count, entry)
}

// writeEntered is [WriteMap] for a map whose depth has been counted.
func writeEntered(w token.Writer, count int, entry func(i int) error) error {
	if err := w.BeginMap(count); err != nil {
		return err
	}
	out := w.Out()
	for i := range count {
		if err := entry(i); err != nil {
			return err
		}
		out.Buf = out.Spill(out.Buf)
	}
	out.Leave()
	return w.EndMap(count, count)
}

// writeEntries writes what collect returns as a map for a value of n. It enters the
// map first, since keys that are encoded for sorting count towards the depth.
func writeEntries(w token.Writer, n *plan.Node, collect func() ([]entry, error)) error {
	if err := w.Out().Enter(); err != nil {
		return err
	}
	entries, err := collect()
	if err != nil {
		return err
	}
	return writeEntered(w, len(entries), func(i int) error {
		e := &entries[i]
		err := e.writeKey(w, n, i)
		if err == nil {
			err = e.writeValue(w)
		}
		if err != nil {
			return fault.At(err, e.step())
		}
		return nil
	})
}

func encodeMap(w token.Writer, n *plan.Node, v reflect.Value) error {
	return writeEntries(w, n, func() ([]entry, error) { return mapEntries(w, n, v) })
}

// mapEntries returns copies of the entries of the map v, in the order of writing.
func mapEntries(w token.Writer, n *plan.Node, v reflect.Value) (entries []entry, err error) {
	count, p := v.Len(), n.Planner
	if count == 0 {
		return nil, nil
	}
	keys := reflect.MakeSlice(reflect.SliceOf(n.Type.Key()), count, count)
	values := reflect.MakeSlice(reflect.SliceOf(n.Type.Elem()), count, count)
	entries = make([]entry, count)
	iter := v.MapRange()
	for i := 0; i < count && iter.Next(); i++ {
		e := &entries[i]
		e.key, e.node, e.value = keys.Index(i), n.Elem, values.Index(i)
		e.key.SetIterKey(iter)
		e.value.SetIterValue(iter)
	}
	for i := range entries { // only now, since a key's method could change the map
		switch e := &entries[i]; {
		case n.Key.Kind == plan.String && !p.Rules.ValueKeys:
			e.label.Name = e.key.String()
		case p.HasTextKeys():
			e.label.Name, err = p.Traits.Keys.Text(n.Key, e.key)
			if err != nil {
				return nil, err
			}
		default:
			e.keyNode = n.Key
		}
	}
	if n.Order != plan.Unordered {
		err = sorterOf(n).sortEntries(w, n, entries)
	}
	return entries, err
}
