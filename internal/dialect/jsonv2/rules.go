//go:build go1.27 && goexperiment.jsonv2 && !godwit.safe

package jsonv2

import (
	"encoding"
	"encoding/json/v2"
	"reflect"
	"slices"
	"time"

	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/token"
)

// A method is one that the standard package calls, with the hook that calls it here.
type method struct {
	iface reflect.Type
	hook  *plan.Hook
}

// The hooks. Those that lend the value's address call methods, or may.
var (
	// foreign marks the types that only the standard package serves.
	foreign = &plan.Hook{Name: "encoding/json/v2", TakesNil: true,
		Encode: func(w token.Writer, v reflect.Value) error { return writerOf(w).handOver(v.Addr().Interface()) },
		Decode: func(token.Reader, reflect.Value) error { return errDeclined },
	}
	byJSON   = &plan.Hook{Name: "its JSON methods", Encode: writeByJSON, Decode: readByJSON, TakesNil: true}
	byText   = &plan.Hook{Name: "its text methods", Encode: writeByText, Decode: readByText}
	asBase64 = &plan.Hook{Name: "base64", Encode: writeByteArray, Decode: readBytes, HidesAddress: true}
)

// The methods of each direction, in order of precedence.
var (
	marshalers = []method{
		{reflect.TypeFor[json.MarshalerTo](), foreign}, {reflect.TypeFor[json.Marshaler](), byJSON},
		{reflect.TypeFor[encoding.TextAppender](), byText}, {reflect.TypeFor[encoding.TextMarshaler](), byText},
	}
	unmarshalers = []method{
		{reflect.TypeFor[json.UnmarshalerFrom](), foreign}, {reflect.TypeFor[json.Unmarshaler](), byJSON},
		{reflect.TypeFor[encoding.TextUnmarshaler](), byText},
	}
)

// hookOf returns the hook for the first of methods that t has, or nil.
func hookOf(t reflect.Type, methods []method) *plan.Hook {
	if i := slices.IndexFunc(methods, func(m method) bool { return plan.Implements(t, m.iface) }); i >= 0 {
		return methods[i].hook
	}
	return nil
}

func methodsOf(b *plan.Builder) []method {
	if b.Decoding {
		return unmarshalers
	}
	return marshalers
}

func setHook(n *plan.Node, hook *plan.Hook) { n.Kind, n.Hook = plan.Custom, hook }

func isForeign(n *plan.Node) bool { return n.Kind == plan.Unsupported || n.Hook == foreign }

func callsMethod(n *plan.Node) bool { return n.Hook == byJSON || n.Hook == byText }

func isNumber(n *plan.Node) bool {
	return n.Kind == plan.Int || n.Kind == plan.Uint || n.Kind == plan.Float
}

// planType is the rule for every type but pointers and interfaces.
func (d *dialect) planType(b *plan.Builder, n *plan.Node) bool {
	t := n.Type
	switch kind, hook := t.Kind(), hookOf(t, methodsOf(b)); {
	case t == reflect.TypeFor[time.Time]():
		n.Kind = plan.Time
	case t == reflect.TypeFor[time.Duration]() && !d.has(durationAsNano), kind == reflect.Func && hook == nil:
		setHook(n, foreign)
	case hook != nil:
		setHook(n, hook)
	case kind == reflect.Struct:
		d.planStruct(b, n)
	case kind == reflect.Map:
		d.planMap(b, n)
	case kind == reflect.Slice, kind == reflect.Array:
		d.planList(b, n)
	default:
		b.ByKind(n)
		if isNumber(n) && d.has(stringify) {
			quote(b, n)
		}
	}
	return true
}

// planIndirect is the rule for pointers and interfaces.
func (d *dialect) planIndirect(b *plan.Builder, n *plan.Node) bool {
	if n.Type.Kind() != reflect.Interface {
		return false
	}
	if b.Decoding && d.has(stringify) && n.Type != reflect.TypeFor[any]() { // which alone still takes a bare number
		setHook(n, foreign)
		return true
	}
	b.Amend(func() { n.PlainAny = true }) // which Rules.ReadAny has turned off
	return false
}

// quote puts the number n in a string.
func quote(b *plan.Builder, n *plan.Node) {
	if n.Kind == plan.Float {
		setHook(n, quotedFloat)
		return
	}
	n.Elem = b.Blank(n.Type)
	b.ByKind(n.Elem)
	setHook(n, quotedInteger)
}

func (d *dialect) planList(b *plan.Builder, n *plan.Node) {
	b.ByKind(n)
	elem := n.Type.Elem()
	switch isBytes := elem.Kind() == reflect.Uint8 && elem.PkgPath() == ""; {
	case n.Type.Kind() == reflect.Array && isBytes:
		setHook(n, asBase64)
	case n.Type.Kind() == reflect.Array:
		n.NeedsAll = true
	case isBytes:
		n.Kind = plan.Bytes
	default:
		n.Kind, n.EmptyIsNew = plan.Slice, true
	}
	b.Amend(func() { n.WritesNil = n.Type.Kind() == reflect.Slice && d.has(nilSliceAsNull) })
}

func (d *dialect) planMap(b *plan.Builder, n *plan.Node) {
	t := n.Type.Key()
	key := b.Blank(t)
	switch kind, hook := t.Kind(), hookOf(t, methodsOf(b)); {
	case hook == byText:
		setHook(key, byText)
	case hook == nil && t != reflect.TypeFor[time.Duration]() && (kind == reflect.String || reflect.Int <= kind && kind <= reflect.Uintptr):
		b.ByKind(key)
	default:
		setHook(n, foreign)
		return
	}
	n.Kind, n.Key, n.Elem = plan.Map, key, b.Node(n.Type.Elem())
	b.Later(func() {
		// The engine judges a key after its value, by when a method would have seen that.
		if key.Hook != nil || b.Decoding && n.Elem.LeadsTo(callsMethod) {
			m := &entries{node: n, sorts: d.has(deterministic)}
			setHook(n, &plan.Hook{Name: "entry by entry", Encode: m.write, Decode: m.read, HidesAddress: true})
		}
	})
	b.Amend(func() { n.WritesNil = d.has(nilMapAsNull) })
}
