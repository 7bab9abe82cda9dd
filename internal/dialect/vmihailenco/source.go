package vmihailenco

import (
	"bufio"
	"bytes"
	"io"

	"github.com/godwit-codec/godwit/internal/fast"
	"github.com/godwit-codec/godwit/internal/token"
)

// A source is a stream of which a Decoder takes no byte beyond the value that it reads.
type source interface {
	io.Reader
	io.ByteScanner
}

// A feeder brings the bytes of a source to a session.
type feeder struct {
	source source
	stream token.Stream
	buffer fast.Buffer
	view   []byte // the bytes that a bytes.Reader has shown

	// lent is how many of the session's last bytes the source can still take back.
	lent int
	// ahead is how far a bufio.Reader is read at once.
	ahead int
}

// attach makes from the input of r. Bytes that are in memory are read in place.
func (r *reader) attach(from source) {
	f := &r.feeder
	f.source, r.Config = from, &r.profile.Config
	switch from := from.(type) {
	case *bytes.Buffer:
		r.Open(from.Bytes())
		return
	case *bytes.Reader:
		_, _ = from.WriteTo(f) // which takes nothing
		r.Open(f.view)
		return
	case *bufio.Reader:
	default:
		r.Config = &r.profile.exactReads
	}
	f.stream, f.lent = token.NewStream(f), 0
	r.Stream = &f.stream
	r.Open(f.buffer.Empty())
}

// detach leaves the source after the bytes that r has consumed.
func (r *reader) detach() {
	f, unread := &r.feeder, len(r.Buf)-r.Pos
	switch from := f.source.(type) {
	case *bytes.Buffer:
		from.Next(r.Pos)
	case *bytes.Reader:
		_, _ = from.Seek(int64(r.Pos), io.SeekCurrent) // it has shown these bytes
	case *bufio.Reader:
		_, _ = from.Discard(max(f.lent-unread, 0)) // they are in its buffer
	default:
		if unread > 0 && f.lent > 0 {
			_ = from.UnreadByte() // the last call was ReadByte
		}
	}
	if r.Stream != nil {
		f.buffer.Keep(r.Buf, len(r.Buf))
		f.ahead = r.Pos
	}
	f.source, f.view, r.Stream = nil, nil, nil
}

// Write looks at the unread bytes of a bytes.Reader, which do not move, and takes none.
func (f *feeder) Write(data []byte) (int, error) {
	f.view = data
	return 0, io.ErrShortWrite
}

// Read is called only when the session needs more bytes, and so has use for all before them.
func (f *feeder) Read(room []byte) (int, error) {
	lent := f.lent
	f.lent = 0
	if from, ok := f.source.(*bufio.Reader); ok {
		_, _ = from.Discard(lent) // they are in its buffer
		if _, err := from.Peek(1); err != nil {
			return 0, err
		}
		const least = 256
		f.ahead = min(2*f.ahead+least, from.Size())
		view, err := from.Peek(min(from.Buffered(), f.ahead))
		f.lent = copy(room, view)
		return f.lent, err
	}
	if len(room) != 1 {
		return f.source.Read(room)
	}
	c, err := f.source.ReadByte()
	if err == nil {
		room[0], f.lent = c, 1
	}
	return f.lent, err
}

// need makes sure that size bytes are at hand. If the input ends first, it consumes the rest.
func (r *reader) need(size int) error {
	if r.Stream != nil {
		r.Stream.Failed = nil
		if r.Need(uint64(size), r.Pos) == nil {
			return nil
		}
		if r.Stream.Failed != nil {
			return r.Stream.Failed
		}
	}
	if r.Pos == len(r.Buf) {
		return io.EOF
	}
	r.Pos = len(r.Buf)
	return io.ErrUnexpectedEOF
}

func (r *reader) take(size int) ([]byte, error) {
	if size > len(r.Buf)-r.Pos {
		if err := r.need(size); err != nil {
			return nil, err
		}
	}
	r.Pos += size
	return r.Buf[r.Pos-size : r.Pos : r.Pos], nil
}

func (r *reader) peekByte() (byte, error) {
	if r.Pos == len(r.Buf) {
		if err := r.need(1); err != nil {
			return 0, err
		}
	}
	return r.Buf[r.Pos], nil
}

// ReadByte, UnreadByte and Read make r the source that a hook sees.
func (r *reader) ReadByte() (byte, error) {
	c, err := r.peekByte()
	if err == nil {
		r.Pos++
	}
	return c, err
}

func (r *reader) UnreadByte() error {
	if r.Pos == 0 {
		return bufio.ErrInvalidUnreadByte
	}
	r.Pos--
	return nil
}

func (r *reader) Read(room []byte) (int, error) {
	if len(room) == 0 {
		return 0, nil
	}
	if _, err := r.peekByte(); err != nil {
		return 0, err
	}
	n := copy(room, r.Buf[r.Pos:])
	r.Pos += n
	return n, nil
}
