package jsontoken

import (
	"bytes"
	"cmp"
	"io"
	"slices"
	"unicode/utf8"

	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/format/json/jsonwire"
	"github.com/godwit-codec/godwit/internal/token"
)

// Comments is the config.Feature that reads comments and trailing commas. It turns each
// of their bytes into a space before the Reader sees it. So offsets stay true, and every
// back end and every hook deals with plain JSON.
type Comments struct{}

// IsFeature implements config.Feature.
func (Comments) IsFeature() {}

// AllowComments returns the option that brings [Comments].
func AllowComments() config.Option {
	return config.SetWith(config.AllowComments, func(c *config.Config) { c.JSON.Comments = Comments{} })
}

// A commentEraser is [Comments], for a Reader that may have to do without.
type commentEraser interface {
	// erase makes the value that r is about to begin free of comments.
	erase(r *Reader) error
}

func (Comments) erase(r *Reader) error {
	if r.Stream == nil {
		return eraseInCopy(r)
	}
	if _, ok := r.Stream.Source.(*erasingSource); !ok {
		s := &erasingSource{source: r.Stream.Source, stream: r.Stream, limit: r.Config.MaxValueSize}
		r.Stream.Source, r.CountLines = s, s.columns.countLines
	}
	return nil
}

// eraseInCopy gives r a copy of its input without comments, unless there are none. Decoded
// values may point into the copy, so it is never used again. It ends after the second value,
// which is enough to refuse that, so that reading values one by one takes linear time.
func eraseInCopy(r *Reader) error {
	start := jsonwire.SkipBOM(r.Buf)
	text, end, blanks := r.Buf[start:], len(r.Buf), 0
	for f, values := new(jsonwire.CommentFinder), 0; values < 2; {
		found, _, _ := f.Next(text, true)
		switch found {
		case jsonwire.NeedsMore:
			values, end = 2, len(r.Buf)
		case jsonwire.ValueEnd:
			values, end = values+1, start+f.Settled()
		case jsonwire.Blank:
			blanks++
		}
	}
	r.CountLines = token.CountLines
	if blanks == 0 {
		return nil
	}
	if err := r.Charge(end, 1, 0); err != nil {
		return err
	}
	var c columns
	r.Buf = bytes.Clone(r.Buf[:end])
	for f := new(jsonwire.CommentFinder); blanks > 0; {
		if found, from, to := f.Next(text, true); found == jsonwire.Blank {
			c.note(text[from:to], int64(start+to), f.Line)
			jsonwire.Erase(r.Buf[start+from : start+to])
			blanks--
		}
	}
	if len(c) > 0 {
		r.CountLines = c.countLines
	}
	return r.Charge(cap(c), wideCommentSize, 0)
}

// An erasingSource is a stream without its comments. It holds back what it cannot yet tell
// the meaning of, and looks at nothing beyond an outermost value until it is asked for more.
type erasingSource struct {
	source io.Reader
	stream *token.Stream
	limit  int // of what is held back

	finder  jsonwire.CommentFinder
	buf     []byte // what has been read from source
	given   int    // how much of buf has been passed on
	base    int64  // the offset of buf in the stream
	err     error  // of source, and due once buf has no more to give
	columns columns
}

// Read implements io.Reader. An error of the source is passed on once, as by the source itself.
func (s *erasingSource) Read(p []byte) (int, error) {
	for {
		if s.given == s.finder.Settled() {
			s.settle()
		}
		if n := copy(p, s.buf[s.given:s.finder.Settled()]); n > 0 {
			s.given += n
			return n, nil
		}
		if err := s.err; err != nil {
			s.err = nil
			return 0, err
		}
		if len(s.buf)-s.given > s.limit {
			return 0, fault.Finish(fault.New(fault.ErrLimit, fault.NoOffset,
				"a comment, or the space after a comma, at offset %d exceeds %d bytes (see godwit.MaxValueSize)", s.base+int64(s.given), s.limit), "json")
		}
		if s.fill() == 0 && s.err == nil {
			return 0, nil // the caller decides how often to try again
		}
	}
}

// settle erases comments up to the end of the current value, or of what has arrived.
func (s *erasingSource) settle() {
	atEOF := s.err == io.EOF
	for {
		found, from, to := s.finder.Next(s.buf, atEOF)
		switch {
		case found == jsonwire.Blank:
			s.columns.note(s.buf[from:to], s.base+int64(to), s.finder.Line)
			jsonwire.Erase(s.buf[from:to])
			continue
		case found == jsonwire.NeedsMore && atEOF:
			s.finder.GiveUp(len(s.buf)) // for the Reader to refuse
		}
		return
	}
}

// fill reads from the source once, and returns how many bytes that gave.
func (s *erasingSource) fill() int {
	const leastRoom = 4 << 10
	if s.given > 0 {
		s.finder.Drop(s.given)
		s.buf, s.base, s.given = append(s.buf[:0], s.buf[s.given:]...), s.base+int64(s.given), 0
		s.columns.forget(s.stream.Base)
	}
	s.buf = slices.Grow(s.buf, leastRoom)
	room := s.buf[len(s.buf):cap(s.buf)]
	n, err := s.source.Read(room)
	if n < 0 || n > len(room) {
		n, err = 0, fault.Usage("the reader returned a count of %d for %d bytes", n, len(room))
	}
	s.buf, s.err = s.buf[:len(s.buf)+n], err
	return n
}

// Held returns what s has read and not passed on. No reader of a user's can have such a method.
func (s *erasingSource) Held(*token.Stream) []byte { return s.buf[s.given:] }

// columns are the comments that have more bytes than characters, in order. A column counts
// characters, so the spaces that stand for such a comment make it too high.
type columns []wideComment

type wideComment struct {
	end     int64 // its offset in the input
	line    int   // of its end, from 0
	surplus int   // of bytes over characters in that line's comments so far
}

const wideCommentSize = 24

// note records a comment, if it is wide in its last line.
func (c *columns) note(comment []byte, end int64, line int) {
	last := comment[bytes.LastIndexByte(comment, '\n')+1:]
	surplus := len(last) - utf8.RuneCount(last)
	if surplus == 0 {
		return
	}
	if n := len(*c); n > 0 && (*c)[n-1].line == line {
		surplus += (*c)[n-1].surplus
	}
	*c = append(*c, wideComment{end, line, surplus})
}

// before returns how many of the comments end at or before offset.
func (c columns) before(offset int64) int {
	n, _ := slices.BinarySearchFunc(c, offset+1, func(w wideComment, at int64) int { return cmp.Compare(w.end, at) })
	return n
}

// forget drops the comments that no place from offset on depends on.
func (c *columns) forget(offset int64) { *c = (*c)[max(c.before(offset)-1, 0):] }

// countLines is token.CountLines for the text as it was with its comments.
func (c *columns) countLines(in *token.Input, e *fault.Error) {
	token.CountLines(in, e)
	offset := e.Offset + in.Consumed() - int64(in.Pos)
	if n := c.before(offset); n > 0 && (*c)[n-1].line+1 == e.Line {
		e.Column -= (*c)[n-1].surplus
	}
}
