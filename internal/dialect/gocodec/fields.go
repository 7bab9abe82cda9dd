package gocodec

import (
	"reflect"
	"slices"
	"strings"

	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/plan"
)

// markerName is the field whose tag holds the options of its whole struct.
const markerName = "_struct"

// A tag is a name and its options.
type tag struct {
	name    string
	options []string
	skip    bool
}

func (t tag) has(option string) bool { return slices.Contains(t.options, option) }

// tagOf parses the first of f's tags that is not empty.
func tagOf(c *config.Config, f reflect.StructField) tag {
	for key := range strings.FieldsSeq(c.TagKeys) {
		if text := f.Tag.Get(key); text != "" {
			parts := strings.Split(text, ",")
			return tag{name: parts[0], options: parts[1:], skip: text == "-"}
		}
	}
	return tag{}
}

// A structForm is what sets a struct apart from a map with a string key for each field.
type structForm struct {
	keys       reflect.Kind // String, Int, Uint or Float64
	omitsEmpty bool         // for its missing fields too
	keepsRest  bool         // it is a MissingFielder
}

var plainForm = structForm{keys: reflect.String}

// planStruct plans a struct, and reports whether it is no Custom node already.
func (f Format) planStruct(b *plan.Builder, n *plan.Node) bool {
	var whole tag
	if marker, ok := n.Type.FieldByName(markerName); ok {
		whole = tagOf(b.Config, marker)
	}
	form := structForm{keys: reflect.String, omitsEmpty: whole.has("omitempty"), keepsRest: has[missingFielder](n.Type)}
	for _, option := range whole.options {
		kinds := map[string]reflect.Kind{"string": reflect.String, "int": reflect.Int, "uint": reflect.Uint, "float": reflect.Float64}
		if kind, ok := kinds[option]; ok {
			form.keys = kind
		}
	}

	s := fieldSearch{Builder: b, format: f, visits: map[reflect.Type]int{n.Type: 1}, omitEmpty: form.omitsEmpty}
	s.search(n.Type, plan.Field{Owner: n.Type})
	l := plan.NewLayout(s.winners())
	l.AsArray = (whole.has("toarray") || b.Config.Has(config.StructAsArray)) && !form.keepsRest
	if b.Config.Compat.Has(config.NaturalOrder) {
		l.Keyed = slices.SortedFunc(slices.Values(l.Fields), func(f, g *plan.Field) int { return strings.Compare(f.Name, g.Name) })
	}
	n.Kind, n.Layout = plan.Struct, l

	if form.keys != reflect.String || form.keepsRest || slices.ContainsFunc(l.Fields, func(field *plan.Field) bool {
		return len(field.Via) > 0 || f == JSON && !isPlainName(field.Name) ||
			l.AsArray && !b.Decoding && field.Test != nil && nilWhenEmpty(field.Node.Type.Kind())
	}) {
		f.hook(n, byKindHook,
			func(e *Encoder, n *plan.Node, v reflect.Value) error { return e.structure(n, v, form) },
			func(d *Decoder, n *plan.Node, v reflect.Value) error { return d.structure(n, v, form) })
	}
	return true
}

// isPlainName reports whether JSON writes name as it is, under any options.
func isPlainName(name string) bool {
	return !strings.ContainsFunc(name, func(r rune) bool { return r < ' ' || r > '~' || strings.ContainsRune(`"\<>&`, r) })
}

// A fieldSearch lists the fields of a struct and of those that it embeds, depth first.
type fieldSearch struct {
	*plan.Builder
	format    Format
	visits    map[reflect.Type]int
	omitEmpty bool
	found     []*plan.Field
}

// maxVisits is how often one embedded type is searched, which also ends recursion.
const maxVisits = 2

func (s *fieldSearch) search(t reflect.Type, parent plan.Field) {
	for sf := range t.Fields() {
		tag, kind := tagOf(s.Config, sf), sf.Type.Kind()
		if tag.skip || kind == reflect.Func || kind == reflect.UnsafePointer {
			continue
		}
		f := parent
		f.GoName, f.Index, f.Offset = f.GoName+sf.Name, append(slices.Clip(f.Index), sf.Index...), f.Offset+sf.Offset
		switch {
		case sf.Anonymous && tag.name == "" && kind == reflect.Struct:
			s.enter(sf.Type, f)
		case !sf.IsExported():
		case sf.Anonymous && tag.name == "" && kind == reflect.Pointer && sf.Type.Elem().Kind() == reflect.Struct:
			f.Via, f.Offset = append(slices.Clip(f.Via), plan.Embedding{Offset: f.Offset, Elem: sf.Type.Elem()}), 0
			s.enter(sf.Type.Elem(), f)
		default:
			s.add(&f, sf, tag)
		}
	}
}

func (s *fieldSearch) enter(t reflect.Type, f plan.Field) {
	if s.visits[t]++; s.visits[t] <= maxVisits {
		f.GoName += "."
		s.search(t, f)
	}
}

// keepsTarget marks the Pointer node of a field. Nil in the input zeroes what
// such a pointer leads to, and leaves the pointer as it is.
var keepsTarget = &plan.Hook{Name: "field"}

func (s *fieldSearch) add(f *plan.Field, sf reflect.StructField, tag tag) {
	if f.Name = tag.name; f.Name == "" {
		f.Name = sf.Name
	}
	if f.Node = s.format.member(s.Builder, sf.Type); s.Decoding && f.Node.Kind == plan.Pointer {
		f.Node = s.Blank(sf.Type)
		f.Node.Kind, f.Node.Elem, f.Node.Hook = plan.Pointer, s.Node(sf.Type.Elem()), keepsTarget
	}
	if f.OmitEmpty = s.omitEmpty || tag.has("omitempty"); f.OmitEmpty {
		f.Omit, f.Test = omissionOf(sf.Type, s.Config.Compat.Has(config.RecursiveEmptyCheck))
	}
	s.found = append(s.found, f)
}

// winners keeps, for each name, the first of the shallowest fields that have it.
func (s *fieldSearch) winners() []*plan.Field {
	best := map[string]*plan.Field{}
	for _, f := range s.found {
		if rival := best[f.Name]; rival == nil || len(f.Index) < len(rival.Index) {
			best[f.Name] = f
		}
	}
	fields := slices.DeleteFunc(s.found, func(f *plan.Field) bool { return best[f.Name] != f })
	for i, f := range fields {
		f.Position = i
	}
	return fields
}
