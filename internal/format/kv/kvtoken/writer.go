// Package kvtoken is the token layer of the kv format: it turns nested values
// into lines with dotted paths, and such lines back into nested values.
package kvtoken

import (
	"encoding/base64"
	"time"

	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/fast"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/format/json/jsonwire"
	"github.com/godwit-codec/godwit/internal/format/kv/kvwire"
	"github.com/godwit-codec/godwit/internal/token"
)

// Writer is the token.Writer of kv.
type Writer struct {
	token.Output

	// Path is that of the next value, as it is written.
	Path []byte

	open []int // the length of each open container's own path
}

// FloatDigits returns the argument of [kvwire.AppendFloat] that c asks for.
func FloatDigits(c *config.Config) int {
	if c.KV.FixedFloats {
		return c.KV.FloatDigits
	}
	return kvwire.Shortest
}

// Reset implements token.Writer.
func (w *Writer) Reset() { w.Path, w.open = w.Path[:0], w.open[:0] }

// Begin implements token.Writer. It lets go of the room that a long path took.
func (w *Writer) Begin() {
	if cap(w.Path) > keptPath {
		w.Path = nil
	}
}

// End implements token.Writer. On a stream the separator follows each record,
// so that the other end need not wait for the next.
func (w *Writer) End() error {
	if w.Sink != nil {
		w.Buf = append(w.Buf, kvwire.Separator+"\n"...)
	}
	return nil
}

// Abandon implements token.Writer.
func (w *Writer) Abandon() { w.Reset() }

// start returns Buf with the next line begun.
func (w *Writer) start() []byte { return append(append(w.Buf, w.Path...), ':') }

// finish takes the result of start, with a value after it.
func (w *Writer) finish(b []byte) error {
	w.Buf = append(b, '\n')
	return nil
}

func (w *Writer) word(s string) error { return w.finish(append(w.start(), s...)) }

// Nil implements token.Writer.
func (w *Writer) Nil() error { return w.word(kvwire.Nil) }

// Bool implements token.Writer.
func (w *Writer) Bool(x bool) error {
	if x {
		return w.word("true")
	}
	return w.word("false")
}

// Int implements token.Writer.
func (w *Writer) Int(x int64) error { return w.finish(jsonwire.AppendInt(w.start(), x)) }

// Uint implements token.Writer.
func (w *Writer) Uint(x uint64) error { return w.finish(jsonwire.AppendUint(w.start(), x)) }

// BigInt implements token.Writer.
func (w *Writer) BigInt(z token.Big) error { return w.finish(z.Append(w.start(), 10)) }

// Float implements token.Writer.
func (w *Writer) Float(f float64, bits int) error {
	return w.finish(kvwire.AppendFloat(w.start(), f, bits, FloatDigits(w.Config)))
}

// UntypedFloat is [Writer.Float] for a float that must read back as one with no
// Go type to say so. A whole number gets a point.
func (w *Writer) UntypedFloat(f float64, bits int) error {
	b := w.start()
	value := len(b)
	b = kvwire.AppendFloat(b, f, bits, FloatDigits(w.Config))
	if !w.Config.KV.FixedFloats && kvwire.KindOf(b[value:]) == token.KindInt {
		b = append(b, ".0"...)
	}
	return w.finish(b)
}

func (w *Writer) checkText(s string) error {
	if w.Config.Has(config.ValidateUTF8) && !fast.ValidUTF8String(s) {
		return fault.Unsupported("the string is not valid UTF-8")
	}
	return nil
}

// String implements token.Writer.
func (w *Writer) String(s string) error {
	if err := w.checkText(s); err != nil {
		return err
	}
	return w.finish(kvwire.AppendString(w.start(), s))
}

// Bytes implements token.Writer.
func (w *Writer) Bytes(data []byte) error {
	return w.finish(base64.StdEncoding.AppendEncode(append(w.start(), kvwire.BytesPrefix...), data))
}

// Time implements token.Writer.
func (w *Writer) Time(t time.Time) error {
	b, err := kvwire.AppendTime(w.start(), t)
	if err != nil {
		return fault.Unsupported("RFC 3339 cannot hold the time: %v", err)
	}
	return w.finish(b)
}

// Raw implements token.Writer. It puts the record's lines under Path.
func (w *Writer) Raw(data []byte) error {
	r := Reader{outerDepth: w.Depth}
	r.Config = w.Config
	r.Open(data)
	err := r.Begin()
	if err == nil {
		err = r.End()
	}
	if err != nil {
		e := fault.From(err, 0)
		return fault.New(e.Err, fault.NoOffset, "in the encoded value, at byte %d: %s", e.Offset, e.Detail)
	}
	w.Buf = r.appendLines(w.Buf, w.Path)
	return nil
}

// BeginArray implements token.Writer.
func (w *Writer) BeginArray(int) error {
	w.open = append(w.open, len(w.Path))
	return nil
}

// BeginMap implements token.Writer.
func (w *Writer) BeginMap(n int) error { return w.BeginArray(n) }

// Prefix cuts Path back to what all paths in the innermost container start
// with, and returns it.
func (w *Writer) Prefix() []byte {
	w.Path = w.Path[:w.open[len(w.open)-1]]
	if len(w.Path) > 0 {
		w.Path = append(w.Path, '.')
	}
	return w.Path
}

// Element implements token.Writer.
func (w *Writer) Element(i int) error {
	w.Path = jsonwire.AppendUint(w.Prefix(), uint64(i))
	return nil
}

// Key implements token.Writer.
func (w *Writer) Key(_ int, name string) error {
	w.Path = kvwire.AppendKey(w.Prefix(), name)
	return w.checkText(name)
}

// EndArray implements token.Writer.
func (w *Writer) EndArray(_, count int) error { return w.end(count, kvwire.EmptyArray) }

// EndMap implements token.Writer.
func (w *Writer) EndMap(_, count int) error { return w.end(count, kvwire.EmptyMap) }

func (w *Writer) end(count int, empty string) error {
	last := len(w.open) - 1
	w.Path, w.open = w.Path[:w.open[last]], w.open[:last]
	if count == 0 {
		return w.word(empty)
	}
	return nil
}
