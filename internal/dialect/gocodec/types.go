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

// A method is a hook's way with a node in one direction.
type method[State any] func(s State, n *plan.Node, v reflect.Value) error

// binaryHook is the name of the hook of a type with binary methods.
const binaryHook = "MarshalBinary"

// hook makes n a Custom node whose methods may deal in items, and so never see a draft.
func hook(n *plan.Node, name string, encode method[*Encoder], decode method[*Decoder]) {
	anyHook(n, name, false, encode, decode)
}

// anyHook makes n a Custom node. No method is asked about a nil collection, in either direction.
func anyHook(n *plan.Node, name string, suitsDrafts bool, encode method[*Encoder], decode method[*Decoder]) {
	n.Kind, n.Hook = plan.Custom, &plan.Hook{
		Name: name,
		Encode: func(w token.Writer, v reflect.Value) error {
			if kind := v.Kind(); isCollection(kind) && v.IsNil() {
				return encoderOf(w).nilCollection(kind)
			}
			e := encoderOf(w)
			if e.draft != nil && !suitsDrafts {
				return e.draft.inEarnest(func(e *Encoder) error { return encode(e, n, v) })
			}
			return encode(e, n, v)
		},
		Decode: func(r token.Reader, v reflect.Value) error {
			d := decoderOf(r)
			if d.isDraft && !suitsDrafts {
				return errNoDraft
			}
			at := r.Offset()
			if err := decode(d, n, v); err != nil {
				return placed(err, at)
			}
			return nil
		},
	}
}

func isCollection(k reflect.Kind) bool {
	return k == reflect.Map || k == reflect.Slice || k == reflect.Chan
}

// The next four are the rules for types, in their order of precedence.

func (d *dialect) builtIn(_ *plan.Builder, n *plan.Node) bool {
	switch t := n.Type; {
	case t == timeType && !d.flags.has(TimeNotBuiltin):
		d.planTime(n)
	case t == d.Raw:
		hook(n, "Raw", (*Encoder).raw, (*Decoder).raw)
	case t == d.RawExt:
		hook(n, "RawExt", (*Encoder).rawExt, (*Decoder).rawExt)
	default:
		return false
	}
	return true
}

// planTime gives n the format's own form of a time.
func (d *dialect) planTime(n *plan.Node) {
	n.Kind = plan.Time
	keepIf(n, d.flags.has(CustomTime))
}

// extension plans a registered type. Elem is its plan without the extension, for SelfExt.
func (d *dialect) extension(b *plan.Builder, n *plan.Node) bool {
	if d.extended == nil || !d.extended.has(n.Type) {
		return false
	}
	n.Elem = b.Blank(n.Type)
	if !d.methods(b, n.Elem) {
		d.byKind(b, n.Elem)
	}
	hook(n, "extension", (*Encoder).extension, (*Decoder).extension)
	return true
}

func (d *dialect) methods(b *plan.Builder, n *plan.Node) bool {
	switch t := n.Type; {
	case plan.Implements(t, d.Selfer):
		hook(n, "Selfer", (*Encoder).selfer, (*Decoder).selfer)
	case d.format != JSON && has[binaryMethods](t):
		anyHook(n, binaryHook, true, (*Encoder).binaryMethod, (*Decoder).binaryMethod)
		d.skipTags(n, false)
		if t != timeType {
			n.Hook.FromContent = unmarshalContent
		}
		// A nil collection is not asked, and under the option a nil result has a form of its own.
		if !b.Decoding && !isCollection(t.Kind()) && !b.Config.Has(config.NilAsEmpty) {
			n.Hook.ToContent, n.ResultIsBytes = marshalContent, true
		}
	case d.format == JSON && has[jsonMethods](t):
		hook(n, "MarshalJSON", (*Encoder).jsonMethod, (*Decoder).jsonMethod)
	case d.format == JSON && has[textMethods](t):
		hook(n, "MarshalText", (*Encoder).textMethod, (*Decoder).textMethod)
	default:
		return false
	}
	return true
}

func (d *dialect) byKind(b *plan.Builder, n *plan.Node) bool {
	kind := n.Type.Kind()
	d.skipTags(n, kind >= reflect.Int && kind <= reflect.Complex128)
	switch kind {
	case reflect.Slice, reflect.Array:
		d.planList(b, n)
	case reflect.Map:
		d.planMap(b, n)
	case reflect.Struct:
		d.planStruct(b, n)
	case reflect.Chan:
		n.Elem = b.Blank(reflect.SliceOf(n.Type.Elem()))
		d.planList(b, n.Elem)
		hook(n, ownRules, (*Encoder).channel, (*Decoder).channel)
	case reflect.Complex64, reflect.Complex128:
		hook(n, ownRules, (*Encoder).complex, (*Decoder).complex)
	case reflect.Func, reflect.UnsafePointer:
		hook(n, ownRules, (*Encoder).opaque, (*Decoder).opaque)
	case reflect.String: // a binary format's own check would also refuse bytes that travel in a string
		b.ByKind(n)
		if d.flags.has(ValidateUnicode) {
			b.Amend(func() { n.ChecksUTF8 = true })
		}
	default:
		b.ByKind(n)
		isInteger := n.Kind == plan.Int || n.Kind == plan.Uint
		keepIf(n, isInteger && (d.flags.has(QuotedIntegers) || n.Bits == 64 && d.flags.has(QuotedLargeIntegers)))
	}
	return true
}

// ownRules names, for people, what serializes a value that no fast path may take.
const ownRules = "go-codec's rules"

// keepIf keeps n to the reference if a fast path would give another result.
func keepIf(n *plan.Node, differs bool) {
	if differs {
		n.KeepToReference("it is serialized by " + ownRules)
	}
}

// skipTags has n pass over CBOR's tags, if the options say so. A number sees those of big numbers.
func (d *dialect) skipTags(n *plan.Node, isNumber bool) {
	if d.flags.has(SkipUnexpectedTags) && n.Type != timeType {
		n.Peek = func(r token.Reader) (token.Kind, error) { return decoderOf(r).peekPastTags(isNumber) }
	}
}

// planList plans a slice or an array.
func (d *dialect) planList(b *plan.Builder, n *plan.Node) {
	t := n.Type
	isSlice, isBytes := t.Kind() == reflect.Slice, t.Elem() == byteType
	switch {
	case isSlice && isBytes:
		n.Kind = plan.Bytes
	case isSlice:
		n.Kind = plan.Slice
	case isBytes:
		n.Kind, n.Len = plan.ByteArray, t.Len()
	default:
		n.Kind, n.Len = plan.Array, t.Len()
	}
	n.Elem = d.element(b, t)
	switch {
	case b.Decoding:
		keepIf(n, n.Kind == plan.ByteArray || !isSlice && d.flags.has(SliceElementReset|ErrorIfNoArrayExpand))
		b.Amend(func() { d.amendList(n) })
	case d.holdsPairs(t):
		hook(n, ownRules, (*Encoder).mapBySlice, nil)
	case n.Kind == plan.Bytes && b.Config.Has(config.NilAsEmpty): // nil is then an empty array
		hook(n, ownRules, func(e *Encoder, _ *plan.Node, v reflect.Value) error { return e.w.Bytes(v.Bytes()) }, nil)
	case isBytes:
		keepIf(n, d.flags.has(CustomBytes) || b.Config.Has(config.NilAsEmpty))
	}
}

// holdsPairs reports whether the list t is written as a map.
func (d *dialect) holdsPairs(t reflect.Type) bool {
	if d.Edition.PairsInSlicesOnly {
		return t.Kind() == reflect.Slice && t.Elem() != byteType && t.Implements(reflect.TypeFor[mapBySlice]())
	}
	return has[mapBySlice](t)
}

// amendList makes the exceptions for decoding the list n.
func (d *dialect) amendList(n *plan.Node) {
	t := n.Type
	// go-codec's own loops for common types merge whatever the options, and do not look
	// at a length before they start.
	n.Merges, n.ChecksLength = n.Merges || d.hasFastPath(t), !d.hasFastPath(t)
	n.BytesFrom = 0
	if t.Elem().Kind() == reflect.Uint8 {
		n.BytesFrom = token.Kinds(token.KindString, token.KindBytes)
	}
	if t == bytesType {
		n.BytesFrom |= token.Kinds(token.KindMap) // to be refused
	}
	if t.Elem() == byteType {
		n.Overfills |= token.Kinds(token.KindArray)
		if d.flags.has(RawBytesExt) {
			n.BytesFrom = ^token.KindSet(0)
		}
	}
}

func (d *dialect) planMap(b *plan.Builder, n *plan.Node) {
	t, sorted := n.Type, d.flags.has(NaturalOrder)
	n.Kind, n.Key, n.Elem = plan.Map, b.Node(t.Key()), b.Node(t.Elem())
	switch {
	case d.hasFastPath(t) || !sorted:
		n.Key, n.Elem = d.member(b, t.Key()), d.element(b, t)
	case t.Key() == timeType && !d.Edition.PlainMembers: // which keeps the format's own form under any option
		n.Key = b.Blank(timeType)
		n.Key.Kind = plan.Time
	}
	switch n.Key.FastKind() { // a key of these kinds is complete at once
	case plan.String:
		if d.flags.has(InternString) {
			n.ShareKey = func(in *token.Input, key string) string { return decoderOf(in.Dialect).intern(key) }
		}
	case plan.Int, plan.Uint:
		keepIf(n, d.format == JSON || sorted)
	default:
		keepIf(n, true)
	}
	if kind := t.Elem().Kind(); kind <= reflect.Complex128 || kind == reflect.String {
		b.Amend(func() { n.Merges = false })
	}
}
