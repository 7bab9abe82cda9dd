package plan

import (
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// A StructTag is the parsed text of one key of a field's tag.
type StructTag struct {
	Skip    bool
	Name    string // empty if the tag gives none
	Options []string
	// Form is the option that starts with "time:". Only the key godwit has one.
	Form string
	// These two are set by a format's FieldOptions.
	Case CaseRule
	Rest bool // the field keeps the unknown keys, as the struct's [Rest]
}

// A CaseRule says whether a key selects a field whose name differs from it in case.
type CaseRule uint8

// The rules for case.
const (
	CaseByOption CaseRule = iota
	CaseIgnored
	CaseMatched
)

// FieldOptions are the tag options that one format has of its own.
type FieldOptions interface {
	// Read adds to the tag of f what those options say.
	Read(f reflect.StructField, tag *StructTag)
	// Rest returns the Rest that lies in f, a field of type t whose tag asks for that.
	Rest(b *Builder, f *Field, t reflect.Type) *Rest
}

// ParseTag parses a name and options with commas between them, or "-".
func ParseTag(text string) (t StructTag) {
	t.parse(text)
	return t
}

func (t *StructTag) parse(text string) {
	parts := split(text, ',')
	t.Skip, t.Name, t.Options = text == "-", parts[0], parts[1:]
}

// split is strings.Split for one byte, and links far less.
//
//go:noinline
func split(text string, separator byte) (parts []string) {
	for start, end := 0, 0; end <= len(text); end++ {
		if end == len(text) || text[end] == separator {
			parts, start = append(parts, text[start:end]), end+1
		}
	}
	return parts
}

// Has reports whether t has the given option.
//
//go:noinline
func (t *StructTag) Has(option string) bool { return slices.Contains(t.Options, option) }

// takeForm moves the form of a time out of t's options. A layout may have commas, so it
// goes on to the option that ends with its quote. Two forms make one that is unknown.
func (t *StructTag) takeForm() {
	for i, option := range t.Options {
		inLayout := strings.HasPrefix(t.Form, layoutPrefix) && !isLayout(t.Form)
		if !inLayout && !strings.HasPrefix(option, formPrefix) {
			continue
		}
		if t.Form != "" {
			option = t.Form + "," + option
		}
		t.Form, t.Options[i] = option, ""
	}
}

// tagOf parses the first of f's tags whose key the format reads.
func (b *Builder) tagOf(f *reflect.StructField) *StructTag {
	t, keys := new(StructTag), b.Traits.TagKeys
	if b.Config.HasTagKeys {
		keys = split(b.Config.TagKeys, ' ')
	}
	for _, key := range keys {
		text, ok := lookUp(string(f.Tag), key)
		if !ok {
			continue
		}
		t.parse(text)
		if key == "godwit" {
			t.takeForm()
		}
		if strings.ContainsFunc(t.Name, barredInName) {
			t.Name = ""
		}
		if own := b.Traits.FieldOptions; own != nil {
			own.Read(*f, t)
		}
		break
	}
	return t
}

// lookUp is reflect.StructTag.Lookup, and links far less. As there, nothing counts
// from the first pair that is malformed.
func lookUp(tag, key string) (string, bool) {
	for {
		for tag != "" && tag[0] == ' ' {
			tag = tag[1:]
		}
		colon := strings.IndexByte(tag, ':')
		if colon <= 0 || !strings.HasPrefix(tag[colon:], `:"`) || strings.ContainsFunc(tag[:colon], barredInKey) {
			return "", false
		}
		start := colon + len(`:"`)
		end := start
		for ; end < len(tag) && tag[end] != '"'; end++ {
			if tag[end] == '\\' {
				end++
			}
		}
		if end >= len(tag) {
			return "", false
		}
		if tag[:colon] == key {
			return unescape(tag[start:end])
		}
		tag = tag[end+1:]
	}
}

func barredInKey(r rune) bool { return r <= ' ' || r == '"' || r == unicode.MaxASCII }

func isSpecialInString(r rune) bool { return r == '\\' || r == '\n' || r == unicode.ReplacementChar }

// unescape returns the value of a Go string, given what is between its quotes.
func unescape(source string) (value string, ok bool) {
	if !strings.ContainsFunc(source, isSpecialInString) {
		return source, true
	}
	for source != "" {
		r, isRune, rest, err := strconv.UnquoteChar(source, '"')
		switch {
		case err != nil || source[0] == '\n':
			return "", false
		case isRune:
			value += string(r)
		default:
			value += string([]byte{byte(r)})
		}
		source = rest
	}
	return value, true
}

// barredInName reports whether encoding/json ignores a name that contains r.
func barredInName(r rune) bool {
	if r < unicode.MaxASCII {
		return r < ' ' || strings.IndexByte("\"'\\`", byte(r)) >= 0
	}
	return !unicode.IsLetter(r) && !unicode.IsDigit(r)
}

// isMarker reports whether a field of this name exists to carry options for its whole struct.
func isMarker(name string) bool { return name == "_" || name == "_struct" }

// gatherOptions adds the options on the struct's marker fields to s.whole.
func (s *fieldSearch) gatherOptions() {
	for i := range s.node.Type.NumField() {
		if f := s.node.Type.Field(i); isMarker(f.Name) {
			s.whole.Options = append(s.whole.Options, s.tagOf(&f).Options...)
		}
	}
}
