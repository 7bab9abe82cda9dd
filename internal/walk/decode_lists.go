package walk

import (
	"reflect"

	"github.com/godwit-codec/godwit/internal/fast"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/token"
)

// A SliceFiller reads the elements of one slice. A format whose reference reads
// lengths by itself shares it with this package.
type SliceFiller struct {
	node   *plan.Node
	slice  reflect.Value
	length int // as stated, or Uncounted
	at     int
}

// StartSlice pays for the slice v of n, whose input at offset at states length,
// and gives it as many zero elements as it has paid for.
func StartSlice(in *token.Input, n *plan.Node, v reflect.Value, length, at int) (SliceFiller, error) {
	paid, err := in.Reserve(&n.Cost, length, at)
	switch {
	case err != nil:
	case v.IsNil() || v.Cap() < paid:
		v.Set(reflect.MakeSlice(v.Type(), paid, paid))
	default:
		v.SetLen(paid)
		v.Clear()
	}
	return SliceFiller{n, v, length, at}, err
}

// Element reads element i, which follows those that have been read.
func (f *SliceFiller) Element(r token.Reader, i int) error {
	if i == f.slice.Len() {
		if err := f.extend(r.In(), i); err != nil {
			return err
		}
	}
	return atIndex(f.node.Elem.Decode(r, f.slice.Index(i)), i)
}

// extend adds at least one zero element to the have that the slice has.
func (f *SliceFiller) extend(in *token.Input, have int) error {
	v, more := f.slice, 1
	if f.length != token.Uncounted {
		more = min(have, f.length-have)
		if err := in.ChargeItems(&f.node.Cost, more, f.at); err != nil {
			return err
		}
		v.Grow(more)
	} else if have == v.Cap() {
		if err := in.ChargeItems(&f.node.Cost, fast.Doubled(have), f.at); err != nil {
			return err
		}
		v.Grow(fast.Doubled(have) - have)
	}
	v.SetLen(have + more)
	for i := range more {
		v.Index(have + i).SetZero()
	}
	return nil
}

func decodeSlice(r token.Reader, n *plan.Node, v reflect.Value) error {
	var f SliceFiller
	at := r.Offset()
	_, err := ReadArray(r, func(length int) (err error) {
		f, err = StartSlice(r.In(), n, v, length, at)
		return err
	}, func(i int) error { return f.Element(r, i) })
	return err
}

// decodeArray fills a Go array, drops what does not fit and zeroes the rest.
func decodeArray(r token.Reader, n *plan.Node, v reflect.Value) error {
	begun := false
	count, err := ReadArray(r, func(int) error { begun = true; return nil }, func(i int) error {
		if i >= n.Len {
			return surplus(r, n, i)
		}
		return atIndex(n.Elem.Decode(r, v.Index(i)), i)
	})
	for i := count; begun && i < n.Len && (err == nil || fault.IsSoft(err)); i++ {
		v.Index(i).SetZero()
	}
	return err
}

// surplus skips element i, for which n has no place.
func surplus(r token.Reader, n *plan.Node, i int) error {
	if n.RefusesUnknown {
		if _, err := r.Peek(); err != nil {
			return atIndex(err, i)
		}
		return atIndex(token.Refuse(r, fault.New(fault.ErrUnknownField, r.Offset(), "the target has no place for this element")), i)
	}
	return atIndex(r.Skip(), i)
}

// DecodeSeq has readSlice collect the elements of the sequence n, and sets v to an
// iterator over them.
func DecodeSeq(n *plan.Node, v reflect.Value, readSlice func(reflect.Value) error) error {
	elements := reflect.New(reflect.SliceOf(n.Elem.Type)).Elem()
	if err := readSlice(elements); err != nil {
		return err
	}
	v.Set(reflect.MakeFunc(n.Type, func(args []reflect.Value) []reflect.Value {
		for i := range elements.Len() {
			if !args[0].Call([]reflect.Value{elements.Index(i)})[0].Bool() {
				break
			}
		}
		return nil
	}))
	return nil
}
