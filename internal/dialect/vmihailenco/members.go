package vmihailenco

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
)

// markerName is the field whose tag holds the options of its whole struct.
const markerName = "_msgpack"

// A structure is what the tags make of a struct.
type structure struct {
	// members are what is written, in order. Two may have one name.
	members []*member
	// keys are what is read. Beside the last member of each name, they have aliases, and
	// the embedded structs whose members have taken their places.
	keys map[string]*member

	asArray, hasOmitEmpty bool
	err                   error // why the struct cannot be serialized
}

// A member is a field of a struct, perhaps a promoted one.
type member struct {
	name              string
	index             []int
	omitEmpty, intern bool
}

func (p *profile) structureOf(t reflect.Type) *structure {
	s, ok := p.structs.Load(t)
	if !ok {
		s, _ = p.structs.LoadOrStore(t, p.search(t, nil))
	}
	return s.(*structure)
}

// search finds the members of t, which is embedded in each of outer.
func (p *profile) search(t reflect.Type, outer []reflect.Type) *structure {
	s, omitEmpty := &structure{keys: map[string]*member{}}, false
	if t.Kind() != reflect.Struct || slices.Contains(outer, t) {
		s.err = fmt.Errorf("msgpack: cannot inline %v", t)
		return s
	}
	for f := range t.Fields() {
		tag := parseTag(cmp.Or(f.Tag.Get("msgpack"), f.Tag.Get(p.tag)))
		if tag.name == "-" {
			continue
		}
		if f.Name == markerName {
			s.asArray, omitEmpty = tag.has("as_array") || tag.has("asArray"), tag.has("omitempty")
		}
		if !f.IsExported() && !f.Anonymous {
			continue
		}
		m := &member{name: cmp.Or(tag.name, f.Name), index: f.Index, omitEmpty: omitEmpty || tag.has("omitempty"), intern: tag.has("intern")}
		if kind := f.Type.Kind(); m.intern && kind != reflect.String && kind != reflect.Interface {
			s.err = fmt.Errorf("msgpack: intern strings are not supported on %v", f.Type)
		}
		if f.Anonymous && !tag.has("noinline") && p.inline(s, f, tag.has("inline"), append(outer, t)) {
			s.keys[m.name] = m
			continue
		}
		s.add(m)
		if alias, ok := tag.options["alias"]; ok {
			s.keys[alias] = m
		}
	}
	return s
}

func (s *structure) add(m *member) {
	s.members, s.keys[m.name], s.hasOmitEmpty = append(s.members, m), m, s.hasOmitEmpty || m.omitEmpty
}

// inline adds to s the members of the embedded field f, and reports whether it has. Unless
// forced, it takes only a struct that has no hook and none of the keys that s has so far.
// If forced, it leaves out the members that have such a key.
func (p *profile) inline(s *structure, f reflect.StructField, forced bool, outer []reflect.Type) bool {
	t := f.Type
	if !forced && t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	if !forced && (t.Kind() != reflect.Struct || p.hookOf(t, false) != nil || p.hookOf(t, true) != nil) {
		return false
	}
	inner := p.search(t, outer)
	s.err = cmp.Or(s.err, inner.err)
	if !forced && slices.ContainsFunc(inner.members, func(m *member) bool { return s.keys[m.name] != nil }) {
		return false
	}
	for _, m := range inner.members {
		if !forced || s.keys[m.name] == nil {
			m.index = slices.Concat(f.Index, m.index)
			s.add(m)
		}
	}
	return true
}
