package plan

import (
	"reflect"
	"slices"
	"strings"
	"unicode"
)

// tag is a parsed struct tag.
type tag struct {
	skip    bool
	name    string // empty if the tag gives no valid one
	options []string
}

func (t tag) has(option string) bool { return slices.Contains(t.options, option) }

// tagOf parses the first of f's tags whose key the format reads.
func (b *Builder) tagOf(f reflect.StructField) tag {
	keys := b.Traits.TagKeys
	if b.Config.HasTagKeys {
		keys = strings.Fields(b.Config.TagKeys)
	}
	for _, key := range keys {
		text, ok := f.Tag.Lookup(key)
		if !ok {
			continue
		}
		parts := strings.Split(text, ",")
		t := tag{skip: text == "-", options: parts[1:]}
		if !strings.ContainsFunc(parts[0], barredInName) {
			t.name = parts[0]
		}
		return t
	}
	return tag{}
}

// barredInName reports whether encoding/json ignores a name that contains r.
func barredInName(r rune) bool {
	if r < unicode.MaxASCII {
		return r < ' ' || strings.ContainsRune("\"'\\`", r)
	}
	return !unicode.IsLetter(r) && !unicode.IsDigit(r)
}

// isMarker reports whether f exists to carry options for its whole struct.
func isMarker(f reflect.StructField) bool { return f.Name == "_" || f.Name == "_struct" }

// structTag gathers the options on t's marker fields.
func (b *Builder) structTag(t reflect.Type) (whole tag) {
	for i := range t.NumField() {
		if f := t.Field(i); isMarker(f) {
			whole.options = append(whole.options, b.tagOf(f).options...)
		}
	}
	return whole
}
