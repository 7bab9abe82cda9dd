package gocodec

import (
	"reflect"

	"github.com/godwit-codec/godwit/internal/core"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/token"
	"github.com/godwit-codec/godwit/internal/walk"
)

// This file takes what a caller passes to Decode to the back end that can read it.

// target reads into what the caller passed.
func (d *Decoder) target(x any) error {
	if t := reflect.TypeOf(x); t == d.lastTarget && t != nil {
		if v := reflect.ValueOf(x).Elem(); v.IsValid() {
			return d.child(d.lastNode, v)
		}
	}
	v, reflected := x.(reflect.Value)
	if !reflected {
		v = reflect.ValueOf(x)
	}
	switch kind := v.Kind(); {
	case kind == reflect.Invalid:
		return d.noTarget(fault.Usage("the target is nil"))
	case kind == reflect.Pointer && !v.IsNil() && v.Type().Elem() == d.Library.Raw && !d.Library.Edition.NilClears:
		return d.whole(func() error { return d.raw(nil, v.Elem()) }) // even nil is kept
	case kind == reflect.Pointer && !v.IsNil():
		v = v.Elem()
		if !reflected {
			d.lastTarget, d.lastNode = reflect.TypeOf(x), d.profile.Decoding.Node(v.Type())
		}
	case v.CanSet():
	case kind != reflect.Pointer && kind != reflect.Map && kind != reflect.Slice && kind != reflect.Chan:
		return d.noTarget(fault.For(fault.Usage("the target is no pointer, map, slice or channel"), v.Type()))
	case v.IsNil():
		return d.noTarget(fault.For(fault.Usage("the target is nil"), v.Type()))
	default:
		return d.inPlace(v)
	}
	return d.child(d.profile.Decoding.Node(v.Type()), v)
}

// noTarget returns err, the reason why nothing can be set, unless the input is a nil that needs no target.
func (d *Decoder) noTarget(err error) error {
	if !d.Library.Edition.NilClears {
		return err
	}
	if kind, _ := d.r.Peek(); kind == token.KindNil {
		return d.r.Nil()
	}
	return err
}

// inPlace reads into a map, a slice or a channel that was passed by value.
func (d *Decoder) inPlace(v reflect.Value) error {
	n := d.profile.Decoding.Node(v.Type())
	if v.Kind() != reflect.Slice || n.Kind == plan.Custom {
		return d.child(n, walk.Addressable(v))
	}
	return d.whole(func() error {
		kind, err := walk.Peek(d.r, n)
		if err != nil || kind == token.KindNil {
			return d.r.Nil()
		}
		return walk.DecodeArray(d.r, n, v, kind)
	})
}

// child reads into the addressable value v with the best back end that can.
func (d *Decoder) child(n *plan.Node, v reflect.Value) error {
	switch {
	case d.inKey: // an engine knows no keys of this kind
	case !d.in.Piecemeal:
		return d.run(n, v)
	case !holdsChannel(n.Type) && !d.isSelfer(n):
		return d.whole(func() error { return d.run(n, v) })
	}
	d.arrived = false
	return walk.Decode(d.native, n, v)
}

// run reads a value that has arrived by n's program.
func (d *Decoder) run(n *plan.Node, v reflect.Value) error {
	program, ref := core.DecoderOf(n), core.RefTo(v)
	switch {
	case d.in.Depth+d.in.Hops > 0:
	case program.Flat != nil && d.in.Pos == 0 && program.Flat(d.in.Buf, ref):
		d.in.Pos = len(d.in.Buf)
		return nil
	case d.wantsDraft():
		return d.byDraft(n, v)
	}
	return program.Run(d.native, ref)
}

// isSelfer reports whether a Selfer's method reads n. It may pass on a part of its value
// before the rest has arrived.
func (d *Decoder) isSelfer(n *plan.Node) bool {
	return n.Kind == plan.Custom && n.Elem == nil && plan.Implements(n.Type, d.Library.Selfer) // an extension has an Elem
}

// whole calls read once the next value has arrived. An engine then finds it in
// the buffer, and the stream is asked for as many bytes at a time as it surely has.
func (d *Decoder) whole(read func() error) error {
	if !d.in.Piecemeal {
		return read()
	}
	if !d.arrived {
		if err := d.r.Load(); err != nil {
			return err
		}
	}
	d.arrived = false
	stream := d.in.Stream
	d.in.Piecemeal = false
	if d.Format == JSON {
		d.in.Stream = nil // its engine would load the value again, by stricter rules
	}
	defer func() { d.in.Piecemeal, d.in.Stream = true, stream }()
	return read()
}
