//go:build goexperiment.jsonv2

package jsontoken

import (
	"bytes"
	"encoding"
	"encoding/json"
	"reflect"
	"slices"
	"strings"

	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/format/json/jsonwire"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/token"
	"github.com/godwit-codec/godwit/internal/walk"
)

// v2Options are the tag options embed, case:ignore and case:strict.
type v2Options struct{}

// Read implements plan.FieldOptions. On a field that it does not suit, embed means nothing.
func (v2Options) Read(f reflect.StructField, tag *plan.StructTag) {
	switch ignores, strict := tag.Has("case:ignore"), tag.Has("case:strict"); {
	case ignores && !strict:
		tag.Case = plan.CaseIgnored
	case strict && !ignores:
		tag.Case = plan.CaseMatched
	}
	if !tag.Has("embed") || tag.Name != "" {
		return
	}
	switch t := embedded(f.Type); {
	case t.Kind() == reflect.Struct:
		tag.Options = append(tag.Options, "inline")
	case t == reflect.TypeFor[json.RawMessage](), t.Kind() == reflect.Map && isPlainString(t.Key()):
		tag.Rest = true
	}
}

// embedded returns t, or what it points to if it is a pointer with no name.
func embedded(t reflect.Type) reflect.Type {
	if t.Kind() == reflect.Pointer && t.Name() == "" {
		return t.Elem()
	}
	return t
}

func isPlainString(t reflect.Type) bool {
	hooks := []reflect.Type{reflect.TypeFor[unmarshalerFrom](), reflect.TypeFor[json.Unmarshaler](), reflect.TypeFor[encoding.TextUnmarshaler]()}
	for _, m := range interfaceMethods() {
		hooks = append(hooks, m.iface)
	}
	return t.Kind() == reflect.String && !slices.ContainsFunc(hooks, func(hook reflect.Type) bool { return plan.Implements(t, hook) })
}

// Rest implements plan.FieldOptions.
func (v2Options) Rest(b *plan.Builder, f *plan.Field, t reflect.Type) *plan.Rest {
	t = embedded(t)
	list, add, node := objectMembers, addToObject, b.Blank(t)
	valueType := t
	if t.Kind() == reflect.Map {
		list, add, valueType = mapMembers, addToMap, t.Elem()
		b.ByKind(node)
	}
	return &plan.Rest{
		Node: b.Node(valueType),
		Members: func(v reflect.Value) ([]plan.Member, error) {
			v, ok := walk.FieldOf(v, f)
			v = reflect.Indirect(v)
			if !ok || !v.IsValid() || v.Len() == 0 {
				return nil, nil
			}
			return list(v)
		},
		Keep: func(r token.Reader, v reflect.Value, name string) error {
			v, err := walk.Reach(r, v, f)
			if err != nil {
				return err
			}
			if v.Kind() == reflect.Pointer && v.IsNil() {
				v.Set(reflect.New(t))
			}
			return add(r, node, reflect.Indirect(v), name)
		},
	}
}

func mapMembers(m reflect.Value) ([]plan.Member, error) {
	members := make([]plan.Member, 0, m.Len())
	for entries := m.MapRange(); entries.Next(); {
		members = append(members, plan.Member{Name: entries.Key().String(), Value: walk.Addressable(entries.Value())})
	}
	slices.SortFunc(members, func(a, b plan.Member) int { return strings.Compare(a.Name, b.Name) })
	return members, nil
}

// addToMap reads a value into the one that the map m of n has for name.
func addToMap(r token.Reader, n *plan.Node, m reflect.Value, name string) error {
	in, at := r.In(), r.Offset()
	if err := walk.NewMapFiller(n, m, at).Start(in, token.Uncounted); err != nil {
		return err
	}
	if !in.Spend(2 * n.Cost.Item) { // the entry, and the copies that reflect needs
		return in.OverBudget(at)
	}
	key, value := reflect.New(n.Type.Key()).Elem(), reflect.New(n.Type.Elem()).Elem()
	key.SetString(name)
	if old := m.MapIndex(key); old.IsValid() {
		value.Set(old)
	}
	err := n.Elem.Decode(r, value)
	m.SetMapIndex(key, value)
	return err
}

const notAnObject = "the field with the option embed does not hold one JSON object"

// objectMembers splits the object that the RawMessage v holds.
func objectMembers(v reflect.Value) (members []plan.Member, err error) {
	text := v.Bytes()
	i := jsonwire.SkipSpace(text, 0)
	if _, problem := jsonwire.Check(text, i, len(text)); problem != jsonwire.OK || text[i] != '{' {
		return nil, fault.Unsupported(notAnObject)
	}
	for text[i] != '}' { // i is at the opening brace or a comma
		i = jsonwire.SkipSpace(text, i+1)
		if text[i] == '}' {
			break
		}
		name, keyEnd, _, _ := jsonwire.AppendUnquoted(nil, text, i+1)
		start := jsonwire.SkipSpace(text, keyEnd) + len(":")
		end, _ := jsonwire.Skip(text, start, len(text))
		value := json.RawMessage(text[start:end])
		members = append(members, plan.Member{Name: string(name), Value: reflect.ValueOf(&value).Elem()})
		i = jsonwire.SkipSpace(text, end)
	}
	return members, nil
}

// addToObject reads a value, and makes it the last member of the object in the RawMessage v.
func addToObject(r token.Reader, n *plan.Node, v reflect.Value, name string) error {
	const space = " \t\r\n"
	at := r.Offset()
	text, closed := bytes.CutSuffix(bytes.TrimRight(v.Bytes(), space), []byte("}"))
	if v.Len() > 0 && !closed {
		return token.Refuse(r, fault.New(fault.ErrType, at, notAnObject))
	}
	value, err := walk.Raw(r, n.Planner)
	if err != nil {
		return err
	}
	key := jsonwire.AppendString(nil, name, jsonwire.EscapeMinimal)
	text = bytes.TrimRight(text, space)
	if size := len(text) + len(key) + len(value) + len("{:}"); size > cap(text) {
		if err := r.In().Charge(size, 2, at); err != nil {
			return err
		}
		text = append(make([]byte, 0, 2*size), text...)
	}
	switch {
	case !closed:
		text = append(text, '{')
	case !bytes.HasSuffix(text, []byte("{")):
		text = append(text, ',')
	}
	text = append(append(append(text, key...), ':'), value...)
	v.SetBytes(append(text, '}'))
	return nil
}
