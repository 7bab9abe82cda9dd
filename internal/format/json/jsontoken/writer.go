package jsontoken

import (
	"bytes"
	"strconv"
	"time"

	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/format/json/jsonwire"
	"github.com/godwit-codec/godwit/internal/token"
)

// A Writer is the [token.Writer] of JSON.
type Writer struct {
	token.Output
	Spec Spec

	indenting bool
	level     int    // of indentation
	spare     []byte // text between two passes

	// ForText is room for the result of an AppendText method.
	ForText [128]byte
	// Wire is where the engine puts an extension's wire value, if that is a leaf.
	Wire Wire
}

// Reset forgets the containers that a failed value left open.
func (w *Writer) Reset() { w.indenting, w.level = w.Config.JSON.Indented, 0 }

// Begin does nothing.
func (*Writer) Begin() {}

// Abandon is [Writer.Reset].
func (w *Writer) Abandon() { w.Reset() }

// End gives each value of a stream a line of its own.
func (w *Writer) End() error {
	if w.Sink != nil {
		w.Buf = append(w.Buf, '\n')
	}
	return nil
}

// Nil writes null.
func (w *Writer) Nil() error {
	w.Buf = append(w.Buf, "null"...)
	return nil
}

// Bool writes true or false.
func (w *Writer) Bool(v bool) error {
	w.Buf = strconv.AppendBool(w.Buf, v)
	return nil
}

// maxSafeInteger is the largest integer that a float64 tells from its neighbours.
const maxSafeInteger = 1<<53 - 1

// quoteIf writes a quote if an integer is large and the options want those quoted.
func (w *Writer) quoteIf(large bool) {
	if large && w.Config.JSON.LargeIntsAsStrings {
		w.Buf = append(w.Buf, '"')
	}
}

// Int writes an integer.
func (w *Writer) Int(v int64) error {
	large := v > maxSafeInteger || v < -maxSafeInteger
	w.quoteIf(large)
	w.Buf = jsonwire.AppendInt(w.Buf, v)
	w.quoteIf(large)
	return nil
}

// Uint writes an integer.
func (w *Writer) Uint(v uint64) error {
	w.quoteIf(v > maxSafeInteger)
	w.Buf = jsonwire.AppendUint(w.Buf, v)
	w.quoteIf(v > maxSafeInteger)
	return nil
}

// BigInt writes an integer.
func (w *Writer) BigInt(v token.Big) error {
	if v.IsInt64() {
		return w.Int(v.Int64())
	}
	w.quoteIf(true)
	w.Buf = v.Append(w.Buf, 10)
	w.quoteIf(true)
	return nil
}

// Float writes a finite number.
func (w *Writer) Float(f float64, bits int) error {
	switch {
	case !jsonwire.IsFinite(f):
		e := fault.Unsupported("JSON has no %v", f)
		e.Found = strconv.FormatFloat(f, 'g', -1, bits)
		return e
	case w.Spec.Float != nil:
		w.Buf = w.Spec.Float(w.Buf, f, bits)
	case bits == 32:
		w.Buf = jsonwire.AppendFloat32(w.Buf, float32(f))
	default:
		w.Buf = jsonwire.AppendFloat64(w.Buf, f)
	}
	return nil
}

// String writes a string.
func (w *Writer) String(s string) error {
	b := jsonwire.AppendString(w.Buf, s, w.Spec.EscapingOf(w.Config.Has(config.ValidateUTF8)))
	if b == nil {
		return fault.Unsupported("the string is not valid UTF-8")
	}
	w.Buf = b
	return nil
}

// Bytes writes a string in base64.
func (w *Writer) Bytes(b []byte) error {
	w.Buf = jsonwire.AppendBytes(w.Buf, b)
	return nil
}

// Time writes a string in the form of RFC 3339.
func (w *Writer) Time(t time.Time) error {
	b, err := w.Spec.AppendTime(w.Buf, t)
	if err != nil {
		return standardError(fault.ErrUnsupported, err, fault.NoOffset)
	}
	w.Buf = b
	return nil
}

// Raw copies a value, laid out and escaped like the text around it.
func (w *Writer) Raw(value []byte) error {
	if b := jsonwire.AppendIfPlainString(w.Buf, value, w.Spec.Escaping); b != nil {
		w.Buf = b
		return nil
	}
	switch at, problem := jsonwire.Check(value, 0, w.Config.MaxDepth-w.Depth); problem {
	case jsonwire.OK:
	case jsonwire.TooDeep:
		return w.TooDeep()
	default:
		if w.Spec.Malformed != nil {
			return w.Spec.Malformed(value, len(w.Buf))
		}
		return fault.New(fault.ErrSyntax, fault.NoOffset, "%s, at offset %d of the encoded value", jsonwire.Explain(value, at, problem, true), at)
	}
	if w.Config.Has(config.ValidateUTF8) && jsonwire.IndexReplaced(value) >= 0 {
		return invalidText(fault.NoOffset)
	}
	if w.Spec.Escaping&^jsonwire.LiteralFFFD == jsonwire.EscapeHTML {
		if i, _ := jsonwire.IndexHTML(value); i >= 0 {
			value = jsonwire.AppendHTMLEscaped(w.spare[:0], value)
			w.keepSpare(value)
		}
	} else if w.Spec.EscapesSeparators && bytes.Contains(value, []byte("\u2028"[:2])) {
		value = bytes.ReplaceAll(value, []byte("\u2028"), []byte(`\u2028`))
		value = bytes.ReplaceAll(value, []byte("\u2029"), []byte(`\u2029`))
	}
	start := len(w.Buf)
	w.Buf = jsonwire.AppendCompact(w.Buf, value)
	if w.indenting {
		w.indentFrom(start)
	}
	return nil
}

// BeginArray opens an array.
func (w *Writer) BeginArray(int) error { return w.open('[') }

// BeginMap opens an object.
func (w *Writer) BeginMap(int) error { return w.open('{') }

// EndArray closes an array.
func (w *Writer) EndArray(_, count int) error { return w.close(']', count) }

// EndMap closes an object.
func (w *Writer) EndMap(_, count int) error { return w.close('}', count) }

// Element comes before element i.
func (w *Writer) Element(i int) error {
	if i > 0 {
		w.Buf = append(w.Buf, ',')
	}
	w.breakLine()
	return nil
}

// Key writes the key of member i.
func (w *Writer) Key(i int, name string) error {
	_ = w.Element(i) // never fails
	err := w.String(name)
	w.Buf = append(w.Buf, ':')
	if w.indenting {
		w.Buf = append(w.Buf, ' ')
	}
	return err
}

func (w *Writer) open(bracket byte) error {
	w.level++
	w.Buf = append(w.Buf, bracket)
	return nil
}

func (w *Writer) close(bracket byte, count int) error {
	w.level--
	if count > 0 {
		w.breakLine()
	}
	w.Buf = append(w.Buf, bracket)
	return nil
}

func (w *Writer) breakLine() {
	if w.indenting {
		w.Buf = w.appendMargin(append(w.Buf, '\n'))
	}
}

func (w *Writer) appendMargin(b []byte) []byte {
	b = append(b, w.Config.JSON.Prefix...)
	for range w.level {
		b = append(b, w.Config.JSON.Indent...)
	}
	return b
}

// Indenting reports whether a value that is appended straight to Buf must go
// through [Writer.Indent].
func (w *Writer) Indenting() bool { return w.indenting }

// Indent calls write, which appends one value without whitespace, and then
// indents that in a second pass.
func (w *Writer) Indent(write func() error) error {
	start := len(w.Buf)
	w.indenting = false
	w.Holds++
	err := write()
	w.Holds--
	w.indenting = true
	if err == nil {
		w.indentFrom(start)
	}
	return err
}

// maxSpare is the largest buffer that is kept for the sake of a later value.
const maxSpare = 1 << 20

func (w *Writer) indentFrom(start int) {
	if c := w.Buf[start]; c != '{' && c != '[' {
		return
	}
	text := append(w.spare[:0], w.Buf[start:]...)
	w.Buf = jsonwire.AppendIndent(w.Buf[:start], text, string(w.appendMargin(nil)), w.Config.JSON.Indent)
	w.keepSpare(text)
}

func (w *Writer) keepSpare(b []byte) {
	if cap(b) <= maxSpare {
		w.spare = b
	}
}
