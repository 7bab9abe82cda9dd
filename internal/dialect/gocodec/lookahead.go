package gocodec

import (
	"bufio"
	"bytes"
	"io"
	"slices"
	"strings"

	"github.com/godwit-codec/godwit/internal/mem"
)

// Taking no byte beyond the value costs many small reads. Some readers can show
// what they hold without giving it up, and then one read will do.

// fetchWhole pulls the next value from such a reader, and reports whether it did.
func (d *Decoder) fetchWhole() bool {
	if len(d.in.Buf) > 0 || d.Options.Decode.ReaderBufferSize > 0 {
		return false
	}
	m := (*measurer)(d)
	switch source := d.source.(type) {
	case *bytes.Buffer:
		m.measure(source.Bytes())
	case *bufio.Reader:
		if source.Buffered() == 0 && !d.refill(source) {
			return false
		}
		held, _ := source.Peek(source.Buffered()) // it cannot fail
		m.measure(held)
	case *bytes.Reader:
		_, _ = source.WriteTo(m) // the error only says that m took nothing
	case *strings.Reader:
		_, _ = source.WriteTo(m)
	}
	size := d.measured
	d.measured, d.in.Buf = 0, slices.Grow(d.in.Buf, size) // the stream would grow it by pages
	return size > 0 && d.in.Need(uint64(size), 0) == nil
}

// refill waits until source holds something, and reports whether it does. Its error is
// left for the stream's next read.
func (d *Decoder) refill(source *bufio.Reader) bool {
	if d.stream.IsEnding() {
		return false
	}
	_, err := source.Peek(1)
	d.stream.Postpone(err)
	return err == nil
}

// A measurer is an io.Writer that takes nothing, and notes the size of the
// first value in what it is offered.
type measurer Decoder

func (m *measurer) Write(b []byte) (int, error)       { m.measure(b); return 0, io.ErrShortWrite }
func (m *measurer) WriteString(s string) (int, error) { return m.Write(mem.AsBytes(s)) }

func (m *measurer) measure(held []byte) {
	in := m.in
	buffer, budget := in.Buf, in.Budget
	in.Buf, in.Stream = held, nil
	m.measured = m.r.Measure()
	in.Buf, in.Stream, in.Budget = buffer, &m.stream, budget
}

// GiveBack returns to a reader that can take it the byte that ended an outermost number.
func (d *Decoder) GiveBack() {
	if d.Format != JSON || d.running || d.Options.Decode.ReaderBufferSize > 0 || len(d.in.Buf) != d.in.Pos+1 {
		return
	}
	if source, ok := d.source.(io.ByteScanner); ok && source.UnreadByte() == nil {
		d.in.Buf = d.in.Buf[:d.in.Pos]
	}
}
