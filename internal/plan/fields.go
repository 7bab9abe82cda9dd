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
	s := fieldSearch{Builder: b, node: n, whole: b.structTag(n.Type)}
	l := n.Layout
	l.AsArray = s.whole.Has("toarray") || b.Config.Has(config.StructAsArray)
	found := s.candidates()
	if naming, ok := b.Config.Naming.(renamer); ok {
		naming.rename(n, found)
	}
	for _, c := range s.dominant(found) {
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
}

// A candidate is a field before the contest for its name, or an embedded
// struct that is yet to be searched.
type candidate struct {
	Field
	typ      reflect.Type
	tag      StructTag
	repeated bool // its struct is embedded more than once at one depth
}

//go:noinline
func (s *fieldSearch) leaveOut(goName, why string) {
	s.node.Layout.LeftOut = append(s.node.Layout.LeftOut, LeftOut{GoName: goName, Why: why})
}

// candidates lists fields by depth, shallowest first. Each embedded type is
// searched once, since a deeper copy could win no name.
func (s *fieldSearch) candidates() (found []*candidate) {
	searched := map[reflect.Type]bool{}
	for level := []*candidate{{typ: s.node.Type}}; len(level) > 0; {
		var next []*candidate
		for _, parent := range level {
			if searched[parent.typ] {
				continue
			}
			searched[parent.typ] = true
			for i := range parent.typ.NumField() {
				c, flatten := s.member(parent, parent.typ.Field(i))
				if c == nil {
					continue
				}
				if !flatten {
					c.repeated = parent.repeated
					found = append(found, c)
				} else if twin := slices.IndexFunc(next, func(o *candidate) bool { return o.typ == c.typ }); twin >= 0 {
					next[twin].repeated = true
				} else {
					next = append(next, c)
				}
			}
		}
		level = next
	}
	return found
}

// member describes the field f of parent. It returns nil if f is left out, and
// flatten if f's own fields take its place.
func (s *fieldSearch) member(parent *candidate, f reflect.StructField) (c *candidate, flatten bool) {
	c = new(candidate)
	c.typ, c.tag, c.GoName = f.Type, s.tagOf(&f), f.Name
	c.Index, c.Via, c.Offset = append(slices.Clip(parent.Index), f.Index[0]), parent.Via, parent.Offset+f.Offset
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
		return nil, false
	case isHidden && (!f.Anonymous || !isStruct):
		s.leaveOut(c.GoName, "unexported")
		return nil, false
	case c.tag.Skip:
		s.leaveOut(c.GoName, `tagged "-"`)
		return nil, false
	case isStruct && c.tag.Name == "" && c.tag.Form == "" && (f.Anonymous || c.tag.Has("inline")):
		c.typ = inner
		if inner != f.Type {
			c.Via, c.Offset = append(slices.Clip(c.Via), Embedding{c.Offset, inner, isHidden}), 0
		}
		return c, true
	}
	c.Locked = isHidden && inner != f.Type
	c.Name, c.tagged = c.tag.Name, c.tag.Name != ""
	c.casing = c.tag.Case
	if c.tag.Rest {
		return c, false // with the empty name, for which only its like compete
	}
	if !c.tagged {
		c.Name = f.Name
	}
	if c.tag.Has("keyasint") || s.whole.Has("keyasint") {
		number, ok := token.ParseInt(c.Name)
		if !ok {
			s.node.Refuse("field " + c.GoName + " has the option keyasint, but its name is no integer")
		}
		c.Label = NumberLabel(number)
	}
	return c, false
}

// NumberLabel returns the label of an integer key.
func NumberLabel(number int64) Label {
	return Label{Name: strconv.FormatInt(number, 10), Numbered: true, Number: number}
}

func (c *candidate) catchesAll() bool {
	return c.tag.Has("unknown") || c.tag.Has("inline") && !c.tagged && c.typ.Kind() == reflect.Map
}

// dominant keeps, in declaration order, the one candidate that wins each key:
// the shallowest, and among those the tagged one. A tie has no winner.
func (s *fieldSearch) dominant(found []*candidate) (winners []*candidate) {
	rank := func(c *candidate) int {
		if c.tagged {
			return 2*len(c.Index) - 1
		}
		return 2 * len(c.Index)
	}
	rivals := map[Label][]*candidate{}
	for _, c := range found {
		if !c.catchesAll() {
			key := s.Traits.keyOf(c.Label)
			rivals[key] = append(rivals[key], c)
		}
	}
	for _, c := range found {
		beaten := !c.catchesAll() && slices.ContainsFunc(rivals[s.Traits.keyOf(c.Label)], func(o *candidate) bool {
			return o != c && rank(o) <= rank(c)
		})
		if beaten || c.repeated {
			s.leaveOut(c.GoName, "another field has the name "+strconv.Quote(c.Name))
		} else {
			winners = append(winners, c)
		}
	}
	// They are in order but for embedded fields, so this is quick, and it links no sort.
	for i := range winners {
		for j := i; j > 0 && slices.Compare(winners[j-1].Index, winners[j].Index) > 0; j-- {
			winners[j-1], winners[j] = winners[j], winners[j-1]
		}
	}
	return winners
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
