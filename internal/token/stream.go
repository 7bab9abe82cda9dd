package token

import (
	"bytes"
	"encoding/binary"
	"io"
	"slices"
	"unicode/utf8"

	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/mem"
)

const (
	minRead = 4 << 10
	// A buffer grows to hold about valuesPerRead values, but for that not beyond busyCapacity.
	valuesPerRead, busyCapacity = 32, 64 << 10
	// idleCapacity is the largest buffer kept once a large value has passed.
	idleCapacity = 1 << 20
	// maxEmptyReads is how often a reader may return no bytes and no error.
	maxEmptyReads = 100
)

// A Stream feeds an [Input]. While a value is read, the Input's buffer only
// grows, so offsets and views stay valid; [Input.Release] shrinks it in between.
type Stream struct {
	_ mem.Incomparable

	Source io.Reader
	Base   int64 // the stream offset of the buffer's first byte
	Start  int   // where the current value starts in the buffer

	// Failed is the Source's own error, if that is what stopped a read.
	Failed error

	// These are Input.pullFromSource and Input.fillFromSource, which a program with no
	// stream then does not link.
	pull func(in *Input, n uint64, at int) error
	fill func(in *Input, missing int) error

	pending error // came with the last bytes, and is due when more are needed
	// counted is how far into the buffer lines have been counted, so that many errors
	// cost no more than their input. first is the buffer's first byte.
	first, counted place
}

// NewStream returns the Stream of source.
func NewStream(source io.Reader) Stream {
	return Stream{Source: source, pull: (*Input).pullFromSource, fill: (*Input).fillFromSource}
}

// Postpone makes err, which the Source gave to someone else, the outcome of the next read.
func (s *Stream) Postpone(err error) { s.pending = err }

// IsEnding reports whether the next read has an error waiting for it.
func (s *Stream) IsEnding() bool { return s.pending != nil }

// A place is an index into the buffer, with its line and its column from 0.
type place struct{ at, line, column int }

// placeOf returns the place of buf[at].
func (s *Stream) placeOf(buf []byte, at int) place {
	p := s.counted
	if at < p.at {
		p = s.first
	}
	text := buf[p.at:at]
	if s.Base == 0 && p.at == 0 {
		text = bytes.TrimPrefix(text, []byte("\ufeff"))
	}
	p.at = at
	p.line, p.column = advance(p.line, p.column, text)
	s.counted = p
	return p
}

// pull is the slow part of Need.
func (in *Input) pull(n uint64, at int) error {
	if in.Stream == nil {
		return fault.Truncated(at)
	}
	return in.Stream.pull(in, n, at)
}

func (in *Input) pullFromSource(n uint64, at int) error {
	s := in.Stream
	if limit := in.Config.MaxValueSize; n > uint64(max(0, limit-(in.Pos-s.Start))) {
		return fault.New(fault.ErrLimit, at, "the value's size exceeds %d bytes (see godwit.MaxValueSize)", limit)
	}
	for end := in.Pos + int(n); len(in.Buf) < end; {
		if err := in.fillFromSource(end - len(in.Buf)); err == io.EOF {
			return fault.Truncated(at)
		} else if err != nil {
			return err
		}
	}
	return nil
}

// Fill adds at least one byte to Buf, or returns io.EOF at the end of the
// input. missing is how many the caller is sure to need.
func (in *Input) Fill(missing int) error {
	if in.Stream == nil {
		return io.EOF
	}
	return in.Stream.fill(in, missing)
}

func (in *Input) fillFromSource(missing int) error {
	s := in.Stream
	if len(in.Buf)-s.Start > in.Config.MaxValueSize {
		return in.pull(uint64(len(in.Buf)-in.Pos), s.Start)
	}
	if len(in.Buf) == cap(in.Buf) {
		in.Buf = slices.Grow(in.Buf, max(minRead, len(in.Buf)))
	}
	room := in.Buf[len(in.Buf):cap(in.Buf)]
	if in.Config.Has(config.ExactReads) {
		room = room[:min(missing, len(room))]
	}
	// Reading no further than the limit makes a larger value run into it.
	if allowed := in.Config.MaxValueSize - (len(in.Buf) - s.Start); allowed < len(room) {
		room = room[:max(1, allowed)]
	}
	for tries := 0; s.pending == nil; tries++ {
		n, err := s.Source.Read(room)
		switch {
		case n < 0 || n > len(room):
			n, err = 0, fault.Usage("the reader returned a count of %d for %d bytes", n, len(room))
		case n == 0 && err == nil && tries == maxEmptyReads:
			err = io.ErrNoProgress
		}
		s.pending = err
		if n > 0 {
			in.Buf = in.Buf[:len(in.Buf)+n]
			if in.Config.MaxMemory == 0 && in.Budget >= 0 {
				in.Budget += config.MemoryPerByte * int64(n)
			}
			return nil
		}
	}
	err := s.pending
	s.pending = nil // a later call asks again: a timeout passes, and a file grows
	if err == io.EOF {
		return err
	}
	s.Failed = err
	return fault.From(err, len(in.Buf))
}

// Release starts a new value on a stream, and lets go of the bytes before it.
// Offsets, marks and views from before the call are void.
func (in *Input) Release() {
	s := in.Stream
	// Moving the rest to the front costs no more than reading did. A small buffer waits
	// until the rest is far less, and so grows while a busy stream's values often overrun it.
	if rest := in.Buf[in.Pos:]; len(rest) <= in.Pos/valuesPerRead || len(rest) <= in.Pos && cap(in.Buf) >= busyCapacity {
		if in.CountLines != nil {
			s.first = s.placeOf(in.Buf, in.Pos)
			s.first.at = 0
			s.counted = s.first
		}
		s.Base += int64(in.Pos)
		if cap(in.Buf) > idleCapacity && in.Pos < cap(in.Buf)/16 {
			in.Buf = make([]byte, 0, max(minRead, len(rest)))
		}
		in.Buf, in.Pos = append(in.Buf[:0], rest...), 0
	}
	s.Start, in.Floor = in.Pos, 0
	in.Slab.Reset()
	in.RenewBudget()
}

// Consumed returns the offset of Pos in the whole input.
func (in *Input) Consumed() int64 {
	if in.Stream == nil {
		return int64(in.Pos)
	}
	return in.Stream.Base + int64(in.Pos)
}

// Locate turns e's offset into one in the whole input, with a line and a
// column if the format is text.
func (in *Input) Locate(e *fault.Error) {
	if e.Offset < 0 {
		return
	}
	if in.CountLines != nil && e.Line == 0 {
		in.CountLines(in, e)
	}
	if in.Stream != nil {
		e.Offset += in.Stream.Base
	}
}

// CountLines gives e the line and the column of its offset in the buffer.
func CountLines(in *Input, e *fault.Error) {
	s := in.Stream
	if s == nil {
		s = new(Stream)
	}
	p := s.placeOf(in.Buf, min(int(e.Offset), len(in.Buf)))
	e.Line, e.Column = p.line+1, p.column+1
}

// advance moves a line and a column, counted in characters, over text.
func advance(line, column int, text []byte) (int, int) {
	if breaks := bytes.Count(text, []byte("\n")); breaks > 0 {
		line, column, text = line+breaks, 0, text[bytes.LastIndexByte(text, '\n')+1:]
	}
	for len(text) > 0 { // utf8.RuneCount would copy text that is not ASCII
		size := 1
		if len(text) >= 8 && binary.LittleEndian.Uint64(text)&0x8080808080808080 == 0 {
			column, size = column+7, 8
		} else if text[0] >= utf8.RuneSelf {
			_, size = utf8.DecodeRune(text)
		}
		column, text = column+1, text[size:]
	}
	return line, column
}
