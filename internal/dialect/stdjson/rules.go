// Package stdjson is the dialect of encoding/json, as the toolchain has it.
//
// The engine takes the types and the input whose meaning is plain. The rest, and the
// wording of every error, is handed to encoding/json itself: the one value that has
// failed, or the whole call if nothing has been done yet that cannot be undone.
package stdjson

import (
	"encoding"
	"encoding/json"
	"math"
	"reflect"
	"sync/atomic"
	"time"

	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/core"
	"github.com/godwit-codec/godwit/internal/format/json/jsonengine"
	"github.com/godwit-codec/godwit/internal/format/json/jsontoken"
	"github.com/godwit-codec/godwit/internal/format/json/jsonwire"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/walk"
)

// onV2 says that encoding/json is built on encoding/json/v2, which shows in its corners.
const onV2 = jsontoken.OnV2

// A Mode is a set of the options of an Encoder or a Decoder.
type Mode uint8

// The options.
const (
	KeepHTML Mode = 1 << iota
	UseNumber
	RejectUnknown
	modes
)

var profiles [modes]atomic.Pointer[core.Profile]

// Profile returns the profile that has the options m.
func (m Mode) Profile() *core.Profile {
	if p := profiles[m].Load(); p != nil {
		return p
	}
	profiles[m].CompareAndSwap(nil, m.newProfile())
	return profiles[m].Load()
}

func (m Mode) newProfile() *core.Profile {
	c := config.Default()
	c.Flags, c.MaxValueSize = config.NoGenerated, math.MaxInt
	c.JSON = config.JSON{KeepHTML: m&KeepHTML != 0, UseNumber: m&UseNumber != 0, OverflowsToZero: onV2}
	if m&RejectUnknown != 0 {
		c.Flags |= config.RejectUnknownFields
	}
	d := jsonengine.NewDriver(specOf)
	d.CountLines = nil
	t := &d.Traits
	t.TagKeys, t.FieldOptions, t.Keys, t.Quote = []string{"json"}, knownOptions{}, keys{}, plan.QuoteBy(quoteHook)
	t.OwnInterface, t.KeepsElement = interfaceRule, nil
	d.Rules = &plan.Rules{
		Dialect:   "stdjson",
		Types:     []plan.Rule{typeRule},
		PlaceOf:   placeOf,
		Order:     plan.ByText,
		Sorter:    walk.Sorting{},
		Merge:     plan.MergeRules{ArrayElements: true, SliceMemory: true},
		Accept:    plan.AcceptRules{SurplusElements: true},
		MendWrite: mendWrite,
		MendRead:  mendRead,
	}
	return core.NewProfile(d, c)
}

func specOf(c *config.Config) jsontoken.Spec {
	spec := jsontoken.StandardSpec(c)
	spec.Malformed, spec.EscapesSeparators = malformedOutput, onV2
	if onV2 {
		spec.Escaping |= jsonwire.LiteralFFFD
	}
	return spec
}

var (
	marshaler       = reflect.TypeFor[json.Marshaler]()
	unmarshaler     = reflect.TypeFor[json.Unmarshaler]()
	textMarshaler   = reflect.TypeFor[encoding.TextMarshaler]()
	textAppender    = reflect.TypeFor[encoding.TextAppender]()
	textUnmarshaler = reflect.TypeFor[encoding.TextUnmarshaler]()
	numberType      = reflect.TypeFor[json.Number]()
)

// has reports whether t or a pointer to it has the methods of iface.
func has(t, iface reflect.Type) bool { return t.Implements(iface) || plan.Implements(t, iface) }

// writesItself reports whether t has a method that encoding/json may call to write it.
func writesItself(t reflect.Type) bool {
	return has(t, marshaler) || has(t, textMarshaler) || onV2 && has(t, textAppender) || jsontoken.Streams(t, false)
}

// readsItself is writesItself for decoding.
func readsItself(t reflect.Type) bool {
	return has(t, unmarshaler) || has(t, textUnmarshaler) || jsontoken.Streams(t, true)
}

// placeOf tells places apart for the types that have methods, or parts that may have some.
func placeOf(t reflect.Type, place plan.Place) plan.Place {
	switch kind := t.Kind(); {
	case kind == reflect.Pointer, kind == reflect.Interface:
	case writesItself(t):
		return place
	case kind == reflect.Struct, kind == reflect.Array:
		return min(place, plan.Addressed)
	}
	return plan.Held
}

// typeRule plans every type but pointers and interfaces.
func typeRule(b *plan.Builder, n *plan.Node) bool {
	t := n.Type
	calls := func(iface reflect.Type) bool {
		return t.Implements(iface) || (b.Decoding || n.Place != plan.Held) && plan.Implements(t, iface)
	}
	switch {
	case t == reflect.TypeFor[time.Time]():
		n.Kind = plan.Time
	case t == numberType:
		jsontoken.OwnRule(b, n)
	case jsontoken.Streams(t, b.Decoding):
		leave(n)
	case b.Decoding && t.Name() == "" && readsItself(t): // whether they count depends on the way to it
		leave(n)
	case b.Decoding && calls(unmarshaler), !b.Decoding && calls(marshaler):
		jsontoken.ByMethods(n)
		n.Hook.Alone = t == reflect.TypeFor[json.RawMessage]()
	case !b.Decoding && onV2 && calls(textAppender):
		n.Kind, n.Appends = plan.Text, true
	case b.Decoding && calls(textUnmarshaler), !b.Decoding && calls(textMarshaler):
		n.Kind = plan.Text
	case !isPlain(t, b.Decoding):
		leave(n)
	default:
		b.ByKind(n)
	}
	b.Amend(func() {
		n.Guarded = false // a method that is promoted from a nil field panics
		if n.Key != nil {
			n.Key.Guarded = false
		}
		if onV2 && n.Kind == plan.Text {
			n.OnNil = plan.NilLeaves
		}
	})
	return true
}

// interfaceRule leaves an interface to encoding/json if its own method may write what it holds.
func interfaceRule(b *plan.Builder, n *plan.Node) bool {
	if b.Decoding || !writesItself(n.Type) {
		return false
	}
	leave(n)
	return true
}

// isPlain reports whether t, whose methods are not called, means to the planner what it
// does to encoding/json.
func isPlain(t reflect.Type, decoding bool) bool {
	switch t.Kind() {
	case reflect.Struct:
		return hasPlainFields(t)
	case reflect.Map:
		return isPlainKey(t.Key(), decoding)
	case reflect.Slice:
		return t.Elem().Kind() != reflect.Uint8 || !readsItself(t.Elem()) && !writesItself(t.Elem())
	case reflect.Func, reflect.Chan, reflect.Complex64, reflect.Complex128, reflect.UnsafePointer:
		return false
	}
	return true
}

func isPlainKey(t reflect.Type, decoding bool) bool {
	kind := t.Kind()
	switch {
	case kind == reflect.Pointer, kind == reflect.Interface, t == numberType:
		return false
	case decoding && readsItself(t):
		return has(t, textUnmarshaler) && !has(t, unmarshaler)
	case !decoding && writesItself(t) && kind != reflect.String:
		if has(t, textMarshaler) || has(t, textAppender) {
			return t.Implements(textMarshaler) && (!onV2 || !has(t, textAppender))
		}
	}
	return kind == reflect.String || reflect.Int <= kind && kind <= reflect.Uintptr
}
