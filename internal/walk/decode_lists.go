package walk

import (
	"reflect"
	"strconv"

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
	begun  bool // Start has been called
}

// NewSliceFiller returns the filler of the slice v of n, whose input is at offset at.
func NewSliceFiller(n *plan.Node, v reflect.Value, at int) *SliceFiller {
	return &SliceFiller{node: n, slice: v, at: at}
}

// Start pays for the slice, whose input states length, and gives it at least as many
// elements as it has paid for. They are zero, bar those that it had if its node Merges.
func (f *SliceFiller) Start(in *token.Input, length int) error {
	n, v := f.node, f.slice
	f.length, f.begun = length, true
	paid, err := in.Reserve(&n.Cost, length, f.at)
	if err != nil {
		return err
	}
	if n.Planner.Traits.KeepsElement == nil { // which must not see what a spare holds
		in.Revive(v, paid)
	}
	room := v.Cap()
	if n.MergesSpare {
		v.SetLen(room)
	}
	switch kept := v.Len(); {
	case n.RegrowsZero && length > room:
		f.replace(paid)
	case n.InPlace && kept > 0: // it keeps its length until the end
	case n.Merges && kept > 0:
		addZeros(in, v, max(paid-kept, 0))
	case isNil(v) || room < paid:
		f.replace(paid)
	default:
		v.SetLen(paid)
		in.ZeroFrom(v, 0)
	}
	return nil
}

// replace makes the slice a new one of the given length.
func (f *SliceFiller) replace(length int) {
	f.slice.Set(reflect.MakeSlice(f.slice.Type(), length, length))
}

// addZeros appends count zero elements to the slice v.
func addZeros(in *token.Input, v reflect.Value, count int) {
	have := v.Len()
	v.Grow(count)
	v.SetLen(have + count)
	in.ZeroFrom(v, have)
}

// Element reads element i, which follows those that have been read.
func (f *SliceFiller) Element(r token.Reader, i int) error {
	if i == f.slice.Len() {
		if err := f.extend(r.In(), i); err != nil {
			return err
		}
	}
	return AtIndex(f.node.Elem.Decode(r, f.slice.Index(i)), i)
}

// extend adds at least one element to the have that the slice has. It is zero, unless
// the format keeps the one that is there.
func (f *SliceFiller) extend(in *token.Input, have int) error {
	v, more := f.slice, 1
	if f.length != token.Uncounted {
		more = min(have, f.length-have)
		if err := in.ChargeItems(&f.node.Cost, more, f.at); err != nil {
			return err
		}
	} else if have == v.Cap() {
		if err := in.ChargeItems(&f.node.Cost, fast.Doubled(have), f.at); err != nil {
			return err
		}
		v.Grow(fast.Doubled(have) - have)
		v.SetCap(fast.Doubled(have)) // so that charges do not depend on the allocator's rounding
	} else if f.node.InPlace {
		v.SetLen(have + 1)
		return nil
	} else if keeps := f.node.Planner.Traits.KeepsElement; keeps != nil {
		v.SetLen(have + 1)
		if keeps(f.node.Elem, v.Index(have)) {
			return nil
		}
		v.SetLen(have)
	}
	addZeros(in, v, more)
	return nil
}

// DecodeSlice reads input of the given kind, which is not nil, into the slice v.
func DecodeSlice(r token.Reader, n *plan.Node, v reflect.Value, kind token.Kind) error {
	if n.BytesFrom.Has(kind) {
		data, err := r.Bytes()
		if err == nil && n.Merges && !r.In().Aliases && len(data) > 0 && len(data) <= v.Cap() {
			data = append(v.Bytes()[:0], data...)
		}
		return set(func(data []byte) { v.SetBytes(data) })(data, err)
	}
	f := NewSliceFiller(n, v, r.Offset())
	count, err := ReadItems(r, n, kind, func(length int) error { return f.Start(r.In(), length) }, func(i int) error { return f.Element(r, i) })
	if err == nil || n.InPlace && f.begun && fault.IsSoft(err) {
		if n.InPlace && count == 0 {
			f.replace(0)
		}
		v.SetLen(count)
	}
	return err
}

// DecodeArray is [DecodeSlice] for a Go array, or a slice that keeps its length.
func DecodeArray(r token.Reader, n *plan.Node, v reflect.Value, kind token.Kind) error {
	if n.BytesFrom.Has(kind) {
		return decodeByteArray(r, n, v)
	}
	at, room, begun := r.Offset(), v.Len(), false
	count, err := ReadItems(r, n, kind, func(length int) error {
		if n.ChecksLength && length > room {
			return n.Planner.Rules.Overfull(at, room)
		}
		begun = true
		return nil
	}, func(i int) error {
		switch overfull := n.Planner.Rules.Overfull; {
		case i < room:
			if !n.Merges {
				v.Index(i).SetZero()
			}
			return AtIndex(n.Elem.Decode(r, v.Index(i)), i)
		case !n.Overfills.Has(kind):
			return AtIndex(Skip(r, n.Planner), i)
		case overfull != nil:
			return overfull(at, room)
		}
		return RefuseElement(r, i)
	})
	if begun && !n.KeepsRest && (err == nil || fault.IsSoft(err)) {
		for i := count; i < room; i++ {
			v.Index(i).SetZero()
		}
	}
	if err == nil {
		err = CheckLength(r.In(), n, count, at)
	}
	return err
}

// CheckLength refuses the array of count elements that has been read from offset at, if
// the array or the struct n needs another number.
func CheckLength(in *token.Input, n *plan.Node, count, at int) error {
	want := n.Len
	if n.Kind == plan.Struct {
		want = len(n.Layout.Fields)
	}
	if !n.NeedsAll || count == want {
		return nil
	}
	e := fault.Mismatch(at, "an array of "+strconv.Itoa(count), "one of "+strconv.Itoa(want))
	if in.Lenient {
		return fault.Soften(e)
	}
	return e
}

// decodeByteArray reads exactly as many bytes as v holds, unless it keeps the rest.
// Such an array is mostly a hash or a key, which padding would turn into another.
func decodeByteArray(r token.Reader, n *plan.Node, v reflect.Value) error {
	at, room := r.Offset(), v.Len()
	data, err := r.Bytes()
	switch overfull := n.Planner.Rules.Overfull; {
	case err != nil:
		return err
	case len(data) > room && n.CutsBytes:
	case len(data) > room && overfull != nil:
		return overfull(at, room)
	case len(data) > room:
		return fault.New(fault.ErrOverflow, at, "%d bytes do not fit", len(data))
	case len(data) < room && !n.KeepsRest:
		return fault.Mismatch(at, strconv.Itoa(len(data))+" bytes", strconv.Itoa(room))
	}
	copy(v.Bytes(), data)
	return nil
}

// RefuseElement refuses element i, for which the target has no place.
func RefuseElement(r token.Reader, i int) error {
	if _, err := r.Peek(); err != nil {
		return AtIndex(err, i)
	}
	return AtIndex(token.Refuse(r, fault.New(fault.ErrUnknownField, r.Offset(), "the target has no place for this element")), i)
}

// DecodeSeq has readSlice collect the elements of the sequence n, and sets v to an
// iterator over them.
func DecodeSeq(r token.Reader, n *plan.Node, v reflect.Value, readSlice func(reflect.Value) error) error {
	const iteratorCost = 192
	if err := r.In().Charge(1, iteratorCost, r.Offset()); err != nil {
		return err
	}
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
