package godwit

import (
	"io"

	"github.com/godwit-codec/godwit/internal/core"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/token"
)

// This file moves a Decoder from one token to the next, and decides what an
// error leaves of the stream.

func (d *Decoder) usable() error {
	if err := d.untold; err != nil {
		d.untold = nil
		return err
	}
	if d.err == nil && d.r == nil {
		return fault.Finish(fault.Usage("the Decoder was not made by NewDecoder"), "")
	}
	return d.broken()
}

// refuse returns an error that leaves a stream usable. Inside a Selfer none does.
func (d *Decoder) refuse(err error) error {
	err = d.locate(err)
	if d.nested {
		d.err = err
		return err
	}
	return d.p.FinishAt(d.in, err)
}

// fail returns an error that ends the stream.
func (d *Decoder) fail(err error) error {
	d.err = d.refuse(err)
	return d.err
}

// step runs a read that is less than a whole value.
func (d *Decoder) step(read func() error) error {
	if d.nested {
		if err := d.guard(read); err != nil {
			return d.fail(err)
		}
		return nil
	}
	d.in.Release()
	d.in.Stream.Failed = nil
	start := d.r.Mark()
	switch err := d.guard(read); {
	case err == nil:
		return nil
	case d.in.Stream.Failed != nil:
		d.r.Rewind(start)
		return d.in.Stream.Failed
	default:
		return d.fail(err)
	}
}

// look finds the next value, and reports false if its container has no more.
func (d *Decoder) look() (bool, error) {
	if err := d.usable(); err != nil {
		return false, err
	}
	l := d.inner()
	switch {
	case l == nil && d.nested:
		return !d.complete, nil
	case l == nil && !d.begun:
		err := d.find()
		return d.begun, err
	case l == nil || l.kind == KindTag:
		return true, nil
	case !l.looked:
		next := token.Reader.NextElement
		if l.kind == KindMap {
			next = token.Reader.NextEntry
		}
		var more bool
		if err := d.step(func() (err error) { more, err = next(d.r, l.length, l.count); return err }); err != nil {
			return false, err
		}
		l.looked, l.exhausted = true, !more
	}
	return !l.exhausted, nil
}

// find moves to the next outermost value. What it passes is no part of any value,
// so stays passed if the source fails.
func (d *Decoder) find() error {
	in := d.in
	if in.Pos == len(in.Buf) || d.p.Driver.Framed { // otherwise Begin reads nothing
		in.Release()
	}
	in.Stream.Failed = nil
	d.busy = true
	err := d.r.Begin()
	d.busy, d.begun = false, err == nil
	switch {
	case err == nil || err == io.EOF:
		return err
	case in.Stream.Failed != nil:
		return in.Stream.Failed
	}
	return d.fail(err)
}

// before finds the next value, which must exist.
func (d *Decoder) before() error {
	switch more, err := d.look(); {
	case more || err != nil:
		return err
	case len(d.open) == 0:
		return d.refuse(fault.Usage("UnmarshalSelf read a second value, want exactly one"))
	}
	return d.refuse(fault.New(ErrType, d.r.Offset(), "the %v has no more items", d.inner().kind))
}

// after moves over the value that was just consumed.
func (d *Decoder) after() error {
	if len(d.open) > 0 || d.nested {
		if !d.pass(&d.in.Nesting) || d.nested {
			return nil
		}
	}
	d.begun, d.busy = false, true
	err := d.r.End()
	d.busy = false
	if err != nil {
		return d.fail(err)
	}
	return nil
}

// value runs a read of one whole value.
func (d *Decoder) value(read func() error) error {
	if err := d.before(); err != nil {
		return err
	}
	if d.nested || d.atTextKey() {
		if err := d.step(read); err != nil {
			return err
		}
		return d.after()
	}
	d.in.Release()
	if d.p.Vetter != nil {
		return d.attempt(func() error { return d.vetted(read) })
	}
	return d.attempt(read)
}

// decode is [Decoder.value] for a read by a program.
func (d *Decoder) decode(program *core.Decoder, v core.Ref) error {
	if d.nested {
		return d.value(func() error { return program.Run(d.r, v) })
	}
	if err := d.before(); err != nil {
		return err
	}
	return d.run(program, v)
}

// outermost is [Decoder.decode] between two values of the stream.
func (d *Decoder) outermost(program *core.Decoder, v core.Ref) error {
	if !d.begun {
		if err := d.find(); err != nil {
			return err
		}
	}
	return d.run(program, v)
}

// run decodes the value that the stream stands before.
func (d *Decoder) run(program *core.Decoder, v core.Ref) error {
	d.in.Release()
	if d.feed.Ready(program, v) {
		return d.after()
	}
	return d.attempt(func() error { return program.Run(d.r, v) })
}

// attempt runs a read of the whole value that the stream stands before.
func (d *Decoder) attempt(read func() error) error {
	d.busy = true
	outcome, err := core.Attempt(d.r, read)
	d.busy = false
	switch {
	case outcome == core.Stalled:
		return err
	case outcome == core.Lost:
		return d.fail(err)
	case err != nil:
		err = d.refuse(err)
	}
	if end := d.after(); end != nil {
		return end
	}
	return err
}

func (d *Decoder) begin(kind Kind, read func(token.Reader) (int, error)) (n int, err error) {
	if err := d.expect(kind); err != nil {
		return 0, err
	}
	err = d.step(func() (err error) {
		if err := d.vetStart(); err != nil {
			return err
		}
		at := d.r.Offset()
		n, err = read(d.r)
		if err != nil {
			return err
		}
		if d.nested && kind != KindTag && n != Uncounted && !d.p.Driver.Traits.Text {
			if err := d.in.Claim(n, valuesPerItem(kind), at); err != nil {
				return err
			}
		}
		return d.in.Enter(at)
	})
	if err != nil {
		return 0, err
	}
	d.open = append(d.open, level{kind: kind, length: n})
	return n, nil
}

func valuesPerItem(kind Kind) int {
	if kind == KindMap {
		return 2
	}
	return 1
}

// expect passes over the next value, with an error, unless it is of the given
// kind. Where kinds are not written, only the format's reader can tell.
func (d *Decoder) expect(want Kind) error {
	if err := d.before(); err != nil {
		return err
	}
	traits := &d.p.Driver.Traits
	if want != KindTag && traits.Positional {
		return nil
	}
	found, err := d.Peek()
	if err != nil || found == want || want == KindTag && token.AtAbsorbedTag(d.r) {
		return err
	}
	if want == KindMap && found == KindArray && traits.IndexesAreKeys {
		return nil
	}
	return d.value(func() error { return fault.Mismatch(d.r.Offset(), found.String(), want.String()) })
}

func (d *Decoder) end(kind Kind) error {
	if err := d.usable(); err != nil {
		return err
	}
	if err := d.checkEnd(kind); err != nil {
		return d.refuse(err)
	}
	if more, err := d.look(); err != nil {
		return err
	} else if more {
		return d.refuse(fault.New(ErrType, d.r.Offset(), "the %v has more items than were read", kind))
	}
	d.open = d.open[:len(d.open)-1]
	d.in.Leave()
	return d.after()
}
