// Package walk is the reference back end: a plain walk of a plan with reflect
// and tokens. It defines what the other back ends must do.
//
// It handles one node and leaves the children to [plan.Node.Encode] and
// [plan.Node.Decode]. An engine can therefore hand it any case that it has no
// shortcut for, errors included, and still run the values inside that case.
package walk

import (
	"encoding"
	"iter"
	"reflect"
	"time"

	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/token"
)

// Encode writes the addressable value v as n says.
func Encode(w token.Writer, n *plan.Node, v reflect.Value) error {
	if err := encode(token.WriterOf(w), n, v); err != nil {
		return FailedWrite(w, n, v, err)
	}
	return nil
}

func encode(w token.Writer, n *plan.Node, v reflect.Value) error {
	if n.WritesNil && isNil(v) {
		return w.Nil()
	}
	switch n.Kind {
	case plan.Bool:
		return w.Bool(v.Bool())
	case plan.Int:
		return writeInteger(w, n, uint64(v.Int()))
	case plan.Uint, plan.Simple:
		return writeInteger(w, n, v.Uint())
	case plan.Float:
		return w.Float(floatOf(v), n.Bits)
	case plan.String:
		return w.String(v.String())
	case plan.Bytes, plan.ByteArray:
		return w.Bytes(v.Bytes())
	case plan.Complex:
		parts := partsOf(v)
		return WriteArray(w, 2, func(i int) error { return w.Float(parts[i], n.Bits) })
	case plan.Array, plan.Slice:
		return WriteArray(w, v.Len(), func(i int) error { return n.Elem.Encode(w, v.Index(i)) })
	case plan.Map:
		return encodeMap(w, n, v)
	case plan.Pointer:
		return n.Elem.Encode(w, v.Elem())
	case plan.Struct:
		return encodeStruct(w, n, v, nil)
	case plan.Interface:
		if n.Hook != nil && n.HookTakes(*pointerTo(v).(*any)) {
			return n.Hook.Encode(w, v)
		}
		return EncodeDynamic(w, n.Planner, v.Elem())
	case plan.Seq:
		return encodeSeq(w, n, v)
	case plan.Time:
		return w.Time(*pointerTo(v).(*time.Time))
	case plan.BigInt:
		return w.BigInt(pointerTo(v).(token.Big))
	case plan.Raw:
		if v.Len() == 0 {
			return w.Nil()
		}
		return w.Raw(v.Bytes())
	case plan.Tag:
		tag := pointerTo(v).(*token.Tag)
		return writeTagged(w, tag.Number, n.Elem, reflect.ValueOf(&tag.Content).Elem())
	case plan.Ext:
		return token.Marks(w).Ext(*pointerTo(v).(*token.Ext))
	case plan.Binary, plan.Text:
		return encodeMarshaler(w, n, v)
	case plan.Union:
		return n.Union.Walker.Encode(w, n, v)
	case plan.Convert, plan.Custom:
		return encodeByHook(w, n, v)
	}
	return fault.Unsupported("%s", n.Why)
}

// writeInteger writes the Int, Uint or Simple node n, whose value x holds in two's complement.
func writeInteger(w token.Writer, n *plan.Node, x uint64) error {
	switch {
	case n.Kind == plan.Simple:
		return token.Marks(w).Simple(token.Simple(x))
	case n.Lead != 0:
		return w.(token.FixedWriter).Fixed(n.Lead, x, n.Bits)
	case n.Kind == plan.Int:
		return w.Int(int64(x))
	}
	return w.Uint(x)
}

// pointerTo returns the address of v in an interface.
//
//go:noinline
func pointerTo(v reflect.Value) any { return v.Addr().Interface() }

// Addressable returns an addressable copy of v.
//
//go:noinline
func Addressable(v reflect.Value) reflect.Value {
	c := reflect.New(v.Type()).Elem()
	c.Set(v)
	return c
}

func encodeByHook(w token.Writer, n *plan.Node, v reflect.Value) (err error) {
	out := w.Out()
	if err := out.Hop(); err != nil {
		return err
	}
	if n.Kind == plan.Convert {
		err = n.Extension.Walker.Encode(w, n, v)
	} else {
		err = plan.Guard(n.Guards(v), func() error { return n.Hook.Encode(w, v) })
	}
	out.Unhop()
	return err
}

// EncodeDynamic writes the value that an interface holds. A pointer counts as a hop.
func EncodeDynamic(w token.Writer, p *plan.Planner, held reflect.Value) error {
	isPointer := held.Kind() == reflect.Pointer
	if isPointer {
		if err := w.Out().Hop(); err != nil {
			return err
		}
	}
	err := p.Node(held.Type()).Encode(w, Addressable(held))
	if isPointer {
		w.Out().Unhop()
	}
	return err
}

// WriteArray writes an array of n elements, each by a call of element.
//
//go:noinline
func WriteArray(w token.Writer, n int, element func(i int) error) error {
	return writeElements(w, n, func(i int) error { return AtIndex(element(i), i) })
}

// writeElements is [WriteArray] for an element function that adds its own step to an error.
func writeElements(w token.Writer, n int, element func(i int) error) error {
	out := w.Out()
	if err := out.Enter(); err != nil {
		return err
	}
	if err := w.BeginArray(n); err != nil {
		return err
	}
	for i := range n {
		if err := w.Element(i); err != nil {
			return err
		}
		if err := element(i); err != nil {
			return err
		}
		out.Buf = out.Spill(out.Buf)
	}
	out.Leave()
	return w.EndArray(n, n)
}

func encodeSeq(w token.Writer, n *plan.Node, v reflect.Value) error {
	if isNil(v) {
		return WriteArray(w, 0, nil)
	}
	out := w.Out()
	if err := out.Enter(); err != nil {
		return err
	}
	if err := w.BeginArray(token.Uncounted); err != nil {
		return err
	}
	var element reflect.Value
	count := 0
	for x := range Elements(v) {
		element = renewed(element, n.Elem)
		element.Set(x)
		if err := writeYielded(w, n.Elem, element, count); err != nil {
			return err
		}
		count++
	}
	out.Leave()
	return w.EndArray(token.Uncounted, count)
}

// writeYielded writes v, which is element i of a sequence.
func writeYielded(w token.Writer, n *plan.Node, v reflect.Value, i int) error {
	if err := w.Element(i); err != nil {
		return err
	}
	if err := n.Encode(w, v); err != nil {
		return AtIndex(err, i)
	}
	out := w.Out()
	out.Buf = out.Spill(out.Buf)
	return out.SinkErr // the sequence may never end
}

// Elements ranges over the iterator v. It does what v.Seq does for a function,
// without linking what that needs for other kinds.
func Elements(v reflect.Value) iter.Seq[reflect.Value] {
	return func(yield func(reflect.Value) bool) {
		yieldType := v.Type().In(0)
		more := reflect.New(yieldType.Out(0)).Elem()
		v.Call([]reflect.Value{reflect.MakeFunc(yieldType, func(args []reflect.Value) []reflect.Value {
			more.SetBool(yield(args[0]))
			return []reflect.Value{more}
		})})
	}
}

func encodeMarshaler(w token.Writer, n *plan.Node, v reflect.Value) error {
	data, err := Marshal(nil, n, v)
	if err != nil {
		return err
	}
	if n.Kind == plan.Binary || n.ResultIsBytes {
		return w.Bytes(data)
	}
	return w.String(string(data))
}

// Marshal calls the method of a Binary or Text node, or a hook's ToContent. An appender works in scratch.
func Marshal(scratch []byte, n *plan.Node, v reflect.Value) (data []byte, err error) {
	err = plan.Guard(n.Guards(v), func() (err error) {
		data, err = CallMarshaler(scratch, n, pointerTo(v))
		return err
	})
	return data, fault.Hook(err, fault.NoOffset)
}

// CallMarshaler is [Marshal] for a node that is not Guarded, given a pointer to the
// value. It returns the method's own error, which is for [fault.Hook].
func CallMarshaler(scratch []byte, n *plan.Node, self any) ([]byte, error) {
	switch {
	case n.Kind == plan.Custom:
		return n.Hook.ToContent(self)
	case n.Kind == plan.Binary && n.Appends:
		return self.(encoding.BinaryAppender).AppendBinary(scratch[:0])
	case n.Kind == plan.Binary:
		return self.(encoding.BinaryMarshaler).MarshalBinary()
	case n.Appends:
		return self.(encoding.TextAppender).AppendText(scratch[:0])
	}
	return self.(encoding.TextMarshaler).MarshalText()
}
