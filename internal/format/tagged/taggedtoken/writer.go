package taggedtoken

import (
	"encoding/binary"
	"math"
	"math/big"
	"time"

	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/token"
)

// maxLength is the longest string or container that is written. MessagePack
// has no longer, and one limit keeps the formats alike.
const maxLength = math.MaxUint32

// Writer is the token.Writer of every tagged format.
type Writer struct {
	token.Output
	*Tables

	uncounted []int // where each container that waits for its length starts
	symbols   writtenSymbols
}

// Reset implements token.Writer.
func (w *Writer) Reset() {
	w.uncounted = w.uncounted[:0]
	w.symbols.keep(0)
}

// Begin implements token.Writer.
func (w *Writer) Begin() { w.symbols.before = len(w.symbols.entries) }

// End implements token.Writer.
func (w *Writer) End() error { return nil }

// Abandon implements token.Writer.
func (w *Writer) Abandon() {
	w.uncounted = w.uncounted[:0]
	w.symbols.keep(w.symbols.before)
}

// Nil implements token.Writer.
func (w *Writer) Nil() error { return w.set(append(w.Buf, w.Spec.Nil), nil) }

// set takes the result of an append function.
func (w *Writer) set(b []byte, err error) error {
	if err == nil {
		w.Buf = b
	}
	return err
}

// Bool implements token.Writer.
func (w *Writer) Bool(x bool) error {
	lead := w.False
	if x {
		lead = w.True
	}
	return w.set(append(w.Buf, lead), nil)
}

// Int implements token.Writer.
func (w *Writer) Int(x int64) error { return w.set(w.AppendInt(w.Buf, x), nil) }

// AppendInt appends a value of a signed Go type.
func (s *Spec) AppendInt(b []byte, x int64) []byte {
	if x < 0 {
		return s.Head(b, Negative, uint64(^x))
	}
	return s.Head(b, Positive, uint64(x))
}

// AppendString appends a string of at most 4 GiB.
func (s *Spec) AppendString(b []byte, text string) []byte {
	return append(s.Head(b, String, uint64(len(text))), text...)
}

// AppendKey appends the key of f as it is written without symbols.
func (s *Spec) AppendKey(b []byte, f *plan.Field) []byte {
	if f.Numbered {
		return s.AppendInt(b, f.Number)
	}
	return s.AppendString(b, f.Name)
}

// Uint implements token.Writer.
func (w *Writer) Uint(x uint64) error { return w.set(w.Head(w.Buf, Unsigned, x), nil) }

// BigInt implements token.Writer.
func (w *Writer) BigInt(value token.Big) error {
	z := value.(*big.Int)
	switch {
	case z.IsUint64():
		return w.Uint(z.Uint64())
	case z.IsInt64():
		return w.Int(z.Int64())
	case w.Spec.BigInt != nil:
		return w.set(w.Spec.BigInt(w.Buf, value), nil)
	}
	return w.String(string(value.Append(nil, 10)))
}

// BigIntByMagnitude returns the Spec.BigInt of a format whose head has FormMagnitude,
// and so reaches below int64. What is beyond that too is decimal text.
func BigIntByMagnitude(head func(b []byte, c Class, arg uint64) []byte) func([]byte, token.Big) []byte {
	return func(b []byte, value token.Big) []byte {
		if z := value.(*big.Int); z.BitLen() <= 64 {
			return head(b, Negative, new(big.Int).Not(z).Uint64())
		}
		digits := value.Append(nil, 10)
		return append(head(b, String, uint64(len(digits))), digits...)
	}
}

// Float implements token.Writer.
func (w *Writer) Float(f float64, bits int) error {
	if w.Spec.Float != nil {
		return w.set(w.Spec.Float(w.Buf, f, bits), nil)
	}
	return w.set(w.AppendFullFloat(w.Buf, f, bits), nil)
}

// AppendFullFloat appends f in its full width.
func (s *Spec) AppendFullFloat(b []byte, f float64, bits int) []byte {
	if bits == 32 {
		return binary.BigEndian.AppendUint32(append(b, s.Float32), math.Float32bits(token.ToFloat32(f)))
	}
	return binary.BigEndian.AppendUint64(append(b, s.Float64), math.Float64bits(f))
}

func (w *Writer) length(c Class, n int) error {
	if uint64(n) > maxLength {
		return TooLong(n)
	}
	return w.set(w.Head(w.Buf, c, uint64(n)), nil)
}

func (w *Writer) content(c Class, data []byte) error {
	if err := w.length(c, len(data)); err != nil {
		return err
	}
	return w.set(append(w.Buf, data...), nil)
}

func (w *Writer) checkText(s string) error {
	if w.Config.Has(config.ValidateUTF8) && !w.Config.UTF8.Valid(mem.AsBytes(s)) {
		return NotUTF8()
	}
	return nil
}

// NotUTF8 returns the error for text that may not be written.
func NotUTF8() error { return fault.Unsupported("the string is not valid UTF-8") }

// TooLong returns the error for a length that may not be written.
//
//go:noinline
func TooLong(n int) error { return fault.Unsupported("the length %d is beyond 32 bits", n) }

// String implements token.Writer.
func (w *Writer) String(s string) error {
	if err := w.checkText(s); err != nil {
		return err
	}
	return w.content(String, mem.AsBytes(s))
}

// Bytes implements token.Writer.
func (w *Writer) Bytes(data []byte) error { return w.content(Bytes, data) }

// Time implements token.Writer.
func (w *Writer) Time(t time.Time) error { return w.set(w.Spec.Time(w.Buf, t)) }

// Tag implements token.MarkWriter.
func (w *Writer) Tag(number uint64) error {
	if w.Spec.Tag == nil {
		return new(token.NoMarks).Tag(number)
	}
	return w.set(w.Spec.Tag(w.Buf, number), nil)
}

// Ext implements token.MarkWriter.
func (w *Writer) Ext(e token.Ext) error {
	if w.Spec.Ext == nil {
		return new(token.NoMarks).Ext(e)
	}
	if uint64(len(e.Data)) > maxLength {
		return w.length(Bytes, len(e.Data))
	}
	return w.set(w.Spec.Ext(w.Buf, e))
}

// Simple implements token.MarkWriter.
func (w *Writer) Simple(s token.Simple) error {
	if w.Spec.Simple == nil {
		return new(token.NoMarks).Simple(s)
	}
	return w.set(w.Spec.Simple(w.Buf, s))
}

// Raw implements token.Writer.
func (w *Writer) Raw(data []byte) error {
	r := Reader{Tables: w.Tables}
	r.Config = w.Config
	r.Open(data)
	r.Depth = w.Depth
	view, err := r.Raw()
	if err == nil && r.Pos < len(data) {
		err = fault.New(fault.ErrSyntax, r.Pos, "more bytes follow the value")
	}
	if err != nil {
		e := fault.From(err, 0)
		return fault.New(e.Err, fault.NoOffset, "in the encoded value, at byte %d: %s", e.Offset, e.Detail)
	}
	return w.set(append(w.Buf, view...), nil)
}

// BeginArray implements token.Writer.
func (w *Writer) BeginArray(n int) error { return w.begin(Array, w.OpenArray, n) }

// Element implements token.Writer.
func (w *Writer) Element(int) error { return nil }

// EndArray implements token.Writer.
func (w *Writer) EndArray(n, count int) error { return w.end(Array, n, count) }

// BeginMap implements token.Writer.
func (w *Writer) BeginMap(n int) error { return w.begin(Map, w.OpenMap, n) }

// Key implements token.Writer.
func (w *Writer) Key(_ int, name string) error {
	if w.Symbol == nil || w.Isolated > 0 || len(name) < minSymbolLength {
		return w.String(name)
	}
	return w.Symbol(w, name)
}

// EndMap implements token.Writer.
func (w *Writer) EndMap(n, count int) error { return w.end(Map, n, count) }

// breaks reports whether a container of length n is ended by Break.
func (w *Writer) breaks(n int) bool {
	return w.Open || n == token.Uncounted && w.Break != 0 && !w.Counted
}

func (w *Writer) begin(c Class, open byte, n int) error {
	switch {
	case w.breaks(n):
		w.Buf = append(w.Buf, open)
	case n == token.Uncounted:
		w.uncounted = append(w.uncounted, len(w.Buf))
		w.Holds++
	default:
		return w.length(c, n)
	}
	return nil
}

func (w *Writer) end(c Class, n, count int) error {
	switch {
	case w.breaks(n):
		w.Buf = append(w.Buf, w.Break)
	case n == token.Uncounted:
		last, end := len(w.uncounted)-1, len(w.Buf)
		if err := w.length(c, count); err != nil {
			return err
		}
		var space [16]byte // for the head, which moves in front of the items
		items, size := w.Buf[w.uncounted[last]:], copy(space[:], w.Buf[end:])
		copy(items[size:], items)
		copy(items, space[:size])
		w.uncounted = w.uncounted[:last]
		w.Holds--
	}
	return nil
}
