//go:build !godwit.safe

package genjson

import (
	"time"

	"github.com/godwit-codec/godwit/genrt"
	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/format/json/jsontoken"
	"github.com/godwit-codec/godwit/internal/format/json/jsonwire"
	"github.com/godwit-codec/godwit/internal/gen/bind"
	"github.com/godwit-codec/godwit/internal/mem"
)

// An Encoder is a place in a value that is being written.
type Encoder struct {
	s     *session
	depth int
}

type session struct {
	jsontoken.Spec
	bind.Writer
	quoting jsonwire.Escaping // of strings
}

func newSession(w *jsontoken.Writer) *session {
	return &session{w.Spec, bind.NewWriter(w), w.Spec.EscapingOf(w.Config.Has(config.ValidateUTF8))}
}

// Enters reports whether n's function may write a value with this many levels of
// containers in place.
func (e Encoder) Enters(n *genrt.Node, levels int) bool { return e.depth+levels <= n.Limit }

// Inner returns the place inside the container at e.
func (e Encoder) Inner() Encoder { return Encoder{e.s, e.depth + 1} }

// Encode appends *v by another back end.
func Encode[T any](e Encoder, n *genrt.Node, b []byte, v *T) ([]byte, error) {
	return e.s.Other(n, b, mem.Pointer(v), e.depth)
}

// Spill passes the front of a large b on to the stream, if there is one.
func (e Encoder) Spill(b []byte) []byte {
	if e.s.Streams {
		return e.s.Spill(b)
	}
	return b
}

// Comma appends a comma unless b ends with the start of an object.
func Comma(b []byte) []byte {
	if b[len(b)-1] != '{' {
		return append(b, ',')
	}
	return b
}

// Close ends a container whose last item has a comma after it, if it has items.
func Close(b []byte, bracket byte) []byte {
	if b[len(b)-1] == ',' {
		b = b[:len(b)-1]
	}
	return append(b, bracket)
}

// Bool appends x.
func (Encoder) Bool(b []byte, x bool) []byte {
	if x {
		return append(b, "true"...)
	}
	return append(b, "false"...)
}

// Int appends x.
func (Encoder) Int(b []byte, x int64) []byte { return jsonwire.AppendInt(b, x) }

// Uint appends x.
func (Encoder) Uint(b []byte, x uint64) []byte { return jsonwire.AppendUint(b, x) }

// Finite reports whether JSON can hold f.
func Finite(f float64) bool { return jsonwire.IsFinite(f) }

// Float64 appends the finite f.
func (Encoder) Float64(b []byte, f float64) []byte { return jsonwire.AppendFloat64(b, f) }

// Float32 appends the finite f.
func (Encoder) Float32(b []byte, f float32) []byte { return jsonwire.AppendFloat32(b, f) }

// CompatFloat appends the finite f, of the given width, in a dialect's own form.
func (e Encoder) CompatFloat(b []byte, f float64, bits int) []byte { return e.s.Float(b, f, bits) }

// Quote appends s, or reports that it is invalid UTF-8 and that this is refused.
func (e Encoder) Quote(b []byte, s string) (_ []byte, ok bool) {
	if longer := jsonwire.AppendString(b, s, e.s.quoting); longer != nil {
		return longer, true
	}
	return b, false
}

// Refusal returns the error for a string that [Encoder.Quote] has refused.
func (e Encoder) Refusal() error {
	var w jsontoken.Writer
	w.Config = e.s.Config()
	return w.String("\xff")
}

// Bytes appends the bytes of n.
func (Encoder) Bytes(n *genrt.Node, b, data []byte) []byte {
	if data == nil && !n.NilIsEmpty {
		return append(b, "null"...)
	}
	return jsonwire.AppendBytes(b, data)
}

// Time appends *t.
func (e Encoder) Time(n *genrt.Node, b []byte, t *time.Time) ([]byte, error) {
	if longer, err := e.s.AppendTime(b, *t); err == nil {
		return longer, nil
	}
	return Encode(e, n, b, t)
}
