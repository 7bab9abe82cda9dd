package gocodec

import (
	"reflect"
	"time"

	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/token"
	"github.com/godwit-codec/godwit/internal/walk"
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
func (l *Library) hasFastPath(t reflect.Type) bool {
	switch {
	case l.Edition.PlainMembers:
		return false
	case t.Kind() == reflect.Map:
		return fastKeys[t.Key()] && (t.Elem() == anyType || fastValues[t.Elem()])
	}
	return t.Elem() == anyType || fastElements[t.Elem()]
}

// differsAsMember reports whether a value of type t may be written otherwise as a member.
func (d *dialect) differsAsMember(t reflect.Type) bool {
	if d.Edition.PlainMembers {
		return false
	}
	switch t {
	case timeType:
		return d.flags.has(TimeNotBuiltin)
	case d.Raw:
		return true
	case bytesType:
		return d.config.Has(config.NilAsEmpty)
	}
	return d.nilHasLength(&d.config, t)
}

// mayDifferAsMember is the least that differsAsMember needs of a type that is not Raw, under any options.
func mayDifferAsMember(t reflect.Type) bool {
	return t == nil || t == timeType || t.Name() == "" && (t.Kind() == reflect.Slice || t.Kind() == reflect.Map)
}

// nilHasLength reports whether a nil member of type t is written as an empty container
// with a length, though CBOR's others have none.
func (l *Library) nilHasLength(c *config.Config, t reflect.Type) bool {
	isUnnamed := (t.Kind() == reflect.Slice || t.Kind() == reflect.Map) && t.Name() == ""
	return isUnnamed && c.Has(config.NilAsEmpty) && c.Has(config.IndefiniteLength) && l.hasFastPath(t)
}

// member returns the node of t as a field or an element.
func (d *dialect) member(b *plan.Builder, t reflect.Type) *plan.Node {
	general := b.Node(t)
	if b.Decoding || general.Kind == plan.Unsupported && t.Kind() == reflect.Pointer || !d.differsAsMember(baseOf(t)) {
		return general
	}
	n := b.Blank(t)
	if t.Kind() == reflect.Pointer {
		n.Kind, n.Elem = plan.Pointer, d.member(b, t.Elem())
		return n
	}
	if t == timeType {
		d.planTime(n)
		return n
	}
	return memberNode(n)
}

// element returns the node of the elements of the container t.
func (d *dialect) element(b *plan.Builder, t reflect.Type) *plan.Node {
	if t.Elem() == anyType && !b.Decoding && d.hasFastPath(t) && (d.flags.has(TimeNotBuiltin) || d.config.Has(config.NilAsEmpty)) {
		n := b.Blank(anyType)
		d.byKind(b, n)
		n.Hook = &plan.Hook{Name: ownRules, Encode: encodeMember, Only: mayDiffer}
		return n
	}
	return d.member(b, t.Elem())
}

// memberNode makes n write its value as a member. Unlike the other hooks, it is asked about nil too.
func memberNode(n *plan.Node) *plan.Node {
	n.Kind, n.Hook = plan.Custom, &plan.Hook{Name: ownRules, Encode: encodeMember}
	return n
}
func encodeMember(w token.Writer, v reflect.Value) error { return encoderOf(w).Member(heldBy(v)) }

// heldBy is v.Interface for an addressable v, without the copy of an any.
func heldBy(v reflect.Value) any {
	if v.Type() == anyType {
		return *mem.AddrOf[any](v)
	}
	return v.Interface()
}

// mayDiffer reports whether x may be written otherwise as a member: if it is a time, or a
// nil slice or map.
func mayDiffer(x any) bool {
	v := reflect.ValueOf(x)
	return v.Type() == timeType || (v.Kind() == reflect.Slice || v.Kind() == reflect.Map) && v.IsNil()
}

// baseOf follows t through pointers. t is no cycle of them.
func baseOf(t reflect.Type) reflect.Type {
	for t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	return t
}

// Member writes x as a member.
func (e *Encoder) Member(x any) error {
	switch x := x.(type) {
	case nil:
		return e.w.Nil()
	case string:
		return e.w.String(x)
	case bool:
		return e.w.Bool(x)
	case int:
		return e.w.Int(int64(x))
	case int64:
		return e.w.Int(x)
	case float64:
		return e.w.Float(x, 64)
	case time.Time:
		return e.w.Time(x)
	case []byte:
		return e.bytes(x)
	}
	switch v := reflect.ValueOf(x); {
	case v.Type() == e.Library.Raw:
		return e.raw(nil, v)
	case e.Library.nilHasLength(e.out.Config, v.Type()) && v.IsNil():
		return e.verbatim([]byte{map[reflect.Kind]byte{reflect.Slice: cborEmptyArray, reflect.Map: cborEmptyMap}[v.Kind()]})
	default:
		return walk.EncodeDynamic(e.w, e.profile.Encoding, v)
	}
}
