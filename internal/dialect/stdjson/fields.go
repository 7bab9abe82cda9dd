package stdjson

import (
	"bytes"
	"cmp"
	"reflect"
	"slices"
	"strings"
	"unicode"

	"github.com/godwit-codec/godwit/internal/format/json/jsontoken"
	"github.com/godwit-codec/godwit/internal/format/json/jsonwire"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/token"
)

// knownOptions keeps Godwit's own tag options from the planner.
type knownOptions struct{}

// Read implements plan.FieldOptions.
func (knownOptions) Read(f reflect.StructField, tag *plan.StructTag) {
	tag.Options = slices.DeleteFunc(tag.Options, func(option string) bool {
		return !f.IsExported() && !f.Anonymous || option != "omitempty" && option != "omitzero" && option != "string"
	})
}

// Rest implements plan.FieldOptions. No tag asks for one.
func (knownOptions) Rest(*plan.Builder, *plan.Field, reflect.Type) *plan.Rest { return nil }

// hasPlainFields reports whether the planner finds the fields of the struct t that
// encoding/json does, with the same options.
func hasPlainFields(t reflect.Type) bool {
	structs := []reflect.Type{t}
	spellings, differInCase := map[string]string{}, false
	for i := 0; i < len(structs); i++ {
		for j := range structs[i].NumField() {
			f := structs[i].Field(j)
			tag, inner := plan.ParseTag(f.Tag.Get("json")), f.Type
			if inner.Kind() == reflect.Pointer {
				inner = inner.Elem()
			}
			isStruct := inner.Kind() == reflect.Struct
			switch {
			case tag.Skip, !f.IsExported() && (!f.Anonymous || !isStruct):
			case !isPlainTag(tag), !f.IsExported() && tag.Name != "", f.Name == "_struct":
				return false
			case tag.Has("string") && inner != numberType && (jsontoken.Streams(inner, false) || jsontoken.Streams(inner, true)):
				return false // such a method can ask for the option
			case f.Anonymous && isStruct && tag.Name == "":
				if slices.Contains(structs, inner) {
					return false
				}
				structs = append(structs, inner)
			default:
				name := cmp.Or(tag.Name, f.Name)
				folded := strings.ToLower(strings.ToUpper(name))
				differInCase = differInCase || cmp.Or(spellings[folded], name) != name
				spellings[folded] = name
			}
		}
	}
	// Of fields that differ only in case, v2 prefers the shallowest, and the planner the first.
	return !onV2 || !differInCase || len(structs) == 1
}

// isPlainTag reports whether a tag means the same to every release of encoding/json.
func isPlainTag(tag plan.StructTag) bool {
	isOdd := func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	if strings.ContainsFunc(tag.Name, func(r rune) bool {
		return isOdd(r) && (r < ' ' || r > '~' || strings.ContainsRune("\"'\\`", r))
	}) {
		return false
	}
	return !onV2 || !slices.ContainsFunc(tag.Options, func(option string) bool {
		return option == "embed" || strings.ContainsFunc(option, isOdd)
	})
}

// quoteHook returns the hook for the string option. In decoding, the format's own is
// given only the text on which every release agrees.
func quoteHook(field *plan.Node) *plan.Hook {
	hook, scalar := jsontoken.QuoteHook(field), field
	if field.Kind == plan.Pointer {
		scalar = field.Elem
	}
	if !field.Planner.Decoding {
		return hook
	}
	if hook == nil {
		hook = &plan.Hook{Name: leftName, TakesNil: true, Defers: true}
	}
	own := hook.Decode
	hook.Decode = func(r token.Reader, v reflect.Value) error {
		start := r.Mark()
		if isPlainlyQuoted(r.In().Buf[r.Offset():], scalar) && own(r, v) == nil {
			return nil
		}
		r.Rewind(start)
		return readQuoted(r, v)
	}
	return hook
}

// isPlainlyQuoted reports whether data starts with a number or a bool in quotes, of the
// kind that scalar has.
func isPlainlyQuoted(data []byte, scalar *plan.Node) bool {
	if data[0] != '"' {
		return false
	}
	text, _, _ := bytes.Cut(data[1:], []byte(`"`))
	switch scalar.Kind {
	case plan.Bool:
		return string(text) == "true" || string(text) == "false"
	case plan.Int, plan.Uint, plan.Float:
		return jsonwire.IsNumber(text)
	}
	return false
}
