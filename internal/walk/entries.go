package walk

import (
	"bytes"
	"reflect"
	"slices"

	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/token"
)

// An entry is a key and a value about to be written: a field, or an entry of
// a Go map.
type entry struct {
	label   plan.Label // the key, unless keyNode is set
	keyNode *plan.Node
	key     reflect.Value
	node    *plan.Node
	value   reflect.Value
	step    fault.Step
	order   []byte

	// What sorting has encoded is kept. Encoding it again would double the work
	// at each level of nesting.
	encodedKey, encodedValue []byte
}

func (e *entry) writeKey(w token.Writer, i int) error {
	switch {
	case e.encodedKey != nil && w.Out().Appends():
		return appendEncoded(w, e.encodedKey)
	case e.keyNode != nil:
		return e.keyNode.Encode(w, e.key)
	case e.label.Numbered && !e.node.Planner.Traits.Text:
		return w.Int(e.label.Number)
	}
	err := w.Key(i, e.label.Name)
	if err != nil && e.key.IsValid() {
		return fault.For(err, e.key.Type()) // as a key of any other type would
	}
	return err
}

func (e *entry) writeValue(w token.Writer) error {
	if e.encodedValue != nil && w.Out().Appends() {
		return appendEncoded(w, e.encodedValue)
	}
	return e.node.Encode(w, e.value)
}

// appendEncoded suits binary formats, whose values do not depend on their place.
func appendEncoded(w token.Writer, data []byte) error {
	w.Out().Buf = append(w.Out().Buf, data...)
	return nil
}

// writeMap writes what collect returns. It enters the map first, since keys
// that are encoded for sorting count towards the depth.
func writeMap(w token.Writer, collect func() ([]entry, error)) error {
	out := w.Out()
	if err := out.Enter(); err != nil {
		return err
	}
	entries, err := collect()
	if err != nil {
		return err
	}
	if err := w.BeginMap(len(entries)); err != nil {
		return err
	}
	for i := range entries {
		e := &entries[i]
		if err = e.writeKey(w, i); err == nil {
			err = e.writeValue(w)
		}
		if err != nil {
			return fault.At(err, e.step)
		}
		out.Buf = out.Spill(out.Buf)
	}
	out.Leave()
	return w.EndMap(len(entries), len(entries))
}

func encodeMap(w token.Writer, n *plan.Node, v reflect.Value) error {
	return writeMap(w, func() ([]entry, error) { return mapEntries(w, n, v) })
}

// mapEntries returns copies of the entries of the map v, in the order of writing.
func mapEntries(w token.Writer, n *plan.Node, v reflect.Value) (entries []entry, err error) {
	entries = make([]entry, 0, v.Len())
	for iter := v.MapRange(); iter.Next(); {
		key := Addressable(iter.Key())
		e := entry{node: n.Elem, value: Addressable(iter.Value()), step: fault.Key(key)}
		switch {
		case n.Key.Kind == plan.String:
			if e.label.Name = key.String(); !n.Planner.Traits.Text {
				e.key = key
			}
		case n.Planner.Traits.Text:
			if e.label.Name, err = n.Planner.Traits.Keys.Text(n.Key, key); err != nil {
				return nil, err
			}
			if n.Key.Kind == plan.Text {
				e.step = fault.Name(e.label.Name)
			}
		default:
			e.keyNode, e.key = n.Key, key
		}
		entries = append(entries, e)
	}
	if n.Planner.SortsMaps() {
		err = sortEntries(w, n.Planner, entries)
	}
	return entries, err
}

// sortEntries orders entries by the text of their keys, or in a binary format
// by their encoding. Go keys that differ can be written alike, as NaNs are;
// the encoded values then decide.
func sortEntries(w token.Writer, p *plan.Planner, entries []entry) (err error) {
	for i := range entries {
		e := &entries[i]
		if p.Traits.Text {
			e.order = mem.AsBytes(e.label.Name)
		} else if e.order, err = w.Out().Capture(func() error { return e.writeKey(w, 0) }); err != nil {
			return fault.At(err, e.step)
		} else if e.keyNode != nil { // a name may yet be written as a symbol
			e.encodedKey = e.order
		}
	}
	sortByOrder(entries)
	for len(entries) > 0 && p.Config.Has(config.Canonical) {
		ties := 1
		for ties < len(entries) && bytes.Equal(entries[0].order, entries[ties].order) {
			ties++
		}
		for i := 0; ties > 1 && i < ties; i++ {
			e := &entries[i]
			if e.order, err = w.Out().Capture(func() error { return e.writeValue(w) }); err != nil {
				return fault.At(err, e.step)
			} else if !p.Traits.Text {
				e.encodedValue = e.order
			}
		}
		sortByOrder(entries[:ties])
		entries = entries[ties:]
	}
	return nil
}

// sortByOrder sorts through pointers. They are quicker to swap than entries,
// and all sorts of pointers share one copy of the code.
func sortByOrder(entries []entry) {
	if len(entries) < 2 {
		return
	}
	unsorted, sorted := slices.Clone(entries), make([]*entry, len(entries))
	for i := range sorted {
		sorted[i] = &unsorted[i]
	}
	slices.SortFunc(sorted, func(a, b *entry) int { return bytes.Compare(a.order, b.order) })
	for i, e := range sorted {
		entries[i] = *e
	}
}

// encodeStruct writes a struct, led by a union's discriminator if that is not nil.
func encodeStruct(w token.Writer, n *plan.Node, v reflect.Value, discriminator *entry) error {
	if l := n.Layout; l.AsArray {
		return encodeStructAsArray(w, l, v)
	}
	return writeMap(w, func() ([]entry, error) { return structEntries(w, n, v, discriminator) })
}

func encodeStructAsArray(w token.Writer, l *plan.Layout, v reflect.Value) error {
	out, count := w.Out(), len(l.Fields)
	if err := out.Enter(); err != nil {
		return err
	}
	if err := w.BeginArray(count); err != nil {
		return err
	}
	for i, f := range l.Fields {
		err := w.Element(i)
		if err != nil {
			return err
		}
		if value, ok := FieldOf(v, f); ok {
			err = f.Node.Encode(w, value)
		} else {
			err = w.Nil()
		}
		if err != nil {
			return fault.At(err, f.Step())
		}
	}
	out.Leave()
	return w.EndArray(count, count)
}

func structEntries(w token.Writer, n *plan.Node, v reflect.Value, discriminator *entry) ([]entry, error) {
	l := n.Layout
	entries := make([]entry, 0, len(l.Keyed)+1)
	if discriminator != nil {
		entries = append(entries, *discriminator)
	}
	for _, f := range l.Keyed {
		if value, ok := FieldOf(v, f); ok && !f.Omits(value) {
			entries = append(entries, entry{label: f.Label, node: f.Node, value: value, step: f.Step()})
		}
	}
	if l.CatchAll == nil && discriminator == nil {
		return entries, nil
	}
	if l.CatchAll != nil {
		unknown, err := unknownEntries(w, l, v, discriminator)
		if err != nil {
			return nil, err
		}
		entries = append(entries, unknown...)
	}
	if p := n.Planner; p.Traits.KeyBytes != nil && p.Config.Has(config.Canonical) {
		return entries, sortEntries(w, p, entries)
	}
	return entries, nil
}

// unknownEntries returns the entries of a struct's catch-all field. None may
// have a key that would be read back as something else.
func unknownEntries(w token.Writer, l *plan.Layout, v reflect.Value, discriminator *entry) ([]entry, error) {
	value, ok := FieldOf(v, l.CatchAll)
	if !ok {
		return nil, nil
	}
	entries, err := mapEntries(w, l.CatchAll.Node, value)
	for _, e := range entries {
		name := e.label.Name
		if e.keyNode != nil {
			name = e.step.Name
		}
		f := l.Lookup([]byte(name))
		if f != nil && (f.Numbered || !e.step.Indexed) || discriminator != nil && name == discriminator.label.Name {
			return nil, fault.At(fault.New(fault.ErrDuplicateKey, fault.NoOffset,
				"%s holds the key %q, which belongs to a field", l.CatchAll.GoName, name), e.step)
		}
	}
	return entries, err
}

// FieldOf returns the field f of the struct v, and false if a nil embedded
// pointer is in the way.
func FieldOf(v reflect.Value, f *plan.Field) (reflect.Value, bool) {
	for _, i := range f.Index {
		if v.Kind() == reflect.Pointer {
			if v.IsNil() {
				return v, false
			}
			v = v.Elem()
		}
		v = v.Field(i)
	}
	return mem.Expose(v), true
}
