package gocodec

import (
	"bufio"
	"io"
	"reflect"
	"sync"

	"github.com/godwit-codec/godwit/internal/core"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/format/json/jsontoken"
	"github.com/godwit-codec/godwit/internal/format/tagged/taggedtoken"
	"github.com/godwit-codec/godwit/internal/token"
)

// An Encoder is the state of a codec.Encoder, and the walker that writes values.
type Encoder struct {
	// Options must be filled in while Unbound reports true.
	Options
	Public any // the codec.Encoder that Selfers are given

	profile *core.Profile
	native  token.Writer // what the engine writes to
	out     *token.Output
	w       writer // native, as the options change it

	stream  io.Writer
	bytesTo *[]byte
	done    []byte // the values so far, for bytesTo
	own     *byte  // the start of the last slice that was allocated for done

	bound   bool
	running bool   // a call of Encode comes from a hook
	inKey   bool   // the next scalar is the key of a map
	spans   []span // of the output, for indentFrom
	box     any    // the outermost value, for core.Profile.Resolve
	err     error
}

// A writer writes tokens as go-codec does. A map is BeginMap, then BeginKey, a
// value, EndKey and a value for each entry, then EndMap.
type writer interface {
	token.Writer
	BeginKey(i int)
	EndKey()
	// Name writes the name of a field, as a key.
	Name(string) error
}

// ResetStream starts afresh on w.
func (e *Encoder) ResetStream(w io.Writer) {
	if w == nil {
		w = io.Discard
	}
	e.reset()
	e.stream, e.bytesTo, e.done = w, nil, nil
}

// ResetBytes starts afresh at the start of *out.
func (e *Encoder) ResetBytes(out *[]byte) {
	e.reset()
	if e.stream, e.bytesTo, e.done = nil, out, nil; out != nil {
		e.done = (*out)[:0]
	}
}

func (e *Encoder) reset() {
	if e.err != nil {
		e.profile = nil // its writer stopped in the middle of a value
	}
	e.bound, e.running, e.err = false, false, nil
}

// Unbound reports whether the next call of Encode will read the Options.
func (e *Encoder) Unbound() bool { return !e.bound }

// spillSize is how much of a large value token.Output gathers before it writes.
const spillSize = 64 << 10

func (e *Encoder) bind() {
	if e.Changed || e.profile == nil {
		if p := e.Options.profile(e.encodeShape(), false); p != e.profile {
			e.profile = p
			e.attach(p.NewWriter())
		}
		e.Changed = false
	}
	e.native.Reset()
	e.out.Sink, e.out.Written = e.stream, 0
	if size := e.Options.Encode.WriterBufferSize; size > spillSize && e.stream != nil {
		e.out.Sink = gatherer{bufio.NewWriterSize(e.stream, size)}
	}
	e.bound, e.inKey = true, false
}

// A gatherer is a buffer that the Encoder added itself, and so must flush.
type gatherer struct{ *bufio.Writer }

func (e *Encoder) attach(native token.Writer) {
	e.native, e.out = native, native.Out()
	e.out.Host = e
	switch native := native.(type) {
	case *jsontoken.Writer:
		e.w = jsonWriter{native}
	case *taggedtoken.Writer:
		e.w = taggedWriter{native}
	}
}

// encoderOf returns the Encoder that w belongs to. A writer that came straight
// from a profile gets that of a zero handle.
func (f Format) encoderOf(w token.Writer) *Encoder {
	if e, ok := w.Out().Host.(*Encoder); ok {
		return e
	}
	e := &Encoder{Options: Options{Format: f}, profile: f.ZeroProfile(false), bound: true, running: true}
	e.attach(w)
	return e
}

// Written returns how many bytes have been encoded since the last reset.
func (e *Encoder) Written() int {
	if !e.bound {
		return 0
	}
	return len(e.done) + int(e.out.Written) + len(e.out.Buf)
}

// buffers are where values are written before they go to their destination.
// Engines store beyond the end of their output, which a caller's slice must not suffer.
var buffers = sync.Pool{New: func() any { return &buffer{data: make([]byte, 0, 1024)} }}

type buffer struct {
	data []byte
	idle int // how many values in a row have left a large buffer mostly empty
}

func (b *buffer) release(data []byte, used int) {
	if b.idle++; cap(data) <= 2*spillSize || used >= cap(data)/4 {
		b.idle = 0
	}
	if b.data = data[:0]; b.idle <= 16 {
		buffers.Put(b)
	}
}

// Encode writes v, as an outermost value or on behalf of a Selfer.
func (e *Encoder) Encode(v any) (err error) {
	if e.err != nil {
		return e.err
	}
	nested := e.running
	defer func() {
		if cause := recover(); cause != nil {
			err = recovered(cause)
		}
		if e.running = nested; err != nil {
			e.err = newError(err, e.Format, nil)
			if err = e.err; !nested && e.bound {
				e.out.Buf = nil
			}
		}
	}()
	if nested {
		return e.member(v)
	}
	if !e.bound {
		e.bind()
	}
	if e.running = true; cap(e.done) > 0 && &e.done[:1][0] == e.own {
		return e.inPlace(v)
	}
	b := buffers.Get().(*buffer)
	e.out.Buf = b.data
	if err = e.outermost(v); err != nil {
		return err
	}
	used := len(e.out.Buf)
	err = e.deliver()
	b.release(e.out.Buf, used)
	e.out.Buf = nil
	return err
}

// inPlace appends v to a destination that this Encoder allocated, and that
// therefore has no one else's bytes in its spare capacity.
func (e *Encoder) inPlace(v any) error {
	e.out.Buf, e.done = e.done, nil
	if err := e.outermost(v); err != nil {
		return err
	}
	e.done, e.out.Buf = e.out.Buf, nil
	e.own, *e.bytesTo = &e.done[:1][0], e.done
	return nil
}

func (e *Encoder) outermost(v any) (err error) {
	start := len(e.out.Buf)
	if e.spans, e.out.Holds = e.spans[:0], 0; e.JSON.Indent != 0 {
		e.out.Holds = 1 // the second pass needs all of the value
	}
	if placeMatters(e.out.Config) || reflect.TypeOf(v) == Public.Raw {
		err = e.member(v)
	} else {
		e.box = v
		program, ref := e.profile.Resolve(&e.box)
		err = program.Run(e.native, ref)
		e.box = nil
	}
	if err == nil && e.JSON.Indent != 0 {
		e.indentFrom(start)
	}
	if err == nil && e.JSON.TermWhitespace {
		e.out.Buf = append(e.out.Buf, ' ')
	}
	return err
}

func (e *Encoder) deliver() error {
	if e.stream == nil {
		room := cap(e.done)
		if e.done = append(e.done, e.out.Buf...); e.bytesTo == nil {
			return nil
		}
		if *e.bytesTo = e.done; cap(e.done) > room {
			e.own = &e.done[0]
		}
		return nil
	}
	err := e.out.Flush()
	if g, ok := e.out.Sink.(gatherer); ok && err == nil {
		err = g.Flush()
	}
	return fault.Hook(err, fault.NoOffset)
}

// aside returns what write gives with a new Encoder, which has no symbols yet.
func (e *Encoder) aside(write func(side *Encoder) error) ([]byte, error) {
	side := &Encoder{Options: e.Options, profile: e.profile}
	side.attach(e.profile.NewWriter())
	side.bind()
	side.running, side.out.Nesting = true, e.out.Nesting
	err := write(side)
	return side.out.Buf, err
}
