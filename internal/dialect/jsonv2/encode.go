//go:build go1.27 && goexperiment.jsonv2 && !godwit.safe

package jsonv2

import (
	"bytes"
	"encoding"
	"encoding/json/jsontext"
	"encoding/json/v2"
	"errors"
	"io"
	"reflect"
	"unicode/utf8"

	"github.com/godwit-codec/godwit/internal/fast"
	"github.com/godwit-codec/godwit/internal/format/json/jsontoken"
	"github.com/godwit-codec/godwit/internal/format/json/jsonwire"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/token"
)

// A writer is the state of one call that encodes, and the Dialect of its Writer.
type writer struct {
	*jsontoken.Writer
	dialect *dialect
	scratch fast.Buffer
	checker *jsontoken.Reader // of what MarshalJSON returns; nil until it is needed
	call
}

// A call is the part of a writer that starts anew for each value.
type call struct {
	value    any
	options  []json.Options
	settings *settings
	// called says that a user's method may have run, so that the call cannot start over.
	called bool
	// replayed counts the bytes of output that the standard package has been shown.
	replayed int

	// After errDeclined these are the results, or else failure is nil and the call starts over.
	partial []byte
	failure error
}

func writerOf(w token.Writer) *writer { return w.Out().Dialect.(*writer) }

// BeginKey and EndKey complete token.DialectWriter. No plan has ValueKeys.
func (*writer) BeginKey(int)           {}
func (*writer) EndKey(err error) error { return err }

// String has the standard package word the error for a string that is refused.
func (w *writer) String(s string) error {
	if w.Writer.String(s) != nil {
		return w.handOver(s)
	}
	return nil
}

// Marshal is json.Marshal.
func Marshal(in any, opts ...json.Options) ([]byte, error) {
	s := settingsOf(opts)
	w, partial, err := s.encode(in, opts)
	switch {
	case err != nil:
		return partial, err
	case w == nil:
		noteHandOver()
		return json.Marshal(in, opts...)
	case s.multiline:
		out := s.indented(w.Buf)
		w.release()
		return out, nil
	}
	compact := w.Buf
	out := make([]byte, len(compact))
	copy(out, compact) // straight after make, so that out is not zeroed first
	w.release()
	return out, nil
}

// MarshalWrite is json.MarshalWrite.
func MarshalWrite(out io.Writer, in any, opts ...json.Options) error {
	if out == nil {
		return json.MarshalWrite(out, in, opts...)
	}
	s := settingsOf(opts)
	w, _, err := s.encode(in, opts)
	if err != nil {
		return err
	} else if w == nil {
		noteHandOver()
		return json.MarshalWrite(out, in, opts...)
	}
	text := w.Buf
	if s.multiline {
		text = s.indented(text)
	}
	for piece := leastPiece; len(text) > 0 && err == nil; piece = nextPiece(piece) {
		n := min(piece, len(text))
		_, err = out.Write(text[:n])
		text = text[n:]
	}
	w.release()
	if err != nil {
		return json.MarshalWrite(broken{err}, nil) // which wraps it in a type of its own
	}
	return nil
}

// Like the standard package, this one gives a stream pieces that grow up to a bound.
const leastPiece, largestPiece = 16 << 10, 512 << 10

func nextPiece(size int) int { return min(2*size, largestPiece) }

// broken is a stream that only fails.
type broken struct{ err error }

func (b broken) Read([]byte) (int, error)  { return 0, b.err }
func (b broken) Write([]byte) (int, error) { return 0, b.err }

func (s *settings) indented(compact []byte) []byte {
	return jsonwire.AppendIndent(make([]byte, 0, 2*len(compact)), compact, s.prefix, s.indent)
}

// errEndless is for a value on which the standard package overflows the stack.
var errEndless = errors.New("encountered a cycle of pointers and interfaces")

// encode returns a writer that holds the compact encoding of in, or else an error and the
// output that led up to it. It returns neither if the standard package is to take the call.
func (s *settings) encode(in any, opts []json.Options) (w *writer, partial []byte, err error) {
	d := s.encoding
	if d == nil || in != nil && !d.rootOf(&d.sources, d.profile.Encoding, reflect.TypeOf(in)).served {
		return nil, nil, nil
	}
	w = d.writers.Get()
	if w.Writer == nil {
		w.Writer, w.dialect = d.profile.NewWriter().(*jsontoken.Writer), d
		w.Dialect = w
	}
	w.value, w.options, w.settings, w.Buf = in, append(w.options, opts...), s, w.scratch.Empty()
	e, ref := d.profile.Resolve(&w.value)
	err = e.Run(w.Writer, ref)
	switch {
	case err == nil:
		return w, nil, nil
	case !errors.Is(err, errDeclined):
		return nil, nil, &json.SemanticError{GoType: reflect.TypeOf(in), Err: errEndless}
	}
	partial, err = w.partial, w.failure
	w.Nesting = fast.Nesting{}
	clear(w.Visiting)
	w.release()
	return nil, partial, err
}

func (w *writer) release() {
	w.scratch.Keep(w.Buf, len(w.Buf))
	clear(w.options)
	w.call, w.Buf = call{options: w.options[:0]}, nil
	w.dialect.writers.Put(w)
}

func writeByJSON(tw token.Writer, v reflect.Value) error {
	w, receiver := writerOf(tw), v.Addr().Interface()
	var r result
	if raw, ok := receiver.(*jsontext.Value); ok && *raw != nil {
		r.data = *raw
	} else {
		w.called = w.called || !ok
		r.data, r.err = receiver.(json.Marshaler).MarshalJSON()
	}
	if r.err == nil && w.appendValue(r.data) {
		return nil
	}
	return w.replay(w.handOver, &marshaledJSON{r}, v.Type())
}

// appendValue appends value in the standard's spelling, or reports false if it has a fault.
func (w *writer) appendValue(value []byte) bool {
	if b := jsonwire.AppendIfPlainString(w.Buf, value, w.Spec.Escaping); b != nil {
		w.Buf = b
		return true
	}
	on := w.dialect.flags
	if !on.has(escapeHTML|escapeJS) && bytes.IndexByte(value, '\\') < 0 && w.isSound(value) {
		w.Buf = jsonwire.AppendCompact(w.Buf, value)
		return true
	}
	if _, problem := jsonwire.Check(value, 0, w.Config.MaxDepth-w.Depth); problem != jsonwire.OK {
		return false
	}
	b, err := jsontext.AppendFormat(w.Buf, value, jsontext.EscapeForHTML(on.has(escapeHTML)), jsontext.EscapeForJS(on.has(escapeJS)))
	if err == nil {
		w.Buf = b
	}
	return err == nil
}

// isSound reports true for most values that are valid and have no duplicate name.
func (w *writer) isSound(value []byte) bool {
	if w.checker == nil {
		w.checker = w.dialect.profile.NewReader().(*jsontoken.Reader)
	}
	w.checker.Open(value)
	end := w.checker.TrySkip(0)
	w.checker.Close()
	return end > 0 && jsonwire.SkipSpace(value, end) == len(value)
}

func writeByText(tw token.Writer, v reflect.Value) error {
	w := writerOf(tw)
	return w.writeText(w.callText(v), v.Type(), false)
}

// callText calls the text method of v. The data last until the next call.
func (w *writer) callText(v reflect.Value) (r result) {
	w.called = true
	receiver := v.Addr().Interface()
	if appender, ok := receiver.(encoding.TextAppender); ok {
		r.data, r.err = appender.AppendText(w.ForText[:0])
		r.appended = true
	} else {
		r.data, r.err = receiver.(encoding.TextMarshaler).MarshalText()
	}
	return r
}

// writeText writes the result of a text method of t. repeats says that it is a duplicate name.
func (w *writer) writeText(r result, t reflect.Type, repeats bool) error {
	switch {
	case r.err == nil && utf8.Valid(r.data) && (!repeats || w.settings.allowsDuplicates):
		return w.String(mem.AsString(r.data))
	case r.appended:
		return w.replay(w.handOverInPlace, &appendedText{r}, t)
	}
	return w.replay(w.handOverInPlace, &marshaledText{r}, t)
}
