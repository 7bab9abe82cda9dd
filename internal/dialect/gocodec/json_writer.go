package gocodec

import (
	"strconv"
	"strings"
	"time"

	"github.com/godwit-codec/godwit/internal/format/json/jsontoken"
	"github.com/godwit-codec/godwit/internal/format/json/jsonwire"
	"github.com/godwit-codec/godwit/internal/mem"
)

// A jsonWriter writes go-codec's JSON, in which any value may be a key.
type jsonWriter struct {
	*jsontoken.Writer
	e *Encoder
}

func (w *jsonWriter) encoder() *Encoder { return w.e }

// quoteIf writes a quote if the options ask for one, or if they do so for keys.
func (w *jsonWriter) quoteIf(asked bool) {
	if asked || w.e.inKey && w.e.JSON.MapKeyAsString {
		w.Buf = append(w.Buf, '"')
	}
}

func (w *jsonWriter) Bool(x bool) error {
	w.quoteIf(false)
	w.Buf = strconv.AppendBool(w.Buf, x)
	w.quoteIf(false)
	return nil
}

func (w *jsonWriter) Int(x int64) error {
	if x < 0 {
		return w.integer("-", -uint64(x))
	}
	return w.integer("", uint64(x))
}

func (w *jsonWriter) Uint(x uint64) error { return w.integer("", x) }

func (w *jsonWriter) integer(sign string, magnitude uint64) error {
	mode := w.e.JSON.IntegerAsString
	quoted := mode == 'A' || mode == 'L' && magnitude > 1<<53
	w.quoteIf(quoted)
	w.Buf = jsonwire.AppendUint(append(w.Buf, sign...), magnitude)
	w.quoteIf(quoted)
	return nil
}

func (w *jsonWriter) Float(f float64, bits int) error {
	if !jsonwire.IsFinite(f) && !w.e.Library.Edition.WritesNonFinite {
		return w.Nil()
	}
	w.quoteIf(false)
	w.Buf = w.Spec.Float(w.Buf, f, bits)
	w.quoteIf(false)
	return nil
}

func (w *jsonWriter) String(s string) error {
	if w.e.Options.Encode.StringToRaw {
		return w.Bytes(mem.AsBytes(s))
	}
	return w.Writer.String(s)
}

// Key writes the name of a field.
func (w *jsonWriter) Key(i int, name string) error {
	w.BeginKey(i)
	return w.EndKey(w.name(name))
}

// name leaves ASCII that JSON allows as it is, whatever the options, unless names are
// text like any other.
func (w *jsonWriter) name(name string) error {
	if w.e.Library.Edition.NamesStayText || strings.ContainsFunc(name, func(r rune) bool { return r < ' ' || r > '\x7f' || r == '"' || r == '\\' }) {
		return w.e.Text(name)
	}
	w.Buf = append(append(append(w.Buf, '"'), name...), '"')
	return nil
}

func (w *jsonWriter) Bytes(data []byte) error {
	o := &w.e.JSON
	switch {
	case o.RawBytesExt != nil:
		if err := w.Hop(); err != nil {
			return err
		}
		err := guard(func() error { return w.e.Member(o.RawBytesExt.ConvertExt(data)) })
		w.Unhop()
		return err
	case o.bytesAsArray() && len(data) == 0 && o.Indent != 0:
		w.Buf = append(w.Buf, emptyByteArray...)
		return nil
	case o.bytesAsArray():
		w.Buf = append(w.Buf, '[')
		for i, x := range data {
			_ = w.Element(i) // never fails
			w.Buf = jsonwire.AppendUint(w.Buf, uint64(x))
		}
		w.Buf = append(w.Buf, ']')
		return nil
	}
	for encoding := range o.byteEncodings {
		w.Buf = append(encoding.AppendEncode(append(w.Buf, '"'), data), '"')
		break
	}
	return nil
}

func (w *jsonWriter) Time(t time.Time) error {
	if t.IsZero() {
		return w.Nil()
	}
	if unit, ok := w.e.JSON.timeUnit(); ok {
		w.Buf = jsonwire.AppendInt(w.Buf, unit.count(t))
		return nil
	}
	for layout := range w.e.JSON.timeLayouts {
		return w.e.verbatim(append(t.AppendFormat([]byte{'"'}, layout), '"')) // a layout is not escaped
	}
	return nil
}

func (w *jsonWriter) Raw(data []byte) error { return w.e.verbatim(data) }

// What a container holds is no key, even if the container is one.

func (w *jsonWriter) BeginArray(n int) error {
	w.e.inKey = false
	return w.Writer.BeginArray(n)
}

func (w *jsonWriter) BeginMap(n int) error {
	w.e.inKey = false
	return w.Writer.BeginMap(n)
}

func (w *jsonWriter) BeginKey(i int) {
	w.e.inKey = true
	_ = w.Element(i) // never fails
}

func (w *jsonWriter) EndKey(err error) error {
	w.e.inKey = false
	w.Buf = append(w.Buf, ':')
	return err
}
