package compactwalk

import (
	"math/big"
	"reflect"
	"strconv"
	"time"

	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/format/compact/compacttoken"
	"github.com/godwit-codec/godwit/internal/format/compact/compactwire"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/walk"
)

// Decode reads the next value into the addressable value v as n says.
func Decode(r *compacttoken.Reader, n *plan.Node, v reflect.Value) error {
	if err := decode(r, n, v); err != nil {
		return fault.For(err, n.Type)
	}
	return nil
}

func decode(r *compacttoken.Reader, n *plan.Node, v reflect.Value) error {
	switch at := r.Offset(); n.Kind {
	case plan.Bool:
		return set(v.SetBool)(r.Bool())
	case plan.Int:
		if n.Bits == 8 {
			return store[int8](v)(r.Int8())
		}
		return set(v.SetInt)(r.Int(n.Bits))
	case plan.Uint:
		if n.Bits == 8 {
			return store[uint8](v)(r.Uint8())
		}
		return set(v.SetUint)(r.Uint(n.Bits))
	case plan.Float:
		if n.Bits == 32 {
			return store[float32](v)(r.Float32())
		}
		return set(v.SetFloat)(r.Float(64))
	case plan.Complex:
		return decodeComplex(r, n, v)
	case plan.String:
		return set(v.SetString)(r.String())
	case plan.Bytes:
		return decodeBytes(r, v)
	case plan.ByteArray:
		return set(func(view []byte) { copy(v.Bytes(), view) })(r.Content(n.Len, at))
	case plan.Array, plan.Struct:
		return decodeParts(r, n, v)
	case plan.Slice:
		return decodeSlice(r, n, v)
	case plan.Seq:
		return walk.DecodeSeq(r, n, v, func(elements reflect.Value) error { return decodeSlice(r, n, elements) })
	case plan.Map:
		return decodeMap(r, n, v)
	case plan.Pointer:
		return decodePointer(r, n, v)
	case plan.Time:
		return store[time.Time](v)(r.Time())
	case plan.BigInt:
		return r.BigInt(addr[big.Int](v))
	case plan.Binary, plan.Text:
		return decodeUnmarshaler(r, n, v)
	case plan.Convert:
		return decodeExtension(r, n, v)
	case plan.Union:
		return decodeUnion(r, n, v)
	case plan.Interface, plan.Custom, plan.Tag, plan.Ext, plan.Simple:
		return decodeDescribed(r, n, v)
	default:
		return fault.New(fault.ErrUnsupported, at, "%s", n.Why)
	}
}

// set returns a function that passes the result of a read to keep, unless the read failed.
func set[T any](keep func(T)) func(T, error) error {
	return func(x T, err error) error {
		if err == nil {
			keep(x)
		}
		return err
	}
}

// store is set for v, whose underlying type is T's.
func store[T any](v reflect.Value) func(T, error) error { return set(func(x T) { *addr[T](v) = x }) }

func decodeComplex(r *compacttoken.Reader, n *plan.Node, v reflect.Value) error {
	if r.Calls == nil {
		if err := r.Need(uint64(compacttoken.MinSize(n)), r.Pos); err != nil {
			return err
		}
	}
	if n.Bits == 32 {
		re, err := r.Float32()
		if err != nil {
			return err
		}
		return set(func(im float32) { *addr[complex64](v) = complex(re, im) })(r.Float32())
	}
	re, err := r.Float(64)
	if err != nil {
		return err
	}
	return set(func(im float64) { v.SetComplex(complex(re, im)) })(r.Float(64))
}

func decodeBytes(r *compacttoken.Reader, v reflect.Value) error {
	return set(func(data []byte) {
		if len(data) == 0 {
			v.SetLen(0) // nil stays nil
		} else {
			v.SetBytes(data)
		}
	})(r.Bytes())
}

func decodeParts(r *compacttoken.Reader, n *plan.Node, v reflect.Value) error {
	if compacttoken.Blank(n) {
		return nil
	}
	if err := r.Enter(r.Offset()); err != nil {
		return err
	}
	err := eachPart(n, v, func(part *plan.Node, value reflect.Value) error { return part.Decode(r, value) })
	r.Leave()
	return err
}

// present reads the bool before a value that may be nil, and clears v if it is.
func present(r *compacttoken.Reader, v reflect.Value) (bool, error) {
	found, err := r.Bool()
	if err == nil && !found {
		v.SetZero()
	}
	return found && err == nil, err
}

func decodePointer(r *compacttoken.Reader, n *plan.Node, v reflect.Value) error {
	at := r.Offset()
	if found, err := present(r, v); !found {
		return err
	}
	if v.IsNil() {
		if err := r.Charge(1, n.Elem.Type.Size(), at); err != nil {
			return err
		}
		r.Revive(v, 1)
	}
	if v.IsNil() {
		v.Set(reflect.New(n.Elem.Type))
	}
	return n.Elem.Decode(r, v.Elem())
}

func decodeUnmarshaler(r *compacttoken.Reader, n *plan.Node, v reflect.Value) error {
	at, read := r.Offset(), r.Bytes
	if n.Kind == plan.Text {
		read = r.Text
	}
	data, err := read()
	if err != nil {
		return err
	}
	return walk.Unmarshal(n, v, data, at)
}

func decodeExtension(r *compacttoken.Reader, n *plan.Node, v reflect.Value) error {
	at := r.Offset()
	if n.WritesNil {
		if found, err := present(r, v); !found {
			return err
		}
	}
	if err := r.Hop(at); err != nil {
		return err
	}
	if err := r.Charge(1, max(n.Elem.Type.Size(), 1), at); err != nil {
		return err
	}
	converted := reflect.New(n.Elem.Type).Elem()
	if err := n.Elem.Decode(r, converted); err != nil {
		return err
	}
	r.Unhop()
	return walk.Convert(r.In(), n, v, converted, at)
}

func decodeDescribed(r *compacttoken.Reader, n *plan.Node, v reflect.Value) error {
	data, err := r.View()
	switch {
	case err != nil:
		return err
	case len(data) == 0 && n.Kind == plan.Interface:
		v.SetZero()
		return nil
	}
	return CodecOf(n).Decode(r, data, n, v)
}

func decodeUnion(r *compacttoken.Reader, n *plan.Node, v reflect.Value) error {
	at := r.Offset()
	variant, err := decodeLabel(r, n.Union)
	if err != nil {
		return err
	}
	if variant == nil {
		v.SetZero()
		return nil
	}
	if err := r.Enter(at); err != nil {
		return err
	}
	if err := r.Charge(1, variant.Type.Size(), at); err != nil {
		return err
	}
	held := reflect.New(variant.Type).Elem()
	if err := variant.Node.Decode(r, held); err != nil {
		return fault.At(err, fault.Name(variant.Name))
	}
	r.Leave()
	v.Set(held)
	return nil
}

// decodeLabel returns the variant that follows, or nil for a nil interface.
func decodeLabel(r *compacttoken.Reader, u *plan.Variants) (*plan.Variant, error) {
	at := r.Offset()
	lead, err := r.Uint8()
	var name []byte
	switch {
	case err != nil || lead == compactwire.NilVariant:
		return nil, err
	case lead == compactwire.NamedVariant:
		name, err = r.Text()
	case lead == compactwire.NumberedVariant:
		var number int64
		number, err = r.Int(64)
		name = strconv.AppendInt(nil, number, 10)
	default:
		err = fault.New(fault.ErrSyntax, at, "byte 0x%02x starts no variant", lead)
	}
	if err != nil {
		return nil, err
	}
	variant := u.Named(string(name))
	switch {
	case variant == nil:
		return nil, walk.UnknownVariant(string(name), at)
	case variant.Numbered != (lead == compactwire.NumberedVariant) && r.RequiresCanonical():
		return nil, compacttoken.NotCanonical(at, "a variant's label of the wrong kind")
	}
	return variant, nil
}
