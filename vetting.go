package godwit

import (
	"github.com/godwit-codec/godwit/internal/core"
	"github.com/godwit-codec/godwit/internal/mem"
)

// This file shows tokens to the Vetter of an option such as RequireCanonical. Programs
// show it their own values, with all that a Selfer does inside them. An array's elements
// are looked over one by one, and any other value whole, since its parts depend on each other.

// vetted runs a read of one whole value, once that has been looked over.
func (d *Decoder) vetted(read func() error) error {
	if v, ok := d.p.Vetter.(core.InputVetter); ok {
		if err := v.VetValue(d.r); err != nil {
			return err
		}
	}
	return read()
}

// vetStart looks over the container or the tag that is about to begin.
func (d *Decoder) vetStart() error {
	if v, ok := d.p.Vetter.(core.InputVetter); ok && !d.nested {
		return v.VetStart(d.r)
	}
	return nil
}

// A heldValue is one that an Encoder keeps back until it is whole and has been looked over.
type heldValue struct {
	_      mem.Incomparable
	exists bool
	start  int // in the buffer
	levels int // how many are open around it
}

// hold keeps back the value that is about to start, if it must be looked over.
func (e *Encoder) hold() {
	if _, ok := e.p.Vetter.(core.OutputVetter); ok && !e.nested && !e.held.exists {
		e.held = heldValue{exists: true, start: len(e.out.Buf), levels: len(e.open)}
		e.out.Headed = true
		e.out.Holds++
	}
}

func (e *Encoder) letGo() {
	e.held, e.out.Headed = heldValue{}, false
	e.out.Holds--
}

// beganHeld lets go of the held value if that is the container that has just begun, and its
// head is all that need be known of it.
func (e *Encoder) beganHeld(kind Kind, n int) {
	if kind == KindArray && n != Uncounted && len(e.open) == e.held.levels {
		e.letGo()
	}
}

// vetHeld looks over the held value, if the one that has just ended completes it.
func (e *Encoder) vetHeld() error {
	held := e.held
	for i := len(e.open) - 1; i >= held.levels; i-- {
		if e.open[i].kind != KindTag {
			return nil
		}
	}
	e.letGo()
	return e.p.Vetter.(core.OutputVetter).VetOutput(e.out.Buf[held.start:])
}
