package gocodec

import (
	"slices"

	"github.com/godwit-codec/godwit/internal/format/tagged/taggedtoken"
	"github.com/godwit-codec/godwit/internal/mem"
)

// A taggedWriter adds the options that a Spec cannot express: those that
// depend on whether a value is a key, and strings in chunks.
type taggedWriter struct {
	*taggedtoken.Writer
	e *Encoder
}

func (w *taggedWriter) encoder() *Encoder { return w.e }

// asNil reports whether EncZeroValuesAsNil applies to a value that is zero.
func (w *taggedWriter) asNil() bool { return w.e.ZeroAsNil && !w.e.inKey }

func (w *taggedWriter) Raw(data []byte) error { return w.e.verbatim(data) }
func (w *taggedWriter) BeginKey(int)          { w.e.inKey = true }

func (w *taggedWriter) EndKey(err error) error {
	w.e.inKey = false
	return err
}

// Key writes the name of a field.
func (w *taggedWriter) Key(i int, name string) error {
	w.BeginKey(i)
	return w.EndKey(w.e.Text(name))
}

// What a container holds is no key, even if the container is one.

func (w *taggedWriter) BeginArray(n int) error {
	w.e.inKey = false
	return w.Writer.BeginArray(n)
}

func (w *taggedWriter) BeginMap(n int) error {
	w.e.inKey = false
	return w.Writer.BeginMap(n)
}

func (w *taggedWriter) Bool(x bool) error {
	if !x && w.asNil() {
		return w.Nil()
	}
	return w.Writer.Bool(x)
}

func (w *taggedWriter) Int(x int64) error {
	if x == 0 && w.asNil() {
		return w.Nil()
	}
	return w.Writer.Int(x)
}

func (w *taggedWriter) Uint(x uint64) error {
	if x == 0 && w.asNil() {
		return w.Nil()
	}
	return w.Writer.Uint(x)
}

func (w *taggedWriter) Float(x float64, bits int) error {
	if x == 0 && w.asNil() {
		return w.Nil()
	}
	return w.Writer.Float(x, bits)
}

func (w *taggedWriter) String(s string) error {
	switch {
	case s == "" && w.asNil():
		return w.Nil()
	case w.e.Options.Encode.StringToRaw:
		return w.Bytes(mem.AsBytes(s))
	case w.Open:
		w.Buf = appendChunks(w.Buf, &w.Spec, true, mem.AsBytes(s))
		return nil
	case w.e.inKey:
		return w.Writer.Key(0, s)
	}
	return w.Writer.String(s)
}

func (w *taggedWriter) Bytes(data []byte) error {
	if w.Open {
		w.Buf = appendChunks(w.Buf, &w.Spec, false, slices.Clip(data))
		return nil
	}
	return w.Writer.Bytes(data)
}
