package gocodec

import (
	"cmp"
	"io"

	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/token"
)

// Messages is a Decoder as package netrpc needs one. It steps into arrays, and
// goes on after a value that did not suit its target.
type Messages struct {
	d    *Decoder
	left []int // the elements to come in each open array
	lost error // why nothing more can be read
}

// messageBuffer is how far a connection is read ahead. No one else reads it.
const messageBuffer = 4096

// NewMessages returns the messages on d's stream, or if err is set, a value
// whose methods return that. readsAhead allows that whatever the options.
func NewMessages(d *Decoder, readsAhead bool, err error) *Messages {
	d.keeps = true
	if o := &d.Options.Decode; readsAhead {
		o.ReaderBufferSize = max(o.ReaderBufferSize, messageBuffer)
	}
	d.Changed = true
	if err == nil {
		d.bind()
	}
	return &Messages{d: d, lost: err}
}

// next prepares for a value, an outermost one or an element. The stream then counts as
// lost until the caller says otherwise, which it never does if it is interrupted.
func (m *Messages) next() error {
	if m.lost != nil {
		return m.lost
	}
	m.lost = errUnfinished
	switch last := len(m.left) - 1; {
	case last < 0:
		if err := m.d.begin(); err != nil {
			return m.fail(err)
		}
	case m.left[last] == 0:
		return m.fail(fault.New(fault.ErrSyntax, m.d.in.Pos, "the message is too short"))
	default:
		m.left[last]--
	}
	return nil
}

func (m *Messages) fail(err error) error {
	m.lost = err
	if err != nil && err != io.EOF {
		m.lost = newError(err, m.d.Format, m.d.in)
	}
	return m.lost
}

// Decode reads the next value into v.
func (m *Messages) Decode(v any) error {
	if err := m.next(); err != nil {
		return err
	}
	d := m.d
	start, nesting := d.r.Mark(), d.in.Nesting
	base := d.in.Stream.Base
	err := d.Decode(v)
	d.in.Slab.Reset()
	if err == nil || d.in.Stream.Base != base { // in the second case, a channel has let go of the start
		m.lost = err
		return err
	}
	d.r.Rewind(start)
	d.err, d.inKey, d.in.Nesting = nil, false, nesting
	d.in.RenewBudget()
	if m.fail(m.skip()) != nil {
		m.lost = err
	}
	return err
}

// Skip passes over the next value.
func (m *Messages) Skip() error {
	if err := m.next(); err != nil {
		return err
	}
	return m.fail(m.skip())
}

func (m *Messages) skip() error {
	if err := m.d.checkAlone(); err != nil {
		return err
	}
	return m.d.r.Skip()
}

// BeginArray steps into an array that states its length. Nil is an empty one.
func (m *Messages) BeginArray() (n int, err error) {
	if err := m.next(); err != nil {
		return 0, err
	}
	r, at := m.d.r, m.d.in.Pos
	kind, err := r.Peek()
	switch {
	case err != nil:
	case kind == token.KindNil:
		err = r.Nil()
	case kind != token.KindArray:
		return 0, cmp.Or(m.fail(r.Skip()), error(newError(fault.Mismatch(at, kind.String(), "array"), m.d.Format, m.d.in)))
	default:
		n, err = r.BeginArray()
		if err == nil && n == token.Uncounted {
			err = fault.Mismatch(at, "an array of no stated length", "a message")
		}
	}
	if err == nil {
		m.left = append(m.left, n)
	}
	return n, m.fail(err)
}

// More reports whether the current array has another element.
func (m *Messages) More() bool { return m.lost == nil && len(m.left) > 0 && m.left[len(m.left)-1] > 0 }

// Peek returns the kind of the next element of the current array, which must have one.
func (m *Messages) Peek() (token.Kind, error) {
	if m.lost != nil {
		return token.KindInvalid, m.lost
	}
	kind, err := m.d.r.Peek()
	return kind, m.fail(err)
}

// EndArray steps out of an array that has no more.
func (m *Messages) EndArray() error {
	if m.lost == nil && len(m.left) > 0 {
		m.left = m.left[:len(m.left)-1]
	}
	return m.lost
}
