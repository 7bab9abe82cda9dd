package scan

import (
	"errors"
	"io"

	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/core"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/token"
	"github.com/godwit-codec/godwit/internal/token/route"
	"github.com/godwit-codec/godwit/internal/walk"
)

// A Query picks one part of each value of a stream.
type Query struct {
	Path route.Path
	// First ends the stream after the first part that is found.
	First bool
	// Optional passes over a value that lacks the part, which is otherwise an error.
	Optional bool
}

// Select makes s read the parts that q picks as if they were the stream's values. The format
// must be one that [core.HasPaths].
func (s *Scanner) Select(q *Query) {
	s.search = &search{Query: q, s: s, r: s.passingReader(), planner: core.Format(s.format).Plain().Decoding}
}

// A search is a Query that is running.
type search struct {
	*Query
	s       *Scanner
	r       token.Reader
	planner *plan.Planner

	around []walk.Entered // the containers that are open around the part
	values int            // how many of the stream's have begun
	found  bool           // a part has been
	// last is the place of the last container on the path, which the buffer may have let go of.
	last fault.Error
}

// next consumes the rest of the current value, and what comes before the next part.
func (q *search) next() error {
	if q.found && q.First {
		return q.stop()
	}
	// Text that is passed over need not be valid, as nothing is made of it.
	flags := q.s.config.Flags
	q.s.config.Flags &^= config.ValidateUTF8
	defer func() { q.s.config.Flags, q.s.in.Depth = flags, 0 }()
	for {
		err := q.leave()
		if err == nil {
			err = q.r.Begin()
		}
		if err == io.EOF && q.values == 0 && !q.Optional {
			return fault.New(fault.ErrNotFound, fault.NoOffset, "the input has no value")
		}
		if err != nil {
			return err
		}
		q.values++
		q.found, err = q.enter()
		if q.found || err != nil {
			return err
		}
	}
}

// stop returns io.EOF, unless the part is a number of which the input has only the start.
func (q *search) stop() error {
	if text, ok := q.r.(interface{ SeemsCut() bool }); ok && len(q.around) > 0 && text.SeemsCut() {
		c := q.around[len(q.around)-1]
		if _, err := walk.Next(q.r, c.Kind == token.KindMap, c.Length, c.Count); err != nil {
			return err
		}
	}
	return io.EOF
}

// enter follows the path in the next value. If that lacks the part, and may, enter consumes
// the last value on the path.
func (q *search) enter() (found bool, err error) {
	for i := range q.Path.Steps {
		if _, err := q.r.Peek(); err != nil {
			return false, err
		}
		q.last = fault.Error{Offset: int64(q.r.Offset())}
		q.s.in.Locate(&q.last)
		c, err := walk.Seek(q.r, q.planner, &q.Path.Steps[i])
		switch {
		case err == nil:
			q.around = append(q.around, c)
		case !q.Optional || !errors.Is(err, fault.ErrNotFound):
			return false, err
		case c.Kind == token.KindInvalid:
			return false, q.r.Skip()
		default:
			return false, nil
		}
	}
	return true, nil
}

// leave consumes the rest of the containers around the part.
func (q *search) leave() error {
	for len(q.around) > 0 {
		c := q.around[len(q.around)-1]
		q.s.in.Depth, q.around = len(q.around), q.around[:len(q.around)-1]
		if err := c.Finish(q.r, q.planner); err != nil {
			return err
		}
	}
	q.s.in.Depth = 0
	return nil
}

// finish adds the steps that have been taken, and the place.
func (q *search) finish(err error, format string) *fault.Error {
	e := fault.Finish(q.Path.Wrap(err, len(q.around)), format)
	if errors.Is(e, fault.ErrNotFound) && q.values > 0 {
		e.Offset, e.Line, e.Column = q.last.Offset, q.last.Line, q.last.Column
	} else {
		q.s.in.Locate(e)
	}
	return e
}
