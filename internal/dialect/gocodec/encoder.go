package gocodec

import (
	"bufio"
	"cmp"
	"io"
	"reflect"

	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/core"
	"github.com/godwit-codec/godwit/internal/fast"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/format/json/jsontoken"
	"github.com/godwit-codec/godwit/internal/format/tagged/taggedtoken"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/token"
	"github.com/godwit-codec/godwit/internal/walk"
)

// An Encoder is the state of a codec.Encoder, which its writer and its hooks share.
type Encoder struct {
	// Options must be filled in while Unbound reports true.
	Options
	Face Face // the codec.Encoder that Selfers are given
	// Parent is set in an Encoder that writes a part of another's value. It is the nearest face.
	Parent Face

	profile *core.Profile
	native  token.Writer // what the engine writes to
	out     *token.Output
	w       Writer // native, as the options change it: one of the next two
	json    jsonWriter
	binary  taggedWriter

	stream  io.Writer
	bytesTo *[]byte
	done    []byte // the values so far, for bytesTo
	own     *byte  // the start of the last slice that was allocated for done

	bound   bool
	running bool // a call of Encode comes from a hook
	inKey   bool // the next scalar is the key of a map
	box     any  // the outermost value, for core.Profile.Resolve
	err     error

	draft *draftWriter // set if the output is a draft, which that respells

	spans     []span // of the output, for indentFrom
	spanUsage fast.Usage

	// These are for terminator.
	verbatimEnd  int64 // the position after the last bytes that were copied as they are
	hadContainer bool  // an array or a map has been written since the last reset
}

// A Writer writes tokens as go-codec does.
type Writer interface {
	token.DialectWriter
	encoder() *Encoder
}

// ResetStream starts afresh on w.
func (e *Encoder) ResetStream(w io.Writer) {
	if w == nil {
		w = io.Discard
	}
	e.reset(nil)
	e.stream, e.bytesTo = w, nil
}

// ResetBytes starts afresh at the start of *out.
func (e *Encoder) ResetBytes(out *[]byte) {
	var room []byte
	if out != nil {
		room = (*out)[:0]
	}
	e.reset(room)
	e.stream, e.bytesTo = nil, out
}

func (e *Encoder) reset(room []byte) {
	e.done = room
	if !e.ownsDone() {
		e.own = nil // or it would keep the last destination from being freed
	}
	if e.err != nil {
		e.profile = nil // its writer stopped in the middle of a value
	}
	e.bound, e.running, e.err = false, false, nil
}

// ownsDone reports whether the destination is one that this Encoder allocated.
func (e *Encoder) ownsDone() bool { return cap(e.done) > 0 && &e.done[:1][0] == e.own }

// Unbound reports whether the next call of Encode will read the Options.
func (e *Encoder) Unbound() bool { return !e.bound }

// spillSize is how much of a large value token.Output gathers before it writes.
const spillSize = 64 << 10

func (e *Encoder) bind() {
	if e.Changed || e.profile == nil {
		if p := e.Options.profile(false); p != e.profile {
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
	e.bound, e.inKey, e.hadContainer = true, false, false
}

// A gatherer is a buffer that the Encoder added itself, and so must flush.
type gatherer struct{ *bufio.Writer }

func (e *Encoder) attach(native token.Writer) {
	e.native, e.out = native, native.Out()
	switch native := native.(type) {
	case *jsontoken.Writer:
		e.json = jsonWriter{native, e}
		e.w = &e.json
	case *taggedtoken.Writer:
		e.binary = taggedWriter{native, e}
		e.w = &e.binary
	}
	e.out.Dialect = e.w
}

// encoderOf returns the Encoder of a writer that the reference hands to the dialect.
func encoderOf(w token.Writer) *Encoder { return w.(Writer).encoder() }

// child writes the addressable value v with the best back end that can.
func (e *Encoder) child(n *plan.Node, v reflect.Value) error {
	// An engine knows no keys of this kind, and the programs of a draft's nodes write drafts.
	if e.inKey || e.out.Config.Has(config.Reference) || n.Planner != e.profile.Encoding {
		return walk.Encode(e.w, n, v)
	}
	return e.profile.RunEncoder(e.native, n, v)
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
// Streams have buffers of their own, since an engine writes to one only when its buffer is full.
var buffers, streamBuffers fast.Pool[fast.Buffer]

// Encode writes v, as an outermost value or on behalf of a Selfer.
func (e *Encoder) Encode(v any) (err error) {
	if e.err != nil {
		return e.err
	}
	nested := e.running
	err = errUnfinished
	defer func() {
		if cause := recover(); cause != nil {
			err = recovered(cause)
		}
		e.running = nested
		if err != nil {
			e.err = newError(err, e.Format, nil)
			err = e.err
			if !nested && e.bound {
				e.out.Buf, e.box, e.spans = nil, nil, nil
			}
		}
	}()
	if nested {
		return e.nested(v)
	}
	if !e.bound {
		e.bind()
	}
	e.running = true
	if e.ownsDone() {
		return e.inPlace(v)
	}
	return e.byCopy(v)
}

// nested writes v on behalf of a Selfer.
func (e *Encoder) nested(v any) error {
	err := e.Member(v)
	if err == nil && e.JSON.TermWhitespace && e.Library.Edition.EndsLines && e.stream == nil {
		return e.verbatim([]byte{e.terminator()})
	}
	return err
}

// Tokens returns what a Selfer that is running may write single items to.
func (e *Encoder) Tokens() Writer { return e.w }

// byCopy writes v in a pooled buffer, and then hands it to its destination.
func (e *Encoder) byCopy(v any) error {
	pool := &buffers
	if e.stream != nil {
		pool = &streamBuffers
	}
	b := pool.Get()
	e.out.Buf = b.Empty()
	if err := e.outermost(v); err != nil {
		return err
	}
	used := len(e.out.Buf)
	err := e.deliver()
	b.Keep(e.out.Buf, used)
	pool.Put(b)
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
	e.spans, e.out.Holds, e.verbatimEnd = e.spans[:0], 0, 0
	if e.writesDrafts() {
		return e.byDraft(v)
	}
	if e.JSON.Indent != 0 {
		e.out.Holds = 1 // the second pass needs all of the value
	}
	if t := reflect.TypeOf(v); t == e.Library.Raw || (e.TimeNotBuiltin || e.Options.Encode.NilCollectionToZeroLength) && mayDifferAsMember(t) {
		err = e.Member(v)
	} else {
		e.box = v
		program, ref := e.profile.Resolve(&e.box)
		err = program.Run(e.native, ref)
		e.box = nil
	}
	if err != nil {
		return err
	}
	var terminator byte
	if e.JSON.TermWhitespace {
		terminator = e.terminator() // before the output moves
	}
	if e.JSON.Indent != 0 {
		e.indentFrom(start)
	}
	if e.JSON.TermWhitespace {
		e.out.Buf = append(e.out.Buf, terminator)
	}
	return nil
}

func (e *Encoder) deliver() error {
	if e.stream == nil {
		room := cap(e.done)
		e.done = append(e.done, e.out.Buf...)
		if e.bytesTo == nil {
			return nil
		}
		*e.bytesTo = e.done
		if cap(e.done) > room {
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
	nesting := e.out.Nesting
	if e.draft != nil {
		e = e.draft.real
	}
	side := &Encoder{Options: e.Options, Parent: cmp.Or(e.Face, e.Parent), profile: e.profile}
	side.attach(e.profile.NewWriter())
	side.bind()
	side.running, side.out.Nesting = true, nesting
	err := write(side)
	return side.out.Buf, err
}
