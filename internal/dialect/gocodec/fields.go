package gocodec

import (
	"cmp"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/token"
)

// markerName is the field whose tag holds the options of its whole struct.
const markerName = "_struct"

// tagOf parses the first of f's tags that is not empty.
func tagOf(c *config.Config, f reflect.StructField) plan.StructTag {
	for key := range strings.FieldsSeq(c.TagKeys) {
		if text := f.Tag.Get(key); text != "" {
			return plan.ParseTag(text)
		}
	}
	return plan.StructTag{}
}

// keyKinds are the options of a whole struct that say of what kind its keys are.
var keyKinds = map[string]reflect.Kind{"string": reflect.String, "int": reflect.Int, "uint": reflect.Uint, "float": reflect.Float64}

// planStruct plans a struct.
func (d *dialect) planStruct(b *plan.Builder, n *plan.Node) {
	var whole plan.StructTag
	if marker, ok := n.Type.FieldByName(markerName); ok {
		whole = tagOf(b.Config, marker)
	}
	keys, omitEmpty := reflect.String, whole.Has("omitempty")
	for _, option := range whole.Options {
		keys = cmp.Or(keyKinds[option], keys)
	}
	s := d.search(n.Type)
	fields := s.winners()
	for _, f := range fields {
		d.planField(b, f, omitEmpty)
	}
	l := b.NewLayout(fields)
	if s.tied { // a key selects the first of them in the order of writing
		keyed := l.Keyed
		l = b.NewLayout(keyed)
		l.Fields, l.Keyed = fields, keyed
		keepIf(n, b.Decoding)
	}
	if has[missingFielder](n.Type) {
		l.Rest = d.missingFields(b, omitEmpty)
	}
	l.AsArray = (whole.Has("toarray") || b.Config.Has(config.StructAsArray)) && l.Rest == nil
	if l.AsArray && !b.Decoding {
		for _, f := range l.Fields {
			d.planEmptyAsNil(b, f)
		}
	}
	l.NilForUnreachable = true
	l.ReadKey = func(r token.Reader) ([]byte, error) { return decoderOf(r).fieldName(keys) }
	if keys != reflect.String || l.Rest != nil {
		l.WriteKey = func(w token.Writer, i int, name string, declared bool) error {
			return writeFieldKey(w, i, name, declared, keys)
		}
	}
	n.Kind, n.Layout = plan.Struct, l
	if d.flags.has(ValidateUnicode) { // a key that names no field is checked too
		b.Amend(func() { n.ChecksUTF8 = true })
	}
	keepIf(n, l.WriteKey != nil || slices.ContainsFunc(l.Fields, func(f *plan.Field) bool {
		return len(f.Via) > 0 || d.format == JSON && !isPlainName(f.Name)
	}))
}

// missingFields returns the entries that a MissingFielder has beside its fields.
func (d *dialect) missingFields(b *plan.Builder, omitEmpty bool) *plan.Rest {
	return &plan.Rest{
		Node: memberNode(b.Blank(anyType)),
		Members: func(v reflect.Value) (members []plan.Member, _ error) {
			for name, x := range as[missingFielder](v).CodecMissingFields() {
				if name != "" && (!omitEmpty || !d.isEmpty(reflect.ValueOf(x), d.flags.has(RecursiveEmptyCheck))) {
					members = append(members, plan.Member{Name: name, Value: reflect.ValueOf(&x).Elem()})
				}
			}
			return members, nil
		},
		Keep: func(r token.Reader, v reflect.Value, name string) error {
			if decoderOf(r).isDraft {
				return errNoDraft
			}
			x, err := decoderOf(r).fresh(anyType)
			if err == nil && !as[missingFielder](v).CodecMissingField([]byte(name), x) && d.config.Has(config.RejectUnknownFields) {
				return noField(r.Offset())
			}
			return err
		},
	}
}

// writeFieldKey writes name as key i of a struct whose keys are of the given kind.
func writeFieldKey(w token.Writer, i int, name string, declared bool, kind reflect.Kind) error {
	if kind == reflect.String && declared {
		return w.Key(i, name)
	}
	return token.WriteKey(w, i, func() error {
		switch kind {
		case reflect.String:
			return encoderOf(w).Text(name)
		case reflect.Int:
			if x, err := strconv.ParseInt(name, 10, 64); err == nil {
				return w.Int(x)
			}
		case reflect.Uint:
			if x, err := strconv.ParseUint(name, 10, 64); err == nil {
				return w.Uint(x)
			}
		default:
			if x, err := strconv.ParseFloat(name, 64); err == nil {
				return w.Float(x, 64)
			}
		}
		return fault.Unsupported("the struct has keys of kind %v, which the name %q is not", kind, name)
	})
}

// isPlainName reports whether JSON writes name as it is, under any options.
func isPlainName(name string) bool {
	return !strings.ContainsFunc(name, func(r rune) bool { return r < ' ' || r > '~' || strings.ContainsRune(`"\<>&`, r) })
}

// A fieldSearch lists the fields of a struct and of those that it embeds, depth first.
type fieldSearch struct {
	dialect *dialect
	visits  map[reflect.Type]int
	found   []*plan.Field
	tied    bool // two of the winners may have one name
}

func (d *dialect) search(t reflect.Type) *fieldSearch {
	s := &fieldSearch{dialect: d, visits: map[reflect.Type]int{t: 1}}
	s.search(t, plan.Field{Owner: t})
	return s
}

// maxVisits is how often one embedded type is searched, which also ends recursion.
const maxVisits = 2

func (s *fieldSearch) search(t reflect.Type, parent plan.Field) {
	for sf := range t.Fields() {
		tag, kind := tagOf(&s.dialect.config, sf), sf.Type.Kind()
		isComplex := kind == reflect.Complex64 || kind == reflect.Complex128
		if tag.Skip || kind == reflect.Func || kind == reflect.UnsafePointer || isComplex && s.dialect.Edition.SkipsComplex {
			continue
		}
		f := parent
		f.GoName, f.Index, f.Offset = f.GoName+sf.Name, append(slices.Clip(f.Index), sf.Index...), f.Offset+sf.Offset
		switch {
		case sf.Anonymous && tag.Name == "" && kind == reflect.Struct:
			s.enter(sf.Type, f)
		case !sf.IsExported():
		case sf.Anonymous && tag.Name == "" && kind == reflect.Pointer && sf.Type.Elem().Kind() == reflect.Struct:
			f.Via, f.Offset = append(slices.Clip(f.Via), plan.Embedding{Offset: f.Offset, Elem: sf.Type.Elem()}), 0
			s.enter(sf.Type.Elem(), f)
		default:
			f.Name, f.OmitEmpty = cmp.Or(tag.Name, sf.Name), tag.Has("omitempty")
			s.found = append(s.found, &f)
		}
	}
}

func (s *fieldSearch) enter(t reflect.Type, f plan.Field) {
	s.visits[t]++
	if s.visits[t] <= maxVisits {
		f.GoName += "."
		s.search(t, f)
	}
}

// planField gives f its node and its test. omitEmpty is the option of its whole struct.
func (d *dialect) planField(b *plan.Builder, f *plan.Field, omitEmpty bool) {
	t := f.Owner.FieldByIndex(f.Index).Type
	f.Node = d.member(b, t)
	if b.Decoding && f.Node.Kind == plan.Pointer && !d.Edition.NilClears { // a field keeps its pointer, unlike an element
		n := b.Blank(t)
		n.Kind, n.Elem, f.Node = plan.Pointer, b.Node(t.Elem()), n
		b.Amend(func() { n.OnNil = plan.NilZeroesPointee })
	}
	if omitEmpty || f.OmitEmpty {
		f.OmitEmpty = true
		f.Omit, f.Test = d.omissionOf(t)
	}
}

// winners keeps, for each name, the first of the shallowest fields that have it. Where
// ties are kept, so is each field that was as shallow as the best before it.
func (s *fieldSearch) winners() []*plan.Field {
	best, beaten := map[string]*plan.Field{}, map[*plan.Field]bool{}
	for _, f := range s.found {
		switch rival := best[f.Name]; {
		case rival == nil || len(f.Index) < len(rival.Index):
			best[f.Name], beaten[rival] = f, true
		case len(f.Index) == len(rival.Index) && s.dialect.Edition.KeepsTies:
			s.tied = true
		default:
			beaten[f] = true
		}
	}
	fields := slices.DeleteFunc(s.found, func(f *plan.Field) bool { return beaten[f] })
	for i, f := range fields {
		f.Position = i
	}
	return fields
}
