package gocodec

import (
	"encoding"
	"encoding/json"
	"reflect"
	"time"

	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/token"
)

var (
	anyType   = reflect.TypeFor[any]()
	byteType  = reflect.TypeFor[byte]()
	bytesType = reflect.TypeFor[[]byte]()
	timeType  = reflect.TypeFor[time.Time]()
)

// The pairs of methods that count as a hook. One of a pair alone does not.
type (
	binaryMethods interface {
		encoding.BinaryMarshaler
		encoding.BinaryUnmarshaler
	}
	textMethods interface {
		encoding.TextMarshaler
		encoding.TextUnmarshaler
	}
	jsonMethods interface {
		json.Marshaler
		json.Unmarshaler
	}
)

type (
	mapBySlice     interface{ MapBySlice() }
	missingFielder interface {
		CodecMissingField(field []byte, value any) bool
		CodecMissingFields() map[string]any
	}
)

func has[Methods any](t reflect.Type) bool { return plan.Implements(t, reflect.TypeFor[Methods]()) }

// A method is the walker's way with a node in one direction.
type method[State any] func(s State, n *plan.Node, v reflect.Value) error

// hook makes n a Custom node, which every engine leaves to the walker. It keeps
// whatever children and layout it has.
func (f Format) hook(n *plan.Node, name string, encode method[*Encoder], decode method[*Decoder]) {
	n.Kind, n.Hook = plan.Custom, &plan.Hook{
		Name:     name,
		TakesNil: true,
		Encode:   func(w token.Writer, v reflect.Value) error { return encode(f.encoderOf(w), n, v) },
		Decode:   func(r token.Reader, v reflect.Value) error { return decode(f.decoderOf(r), n, v) },
	}
}

// The names of the hooks that the walker looks for.
const (
	byKindHook = "go-codec's rules" // as its kind says, but not as an engine would have it
	selferHook = "Selfer"
	binaryHook = "MarshalBinary"
)

func (f Format) keepFromEngine(n *plan.Node) {
	f.hook(n, byKindHook, (*Encoder).byKind, (*Decoder).byKind)
}

// plan applies go-codec's rules in their order of precedence.
func (f Format) plan(b *plan.Builder, n *plan.Node) {
	switch t, c := n.Type, &b.Config.Compat; {
	case t.Kind() == reflect.Pointer, t.Kind() == reflect.Interface:
		b.ByKind(n)
	case t == timeType && !c.Has(config.TimeNotBuiltin):
		f.planTime(b, n)
	case t == Public.Raw:
		f.hook(n, "Raw", (*Encoder).raw, (*Decoder).raw)
	case t == Public.RawExt:
		f.hook(n, "RawExt", (*Encoder).rawExt, (*Decoder).rawExt)
	case listHas(c.Extended, t):
		n.Elem = b.Blank(t) // for SelfExt
		f.planUnextended(b, n.Elem)
		f.hook(n, "extension", (*Encoder).extension, (*Decoder).extension)
	default:
		f.planUnextended(b, n)
	}
}

func (f Format) planUnextended(b *plan.Builder, n *plan.Node) {
	switch t := n.Type; {
	case Public.Selfer != nil && plan.Implements(t, Public.Selfer):
		f.hook(n, selferHook, (*Encoder).selfer, (*Decoder).selfer)
	case f != JSON && has[binaryMethods](t):
		f.hook(n, binaryHook, (*Encoder).binaryMethod, (*Decoder).binaryMethod)
	case f == JSON && has[jsonMethods](t):
		f.hook(n, "MarshalJSON", (*Encoder).jsonMethod, (*Decoder).jsonMethod)
	case f == JSON && has[textMethods](t):
		f.hook(n, "MarshalText", (*Encoder).textMethod, (*Decoder).textMethod)
	default:
		f.planKind(b, n)
	}
}

func (f Format) planTime(b *plan.Builder, n *plan.Node) {
	if n.Kind = plan.Time; b.Config.Compat.Has(config.CustomTime) {
		f.keepFromEngine(n)
	}
}

func (f Format) planKind(b *plan.Builder, n *plan.Node) {
	plain := false
	switch t := n.Type; t.Kind() {
	case reflect.Slice, reflect.Array:
		plain = f.planList(b, n)
	case reflect.Map:
		plain = f.planMap(b, n)
	case reflect.Struct:
		plain = f.planStruct(b, n)
	case reflect.Chan:
		n.Elem = f.member(b, t.Elem())
	case reflect.Complex64, reflect.Complex128, reflect.Func, reflect.UnsafePointer:
	default:
		b.ByKind(n)
		plain = f.isPlainScalar(&b.Config.Compat, n)
	}
	if !plain {
		f.keepFromEngine(n)
	}
}

// isPlainScalar reports whether an engine may run the bool, number or string n.
func (f Format) isPlainScalar(c *config.Compat, n *plan.Node) bool {
	switch n.Kind {
	case plan.String: // a binary format's own check would also refuse bytes that travel in a string
		return f == JSON || !c.Has(config.ValidateUnicode)
	case plan.Int, plan.Uint:
		return !c.Has(config.QuotedIntegers) && (n.Bits < 64 || !c.Has(config.QuotedLargeIntegers))
	}
	return true
}

// planList plans a slice or an array, and reports whether an engine may run it.
func (f Format) planList(b *plan.Builder, n *plan.Node) bool {
	t, c := n.Type, &b.Config.Compat
	n.Elem = f.element(b, t)
	isSlice := t.Kind() == reflect.Slice
	switch isBytes := t.Elem() == byteType; {
	case isSlice && isBytes:
		n.Kind = plan.Bytes
	case isSlice:
		n.Kind = plan.Slice
	case isBytes:
		n.Kind, n.Len = plan.ByteArray, t.Len()
	default:
		n.Kind, n.Len = plan.Array, t.Len()
	}
	switch {
	case b.Decoding:
		return n.Kind != plan.ByteArray && (isSlice || !c.Has(config.ArrayOptions))
	case n.Kind == plan.Bytes || n.Kind == plan.ByteArray:
		return !has[mapBySlice](t) && !c.Has(config.CustomBytes) && !b.Config.Has(config.NilAsEmpty)
	}
	return !has[mapBySlice](t)
}

// planMap plans a map, and reports whether an engine may run it.
func (f Format) planMap(b *plan.Builder, n *plan.Node) bool {
	t, c := n.Type, &b.Config.Compat
	n.Kind, n.Key, n.Elem = plan.Map, b.Node(t.Key()), b.Node(t.Elem())
	if hasFastPath(t) || !c.Has(config.NaturalOrder) {
		n.Key, n.Elem = f.member(b, t.Key()), f.element(b, t)
	}
	switch n.Key.Kind { // a key of these kinds is complete at once
	case plan.String:
		return !c.Has(config.InternString)
	case plan.Int, plan.Uint:
		return f != JSON && !c.Has(config.NaturalOrder)
	}
	return false
}
