//go:build go1.27 && goexperiment.jsonv2 && !godwit.safe

package jsonv2

import (
	"reflect"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/godwit-codec/godwit/internal/plan"
)

func tagOf(f reflect.StructField) plan.StructTag { return plan.ParseTag(f.Tag.Get("json")) }

// Read implements plan.FieldOptions. It leaves the planner the options that mean the same to it.
func (d *dialect) Read(f reflect.StructField, tag *plan.StructTag) {
	own := tagOf(f)
	*tag = plan.StructTag{Skip: own.Skip, Name: own.Name}
	if own.Has("embed") {
		tag.Options = append(tag.Options, "inline")
	}
	if own.Has("omitzero") {
		tag.Options = append(tag.Options, "omitzero")
	}
	if own.Has("omitempty") && emptyByLook(f.Type) {
		tag.Options = append(tag.Options, "omitempty")
	}
}

// Rest implements plan.FieldOptions. No tag asks for one.
func (*dialect) Rest(*plan.Builder, *plan.Field, reflect.Type) *plan.Rest { return nil }

// emptyByLook reports whether a value of t that is nil or has no length is written empty.
func emptyByLook(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Pointer, reflect.Interface:
		return true
	case reflect.String, reflect.Slice, reflect.Array, reflect.Map:
		return hookOf(t, marshalers) == nil
	}
	return false
}

// planStruct has the planner find the fields, if its rules and the standard ones agree on them.
func (d *dialect) planStruct(b *plan.Builder, n *plan.Node) {
	if !isUsualStruct(n.Type, b.Decoding, map[reflect.Type]bool{}) {
		setHook(n, foreign)
		return
	}
	b.ByKind(n)
	var lax []*plan.Field // those that a key in another case selects
	for _, f := range n.Layout.Fields {
		tag, t := tagOf(n.Type.FieldByIndex(f.Index)), f.Node.Type
		if tag.Has("string") {
			quoted := quotedNode(b, t)
			if quoted == nil {
				setHook(n, foreign)
				return
			}
			f.Node = quoted
		}
		if d.has(omitZero) {
			f.OmitAsZero()
		}
		if f.OmitZero && hasOwnIsZero(t) {
			d.asksIsZero.Store(true)
		}
		if tag.Has("omitempty") {
			f.DropsEmpty = true
			b.Later(func() { f.DropsEmpty = mayTurnOutEmpty(f.Node) })
		}
		if tag.Has("case:ignore") || d.has(ignoreCase) && !tag.Has("case:strict") {
			lax = append(lax, f)
		}
	}
	if b.Decoding && len(lax) > 0 {
		n.Layout.Alias = aliasesOf(lax)
		if n.Layout.Alias == nil {
			setHook(n, foreign)
		}
	}
}

func hasOwnIsZero(t reflect.Type) bool {
	zeroer := reflect.TypeFor[interface{ IsZero() bool }]()
	return pointee(t) != reflect.TypeFor[time.Time]() && (t.Implements(zeroer) || plan.Implements(t, zeroer))
}

// pointee returns t, or what it points to if it is a pointer with no name.
func pointee(t reflect.Type) reflect.Type {
	if t.Kind() == reflect.Pointer && t.Name() == "" {
		return t.Elem()
	}
	return t
}

// isUsualStruct reports whether t and the structs that it embeds are free of everything
// that the standard package refuses, and of the tags and embeddings that are left to it.
func isUsualStruct(t reflect.Type, decoding bool, seen map[reflect.Type]bool) bool {
	if seen[t] {
		return false
	}
	seen[t] = true
	names, speaks := map[string]bool{}, t.NumField() == 0
	for f := range t.Fields() {
		_, tagged := f.Tag.Lookup("json")
		tag, inner := tagOf(f), pointee(f.Type)
		speaks = speaks || tagged || f.IsExported() || f.Anonymous
		switch {
		case tag.Skip, !tagged && !f.IsExported() && !f.Anonymous:
		case f.Name == "_struct", !isUsualTag(tag):
			return false
		case tag.Has("embed") || f.Anonymous && tag.Name == "":
			bare := tag.Name == "" && (len(tag.Options) == 0 || slices.Equal(tag.Options, []string{"embed"}))
			reachable := f.IsExported() || f.Anonymous && (!decoding || inner == f.Type)
			if !bare || !reachable || inner.Kind() != reflect.Struct ||
				hookOf(inner, marshalers) != nil || hookOf(inner, unmarshalers) != nil || !isUsualStruct(inner, decoding, seen) {
				return false
			}
		default:
			name := tag.Name
			if name == "" {
				name = f.Name
			}
			if !f.IsExported() || names[name] {
				return false
			}
			names[name] = true
		}
	}
	return speaks
}

var usualOptions = []string{"omitempty", "omitzero", "string", "embed", "case:ignore", "case:strict"}

// isUsualTag reports whether a tag has a name that needs no escape, and options that are
// each given once and are known or plainly meant for another package.
func isUsualTag(tag plan.StructTag) bool {
	odd := func(r rune) bool {
		return !unicode.IsPrint(r) || r == utf8.RuneError || strings.ContainsRune("\"'`\\", r)
	}
	if strings.ContainsFunc(tag.Name, odd) || tag.Has("case:ignore") && tag.Has("case:strict") {
		return false
	}
	for i, option := range tag.Options {
		ignored := option != "" && option != "case" && option != "format" && strings.Trim(option, "abcdefghijklmnopqrstuvwxyz") == ""
		if !ignored && !slices.Contains(usualOptions, option) || slices.Contains(tag.Options[:i], option) {
			return false
		}
	}
	return true
}

// quotedNode returns the node of a field of type t with the string option, or nil unless
// that is a number or a pointer to one.
func quotedNode(b *plan.Builder, t reflect.Type) *plan.Node {
	if pointee(t).Kind() > reflect.Float64 {
		return nil
	}
	number := b.Plain(pointee(t))
	switch {
	case number.Hook == quotedInteger, number.Hook == quotedFloat:
	case isNumber(number):
		quote(b, number)
	default:
		return nil
	}
	if number.Type == t {
		return number
	}
	pointer := b.Blank(t)
	pointer.Kind, pointer.Elem = plan.Pointer, number
	return pointer
}

// mayTurnOutEmpty reports whether a value of n that does not look empty may be written so.
func mayTurnOutEmpty(n *plan.Node) bool {
	if n.Kind == plan.Pointer {
		n = n.Elem
	} else if n.Kind != plan.Interface && emptyByLook(n.Type) {
		return false
	}
	if n.Kind == plan.Struct {
		return !slices.ContainsFunc(n.Layout.Fields, func(f *plan.Field) bool {
			return len(f.Via) == 0 && f.Omit == plan.OmitNever && !f.DropsEmpty
		})
	}
	return n.Kind != plan.Bool && n.Kind != plan.Time && !isNumber(n)
}

// aliasesOf returns the search among fields that ignores case, dashes and underscores, or
// nil if it could not tell two of them apart.
func aliasesOf(fields []*plan.Field) func(name []byte) *plan.Field {
	byFold := make(map[string]*plan.Field, len(fields))
	for _, f := range fields {
		byFold[string(appendFolded(nil, []byte(f.Name)))] = f
	}
	if len(byFold) < len(fields) {
		return nil
	}
	return func(name []byte) *plan.Field {
		var space [64]byte
		return byFold[string(appendFolded(space[:0], name))]
	}
}

func appendFolded(dst, name []byte) []byte {
	return slices.DeleteFunc(plan.AppendFolded(dst, name), func(c byte) bool { return c == '-' || c == '_' })
}
