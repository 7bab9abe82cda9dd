package core

import (
	"errors"
	"io"

	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/token"
)

// NewStreamReader returns a reader that pulls from source.
func (p *Profile) NewStreamReader(source io.Reader) token.Reader {
	r := p.NewReader()
	ResetStream(r, source)
	return r
}

// ResetStream makes r start afresh on source, and keeps its buffer.
func ResetStream(r token.Reader, source io.Reader) {
	in := r.In()
	r.Reset()
	in.Open(in.Buf[:0])
	in.Vetted = 0
	in.Aliases = false // the buffer is reused
	in.Stream = new(token.NewStream(source))
}

// An Outcome says where [Attempt] left a stream.
type Outcome uint8

// The outcomes.
const (
	// Passed: after the value, which is well formed, whether or not it suited its target.
	Passed Outcome = iota
	// Stalled: before the value, since the source failed. The error is the
	// source's own, and the caller may try again.
	Stalled
	// Lost: nowhere that reading could go on from.
	Lost
)

// Attempt calls read, which consumes the next whole value of a stream.
func Attempt(r token.Reader, read func() error) (Outcome, error) {
	in := r.In()
	start, nesting := r.Mark(), in.Nesting
	restart := func() {
		r.Rewind(start)
		in.Nesting = nesting
	}
	in.Stream.Failed = nil
	outcome, err := Lost, r.Buffer()
	if err == nil {
		outcome, err = Passed, read()
	}
	if outcome == Passed && err != nil && !fault.IsSoft(err) && in.Stream.Failed == nil {
		// Skipping shows whether the value is well formed, and where it ends.
		buffered, overBudget := len(in.Buf), in.Budget < 0
		restart()
		if r.Skip() != nil {
			outcome = Lost
		} else if overBudget && in.Config.MaxMemory == 0 && len(in.Buf) > buffered && errors.Is(err, fault.ErrLimit) {
			// The default limit grows with the input, of which there is now more.
			restart()
			in.RenewBudget()
			return Attempt(r, read)
		}
	}
	if in.Stream.Failed != nil {
		restart()
		return Stalled, in.Stream.Failed
	}
	return outcome, err
}
