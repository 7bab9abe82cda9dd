// Package inspect shows people what encoded data holds, and where.
package inspect

import (
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/token"
	"github.com/godwit-codec/godwit/internal/tool/scan"
)

const (
	rowBytes  = 8  // the most bytes that a row shows
	maxText   = 64 // the most bytes of a string that its meaning shows
	maxIndent = 32 // in levels
	offsetPad = 8
)

// The colours, as parameters of the terminal's SGR sequence.
const (
	faint   = "2"
	bold    = "1"
	red     = "1;31"
	green   = "32"
	yellow  = "33"
	blue    = "1;34"
	magenta = "35"
	cyan    = "36"
)

// A row is one line of a dump while it is made.
type row struct {
	text     []byte
	coloured bool
}

// paint appends, in a colour, what write appends to the text.
func (r *row) paint(colour string, write func([]byte) []byte) {
	if !r.coloured {
		r.text = write(r.text)
		return
	}
	start := len(r.text)
	r.text = append(append(append(r.text, "\x1b["...), colour...), 'm')
	content := len(r.text)
	r.text = write(r.text)
	if len(r.text) == content {
		r.text = r.text[:start]
		return
	}
	r.text = append(r.text, "\x1b[0m"...)
}

// begin starts a row with an offset and the first of the bytes there.
func (r *row) begin(offset int64, data []byte) {
	r.text = r.text[:0]
	r.paint(faint, func(b []byte) []byte { return fmt.Appendf(b, "%*d  ", offsetPad, offset) })
	end := len(r.text) + 3*rowBytes + len("..  ")
	for _, c := range data[:min(len(data), rowBytes)] {
		r.text = append(appendHex(r.text, c), ' ')
	}
	if len(data) > rowBytes {
		r.text = append(r.text, ".."...)
	}
	for len(r.text) < end {
		r.text = append(r.text, ' ')
	}
}

func appendHex(b []byte, c byte) []byte {
	const digits = "0123456789abcdef"
	return append(b, digits[c>>4], digits[c&15])
}

func (r *row) end(w io.Writer) error {
	r.text = append(r.text, '\n')
	_, err := w.Write(r.text)
	return err
}

// Dump writes a row for each item of s. If the input is damaged, it points at
// the bad byte and returns the error.
func Dump(w io.Writer, s *scan.Scanner, coloured bool) error {
	r := row{coloured: coloured}
	for {
		it, err := s.Next()
		if err == io.EOF {
			return nil
		} else if err != nil {
			if e, ok := errors.AsType[*fault.Error](err); ok && e.Offset >= 0 {
				r.pointAt(e, s)
				_ = r.end(w) // the damage is the greater news
			}
			return err
		}
		if it.End && len(it.Source) == 0 {
			continue
		}
		if len(it.Before) > 0 {
			r.begin(it.Offset-int64(len(it.Before)), it.Before)
			r.indent(it.Depth)
			r.paint(faint, func(b []byte) []byte { return append(b, "tag 55799, which marks CBOR"...) })
			if err := r.end(w); err != nil {
				return err
			}
		}
		r.begin(it.Offset, it.Source)
		r.describe(it)
		if err := r.end(w); err != nil {
			return err
		}
	}
}

// pointAt makes two rows: the bytes around the damage, and a mark under it.
func (r *row) pointAt(e *fault.Error, s *scan.Scanner) {
	offset, data := s.Unread()
	bad, why := int(min(max(e.Offset-offset, 0), int64(len(data)))), e.Detail
	from := max(0, bad-rowBytes/2)
	if errors.Is(e, io.ErrUnexpectedEOF) {
		why = "the input ends here, too soon"
		if len(data)-bad >= rowBytes {
			why = fmt.Sprintf("the input ends %d bytes into this value, too soon", len(data)-bad)
		} else {
			from, bad = max(from, len(data)-rowBytes+1), len(data)
		}
	}
	r.begin(offset+int64(from), data[from:])
	r.paint(red, func(b []byte) []byte {
		margin := len(fmt.Sprintf("%*d  ", offsetPad, offset+int64(from))) + 3*(bad-from)
		return fmt.Appendf(b, "damaged\n%*s^^ %s", margin, "", Printable(why))
	})
}

// Printable returns s with an escape for each character that a terminal might act on.
func Printable(s string) string {
	var b strings.Builder
	for s != "" {
		r, size := utf8.DecodeRuneInString(s)
		quoted := strconv.Quote(s[:size])
		if r == '"' || r == '\\' {
			b.WriteRune(r)
		} else {
			b.WriteString(quoted[1 : len(quoted)-1])
		}
		s = s[size:]
	}
	return b.String()
}

func (r *row) indent(depth int) {
	for range min(depth, maxIndent) {
		r.text = append(r.text, "  "...)
	}
}

// describe appends the meaning of an item, indented by its depth.
func (r *row) describe(it *scan.Item) {
	r.indent(it.Depth)
	r.paint(faint, func(b []byte) []byte {
		if it.Depth > maxIndent {
			b = fmt.Appendf(b, "(depth %d) ", it.Depth)
		}
		switch {
		case it.End:
		case it.Role == scan.Element:
			b = append(strconv.AppendInt(append(b, '['), int64(it.Index), 10), "] "...)
		case it.Role == scan.Key:
			b = append(b, "key "...)
		case it.Role == scan.Value:
			b = append(b, "= "...)
		case it.Role == scan.Outermost && it.Index > 0:
			b = fmt.Appendf(b, "value %d: ", it.Index+1)
		}
		return b
	})
	r.paint(colourOf(it), func(b []byte) []byte { return appendMeaning(b, it) })
}

func colourOf(it *scan.Item) string {
	if it.Role == scan.Key {
		return blue
	}
	switch it.Kind {
	case token.KindArray, token.KindMap:
		return bold
	case token.KindString:
		return green
	case token.KindInt, token.KindUint, token.KindBigInt, token.KindFloat:
		return cyan
	case token.KindNil, token.KindBool:
		return yellow
	}
	return magenta
}

func appendMeaning(b []byte, it *scan.Item) []byte {
	switch it.Kind {
	case token.KindArray, token.KindMap:
		if it.End {
			return append(b, "end"...)
		}
		b = append(b, it.Kind.String()...)
		if it.Length != token.Uncounted {
			b = strconv.AppendInt(append(b, " of "...), int64(it.Length), 10)
		}
		return b
	case token.KindString:
		shown := clip(it.Data)
		b = strconv.AppendQuote(b, string(shown))
		if len(shown) < len(it.Data) {
			b = fmt.Appendf(b, "... (%d bytes)", len(it.Data))
		}
		return b
	case token.KindExt:
		return appendBytes(fmt.Appendf(b, "extension %d, ", it.Int), it.Data)
	case token.KindBytes:
		return appendBytes(b, it.Data)
	case token.KindTag:
		return fmt.Appendf(b, "tag %d", it.Uint)
	case token.KindSimple:
		return fmt.Appendf(b, "simple(%d)", it.Uint)
	case token.KindBigInt:
		if bits := it.Big.BitLen(); bits > 8*maxText {
			return fmt.Appendf(b, "integer of %d bits", bits)
		}
	case token.KindNil:
		if it.Undefined {
			return append(b, "undefined"...)
		}
	case token.KindTime:
		b = append(b, "time "...)
	}
	b, _ = it.AppendText(b)
	return b
}

func appendBytes(b, data []byte) []byte {
	b = append(b, count(int64(len(data)), "byte")...)
	if len(data) > 0 {
		b = fmt.Appendf(b, " %x", data[:min(len(data), maxText/2)])
	}
	if len(data) > maxText/2 {
		b = append(b, "..."...)
	}
	return b
}

func count(n int64, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}

// clip returns the start of text, cut between characters.
func clip(text []byte) []byte {
	if len(text) <= maxText {
		return text
	}
	end := maxText
	for end > maxText-utf8.UTFMax && !utf8.RuneStart(text[end]) {
		end--
	}
	return text[:end]
}
