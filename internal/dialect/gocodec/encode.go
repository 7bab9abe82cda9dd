package gocodec

import (
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/token"
	"github.com/godwit-codec/godwit/internal/walk"
)

// child writes the addressable value v with the best back end that can.
func (e *Encoder) child(n *plan.Node, v reflect.Value) error {
	if e.inKey || e.out.Config.Has(config.Reference) { // an engine knows no keys of this kind
		return walk.Encode(e.native, n, v)
	}
	return n.Encode(e.native, v)
}

// value writes the addressable value v as n says.
func (e *Encoder) value(n *plan.Node, v reflect.Value) error {
	switch v.Kind() {
	case reflect.Pointer, reflect.Interface, reflect.Map, reflect.Slice, reflect.Chan:
		if v.IsNil() && (n.Kind != plan.Custom || n.Hook.Name != memberHook) {
			return e.nilValue(n)
		}
	case reflect.Func:
		return e.w.Nil()
	}
	switch n.Kind {
	case plan.Custom:
		if err := e.out.Hop(); err != nil {
			return err
		}
		err := n.Hook.Encode(e.native, v)
		e.out.Unhop()
		return err
	case plan.Unsupported:
		return fault.Unsupported("%s", n.Why)
	}
	return e.byKind(n, v)
}

// nilValue writes the nil of n's type. No hook is asked.
func (e *Encoder) nilValue(n *plan.Node) error {
	switch kind := n.Type.Kind(); {
	case !e.Options.Encode.NilCollectionToZeroLength, kind == reflect.Pointer, kind == reflect.Interface:
		return e.w.Nil()
	case kind == reflect.Map:
		return e.entries(0, nil, nil)
	}
	return e.elements(0, nil)
}

// bytes writes data, which may be nil.
func (e *Encoder) bytes(data []byte) error {
	switch {
	case data != nil:
		return e.w.Bytes(data)
	case !e.Options.Encode.NilCollectionToZeroLength:
		return e.w.Nil()
	}
	e.out.Buf = append(e.out.Buf, [...]string{JSON: "[]", CBOR: "\x40", Msgpack: "\xa0", Binc: "\x64", Simple: "\xe0"}[e.Format]...)
	return nil
}

// byKind writes v, which is not nil, whatever hooks its type has.
func (e *Encoder) byKind(n *plan.Node, v reflect.Value) error {
	switch kind := v.Kind(); {
	case kind == reflect.Bool:
		return e.w.Bool(v.Bool())
	case v.CanInt():
		return e.w.Int(v.Int())
	case v.CanUint():
		return e.w.Uint(v.Uint())
	case v.CanFloat():
		return e.w.Float(v.Float(), n.Bits)
	case v.CanComplex():
		if imag(v.Complex()) != 0 {
			return fault.Unsupported("the complex number %v has an imaginary part", v.Complex())
		}
		return e.w.Float(real(v.Complex()), n.Type.Bits()/2)
	case kind == reflect.String:
		return e.w.String(v.String())
	case kind == reflect.Pointer:
		return e.child(n.Elem, v.Elem())
	case kind == reflect.Interface:
		return e.dynamic(v.Elem())
	case kind == reflect.Slice, kind == reflect.Array:
		return e.list(n, v)
	case kind == reflect.Map:
		return e.mapping(n, v)
	case kind == reflect.Chan:
		return e.channel(n, v)
	case n.Type == timeType:
		return e.w.Time(*v.Addr().Interface().(*time.Time))
	case kind == reflect.Struct:
		return e.structure(n, v, plainForm)
	}
	return fault.Unsupported("a value of kind %v cannot be encoded", v.Kind())
}

// dynamic writes the value that an interface holds.
func (e *Encoder) dynamic(held reflect.Value) error {
	if !held.IsValid() {
		return e.w.Nil()
	}
	if err := e.out.Hop(); err != nil {
		return err
	}
	var err error
	if n := e.profile.Encoding.Node(held.Type()); n.Kind == plan.Pointer && !held.IsNil() {
		err = e.child(n.Elem, held.Elem())
	} else {
		err = e.child(n, walk.Addressable(held))
	}
	e.out.Unhop()
	return err
}

func (e *Encoder) list(n *plan.Node, v reflect.Value) error {
	switch {
	case n.Kind == plan.Custom && has[mapBySlice](n.Type):
		if v.Len()%2 != 0 {
			return fault.Unsupported("a MapBySlice has %d elements, want an even number", v.Len())
		}
		item := func(i int) error { return atIndex(e.child(n.Elem, v.Index(i)), i) }
		return e.entries(v.Len()/2, func(i int) error { return item(2 * i) }, func(i int) error { return item(2*i + 1) })
	case n.Type.Elem() == byteType:
		return e.w.Bytes(v.Bytes())
	}
	return e.elements(v.Len(), func(i int) error { return atIndex(e.child(n.Elem, v.Index(i)), i) })
}

func atIndex(err error, i int) error {
	if err == nil {
		return nil
	}
	return fault.At(err, fault.Index(i))
}

func atName(err error, name string) error {
	if err == nil {
		return nil
	}
	return fault.At(err, fault.Name(name))
}

// elements writes an array of n elements.
func (e *Encoder) elements(n int, element func(i int) error) error {
	return e.container(n, token.Writer.BeginArray, token.Writer.EndArray, func(i int) error {
		if err := e.w.Element(i); err != nil {
			return err
		}
		return element(i)
	})
}

// entries writes a map of n entries.
func (e *Encoder) entries(n int, key, value func(i int) error) error {
	return e.container(n, token.Writer.BeginMap, token.Writer.EndMap, func(i int) error {
		e.w.BeginKey(i)
		e.inKey = true
		err := key(i)
		if e.inKey = false; err != nil {
			return err
		}
		e.w.EndKey()
		return value(i)
	})
}

func (e *Encoder) container(n int, begin func(token.Writer, int) error, end func(token.Writer, int, int) error, item func(int) error) error {
	if err := e.out.Enter(); err != nil {
		return err
	}
	if err := begin(e.w, n); err != nil {
		return err
	}
	e.inKey = false
	for i := range n {
		if err := item(i); err != nil {
			return err
		}
		e.out.Buf = e.out.Spill(e.out.Buf)
	}
	e.out.Leave()
	return end(e.w, n, n)
}

// A member is a field about to be written, or one that a MissingFielder adds.
type member struct {
	name  string
	node  *plan.Node    // nil for a missing field
	value reflect.Value // invalid behind a nil embedded pointer
}

func (e *Encoder) structure(n *plan.Node, v reflect.Value, form structForm) error {
	l, recursive := n.Layout, e.Options.Encode.RecursiveEmptyCheck
	if l.AsArray {
		return e.elements(len(l.Fields), func(i int) error {
			f := l.Fields[i]
			value, ok := walk.FieldOf(v, f)
			if !ok || f.OmitEmpty && isEmptyInArray(value, recursive) {
				return e.w.Nil()
			}
			return atName(e.child(f.Node, value), f.Name)
		})
	}
	if form == plainForm && !slices.ContainsFunc(l.Keyed, func(f *plan.Field) bool { return f.OmitEmpty || len(f.Via) > 0 }) {
		return e.entries(len(l.Keyed), func(i int) error { return e.w.Name(l.Keyed[i].Name) }, func(i int) error {
			f := l.Keyed[i]
			return atName(e.child(f.Node, v.FieldByIndex(f.Index)), f.Name)
		})
	}
	var space [16]member
	members := space[:0]
	for _, f := range l.Keyed {
		if value, ok := walk.FieldOf(v, f); !ok && !f.OmitEmpty {
			members = append(members, member{name: f.Name, node: f.Node})
		} else if ok && !f.Omits(value) {
			members = append(members, member{f.Name, f.Node, value})
		}
	}
	if form.keepsRest {
		for name, x := range v.Addr().Interface().(missingFielder).CodecMissingFields() {
			if value := reflect.ValueOf(x); name != "" && (!form.omitsEmpty || !isEmpty(value, recursive)) {
				members = append(members, member{name: name, value: value})
			}
		}
		if e.Options.Encode.Canonical {
			slices.SortStableFunc(members, func(a, b member) int { return strings.Compare(a.name, b.name) })
		}
	}
	return e.entries(len(members), func(i int) error { return e.fieldKey(&members[i], form.keys) }, func(i int) error {
		switch m := &members[i]; {
		case !m.value.IsValid():
			return e.w.Nil()
		case m.node == nil:
			return atName(e.member(m.value.Interface()), m.name)
		default:
			return atName(e.child(m.node, m.value), m.name)
		}
	})
}

func (e *Encoder) fieldKey(m *member, kind reflect.Kind) error {
	switch kind {
	case reflect.String:
		if m.node == nil {
			return e.w.String(m.name)
		}
		return e.w.Name(m.name)
	case reflect.Int:
		if x, err := strconv.ParseInt(m.name, 10, 64); err == nil {
			return e.w.Int(x)
		}
	case reflect.Uint:
		if x, err := strconv.ParseUint(m.name, 10, 64); err == nil {
			return e.w.Uint(x)
		}
	default:
		if x, err := strconv.ParseFloat(m.name, 64); err == nil {
			return e.w.Float(x, 64)
		}
	}
	return fault.Unsupported("the struct has keys of kind %v, which the name %q is not", kind, m.name)
}
