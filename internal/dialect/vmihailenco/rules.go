package vmihailenco

import (
	"fmt"
	"reflect"
	"time"

	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/core"
	"github.com/godwit-codec/godwit/internal/format/tagged/taggedengine"
	"github.com/godwit-codec/godwit/internal/format/tagged/taggedtoken"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/token"
	"github.com/godwit-codec/godwit/internal/walk"
)

var (
	anyType    = reflect.TypeFor[any]()
	boolType   = reflect.TypeFor[bool]()
	errorType  = reflect.TypeFor[error]()
	stringType = reflect.TypeFor[string]()
	timeType   = reflect.TypeFor[time.Time]()
)

func (p *profile) driver() *core.Driver {
	driver := taggedengine.NewDriver(plan.Traits{Name: "msgpack"}, func(*config.Config) taggedtoken.Spec {
		s := wire
		s.QuickTime, s.AnyInt = quickTime, intBoxer(p.flags.has(LooseInterfaces))
		return s
	})
	driver.Router = router{}
	driver.Rules = &plan.Rules{
		Dialect:   "vmihailenco",
		Types:     []plan.Rule{p.rule},
		Indirect:  p.rule,
		Sorter:    walk.Sorting{},
		ValueKeys: true,
		Merge:     plan.MergeRules{SliceElements: true, ArrayElements: true, ArrayRest: true, NilZeroesAll: true},
		Accept:    plan.AcceptRules{ArrayAsStruct: true},

		ReadAny:      func(r token.Reader, _ reflect.Type) (any, error) { return readerOf(r).readAny() },
		ReadAnyEntry: walk.ReadNamedEntry,
		FillInterface: func(r token.Reader, _ *plan.Node, v reflect.Value) error {
			return readerOf(r).d.fillInterface(v)
		},
	}
	return driver
}

// A router hands the engine the format's own Writer or Reader, in place of the dialect's.
type router struct{}

func (router) Encode(tw token.Writer, n *plan.Node, v reflect.Value) error {
	w := writerOf(tw)
	return w.profile.RunEncoder(w.Writer, n, v)
}

func (router) Decode(tr token.Reader, n *plan.Node, v reflect.Value) error {
	r := readerOf(tr)
	return r.profile.RunDecoder(r.Reader, n, v)
}

// rule plans every type. The planner's own node is for a value that has no address, as
// in an interface or a map. Where an address makes a difference, the node has a twin.
func (p *profile) rule(b *plan.Builder, n *plan.Node) bool {
	if !b.Decoding && p.needsAddress(n.Type) {
		twin := b.Blank(n.Type)
		p.twins.Store(n, twin)
		p.fill(b, twin, true)
		b.Later(func() { twin.Guarded = n.Guarded })
	}
	p.fill(b, n, false)
	return true
}

// needsAddress reports whether writing a value of t may call a method on a pointer into it.
func (p *profile) needsAddress(t reflect.Type) bool {
	switch h := p.hookOf(t, false); {
	case h != nil:
		return h.noAddress != nil
	case t.Kind() == reflect.Array:
		return p.needsAddress(t.Elem())
	case t.Kind() == reflect.Struct:
		for f := range t.Fields() {
			if (f.IsExported() || f.Anonymous) && p.needsAddress(f.Type) {
				return true
			}
		}
	}
	return false
}

// placed returns the node that serves a value of n's type which has an address, or has none.
func (p *profile) placed(n *plan.Node, addressable bool) *plan.Node {
	if addressable {
		if twin, ok := p.twins.Load(n); ok {
			return twin.(*plan.Node)
		}
	}
	return n
}

func (p *profile) fill(b *plan.Builder, n *plan.Node, addressable bool) {
	n.Peek = peekNil
	switch h := p.hookOf(n.Type, b.Decoding); {
	case h == nil:
		p.byKind(b, n, addressable)
	case h == timeHook:
		n.Kind, n.Peek = plan.Time, peekNothing
	case h.noAddress != nil && !addressable:
		failing(h.noAddress).apply(b, n)
	case standardKinds[h.method] != plan.Unsupported && !isNillable(n.Type.Kind()):
		n.Kind, n.ResultIsBytes = standardKinds[h.method], true
	default:
		h.apply(b, n)
	}
}

func (p *profile) byKind(b *plan.Builder, n *plan.Node, addressable bool) {
	t := n.Type
	switch t.Kind() {
	case reflect.Uintptr, reflect.Complex64, reflect.Complex128, reflect.Chan, reflect.Func, reflect.UnsafePointer:
		verb := "Encode"
		if b.Decoding {
			verb = "Decode"
		}
		failing(fmt.Errorf("msgpack: %s(unsupported %v)", verb, t)).apply(b, n)
		return
	case reflect.Struct:
		p.planStruct(b, n, addressable)
		return
	}
	b.ByKind(n)
	switch t.Kind() {
	case reflect.Int8, reflect.Int16, reflect.Int32, reflect.Int64, reflect.Uint8, reflect.Uint16, reflect.Uint32, reflect.Uint64:
		if !b.Decoding && !p.flags.has(CompactInts) {
			n.Lead = sizedLead(n.Kind == plan.Int, n.Bits)
		}
	case reflect.Float32, reflect.Float64:
		if p.flags.has(CompactFloats) {
			n.KeepToReference("a float that is a whole number is written as an integer")
		}
	case reflect.Interface:
		p.planInterface(b, n)
	case reflect.Pointer:
		p.planPointer(b, n)
	case reflect.Slice:
		p.planSlice(b, n)
	case reflect.Array:
		n.Kind, n.Elem, n.Peek = plan.Array, p.placed(n.Elem, addressable), peekArrayOf(t, (*Decoder).ArrayLen)
		if t.Elem().Kind() == reflect.Uint8 {
			n.Kind, n.Peek = plan.ByteArray, peekArrayOf(t, (*Decoder).BytesLen)
		}
		b.Amend(func() { n.OnNil = plan.NilLeaves })
	case reflect.Map:
		p.planMap(b, n)
	}
}

var errorHook = &hook{name: "Error", hidesAddress: true, encode: func(e *Encoder, v reflect.Value) error {
	if v.IsNil() {
		return e.Nil()
	}
	return e.String(v.Interface().(error).Error())
}}

func (p *profile) planInterface(b *plan.Builder, n *plan.Node) {
	if n.Type == errorType && !b.Decoding {
		errorHook.apply(b, n)
	}
	n.Peek, n.UsualAny = peekNothing, !p.flags.has(ownMaps)
}

func (p *profile) planPointer(b *plan.Builder, n *plan.Node) {
	if n.Kind != plan.Pointer {
		return
	}
	n.Elem = p.placed(n.Elem, true)
	// A pointer that has a decoding method stays set when the input is nil.
	if b.Decoding && p.decodingMethod(n.Type) != nil && p.decoding.hooks[n.Elem.Type] == nil {
		b.Amend(func() { n.OnNil = plan.NilZeroesPointee })
	}
}

func (p *profile) planSlice(b *plan.Builder, n *plan.Node) {
	n.Kind, n.Elem = plan.Slice, p.placed(n.Elem, true)
	switch elem := n.Type.Elem(); {
	case elem.Kind() == reflect.Uint8:
		n.Kind = plan.Bytes
	case elem == stringType:
		b.Amend(func() { n.OnNil, n.Merges = plan.NilLeaves, false })
	default:
		n.MergesSpare = true
	}
}

func (p *profile) planMap(b *plan.Builder, n *plan.Node) {
	n.Peek = peekMap
	if n.Type.Key() != stringType {
		return
	}
	elem := n.Type.Elem()
	if p.flags.has(SortMapKeys) && (elem == stringType || elem == boolType || elem == anyType) {
		b.Amend(func() { n.Order = plan.ByValue })
	}
	n.Replaces = elem == anyType
	// The values of this one kind of map are written as Encode writes them.
	if elem == anyType && !b.Decoding && p.overridesBasicType() {
		n.Elem = b.Blank(elem)
		(&hook{name: "Encode", hidesAddress: true, encode: encodeHeld}).apply(b, n.Elem)
	}
}

func encodeHeld(e *Encoder, v reflect.Value) error { return e.Encode(v.Interface()) }

// overridesBasicType reports whether something is registered for a type that
// [Encoder.Encode] writes by itself.
func (r *registry) overridesBasicType() bool {
	for _, v := range [...]any{"", []byte(nil), 0, int64(0), uint(0), uint64(0), false, float32(0), 0.0, time.Second} {
		if r.encoding.hooks[reflect.TypeOf(v)] != nil {
			return true
		}
	}
	return r.encoding.hooks[timeType] != timeHook
}
