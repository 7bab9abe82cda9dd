package gocodec

import (
	"reflect"
	"time"

	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/plan"
)

// go-codec writes some values in one way as members, which is to say as fields,
// elements and outermost values, and in another inside interfaces, pointers and
// sorted maps. For a member it tries a list of types before any option or hook.
// The differences reach the wire, so this file has that list.

// The containers on the list are those of these types.
var (
	fastElements = typeSet("", []byte(nil), float32(0), float64(0), uint8(0), uint64(0), 0, int32(0), int64(0), false)
	fastKeys     = typeSet("", uint8(0), uint64(0), 0, int32(0))
	fastValues   = typeSet("", []byte(nil), uint8(0), uint64(0), 0, int32(0), float64(0), false)
)

func typeSet(samples ...any) map[reflect.Type]bool {
	set := map[reflect.Type]bool{}
	for _, x := range samples {
		set[reflect.TypeOf(x)] = true
	}
	return set
}

// hasFastPath reports whether go-codec has a loop of its own for the slice, array or map t.
func hasFastPath(t reflect.Type) bool {
	if t.Kind() == reflect.Map {
		return fastKeys[t.Key()] && (t.Elem() == anyType || fastValues[t.Elem()])
	}
	return t.Elem() == anyType || fastElements[t.Elem()]
}

// placeMatters reports whether the options make any difference between members and other values.
func placeMatters(c *config.Config) bool {
	return c.Compat.Has(config.TimeNotBuiltin) || c.Has(config.NilAsEmpty)
}

// differsAsMember reports whether a value of type t may be written otherwise as a member.
func differsAsMember(c *config.Config, t reflect.Type) bool {
	switch kind := t.Kind(); {
	case t == timeType:
		return c.Compat.Has(config.TimeNotBuiltin)
	case t == Public.Raw:
		return true
	case t == bytesType:
		return c.Has(config.NilAsEmpty)
	case (kind == reflect.Slice || kind == reflect.Map) && t.Name() == "":
		return c.Has(config.NilAsEmpty) && c.Has(config.IndefiniteLength) && hasFastPath(t)
	}
	return false
}

// memberHook names the hook of a member that differs. It is asked about nil too.
const memberHook = "member"

// member returns the node of t as a field or an element.
func (f Format) member(b *plan.Builder, t reflect.Type) *plan.Node {
	general := b.Node(t)
	if b.Decoding || general.Kind == plan.Unsupported && t.Kind() == reflect.Pointer || !differsAsMember(b.Config, baseOf(t)) {
		return general
	}
	n := b.Blank(t)
	if t.Kind() == reflect.Pointer {
		n.Kind, n.Elem = plan.Pointer, f.member(b, t.Elem())
		return n
	}
	return f.memberNode(n)
}

// element returns the node of the elements of the container t.
func (f Format) element(b *plan.Builder, t reflect.Type) *plan.Node {
	if t.Elem() == anyType && !b.Decoding && hasFastPath(t) && placeMatters(b.Config) {
		return f.memberNode(b.Blank(anyType))
	}
	return f.member(b, t.Elem())
}

func (f Format) memberNode(n *plan.Node) *plan.Node {
	f.hook(n, memberHook, func(e *Encoder, _ *plan.Node, v reflect.Value) error { return e.member(v.Interface()) }, nil)
	return n
}

// baseOf follows t through pointers. t is no cycle of them.
func baseOf(t reflect.Type) reflect.Type {
	for t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	return t
}

// member writes x as a member.
func (e *Encoder) member(x any) error {
	switch x := x.(type) {
	case nil:
		return e.w.Nil()
	case time.Time:
		return e.w.Time(x)
	case []byte:
		return e.bytes(x)
	}
	switch v := reflect.ValueOf(x); {
	case v.Type() == Public.Raw:
		return e.raw(nil, v)
	case differsAsMember(e.out.Config, v.Type()) && v.IsNil(): // in CBOR, where it gets a length after all
		return e.verbatim([]byte{map[reflect.Kind]byte{reflect.Slice: cborEmptyArray, reflect.Map: cborEmptyMap}[v.Kind()]})
	default:
		return e.dynamic(v)
	}
}
