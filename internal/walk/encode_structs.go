package walk

import (
	"reflect"

	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/token"
)

// encodeStruct writes a struct, led by a union's discriminator if that is not nil.
func encodeStruct(w token.Writer, n *plan.Node, v reflect.Value, discriminator *entry) error {
	switch l := n.Layout; {
	case l.AsArray:
		return encodeStructAsArray(w, l, v)
	case l.CatchAll == nil && l.Rest == nil && discriminator == nil:
		return encodeFields(w, n, v)
	}
	return writeEntries(w, n, func() ([]entry, error) { return structEntries(w, n, v, discriminator) })
}

func encodeStructAsArray(w token.Writer, l *plan.Layout, v reflect.Value) error {
	return writeElements(w, len(l.Fields), func(i int) error {
		f := l.Fields[i]
		value, _ := FieldOf(v, f)
		return member{f, value}.write(w)
	})
}

// A member is a field that is written, with its value. Nil is written if that is not valid.
type member struct {
	*plan.Field
	value reflect.Value
}

func (m member) write(w token.Writer) (err error) {
	if m.value.IsValid() {
		err = m.Node.Encode(w, m.value)
	} else {
		err = w.Nil()
	}
	if err != nil {
		return fault.At(err, m.Step())
	}
	return nil
}

// appendMembers appends the fields of the struct v that its map form has.
func appendMembers(members []member, l *plan.Layout, v reflect.Value) []member {
	for _, f := range l.Keyed {
		value, ok := FieldOf(v, f)
		if ok && !f.Omits(value) || !ok && l.NilForUnreachable && !f.OmitEmpty {
			members = append(members, member{f, value})
		}
	}
	return members
}

// encodeFields writes the map form of a struct that has nothing but its fields.
func encodeFields(w token.Writer, n *plan.Node, v reflect.Value) error {
	var space [16]member
	members := appendMembers(space[:0], n.Layout, v)
	return WriteMap(w, len(members), func(i int) error {
		m := members[i]
		if err := writeLabel(w, n, i, &m.Label, true); err != nil {
			return fault.At(err, m.Step())
		}
		return m.write(w)
	})
}

// structEntries returns the entries of any other struct, in the order of writing.
func structEntries(w token.Writer, n *plan.Node, v reflect.Value, discriminator *entry) (entries []entry, err error) {
	l := n.Layout
	fields := appendMembers(nil, l, v)
	var unknown []entry
	var rest []plan.Member
	if l.CatchAll != nil {
		unknown, err = unknownEntries(w, l, v, discriminator)
	}
	if err == nil && l.Rest != nil {
		rest, err = l.Rest.Members(v)
	}
	if err != nil {
		return nil, err
	}
	entries = make([]entry, 1+len(fields)+len(unknown)+len(rest))
	free := entries[1:]
	if discriminator != nil {
		entries[0] = *discriminator
	} else {
		entries = free
	}
	for i := range fields {
		e, m := &free[i], &fields[i]
		e.label, e.declared, e.node, e.value = m.Label, true, m.Node, m.value
	}
	free = free[len(fields):]
	free = free[copy(free, unknown):]
	for i := range rest {
		e, m := &free[i], &rest[i]
		e.label.Name, e.node, e.value = m.Name, l.Rest.Node, m.Value
	}
	if n.Planner.Rules.SortsFields && n.Order != plan.Unordered {
		err = sorterOf(n).sortMembers(w, n, entries)
	}
	return entries, err
}

// unknownEntries returns the entries of a struct's catch-all field. None may have a
// key that would be read back as something else.
func unknownEntries(w token.Writer, l *plan.Layout, v reflect.Value, discriminator *entry) ([]entry, error) {
	value, ok := FieldOf(v, l.CatchAll)
	if !ok {
		return nil, nil
	}
	entries, err := mapEntries(w, l.CatchAll.Node, value)
	for i := range entries {
		name, step := entries[i].label.Name, entries[i].step()
		if entries[i].keyNode != nil {
			name = step.Name
		}
		if selectsField(l, name, step.Indexed && entries[i].keyNode != nil) || discriminator != nil && name == discriminator.label.Name {
			return nil, fault.At(fault.New(fault.ErrDuplicateKey, fault.NoOffset,
				"%s holds the key %q, which belongs to a field", l.CatchAll.GoName, name), step)
		}
	}
	return entries, err
}

// selectsField reports whether a key would be read into a field of l. Either the key is
// the text name, or it is a value of another kind that prints as name.
func selectsField(l *plan.Layout, name string, otherKind bool) bool {
	if !otherKind {
		return l.Lookup([]byte(name)) != nil
	}
	number, ok := token.ParseInt(name)
	return ok && l.Numbered(number) != nil
}

// FieldOf returns the field f of the struct v, or the zero Value and false if a nil
// embedded pointer is in the way.
func FieldOf(v reflect.Value, f *plan.Field) (reflect.Value, bool) {
	for _, i := range f.Index {
		if v.Kind() == reflect.Pointer {
			if isNil(v) {
				return reflect.Value{}, false
			}
			v = v.Elem()
		}
		v = v.Field(i)
	}
	return mem.Expose(v), true
}
