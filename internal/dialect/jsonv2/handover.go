//go:build go1.27 && goexperiment.jsonv2 && !godwit.safe

package jsonv2

import (
	"bytes"
	"encoding/json/jsontext"
	"encoding/json/v2"
	"reflect"

	"github.com/godwit-codec/godwit/internal/format/json/jsonwire"
)

// handOver has the standard package write the value that comes next, or fail on it. As
// long as no method has been called, it has the whole call start over there instead.
func (w *writer) handOver(value any) error {
	if !w.called && !w.dialect.asksIsZero.Load() {
		return errDeclined
	}
	// Showing the output so far for each of many values would take quadratic time.
	const free, perByte = 1 << 20, 4
	if w.replayed > free+perByte*len(w.Buf) {
		return w.handOverAlone(value)
	}
	return w.handOverInPlace(value)
}

// handOverInPlace gives value to an encoder that has been brought to the writer's place.
func (w *writer) handOverInPlace(value any) error {
	w.replayed += len(w.Buf)
	output, start, err := resume(w.Buf, value, w.options)
	if err != nil {
		w.partial, w.failure = output, err
		return errDeclined
	}
	w.Buf = jsonwire.AppendCompact(w.Buf, bytes.TrimLeft(output[start:], ",: \t\n"))
	return nil
}

// handOverAlone gives value to an encoder of its own, and moves an error to the writer's place.
func (w *writer) handOverAlone(value any) error {
	output, _, err := resume(nil, value, w.options)
	if err == nil {
		w.Buf = jsonwire.AppendCompact(w.Buf, output)
		return nil
	}
	before, _, probe := resume(w.Buf, make(chan int), w.options) // which fails, and so tells the place
	place := probe.(*json.SemanticError)
	switch e := err.(type) {
	case *json.SemanticError:
		e.ByteOffset, e.JSONPointer = place.ByteOffset+e.ByteOffset, place.JSONPointer+e.JSONPointer
	case *jsontext.SyntacticError:
		e.ByteOffset, e.JSONPointer = place.ByteOffset+e.ByteOffset, place.JSONPointer+e.JSONPointer
	}
	w.partial, w.failure = before, err
	return errDeclined
}

// resume returns what the standard package makes of the tokens in prefix and then of value,
// which with the space before it starts at the given offset.
func resume(prefix []byte, value any, opts []json.Options) (output []byte, start int, err error) {
	noteHandOver()
	r := &resumption{prefix: prefix, value: value}
	output, _ = json.Marshal(r, opts...)
	return output, r.start, r.err
}

type resumption struct {
	prefix []byte
	value  any

	start int
	err   error
}

// MarshalJSONTo always fails, since it leaves containers open. Marshal still returns the output.
func (r *resumption) MarshalJSONTo(enc *jsontext.Encoder) error {
	dec := jsontext.NewDecoder(bytes.NewBuffer(r.prefix), jsontext.AllowDuplicateNames(true))
	for r.err == nil {
		t, err := dec.ReadToken()
		if err != nil { // the prefix has ended
			r.start = int(enc.OutputOffset())
			r.err = json.MarshalEncode(enc, r.value)
			break
		}
		r.err = enc.WriteToken(t)
	}
	return errDeclined
}

// A result is what a user's method has returned.
type result struct {
	data     []byte
	err      error
	appended bool // the method was AppendText
}

// These stand in for a value whose method has been called, and return its result again.
type (
	marshaledJSON struct{ result }
	marshaledText struct{ result }
	appendedText  struct{ result }
)

func (m *marshaledJSON) MarshalJSON() ([]byte, error)       { return m.data, m.err }
func (m *marshaledText) MarshalText() ([]byte, error)       { return m.data, m.err }
func (m *appendedText) AppendText(b []byte) ([]byte, error) { return append(b, m.data...), m.err }

// replay hands over a stand-in for a value of type t.
func (w *writer) replay(handOver func(any) error, standIn any, t reflect.Type) error {
	err := handOver(standIn)
	rename(w.failure, standIn, t)
	return err
}

// rename makes an error that is about the type of standIn name t.
func rename(err error, standIn any, t reflect.Type) {
	if e, ok := err.(*json.SemanticError); ok && e.GoType == reflect.TypeOf(standIn).Elem() {
		e.GoType = t
	}
}
