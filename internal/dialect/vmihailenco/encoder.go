package vmihailenco

import (
	"errors"
	"io"
	"reflect"
	"time"

	"github.com/godwit-codec/godwit/internal/core"
	"github.com/godwit-codec/godwit/internal/fast"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/format/tagged/taggedtoken"
	"github.com/godwit-codec/godwit/internal/token"
	"github.com/godwit-codec/godwit/internal/walk"
)

// An Encoder writes values and their parts to a stream.
type Encoder struct {
	settings
	output
	dict  map[string]int // the interned strings, with their indexes
	space [16]byte       // for a leaf on its way to the sink
}

// An output is where an Encoder's bytes go: to w while a value is written, and else to sink.
type output struct {
	sink byteWriter
	w    *writer
}

type byteWriter interface {
	io.Writer
	io.ByteWriter
}

// plainWriter gives an io.Writer the method WriteByte.
type plainWriter struct{ io.Writer }

func (w plainWriter) WriteByte(c byte) error {
	_, err := w.Write([]byte{c})
	return err
}

// A writer is the session of one value, and the token.DialectWriter of the reference.
type writer struct {
	*taggedtoken.Writer
	profile *profile
	e       *Encoder

	buffer fast.Buffer
	recent core.Recent
	box    any     // gives a value in an interface an address on the heap
	own    Encoder // serves Marshal
}

func writerOf(w token.Writer) *writer { return w.Out().Dialect.(*writer) }

func (w *writer) Fixed(lead byte, x uint64, bits int) error { return w.e.fixed(lead, x, bits/8) }
func (w *writer) Float(f float64, bits int) error           { return w.e.Float(f, bits) }
func (w *writer) Bytes(data []byte) error                   { return w.e.Bytes(data) }
func (w *writer) String(s string) error                     { return w.e.String(s) }
func (w *writer) Key(_ int, name string) error              { return w.e.String(name) }
func (*writer) BeginKey(int)                                {}
func (*writer) EndKey(err error) error                      { return err }

// Write and WriteByte make w the stream that a hook sees.
func (w *writer) Write(data []byte) (int, error) {
	w.Buf = append(w.Buf, data...)
	return len(data), nil
}

func (w *writer) WriteByte(c byte) error {
	w.Buf = append(w.Buf, c)
	return nil
}

// writer returns a session with an empty buffer.
func (p *profile) writer() *writer {
	w := p.writers.Get()
	if w.Writer == nil {
		w.Writer, w.profile = p.NewWriter().(*taggedtoken.Writer), p
		w.Dialect, w.own.library, w.own.last = w, p.library, p
	}
	w.Buf = w.buffer.Empty()
	return w
}

// release ends a session that has seen no error.
func (w *writer) release() {
	w.buffer.Keep(w.Buf, len(w.Buf))
	w.Buf, w.e = nil, nil
	w.profile.writers.Put(w)
}

// Marshal returns the encoding of v under no options.
func (l *Library) Marshal(v any) ([]byte, error) {
	w := l.registry().plain().writer()
	e := &w.own
	w.e, e.w = e, w
	if err := e.Encode(v); err != nil {
		return nil, err
	}
	b := w.Buf
	own := make([]byte, len(b))
	copy(own, b) // straight after make, so that own is not zeroed first
	e.options, e.dict = options{}, nil
	w.release()
	return own, nil
}

// Reset points e, an Encoder of the library l, at sink, and empties its dictionary.
func (e *Encoder) Reset(l *Library, sink io.Writer) {
	e.library, e.dict = l, nil
	switch sink := sink.(type) {
	case nil:
		e.output = output{}
	case byteWriter:
		e.output = output{sink: sink}
	default:
		e.output = output{sink: plainWriter{sink}}
	}
}

// Options returns e's options, for the caller to change.
func (e *Encoder) Options() *Options { return (*Options)(&e.options) }

// Writer returns the stream to which the next bytes belong.
func (e *Encoder) Writer() io.Writer {
	if e.w != nil {
		return e.w
	}
	return e.sink
}

// SwapDict gives e another dictionary of interned strings, and returns the one it had.
func (e *Encoder) SwapDict(dict map[string]int) (old map[string]int) {
	old, e.dict = e.dict, dict
	return old
}

// Encode writes v. The types that it names are written so whatever is registered for them.
func (e *Encoder) Encode(v any) error {
	switch v := v.(type) {
	case nil:
		return e.Nil()
	case bool:
		return e.Bool(v)
	case int:
		return e.Int(int64(v))
	case uint:
		return e.Uint(uint64(v))
	case int64:
		return e.int64(v)
	case time.Duration:
		return e.int64(int64(v))
	case uint64:
		if e.flags.has(CompactInts) {
			return e.Uint(v)
		}
		return e.SizedUint(v, 64)
	case float32:
		return e.Float(token.Widen(v), 32)
	case float64:
		return e.Float(v, 64)
	case string:
		return e.String(v)
	case []byte:
		return e.Bytes(v)
	case time.Time:
		return e.Time(v)
	}
	return e.encode(&operand{held: v})
}

func (e *Encoder) int64(x int64) error {
	if e.flags.has(CompactInts) {
		return e.Int(x)
	}
	return e.SizedInt(x, 64)
}

// EncodeValue writes v by the plan of its type.
func (e *Encoder) EncodeValue(v reflect.Value) error {
	if !v.IsValid() {
		return errors.New("msgpack: EncodeValue(zero Value)")
	}
	return e.encode(&operand{value: v})
}

// An operand is a value to write, which is held unless that is nil.
type operand struct {
	held  any
	value reflect.Value
}

// encode writes x by the engine, as far as the dictionary allows: once that has an entry,
// the engine's keys and strings may be wrong. So a value during which the first entry
// appears is written again, unless its type showed beforehand that this could happen.
func (e *Encoder) encode(x *operand) error {
	if e.w == nil {
		return e.encodeAndFlush(x)
	}
	o := e.options
	if len(e.dict) == 0 && !o.flags.has(InternStrings) {
		dict, start := e.dict, len(e.w.Buf)
		if done, err := e.run(e.profileFor(o), x); done {
			return err
		}
		clear(dict)
		e.options, e.dict, e.w.Buf = o, dict, e.w.Buf[:start]
	}
	o.flags |= InternStrings
	_, err := e.run(e.profileFor(o), x)
	return err
}

// encodeAndFlush writes x in a session of its own, and then to the sink in one piece.
func (e *Encoder) encodeAndFlush(x *operand) error {
	w, outer := e.profileFor(e.options).writer(), e.output
	w.e, e.w = e, w
	defer func() { e.output = outer }()
	err := e.encode(x)
	if err == nil {
		_, err = outer.sink.Write(w.Buf)
		w.release()
	}
	return err
}

// run adds x to the current session's output under p. It reports false if p's engine cannot.
func (e *Encoder) run(p *profile, x *operand) (done bool, err error) {
	w := e.w
	if w.profile != p {
		return e.runApart(p, x)
	}
	var program *core.Encoder
	var ref core.Ref
	outer, nesting := w.box, w.Nesting
	if n, pointee := w.recent.Pointee(p.Encoding, x.held); n != nil {
		program, ref = core.EncoderOf(n), pointee
	} else if x.held != nil {
		w.box = x.held
		program, ref = p.Resolve(&w.box)
	} else {
		v := x.value
		program = core.EncoderOf(p.placed(p.Encoding.Node(v.Type()), v.CanAddr()))
		if !v.CanAddr() {
			v = walk.Addressable(v)
		}
		ref = core.RefTo(v)
	}
	byEngine := !p.flags.has(InternStrings) && program.Node.Hook == nil
	if !byEngine || !p.hasInterned.Load() || !p.leadsToInterned(program.Node) {
		err = program.Run(w.Writer, ref)
		done = err != nil || !byEngine || len(e.dict) == 0 && !e.flags.has(InternStrings)
	}
	w.box, w.Nesting = outer, nesting
	if err != nil {
		return true, causeOf(err)
	}
	return done, nil
}

// runApart is run for a profile other than the session's.
func (e *Encoder) runApart(p *profile, x *operand) (done bool, err error) {
	outer, w := e.w, p.writer()
	idle := w.Buf
	w.e, e.w, w.Buf, w.Nesting = e, w, outer.Buf, outer.Nesting
	done, err = e.run(p, x)
	e.w, outer.Buf, w.Buf, w.Nesting = outer, w.Buf, idle, fast.Nesting{}
	if err == nil {
		w.release()
	}
	return done, err
}

// causeOf returns what a leaf or a user's code reported, without the path that the back
// ends have added. Only a limit is reported in Godwit's own way.
func causeOf(err error) error {
	e := fault.From(err, fault.NoOffset)
	if subject, _ := fault.SubjectOf(e); subject == fault.Foreign {
		return e.Err
	}
	return fault.Finish(e, "msgpack")
}
