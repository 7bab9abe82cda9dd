package token

import (
	"io"
	"slices"

	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/fast"
	"github.com/godwit-codec/godwit/internal/fault"
)

// spillSize is how much of a value a stream encoder gathers before it writes.
const spillSize = 64 << 10

// Output is the state of encoding that all formats share.
type Output struct {
	Buf    []byte
	Config *config.Config
	fast.Nesting

	// Sink, if set, takes the front of Buf whenever Buf is large. Offsets into
	// Buf then lose their meaning, so code that keeps one raises Holds.
	Sink    io.Writer
	Holds   int
	Written int64 // bytes that Sink has taken
	SinkErr error // once set, output is dropped

	// Visiting holds the values, deep inside the current one, that are being written.
	Visiting map[any]bool

	// Isolated is raised while bytes are written that must make sense alone.
	Isolated int
	// Diverted says that the Writer sends its tokens elsewhere than to Buf,
	// bar those that are isolated.
	Diverted bool

	// Detached says that the Writer is shared between goroutines, and must not
	// change. It stands in where a value is appended to a slice, which needs a
	// Writer of its own only to hand something to the reference.
	Detached bool

	Dialect   DialectWriter // nil under Godwit's own rules
	Generated any           // the state of generated code, as in [Input]
}

// Out returns o, for the Writers that embed it.
func (o *Output) Out() *Output { return o }

// Appends reports whether the next token goes to Buf.
func (o *Output) Appends() bool { return !o.Diverted || o.Isolated > 0 }

// Enter counts a container, until Leave.
func (o *Output) Enter() error {
	if !o.TryEnter(o.Config.MaxDepth) {
		return o.TooDeep()
	}
	return nil
}

// Hop counts a step that leaves no mark on the wire, until Unhop.
func (o *Output) Hop() error {
	if !o.TryHop(o.Config.MaxDepth) {
		return o.TooDeep()
	}
	return nil
}

// TooDeep reports that the value is beyond the depth limit.
//
//go:noinline
func (o *Output) TooDeep() error {
	return fault.New(fault.ErrLimit, fault.NoOffset,
		"the value has a cycle, or its nesting depth exceeds %d (see %s)", o.Config.MaxDepth, o.Config.DepthOption)
}

// Grow returns b, an engine's working copy of Buf, with room for n more bytes.
func (o *Output) Grow(b []byte, n int) []byte {
	b = o.Spill(b)
	if cap(b)-len(b) >= n {
		return b
	}
	return slices.Grow(b, max(n, cap(b)))
}

// Spill hands b to the Sink if there is one and b is large, and returns what
// is left. The last byte stays, so an engine may always look at or replace it.
func (o *Output) Spill(b []byte) []byte {
	if o.Sink == nil || len(b) < spillSize || o.Holds > 0 {
		return b
	}
	last := len(b) - 1
	o.write(b[:last])
	return append(b[:0], b[last])
}

// Flush hands all of Buf to the Sink.
func (o *Output) Flush() error {
	o.write(o.Buf)
	o.Buf = o.Buf[:0]
	return o.SinkErr
}

var errSinkPanicked = fault.Finish(fault.Usage("the writer panicked, so how much of the output it took is not known"), "")

func (o *Output) write(b []byte) {
	if o.SinkErr != nil || len(b) == 0 {
		return
	}
	o.SinkErr = errSinkPanicked // unless it returns
	n, err := o.Sink.Write(b)
	if err == nil && n < len(b) {
		err = io.ErrShortWrite
	}
	o.Written, o.SinkErr = o.Written+int64(n), err
}

// Capture returns what write appends, and takes it out of Buf again.
func (o *Output) Capture(write func() error) ([]byte, error) {
	start := len(o.Buf)
	o.Holds++
	o.Isolated++
	if err := write(); err != nil {
		return nil, err
	}
	o.Holds--
	o.Isolated--
	captured := append([]byte{}, o.Buf[start:]...)
	o.Buf = o.Buf[:start]
	return captured, nil
}
