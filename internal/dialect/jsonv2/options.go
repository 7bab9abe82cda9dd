//go:build go1.27 && goexperiment.jsonv2 && !godwit.safe

package jsonv2

import (
	jsonv1 "encoding/json"
	"encoding/json/jsontext"
	"encoding/json/v2"
	"reflect"
	"slices"
	"sync/atomic"
)

// flags are the options that are on or off, and that this package knows.
type flags uint16

// The flags, in the order of switches. Those before allowDuplicates change a plan.
const (
	deterministic flags = 1 << iota
	nilMapAsNull
	nilSliceAsNull
	omitZero
	stringify
	ignoreCase
	rejectUnknown
	durationAsNano
	escapeHTML
	escapeJS
	allowDuplicates
	allowInvalidUTF8
	multiline
)

var switches = [...]func(bool) json.Options{
	json.Deterministic, json.FormatNilMapAsNull, json.FormatNilSliceAsNull, json.OmitZeroStructFields,
	json.StringifyNumbers, json.MatchCaseInsensitiveNames, json.RejectUnknownMembers, jsonv1.FormatDurationAsNano,
	jsontext.EscapeForHTML, jsontext.EscapeForJS, jsontext.AllowDuplicateNames, jsontext.AllowInvalidUTF8, jsontext.Multiline,
}

func (f flags) has(some flags) bool { return f&some != 0 }

// settings are the outcome of a list of options.
type settings struct {
	// These are nil if the standard package must serve that direction.
	encoding, decoding *dialect

	allowsDuplicates, multiline bool
	prefix, indent              string
}

// A remembered is a list of options, each as [identityOf] gives it, with its outcome.
type remembered struct {
	options []any
	*settings
}

// maxRemembered bounds the search among lists of options. The oldest makes way.
const maxRemembered = 32

var (
	defaults atomic.Pointer[settings]
	recent   atomic.Pointer[[]remembered]
)

func settingsOf(opts []json.Options) *settings {
	if len(opts) > 0 {
		return recall(opts)
	}
	if defaults.Load() == nil {
		defaults.Store(readOptions(nil))
	}
	return defaults.Load()
}

// recall is readOptions, which takes far longer than a message does, with a cache.
func recall(opts []json.Options) *settings {
	var space [8]any
	identities := space[:0]
	for _, o := range opts {
		identity, ok := identityOf(o)
		if !ok {
			return &lacking
		}
		identities = append(identities, identity)
	}
	var known []remembered
	if p := recent.Load(); p != nil {
		known = *p
	}
	for _, r := range known {
		if slices.Equal(r.options, identities) {
			return r.settings
		}
	}
	s := readOptions(opts)
	longer := append([]remembered{{slices.Clone(identities), s}}, known[:min(len(known), maxRemembered-1)]...)
	recent.Store(&longer)
	return s
}

// lacking are the settings of options that the engine does not have.
var lacking settings

var joinedType = reflect.TypeOf(json.DefaultOptionsV2())

// identityOf returns a comparable value that stands for o as it is now: the options of
// a coder are a pointer to state that changes. It fails for any other kind of option
// than a switch, a string or a set, such as a list of functions.
func identityOf(o json.Options) (any, bool) {
	switch v := reflect.ValueOf(o); {
	case o == nil, v.Kind() == reflect.Uint64, v.Kind() == reflect.String:
		return o, true
	case v.Type() == joinedType:
		return v.Elem().Interface(), true
	}
	return nil, false
}

func readOptions(opts []json.Options) *settings {
	all := json.JoinOptions(opts...)
	var on flags
	var masks []json.Options
	for i, set := range switches {
		if value, _ := json.GetOption(all, set); value {
			on |= 1 << i
		}
		masks = append(masks, set(false))
	}
	// Whatever shows through the known options, once those are overwritten, is unknown.
	// That includes the options of later releases.
	mask := json.JoinOptions(append(masks, jsontext.WithIndent(""), jsontext.WithIndentPrefix(""))...)
	if !reflect.DeepEqual(json.JoinOptions(json.DefaultOptionsV2(), all, mask), json.JoinOptions(json.DefaultOptionsV2(), mask)) {
		return &lacking
	}

	d := dialectOf(on % allowDuplicates)
	s := &settings{encoding: d, decoding: d, allowsDuplicates: on.has(allowDuplicates), multiline: on.has(multiline), indent: "\t"}
	s.prefix, _ = json.GetOption(all, jsontext.WithIndentPrefix)
	if indent, ok := json.GetOption(all, jsontext.WithIndent); ok {
		s.indent = indent
	}
	// The engine stays strict under the two lenient options, and hands over what needs them.
	if on.has(allowInvalidUTF8) { // two keys of a map may become one
		s.encoding = nil
	}
	if on.has(allowDuplicates) && on.has(stringify) { // together they keep numbers out of an any
		s.decoding = nil
	}
	return s
}
