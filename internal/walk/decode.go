package walk

import (
	"cmp"
	"encoding"
	"reflect"
	"slices"
	"time"

	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/token"
)

// Decode reads the next value into the addressable value v as n says.
func Decode(r token.Reader, n *plan.Node, v reflect.Value) error {
	if err := decode(token.ReaderOf(r), n, v); err != nil {
		return FailedRead(r, n, v, err)
	}
	return nil
}

func decode(r token.Reader, n *plan.Node, v reflect.Value) error {
	kind, err := Peek(r, n)
	if err != nil {
		// A back end that follows a pointer before it looks at the input finds
		// this error at the pointer's end.
		for n.Kind == plan.Pointer {
			n = n.Elem
		}
		return fault.For(err, n.Type)
	}
	switch {
	case kind == token.KindNil && n.OnNil != plan.NilIsValue:
		setNil(n, v)
		return r.Nil()
	case kind == token.KindTag && n.UnwrapsTags && (!n.TimeByTag || tagsOf(r).holdsNil(r)):
		return tagsOf(r).decodeContent(r, n, v)
	}
	switch n.Kind {
	case plan.Bytes, plan.Slice:
		return DecodeSlice(r, n, v, kind)
	case plan.ByteArray, plan.Array:
		return DecodeArray(r, n, v, kind)
	case plan.Map:
		return decodeMap(r, n, v, kind)
	case plan.Pointer:
		if isNil(v) {
			if err := r.In().Charge(1, n.Elem.Type.Size(), r.Offset()); err != nil {
				return err
			}
			r.In().Revive(v, 1)
		}
		if isNil(v) {
			v.Set(reflect.New(n.Elem.Type))
		}
		return n.Elem.Decode(r, v.Elem())
	case plan.Struct:
		return decodeStruct(r, n, v, kind, "")
	case plan.Interface:
		return decodeInterface(r, n, v, kind)
	case plan.Union:
		return n.Union.Walker.Decode(r, n, v)
	case plan.Convert, plan.Custom:
		return decodeByHook(r, n, v)
	}
	return decodeOther(r, n, v, kind)
}

func decodeByHook(r token.Reader, n *plan.Node, v reflect.Value) (err error) {
	in, at := r.In(), r.Offset()
	if err := in.Hop(at); err != nil {
		return err
	}
	if n.Kind == plan.Convert {
		err = n.Extension.Walker.Decode(r, n, v)
	} else {
		err = fault.Hook(plan.Guard(n.Guards(v), func() error { return n.Hook.Decode(r, v) }), at)
	}
	in.Unhop()
	return err
}

// decodeOther has the kinds that seldom nest, so that their variables are not on the
// stack at each level.
func decodeOther(r token.Reader, n *plan.Node, v reflect.Value, kind token.Kind) error {
	at := r.Offset()
	switch n.Kind {
	case plan.Bool:
		return set(func(x bool) { v.SetBool(x) })(r.Bool())
	case plan.Int:
		return set(func(x int64) { v.SetInt(x) })(r.Int(n.Bits))
	case plan.Uint:
		return set(func(x uint64) { v.SetUint(x) })(r.Uint(n.Bits))
	case plan.Float:
		return set(func(f float64) { setFloat(v, f) })(r.Float(n.Bits))
	case plan.String:
		return set(func(s string) { v.SetString(s) })(r.String())
	case plan.Complex:
		return decodeComplex(r, n, v, kind)
	case plan.Seq:
		return DecodeSeq(r, n, v, func(elements reflect.Value) error { return DecodeSlice(r, n, elements, kind) })
	case plan.Time:
		return readTime(r, pointerTo(v).(*time.Time))
	case plan.BigInt:
		return r.BigInt(pointerTo(v).(token.Big))
	case plan.Raw:
		view, err := Raw(r, n.Planner)
		if err != nil {
			return err
		}
		return set(func(data []byte) { v.SetBytes(data) })(r.In().OwnBytes(view, at))
	case plan.Tag, plan.Ext, plan.Simple:
		return decodeMark(r, n, v, kind)
	case plan.Binary, plan.Text:
		return decodeUnmarshaler(r, n, v, kind)
	}
	return token.Refuse(r, fault.New(fault.ErrUnsupported, at, "%s", n.Why))
}

// Peek returns the kind of the next value, as n sees it.
func Peek(r token.Reader, n *plan.Node) (token.Kind, error) {
	if n.Peek != nil {
		return n.Peek(r)
	}
	return r.Peek()
}

// setNil does to v what nil in the input does.
func setNil(n *plan.Node, v reflect.Value) {
	for n.OnNil == plan.NilZeroesPointee && v.Kind() == reflect.Pointer && !isNil(v) {
		v = v.Elem()
	}
	if n.OnNil != plan.NilLeaves {
		v.SetZero()
	}
}

// set returns a function that passes the result of a read to store, unless the read failed.
// A function literal is inlined with it, where a method value would add a wrapper.
func set[T any](store func(T)) func(T, error) error {
	return func(x T, err error) error {
		if err == nil {
			store(x)
		}
		return err
	}
}

// isNil is v.IsNil, which takes over a hundred bytes wherever it is inlined.
//
//go:noinline
func isNil(v reflect.Value) bool { return v.IsNil() }

func mismatch(r token.Reader, found token.Kind, want string) error {
	return token.Refuse(r, fault.Mismatch(r.Offset(), found.String(), want))
}

// decodeComplex reads an array of the two parts, or a real number.
func decodeComplex(r token.Reader, n *plan.Node, v reflect.Value, kind token.Kind) error {
	if kind != token.KindArray && !n.Exact {
		return set(func(re float64) { setParts(v, [2]float64{re}) })(r.Float(n.Bits))
	}
	var parts [2]float64
	at := r.Offset()
	count, err := ReadArray(r, nil, func(i int) (err error) {
		if i >= len(parts) {
			return Skip(r, n.Planner)
		}
		parts[i], err = r.Float(n.Bits)
		return AtIndex(err, i)
	})
	if err == nil && count != len(parts) {
		err = fault.New(fault.ErrType, at, "found an array of %d, want a real and an imaginary part", count)
	}
	if err == nil {
		setParts(v, parts)
	}
	return err
}

func decodeUnmarshaler(r token.Reader, n *plan.Node, v reflect.Value, kind token.Kind) error {
	if !n.Exact && (kind == token.KindTime || kind == token.KindExt) {
		if t := embeddedTime(v, 0); t != nil { // whose promoted method is what wrote bytes
			return readTime(r, t)
		}
	}
	at := r.Offset()
	data, err := readMarshaled(r, n)
	if err != nil {
		return err
	}
	// Another program writes an address or a UUID as text. Yet a string may
	// also be bytes in the old dialect of MessagePack, so both get their turn.
	if text, ok := pointerTo(v).(encoding.TextUnmarshaler); ok && n.Kind == plan.Binary && kind == token.KindString {
		err = plan.Guard(n.Guards(v), func() error { return text.UnmarshalText(data) })
		if err == nil || !n.Planner.Traits.BytesInStrings {
			return fault.Hook(err, at)
		}
	}
	return Unmarshal(n, v, data, at)
}

// readMarshaled consumes what the method of a Binary or Text node is given.
func readMarshaled(r token.Reader, n *plan.Node) ([]byte, error) {
	if n.Kind == plan.Text {
		return r.Text()
	}
	return r.Bytes()
}

func readTime(r token.Reader, target *time.Time) error {
	t, err := r.Time()
	if err == nil {
		*target = t
	}
	return err
}

// embeddedTime returns the time.Time that v, which lies at the given depth of embedding,
// is or embeds, or nil. It sets a nil pointer that leads straight to one.
func embeddedTime(v reflect.Value, depth int) *time.Time {
	const deepest = 8 // an embedded pointer may lead back
	if v.CanInterface() {
		switch t := pointerTo(v).(type) {
		case *time.Time:
			return t
		case **time.Time:
			*t = cmp.Or(*t, new(time.Time))
			return *t
		}
	}
	v = reflect.Indirect(v)
	for i := 0; depth < deepest && v.Kind() == reflect.Struct && i < v.NumField(); i++ {
		if v.Type().Field(i).Anonymous {
			if t := embeddedTime(v.Field(i), depth+1); t != nil {
				return t
			}
		}
	}
	return nil
}

// Unmarshal calls the method of a Binary or Text node with the data from offset at.
func Unmarshal(n *plan.Node, v reflect.Value, data []byte, at int) error {
	return fault.Hook(plan.Guard(n.Guards(v), func() error { return CallUnmarshaler(n, pointerTo(v), data) }), at)
}

// CallUnmarshaler is to [Unmarshal] what [CallMarshaler] is to Marshal.
func CallUnmarshaler(n *plan.Node, self any, data []byte) error {
	if n.Kind == plan.Binary {
		return self.(encoding.BinaryUnmarshaler).UnmarshalBinary(slices.Clip(data))
	}
	return self.(encoding.TextUnmarshaler).UnmarshalText(slices.Clip(data))
}
