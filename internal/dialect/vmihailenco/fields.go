package vmihailenco

import (
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/token"
)

func (p *profile) planStruct(b *plan.Builder, n *plan.Node, addressable bool) {
	s := p.structureOf(n.Type)
	if s.err != nil {
		failing(s.err).apply(b, n)
		return
	}
	n.Kind = plan.Struct
	var fields []*plan.Field
	for i, m := range s.members {
		fields = append(fields, p.fieldOf(b, n.Type, m, addressable))
		fields[i].Position = i
	}
	if b.Decoding {
		p.planReading(b, n, s, fields)
		return
	}
	l := b.NewLayout(fields)
	n.Layout, l.AsArray, l.NilForUnreachable = l, s.asArray || p.flags.has(ArrayStructs), !p.omitsAny(s)
	for i, f := range fields {
		if s.members[i].omitEmpty || p.flags.has(OmitEmpty) {
			p.planOmission(f)
		}
		if l.NilForUnreachable && len(f.Via) > 0 {
			n.KeepToReference("a field behind a nil embedded pointer is written as nil")
		}
	}
}

// planReading gives the struct n its layout for decoding. Each key that is no member's
// name gets a field of its own, after those that the array form has.
func (p *profile) planReading(b *plan.Builder, n *plan.Node, s *structure, fields []*plan.Field) {
	var keyed []*plan.Field
	others := maps.Clone(s.keys)
	for i, m := range s.members {
		if s.keys[m.name] == m {
			keyed = append(keyed, fields[i])
			delete(others, m.name)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(others)) {
		f := p.fieldOf(b, n.Type, others[name], true)
		f.Name, f.Position = name, len(fields)
		fields, keyed = append(fields, f), append(keyed, f)
	}
	l := b.NewLayout(keyed)
	l.Fields, l.Elements, l.AsArray = fields, len(s.members), s.asArray
	l.ReadKey = func(r token.Reader) ([]byte, error) {
		name, err := readerOf(r).d.Key()
		if err == nil && n.RefusesUnknown && l.Named(name) == nil {
			return nil, fmt.Errorf("msgpack: unknown field %q", name)
		}
		return name, err
	}
	n.Layout, n.Peek = l, peekStructOf(l.Elements)
	if l.Elements == 0 && len(fields) > 0 {
		n.KeepToReference("the struct has keys, and no elements")
	}
}

// fieldOf returns the field for the member m of the struct owner.
func (p *profile) fieldOf(b *plan.Builder, owner reflect.Type, m *member, addressable bool) *plan.Field {
	f := &plan.Field{Label: plan.Label{Name: m.name}, Owner: owner, Index: m.index}
	sf := reflect.StructField{Type: owner}
	for _, i := range m.index {
		t := sf.Type
		if t.Kind() == reflect.Pointer {
			t, addressable = t.Elem(), true
			f.Via, f.Offset = append(f.Via, plan.Embedding{Offset: f.Offset, Elem: t, Locked: !sf.IsExported()}), 0
		}
		sf = t.Field(i)
		f.Offset += sf.Offset
	}
	f.GoName, f.Locked = sf.Name, !sf.IsExported() && sf.Type.Kind() == reflect.Pointer
	if m.intern {
		f.Node = b.Blank(sf.Type)
		internHook().apply(b, f.Node)
		p.hasInterned.Store(true)
	} else {
		f.Node = p.placed(b.Node(sf.Type), addressable)
	}
	return f
}
