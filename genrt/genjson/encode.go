//go:build !godwit.safe

package genjson

import (
	"time"

	"github.com/godwit-codec/godwit/genrt"
	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/format/json/jsontoken"
	"github.com/godwit-codec/godwit/internal/format/json/jsonwire"
	"github.com/godwit-codec/godwit/internal/format/rfc3339"
	"github.com/godwit-codec/godwit/internal/gen/bind"
	"github.com/godwit-codec/godwit/internal/gen/shape"
	"github.com/godwit-codec/godwit/internal/mem"
)

// An Encoder is a place in a value that is being written. Its methods make their own
// room, and those for integers, float64s and strings leave [shape.TextSlack] bytes more.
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

// Marshaled appends what MarshalText has returned.
func (e Encoder) Marshaled(n *genrt.Node, b, text []byte, err error) ([]byte, error) {
	if err != nil {
		return b, fault.For(fault.Hook(err, fault.NoOffset), n.Plan.Type)
	}
	return e.Quote(b, mem.AsString(text))
}

// Spill passes the front of a large b on to the stream, if there is one.
func (e Encoder) Spill(b []byte) []byte {
	if e.s.Streams {
		return e.s.Spill(b)
	}
	return b
}

// Room returns b with a spare capacity of at least size.
func (e Encoder) Room(b []byte, size int) []byte {
	if cap(b)-len(b) < size {
		return e.s.Grow(b, size)
	}
	return b
}

// numberRoom is for a jsonwire.Number, and for the slack after the longest one.
const numberRoom = 32 + shape.TextSlack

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
func (e Encoder) Int(b []byte, x int64) []byte {
	bind.Inline(func() {
		b = e.Room(b, numberRoom)
		if uint64(x) < 10 {
			mem.Store8(mem.End(b), 0, '0'+byte(x))
			b = mem.Extend(b, 1)
		} else {
			b = mem.Extend(b, jsonwire.PutInt((*jsonwire.Number)(mem.End(b)), x))
		}
	})
	return b
}

// Uint appends x.
func (e Encoder) Uint(b []byte, x uint64) []byte {
	bind.Inline(func() {
		b = e.Room(b, numberRoom)
		b = mem.Extend(b, jsonwire.PutUint((*jsonwire.Number)(mem.End(b)), x))
	})
	return b
}

// Finite reports whether JSON can hold f.
func Finite(f float64) bool { return jsonwire.IsFinite(f) }

// Float64 appends the finite f.
func (e Encoder) Float64(b []byte, f float64) []byte {
	bind.Inline(func() {
		b = e.Room(b, numberRoom)
		b = mem.Extend(b, jsonwire.PutFloat64((*jsonwire.Number)(mem.End(b)), f))
	})
	return b
}

// Float32 appends the finite f.
func (Encoder) Float32(b []byte, f float32) []byte { return jsonwire.AppendFloat32(b, f) }

// CompatFloat appends the finite f, of the given width, in a dialect's own form.
func (e Encoder) CompatFloat(b []byte, f float64, bits int) []byte { return e.s.Float(b, f, bits) }

// Quote appends s. It fails only if s is invalid UTF-8, and that is refused.
func (e Encoder) Quote(b []byte, s string) (_ []byte, err error) {
	bind.Inline(func() {
		done := -1
		if cap(b)-len(b)-len(s) >= len(`""`)+shape.TextSlack {
			done = jsonwire.PutASCII((*byte)(mem.End(b)), s, e.s.quoting)
		}
		if done == len(s) {
			b = mem.Extend(b, len(s)+len(`""`))
		} else {
			b, err = e.s.finishString(b, s, done)
		}
	})
	return b, err
}

// finishString is [Encoder.Quote] after PutASCII has returned done, which is negative
// if the text did not fit.
func (s *session) finishString(b []byte, text string, done int) ([]byte, error) {
	var longer []byte
	if done < 0 {

		longer = jsonwire.AppendString(b, text, s.quoting)
	} else {
		longer = jsonwire.FinishString(b[:len(b)+1+done], text, done, s.quoting)
	}
	if longer == nil {
		var w jsontoken.Writer
		w.Config = s.Config()
		return b, w.String(text) // which words the error
	}
	return Encoder{s: s}.Room(s.Spill(longer), shape.TextSlack), nil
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
	if e.s.NullTime && t.IsZero() {
		return append(b, "null"...), nil
	}
	b = e.Room(b, rfc3339.MaxLen+len(`""`))
	size, err := rfc3339.Put((*[rfc3339.MaxLen]byte)(mem.Add(mem.End(b), 1)), *t)
	if err != nil {
		return Encode(e, n, b, t)
	}
	mem.Store8(mem.End(b), 0, '"')
	mem.Store8(mem.End(b), 1+size, '"')
	return mem.Extend(b, size+len(`""`)), nil
}
