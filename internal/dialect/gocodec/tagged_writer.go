package gocodec

import (
	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/format/tagged/taggedtoken"
	"github.com/godwit-codec/godwit/internal/mem"
)

// A taggedWriter adds the options that a dialect cannot express: those that
// depend on whether a value is a key, and strings in chunks.
type taggedWriter struct{ *taggedtoken.Writer }

func (w taggedWriter) host() *Encoder { return w.Host.(*Encoder) }

// asNil reports whether EncZeroValuesAsNil applies to a value that is zero.
func (w taggedWriter) asNil() bool { return w.host().ZeroAsNil && !w.host().inKey }

func (taggedWriter) BeginKey(int) {}
func (taggedWriter) EndKey()      {}

func (w taggedWriter) Name(name string) error { return w.String(name) }

func (w taggedWriter) Bool(x bool) error {
	if !x && w.asNil() {
		return w.Nil()
	}
	return w.Writer.Bool(x)
}

func (w taggedWriter) Int(x int64) error {
	if x == 0 && w.asNil() {
		return w.Nil()
	}
	return w.Writer.Int(x)
}

func (w taggedWriter) Uint(x uint64) error {
	if x == 0 && w.asNil() {
		return w.Nil()
	}
	return w.Writer.Uint(x)
}

func (w taggedWriter) Float(x float64, bits int) error {
	if x == 0 && w.asNil() {
		return w.Nil()
	}
	return w.Writer.Float(x, bits)
}

func (w taggedWriter) String(s string) error {
	switch {
	case s == "" && w.asNil():
		return w.Nil()
	case w.Config.Compat.Has(config.StringToRaw):
		return w.Bytes(mem.AsBytes(s))
	case w.Open:
		w.Buf = appendChunks(w.Buf, &w.Spec, taggedtoken.String, mem.AsBytes(s))
		return nil
	case w.host().inKey:
		return w.Key(0, s)
	}
	return w.Writer.String(s)
}

func (w taggedWriter) Bytes(data []byte) error {
	if w.Open {
		w.Buf = appendChunks(w.Buf, &w.Spec, taggedtoken.Bytes, data)
		return nil
	}
	return w.Writer.Bytes(data)
}
