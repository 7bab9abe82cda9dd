package godwit

import (
	"io"
	"math"
	"math/big"
	"reflect"
	"time"

	"github.com/godwit-codec/godwit/internal/core"
	"github.com/godwit-codec/godwit/internal/fast"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/token"
	"github.com/godwit-codec/godwit/internal/walk"
)

// An Encoder writes values to a stream, whole or as tokens. It is not safe for
// concurrent use.
//
// Each outermost value is written as soon as it is complete, and a large one
// in pieces as it grows. If a value fails before any of it was written and
// outside any container begun by a token, it is dropped and the Encoder stays
// usable. After any other error, every call returns that error until Reset. After
// a panic in a hook or in the writer, every call returns an error until Reset.
type Encoder struct {
	position
	w       token.Writer
	out     *token.Output
	box     any        // the value being encoded
	written int64      // out.Written when the last outermost value ended
	usage   fast.Usage // of out.Buf
	held    heldValue
}

// NewEncoder returns an Encoder that writes to w. If an option is invalid,
// every call says so.
func NewEncoder(f Format, w io.Writer, opts ...Option) *Encoder {
	e := &Encoder{}
	e.p, e.err = f.forEncoding(opts)
	if e.err == nil {
		e.w = e.p.NewWriter()
		e.out = e.w.Out()
		e.Reset(w)
	}
	return e
}

// Reset discards any unfinished value and any error, and starts a new stream on w.
func (e *Encoder) Reset(w io.Writer) {
	if e.w == nil || e.nested {
		return
	}
	e.w.Reset()
	e.held = heldValue{}
	*e.out = token.Output{Buf: e.out.Buf[:0], Config: e.out.Config, Sink: w}
	e.open, e.err, e.busy, e.written, e.box = e.open[:0], nil, false, 0, nil
	if w == nil {
		e.err = e.p.Finish(fault.Usage("the writer is nil"))
	}
}

// Encode writes v as the next value: an outermost one, an element, a key or
// the value of a key.
func (e *Encoder) Encode(v any) error {
	if e.betweenValues() {
		if n, ref := e.recent.Pointee(e.p.Encoding, v); n != nil {
			return e.outermost(core.EncoderOf(n), ref)
		}
	}
	if e.atTextKey() {
		return e.encodeTextKey(v)
	}
	return e.value(func() error {
		e.box = v
		program, ref := e.p.Resolve(&e.box)
		err := program.Run(e.w, ref)
		e.box = nil
		return err
	})
}

// outermost writes a whole value between two others.
func (e *Encoder) outermost(program *core.Encoder, v core.Ref) error {
	e.w.Begin()
	e.busy = true
	err := program.Run(e.w, v)
	e.busy = false
	if err != nil {
		return e.fail(err)
	}
	return e.send()
}

func (e *Encoder) encodeTextKey(v any) error {
	if err := e.broken(); err != nil {
		return err
	}
	n := e.p.Encoding.KeyNode(reflect.TypeOf(v))
	if n == nil {
		return e.fail(fault.Unsupported("a key of type %v cannot be written as text", reflect.TypeOf(v)))
	}
	var text string
	err := e.guard(func() (err error) {
		text, err = walk.KeyText(n, walk.Addressable(reflect.ValueOf(v)))
		return err
	})
	if err != nil {
		return e.fail(err)
	}
	return e.WriteString(text)
}

// WriteString writes a string, which may be a key.
func (e *Encoder) WriteString(s string) error {
	if !e.atKey() {
		return e.value(func() error { return e.w.String(s) })
	}
	l := e.inner()
	l.key = fault.Step{Name: fault.Clip(s)}
	return e.value(func() error { return e.w.Key(l.count, s) })
}

// WriteNil writes nil.
func (e *Encoder) WriteNil() error {
	return writeScalar(e, any(nil), func(w token.Writer, _ any) error { return w.Nil() })
}

// WriteBool writes a bool.
func (e *Encoder) WriteBool(x bool) error { return writeScalar(e, x, token.Writer.Bool) }

// WriteInt writes an integer.
func (e *Encoder) WriteInt(x int64) error { return writeScalar(e, x, token.Writer.Int) }

// WriteUint writes an integer.
func (e *Encoder) WriteUint(x uint64) error { return writeScalar(e, x, token.Writer.Uint) }

// WriteBigInt writes an integer, or nil if x is nil.
func (e *Encoder) WriteBigInt(x *big.Int) error {
	if x == nil {
		return e.WriteNil()
	}
	return writeScalar[token.Big](e, x, token.Writer.BigInt)
}

// WriteFloat32 writes a float.
func (e *Encoder) WriteFloat32(x float32) error {
	return writeScalar(e, x, func(w token.Writer, x float32) error { return w.Float(token.Widen(x), 32) })
}

// WriteFloat64 writes a float.
func (e *Encoder) WriteFloat64(x float64) error {
	return writeScalar(e, x, func(w token.Writer, x float64) error { return w.Float(x, 64) })
}

// WriteBytes writes a byte string. A nil slice is an empty one.
func (e *Encoder) WriteBytes(x []byte) error { return writeScalar(e, x, token.Writer.Bytes) }

// WriteTime writes a time in the format's own form.
func (e *Encoder) WriteTime(x time.Time) error { return writeScalar(e, x, token.Writer.Time) }

func writeScalar[T any](e *Encoder, x T, write func(token.Writer, T) error) error {
	if e.atTextKey() {
		return e.encodeTextKey(x)
	}
	return e.value(func() error { return write(e.w, x) })
}

// WriteTag writes a CBOR tag, which applies to the next value.
func (e *Encoder) WriteTag(number uint64) error {
	return e.begin(KindTag, 1, func(w token.Writer, _ int) error { return token.Marks(w).Tag(number) })
}

// BeginArray starts an array of n elements, which [Encoder.EndArray] ends.
// n may be [Uncounted]; a format that needs the length first then holds the
// array in memory until it ends.
func (e *Encoder) BeginArray(n int) error { return e.begin(KindArray, n, token.Writer.BeginArray) }

// EndArray ends the array that was begun last.
func (e *Encoder) EndArray() error { return e.end(KindArray, token.Writer.EndArray) }

// BeginMap is [Encoder.BeginArray] for a map of n entries. Keys and values are
// then written in turn.
func (e *Encoder) BeginMap(n int) error { return e.begin(KindMap, n, token.Writer.BeginMap) }

// EndMap ends the map that was begun last.
func (e *Encoder) EndMap() error { return e.end(KindMap, token.Writer.EndMap) }

// Flush writes what there is so far of an unfinished value, unless a container
// in it still waits for its length.
func (e *Encoder) Flush() error {
	if e.broken() == nil && e.w != nil && !e.nested && e.out.Holds == 0 {
		e.err = e.out.Flush()
	}
	return e.err
}

func (e *Encoder) begin(kind Kind, n int, write func(token.Writer, int) error) error {
	if err := e.before(); err != nil {
		return err
	}
	err := e.out.Enter()
	switch {
	case err != nil:
	case n < Uncounted:
		err = fault.Usage("the length %d is negative", n)
	case e.atTextKey():
		err = fault.Unsupported("the key is of kind %v, and cannot be written as text", kind)
	default:
		err = write(e.w, n)
	}
	if err != nil {
		return e.fail(err)
	}
	if e.held.exists {
		e.beganHeld(kind, n)
	}
	e.open = append(e.open, level{kind: kind, length: n})
	return nil
}

func (e *Encoder) end(kind Kind, write func(w token.Writer, n, count int) error) error {
	if err := e.usable(); err != nil {
		return err
	}
	err, l := e.checkEnd(kind), e.inner()
	if l == nil && !e.nested {
		return e.p.Finish(err) // between values, so there is nothing to drop
	}
	if err == nil && l.length != Uncounted && l.count != l.length {
		err = fault.Usage("the %v ends after %d of its %d items", kind, l.count, l.length)
	}
	if err == nil {
		err = write(e.w, l.length, l.count)
	}
	if err != nil {
		return e.fail(err)
	}
	e.open = e.open[:len(e.open)-1]
	e.out.Leave()
	return e.after()
}

// value writes one whole value.
func (e *Encoder) value(write func() error) error {
	if err := e.before(); err != nil {
		return err
	}
	if err := e.guard(write); err != nil {
		return e.fail(err)
	}
	return e.after()
}

func (e *Encoder) usable() error {
	if e.err == nil && e.w == nil {
		return fault.Finish(fault.Usage("the Encoder was not made by NewEncoder"), "")
	}
	return e.broken()
}

// before writes what precedes a value.
func (e *Encoder) before() (err error) {
	if err := e.usable(); err != nil {
		return err
	}
	switch l := e.inner(); {
	case e.complete:
		err = fault.Usage("MarshalSelf wrote a second value, want exactly one")
	case l == nil && !e.nested:
		e.w.Begin()
	case l == nil:
	case l.count == l.length:
		err = fault.Usage("the %v has more than its %d items", l.kind, l.length)
	case l.kind == KindArray:
		err = e.w.Element(l.count)
	}
	if err != nil {
		return e.fail(err)
	}
	if e.p.Vetter != nil {
		e.hold()
	}
	return nil
}

// after writes what follows a value, and passes on what is ready.
func (e *Encoder) after() error {
	if e.held.exists {
		if err := e.vetHeld(); err != nil {
			return e.fail(err)
		}
	}
	if e.pass(&e.out.Nesting) && !e.nested {
		return e.send()
	}
	e.out.Buf = e.out.Spill(e.out.Buf)
	e.err = e.out.SinkErr
	return e.err
}

// send ends an outermost value and writes it.
func (e *Encoder) send() error {
	if err := e.w.End(); err != nil {
		return e.fail(err)
	}
	out := e.out
	if err := out.Flush(); err != nil {
		e.err = err
	}
	if !e.usage.Keeps(int(min(out.Written-e.written, math.MaxInt32)), cap(out.Buf)) {
		out.Buf = nil
	}
	e.written = out.Written
	return e.err
}

func (e *Encoder) fail(err error) error {
	err = e.locate(err)
	switch {
	case e.nested:
		e.err = err
	case e.out.SinkErr != nil:
		e.err = e.out.SinkErr
	case len(e.open) > 0 || e.out.Written != e.written:
		e.err = e.p.Finish(err)
	default:
		e.w.Abandon()
		e.held = heldValue{}
		e.out.Buf, e.out.Nesting, e.out.Holds, e.out.Isolated = e.out.Buf[:0], fast.Nesting{}, 0, 0
		return e.p.Finish(err)
	}
	return e.err
}
