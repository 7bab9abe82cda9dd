package compacttoken

import (
	"encoding/binary"
	"math/big"
	"slices"
	"time"

	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/fast"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/format/compact/compactwire"
	"github.com/godwit-codec/godwit/internal/token"
)

// Writer is the token.Writer of the compact format. Each token is written as
// its Go type is: Int as an int64, BeginArray as the length of a slice.
type Writer struct {
	token.Output

	// Calls gets each primitive if the Output is Diverted. Only the reference
	// may be run on such a Writer, and no container may be uncounted.
	Calls BinaryWriter

	uncounted []int // where each container that waits for its length starts
	began     int64 // the stream offset of the outermost value
}

// put hands x to Calls, or appends it.
func put[T any](w *Writer, x T, call func(BinaryWriter, T), add func([]byte, T) []byte) error {
	if !w.Appends() {
		call(w.Calls, x)
	} else {
		w.Buf = add(w.Buf, x)
	}
	return nil
}

func appendByte[T int8 | uint8](b []byte, x T) []byte { return append(b, byte(x)) }

// Reset implements token.Writer.
func (w *Writer) Reset() { w.uncounted = w.uncounted[:0] }

// Begin implements token.Writer.
func (w *Writer) Begin() { w.began = w.Written + int64(len(w.Buf)) }

// End implements token.Writer. On a stream, a value of no bytes gets one, so
// that a reader can tell that it was sent.
func (w *Writer) End() error {
	if w.began == w.Written+int64(len(w.Buf)) {
		return w.Nil()
	}
	return nil
}

// Abandon implements token.Writer.
func (w *Writer) Abandon() { w.Reset() }

// Nil implements token.Writer. One zero byte is the nil of every type that has one.
func (w *Writer) Nil() error { return w.Bool(false) }

// Bool implements token.Writer.
func (w *Writer) Bool(x bool) error { return put(w, x, BinaryWriter.WriteBool, compactwire.AppendBool) }

// Int8 writes an int8.
func (w *Writer) Int8(x int8) error { return put(w, x, BinaryWriter.WriteInt8, appendByte) }

// Uint8 writes a uint8.
func (w *Writer) Uint8(x uint8) error { return put(w, x, BinaryWriter.WriteUint8, appendByte) }

// Int implements token.Writer.
func (w *Writer) Int(x int64) error { return put(w, x, BinaryWriter.WriteInt, compactwire.AppendInt) }

// Uint implements token.Writer.
func (w *Writer) Uint(x uint64) error {
	return put(w, x, BinaryWriter.WriteUint, compactwire.AppendUint)
}

// Float32 writes a float32 with all of its bits, which a NaN may lose in Float.
func (w *Writer) Float32(x float32) error {
	return put(w, x, BinaryWriter.WriteFloat32, compactwire.AppendFloat32)
}

// Float implements token.Writer.
func (w *Writer) Float(f float64, bits int) error {
	if bits == 32 {
		return w.Float32(float32(f))
	}
	return put(w, f, BinaryWriter.WriteFloat64, compactwire.AppendFloat64)
}

// String implements token.Writer.
func (w *Writer) String(s string) error {
	if w.Config.Has(config.ValidateUTF8) && !fast.ValidUTF8String(s) {
		return InvalidText()
	}
	return put(w, s, BinaryWriter.WriteString, compactwire.AppendString)
}

// InvalidText reports that a string may not be written, since it is not valid UTF-8.
func InvalidText() error { return fault.Unsupported("the string is not valid UTF-8") }

// Content writes bytes without their length.
func (w *Writer) Content(data []byte) error {
	if w.Appends() {
		w.Buf = append(w.Buf, data...)
		return nil
	}
	for _, c := range data {
		w.Calls.WriteUint8(c)
	}
	return nil
}

// Bytes implements token.Writer.
func (w *Writer) Bytes(data []byte) error {
	_ = w.Int(int64(len(data))) // a primitive cannot fail
	return w.Content(data)
}

// BigInt implements token.Writer.
func (w *Writer) BigInt(value token.Big) error {
	z := value.(*big.Int)
	_ = w.Bool(z.Sign() < 0)
	return w.Bytes(z.Bytes())
}

// Time implements token.Writer.
func (w *Writer) Time(t time.Time) error { return put(w, t, WriteTime, compactwire.AppendTime) }

// WriteTime hands the parts of a time to w.
func WriteTime(w BinaryWriter, t time.Time) {
	p := compactwire.SplitTime(t)
	w.WriteInt(p.Seconds)
	w.WriteUint(p.Fraction)
	if p.Zoned() {
		w.WriteInt(p.Offset)
	}
}

// Raw implements token.Writer.
func (w *Writer) Raw([]byte) error { return needsType(fault.NoOffset, "checked") }

// needsType reports that something can be done only to a value of a known type.
func needsType(at int, done string) error {
	return fault.New(fault.ErrUnsupported, at, "the format writes no kinds, so a value cannot be %s without its Go type", done)
}

// BeginArray implements token.Writer.
func (w *Writer) BeginArray(n int) error {
	if n != token.Uncounted {
		return w.Int(int64(n))
	}
	w.uncounted = append(w.uncounted, len(w.Buf))
	w.Holds++
	return nil
}

// Element implements token.Writer.
func (w *Writer) Element(int) error { return nil }

// EndArray implements token.Writer.
func (w *Writer) EndArray(n, count int) error {
	if n == token.Uncounted {
		var space [binary.MaxVarintLen64]byte
		last := len(w.uncounted) - 1
		w.Buf = slices.Insert(w.Buf, w.uncounted[last], compactwire.AppendInt(space[:0], int64(count))...)
		w.uncounted = w.uncounted[:last]
		w.Holds--
	}
	return nil
}

// BeginMap implements token.Writer.
func (w *Writer) BeginMap(n int) error { return w.BeginArray(n) }

// Key implements token.Writer.
func (w *Writer) Key(_ int, name string) error { return w.String(name) }

// EndMap implements token.Writer.
func (w *Writer) EndMap(n, count int) error { return w.EndArray(n, count) }
