package walk

import (
	"encoding"
	"reflect"
	"slices"
	"strconv"
	"time"

	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/token"
)

// Decode reads the next value into the addressable value v as n says.
func Decode(r token.Reader, n *plan.Node, v reflect.Value) error {
	if err := decode(token.ReaderOf(r), n, v); err != nil {
		return fault.For(err, n.Type)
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
	in, at := r.In(), r.Offset()
	switch {
	case kind == token.KindNil && n.OnNil != plan.NilIsValue:
		setNil(n, v)
		return r.Nil()
	case kind == token.KindTag && n.UnwrapsTags && (!n.TimeByTag || atTaggedNil(r)):
		return decodeUntagged(r, n, v)
	}
	switch n.Kind {
	case plan.Bool:
		return set(v.SetBool)(r.Bool())
	case plan.Int:
		return set(v.SetInt)(r.Int(n.Bits))
	case plan.Uint:
		return set(v.SetUint)(r.Uint(n.Bits))
	case plan.Float:
		return set(func(f float64) { setFloat(v, f) })(r.Float(n.Bits))
	case plan.String:
		return set(v.SetString)(r.String())
	case plan.Bytes, plan.Slice:
		return DecodeSlice(r, n, v, kind)
	case plan.ByteArray, plan.Array:
		if n.BytesFrom.Has(kind) && !n.KeepsRest {
			return decodeAllBytes(r, v)
		}
		return DecodeArray(r, n, v, kind)
	case plan.Complex:
		return decodeComplex(r, n, v, kind)
	case plan.Map:
		return decodeMap(r, n, v, kind)
	case plan.Pointer:
		if v.IsNil() {
			if err := in.Charge(1, n.Elem.Type.Size(), at); err != nil {
				return err
			}
			v.Set(reflect.New(n.Elem.Type))
		}
		return n.Elem.Decode(r, v.Elem())
	case plan.Struct:
		return decodeStruct(r, n, v, kind, "")
	case plan.Interface:
		return decodeInterface(r, n, v, kind)
	case plan.Seq:
		return DecodeSeq(n, v, func(elements reflect.Value) error { return DecodeSlice(r, n, elements, kind) })
	case plan.Time:
		return set(func(t time.Time) { *as[*time.Time](v) = t })(r.Time())
	case plan.BigInt:
		return r.BigInt(as[token.Big](v))
	case plan.Raw:
		view, err := Raw(r, n.Planner)
		if err != nil {
			return err
		}
		return set(v.SetBytes)(in.OwnBytes(view, at))
	case plan.Tag, plan.Ext, plan.Simple:
		return decodeMark(r, n, v, kind)
	case plan.Binary, plan.Text:
		return decodeUnmarshaler(r, n, v, kind)
	case plan.Convert:
		return hopIn(r, func() error { return n.Extension.Walker.Decode(r, n, v) })
	case plan.Union:
		return n.Union.Walker.Decode(r, n, v)
	case plan.Custom:
		return hopIn(r, func() error {
			return fault.Hook(plan.Guard(n.Guards(v), func() error { return n.Hook.Decode(r, v) }), at)
		})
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
	for n.OnNil == plan.NilZeroesPointee && v.Kind() == reflect.Pointer && !v.IsNil() {
		v = v.Elem()
	}
	if n.OnNil != plan.NilLeaves {
		v.SetZero()
	}
}

// set returns a function that passes the result of a read to store, unless the read failed.
func set[T any](store func(T)) func(T, error) error {
	return func(x T, err error) error {
		if err == nil {
			store(x)
		}
		return err
	}
}

func hopIn(r token.Reader, read func() error) error {
	if err := r.In().Hop(r.Offset()); err != nil {
		return err
	}
	err := read()
	r.In().Unhop()
	return err
}

func mismatch(r token.Reader, found token.Kind, want string) error {
	return token.Refuse(r, fault.Mismatch(r.Offset(), found.String(), want))
}

// decodeAllBytes reads exactly as many bytes as the array v holds. Such an array is
// mostly a hash or a key, which padding would turn into another.
func decodeAllBytes(r token.Reader, v reflect.Value) error {
	at := r.Offset()
	data, err := r.Bytes()
	switch {
	case err != nil:
		return err
	case len(data) > v.Len():
		return fault.New(fault.ErrOverflow, at, "%d bytes do not fit", len(data))
	case len(data) < v.Len():
		return fault.Mismatch(at, strconv.Itoa(len(data))+" bytes", strconv.Itoa(v.Len()))
	}
	copy(v.Bytes(), data)
	return nil
}

// decodeComplex reads an array of the two parts, or a real number.
func decodeComplex(r token.Reader, n *plan.Node, v reflect.Value, kind token.Kind) error {
	if kind != token.KindArray {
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
	at := r.Offset()
	read := r.Bytes
	if n.Kind == plan.Text {
		read = r.Text
	}
	data, err := read()
	if err != nil {
		return err
	}
	// Another program writes an address or a UUID as text. Yet a string may
	// also be bytes in the old dialect of MessagePack, so both get their turn.
	if text, ok := v.Addr().Interface().(encoding.TextUnmarshaler); ok && n.Kind == plan.Binary && kind == token.KindString {
		err = plan.Guard(n.Guards(v), func() error { return text.UnmarshalText(data) })
		if err == nil || !n.Planner.Traits.BytesInStrings {
			return fault.Hook(err, at)
		}
	}
	return Unmarshal(n, v, data, at)
}

// Unmarshal calls the method of a Binary or Text node with the data from offset at.
func Unmarshal(n *plan.Node, v reflect.Value, data []byte, at int) error {
	return fault.Hook(plan.Guard(n.Guards(v), func() error {
		if n.Kind == plan.Binary {
			return as[encoding.BinaryUnmarshaler](v).UnmarshalBinary(slices.Clip(data))
		}
		return as[encoding.TextUnmarshaler](v).UnmarshalText(slices.Clip(data))
	}), at)
}
