package plan

import (
	"reflect"
	"slices"
	"strconv"

	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/token"
)

// structOf plans a struct.
func (b *Builder) structOf(n *Node) {
	n.Kind, n.Layout = Struct, &Layout{}
	if b.Traits.Fields != nil {
		b.Traits.Fields(b, n)
		return
	}
	s := fieldSearch{Builder: b, node: n}
	s.gatherOptions()
	l := n.Layout
	l.AsArray = s.whole.Has("toarray") || b.Config.Has(config.StructAsArray)
	s.findCandidates()
	if naming, ok := b.Config.Naming.(renamer); ok {
		naming.rename(n, s.found)
	}
	for _, c := range s.dominant() {
		s.add(c)
	}
	if l.CatchAll != nil && l.AsArray {
		if s.whole.Has("toarray") {
			n.Refuse("a struct written as an array has no place for the unknown keys in " + l.CatchAll.GoName)
		}
		l.AsArray = false // the option spares a struct that needs its keys
	}
	b.arrange(l)
}

// fieldSearch finds the fields of one struct and of those that it embeds.
type fieldSearch struct {
	*Builder
	node  *Node
	whole StructTag
	// These list the fields, and the structs that hold them, by depth, shallowest first.
	found, structs []*candidate
}

// A candidate is a field before the contest for its name, or an embedded
// struct that is yet to be searched.
type candidate struct {
	Field
	typ reflect.Type
	tag *StructTag
}

//go:noinline
func (s *fieldSearch) leaveOut(goName, why string) {
	s.node.Layout.LeftOut = append(s.node.Layout.LeftOut, LeftOut{GoName: goName, Why: why})
}

// findCandidates fills in s.found.
func (s *fieldSearch) findCandidates() {
	s.embed(&candidate{typ: s.node.Type})
	for next := 0; next < len(s.structs); next++ {
		for i := range s.structs[next].typ.NumField() {
			s.member(s.structs[next], i)
		}
	}
}

// embed has the struct c searched. Each type is searched once, since a deeper copy could
// win no name, and the fields of two at one depth tie.
func (s *fieldSearch) embed(c *candidate) {
	for _, twin := range s.structs {
		if twin.typ == c.typ {
			twin.tied = twin.tied || len(twin.Index) == len(c.Index)
			return
		}
	}
	s.structs = append(s.structs, c)
}

// member takes field i of parent as a candidate, unless it is left out or its own fields
// take its place.
func (s *fieldSearch) member(parent *candidate, i int) {
	c, f := new(candidate), parent.typ.Field(i)
	c.typ, c.tag, c.GoName = f.Type, s.tagOf(&f), f.Name
	c.Index, c.Via, c.Offset = append(slices.Clip(parent.Index), i), parent.Via, parent.Offset+f.Offset
	if parent.GoName != "" {
		c.GoName = parent.GoName + "." + f.Name
	}
	inner, isHidden := f.Type, !f.IsExported()
	if inner.Kind() == reflect.Pointer {
		inner = inner.Elem()
	}
	isStruct := inner.Kind() == reflect.Struct
	switch {
	case isMarker(f.Name):
		s.node.refuseFormOfWhole(c.tag.Form)
	case isHidden && (!f.Anonymous || !isStruct):
		s.leaveOut(c.GoName, "unexported")
	case c.tag.Skip:
		s.leaveOut(c.GoName, taggedOut)
	case isStruct && c.tag.Name == "" && c.tag.Form == "" && (f.Anonymous || c.tag.Has("inline")):
		c.typ = inner
		if inner != f.Type {
			c.Via, c.Offset = append(slices.Clip(c.Via), Embedding{c.Offset, inner, isHidden}), 0
		}
		s.embed(c)
	default:
		c.Locked, c.tied = isHidden && inner != f.Type, parent.tied
		s.label(c, f.Name)
		s.found = append(s.found, c)
	}
}

// label gives its key to c, a field of the given name.
func (s *fieldSearch) label(c *candidate, name string) {
	c.Name, c.tagged, c.casing = c.tag.Name, c.tag.Name != "", c.tag.Case
	if c.tag.Rest {
		return // with the empty name, for which only its like compete
	}
	if !c.tagged {
		c.Name = name
	}
	if c.tag.Has("keyasint") || s.whole.Has("keyasint") {
		number, ok := token.ParseInt(c.Name)
		if !ok {
			s.node.Refuse("field " + c.GoName + " has the option keyasint, but its name is no integer")
		}
		c.Label = NumberLabel(number)
	}
}

// NumberLabel returns the label of an integer key.
func NumberLabel(number int64) Label {
	return Label{Name: strconv.FormatInt(number, 10), Numbered: true, Number: number}
}

func (c *candidate) catchesAll() bool {
	return c.tag.Has("unknown") || c.tag.Has("inline") && !c.tagged && c.typ.Kind() == reflect.Map
}

// dominant returns, in declaration order, the one candidate that wins each key:
// the shallowest, and among those the tagged one. A tie has no winner.
func (s *fieldSearch) dominant() []*candidate {
	best := map[string]*Field{}
	for _, c := range s.found {
		key := s.contestOf(c)
		switch rival := best[key]; {
		case c.catchesAll():
		case rival == nil || c.rank() < rival.rank():
			best[key] = &c.Field
		case c.rank() == rival.rank():
			rival.tied = true
		}
	}
	winners, count := s.found, 0 // they take the places of those that have been judged
	for _, c := range s.found {
		if c.tied || !c.catchesAll() && best[s.contestOf(c)] != &c.Field {
			s.leaveOut(c.GoName, "another field has the name "+strconv.Quote(c.Name))
			continue
		}
		// They are in order but for embedded fields, so this is quick, and it links no sort.
		at := count
		for ; at > 0 && slices.Compare(winners[at-1].Index, c.Index) > 0; at-- {
			winners[at] = winners[at-1]
		}
		winners[at] = c
		count++
	}
	return winners[:count]
}

// contestOf returns a text that two candidates share exactly when they have one key.
func (s *fieldSearch) contestOf(c *candidate) string {
	if s.Traits.keyOf(c.Label).Numbered {
		return "," + c.Name // which no name in a tag starts with
	}
	return c.Name
}

// rank is lower for the field that has the better claim to a key.
func (f *Field) rank() int {
	if f.tagged {
		return 2*len(f.Index) - 1
	}
	return 2 * len(f.Index)
}

// add completes a winner and puts it in the layout.
func (s *fieldSearch) add(c *candidate) {
	l, f := s.node.Layout, &c.Field
	f.Owner, f.Node = s.node.Type, s.fieldNode(c.typ, c.tag.Form, s.node.inner(f.Via))
	if c.tag.Rest {
		l.Rest, l.AsArray = s.Traits.FieldOptions.Rest(s.Builder, f, c.typ), false
		s.node.KeepToReference("field " + f.GoName + " keeps the unknown keys")
		return
	}
	if c.catchesAll() {
		if l.CatchAll != nil {
			s.node.Refuse("both " + l.CatchAll.GoName + " and " + f.GoName + " ask for the unknown keys")
		}
		l.CatchAll = f
		if c.tag.Form == "" {
			f.Node = s.Blank(c.typ)
			s.ByKind(f.Node)
		}
		if f.Node.Kind != Map {
			s.node.Refuse("field " + f.GoName + " asks for the unknown keys, but is no map that can hold them")
		}
		return
	}
	if c.tag.Has("string") && s.Traits.Quote != nil {
		f.Node = s.Traits.Quote(s.Builder, f.Node)
	}
	f.Required = c.tag.Has("required")
	l.HasRequired = l.HasRequired || f.Required
	// A required field that was omitted could not be read back.
	if !f.Required {
		f.OmitEmpty = c.tag.Has("omitempty") || s.whole.Has("omitempty") || s.Config.Has(config.OmitEmpty)
		f.OmitZero = c.tag.Has("omitzero") || s.whole.Has("omitzero")
		f.Omit = omitTestOf(c.typ, f.OmitEmpty, f.OmitZero)
	}
	f.Position = len(l.Fields)
	l.Fields = append(l.Fields, f)
}

// fieldNode returns the node of a field of type t whose tag has the given form, or none.
func (b *Builder) fieldNode(t reflect.Type, form string, place Place) *Node {
	if form != "" {
		return b.inForm(t, form, 0)
	}
	return b.NodeAt(t, place)
}

// QuoteBy returns the Traits.Quote of a format in which hookOf returns the hook for a scalar, or nil.
func QuoteBy(hookOf func(scalar *Node) *Hook) func(*Builder, *Node) *Node {
	return func(b *Builder, n *Node) *Node { return b.quoted(n, hookOf) }
}

// quoted applies the string option, which affects a scalar or an unnamed
// pointer to one. The result is a Custom node whose Elem is n.
func (b *Builder) quoted(n *Node, hookOf func(*Node) *Hook) *Node {
	t := n.Type
	if t.Kind() == reflect.Pointer && t.Name() == "" {
		t = t.Elem()
	}
	if kind := t.Kind(); kind > reflect.Float64 && kind != reflect.String {
		return n
	}
	hook := hookOf(n)
	if hook == nil {
		return n
	}
	q := b.Blank(n.Type)
	q.Kind, q.Hook, q.Elem = Custom, hook, n
	return q
}
