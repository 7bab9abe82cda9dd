package gocodec

import (
	"math/bits"
	"slices"

	"github.com/godwit-codec/godwit/internal/format/json/jsonwire"
)

// JSON is written without whitespace, so that the engine can do it, and is then
// indented in a second pass.

// A span is a part of the output that the second pass copies as it is.
type span struct{ start, end int }

const spanSize = 2 * bits.UintSize / 8

// emptyByteArray stands for empty bytes in the format "array". Unlike other
// empty arrays, go-codec closes that one on a new line.
const emptyByteArray = "[ ]"

// indentFrom indents the output from start on.
func (e *Encoder) indentFrom(start int) {
	b := buffers.Get()
	text := append(b.Empty(), e.out.Buf[start:]...)
	out := slices.Grow(e.out.Buf[:start], 2*len(text))

	width, fill := int(e.JSON.Indent), byte(' ')
	if width < 0 {
		width, fill = -width, '\t'
	}
	line := append(make([]byte, 0, 128), '\n')
	spans := e.spans
	for i := 0; i < len(text); {
		stop := len(text)
		if len(spans) > 0 {
			stop = spans[0].start - start
		}
		next := i + 1
		switch c := text[i]; {
		case i == stop:
			next, spans = spans[0].end-start, spans[1:]
			out = append(out, text[i:next]...)
		case c == '[' && next < stop && text[next] == ' ':
			next = i + len(emptyByteArray)
			out = append(append(append(out, '['), line...), ']')
		case (c == '[' || c == '{') && next < stop && text[next] == c+2: // in ASCII, its closer
			next++
			out = append(out, c, c+2)
		case c == '[', c == '{':
			for range width {
				line = append(line, fill)
			}
			fallthrough
		case c == ',':
			out = append(append(out, c), line...)
		case c == ']', c == '}':
			line = line[:len(line)-width]
			out = append(append(out, line...), c)
		case c == ':':
			out = append(out, ':', ' ')
		case c == '"':
			next = stringEnd(text, next)
			out = append(out, text[i:next]...)
		default:
			for next < stop && text[next] != ',' && text[next] != ':' && text[next] != '"' && !isBracket(text[next]) {
				next++
			}
			out = append(out, text[i:next]...)
		}
		i = next
	}
	if !e.spanUsage.Keeps(spanSize*len(e.spans), spanSize*cap(e.spans)) {
		e.spans = nil
	}
	e.out.Buf, e.spans = out, e.spans[:0]
	b.Keep(text, len(text))
	buffers.Put(b)
}

func isBracket(c byte) bool { return c|0x20 == '{' || c|0x20 == '}' }

// stringEnd returns the index after the quote that closes the string going on at i.
func stringEnd(text []byte, i int) int {
	for i = jsonwire.ScanString(text, i); text[i] != '"'; i = jsonwire.ScanString(text, i+1) {
		if text[i] == '\\' {
			i++
		}
	}
	return i + 1
}
