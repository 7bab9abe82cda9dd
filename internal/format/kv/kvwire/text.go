// Package kvwire reads and writes the pieces of the kv format, which
// docs/kv.md specifies. It has no state and knows nothing of Go types.
package kvwire

import (
	"bytes"
	"encoding/binary"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/token"
)

// The fixed words of the format.
const (
	Nil         = "null"
	EmptyArray  = "[]"
	EmptyMap    = "{}"
	BytesPrefix = "base64:"
	Separator   = "---"
)

// AppendString appends s as a value, in quotes unless it reads back as the
// same string without them.
func AppendString(b []byte, s string) []byte {
	if s == "" || survivesBare(s) && (!mayBeOtherKind[s[0]] || KindOf(mem.AsBytes(s)) == token.KindString) {
		return append(b, s...)
	}
	return appendQuoted(b, s)
}

// AppendKey appends name as one step of a path. The name "0" is quoted, since
// a bare 0 is what tells an array from a map.
func AppendKey(b []byte, name string) []byte {
	if name == "" || name == "0" || name[0] == '#' || strings.ContainsAny(name, ".:") || !survivesBare(name) {
		return appendQuoted(b, name)
	}
	return append(b, name...)
}

// survivesBare reports whether a line keeps s, which is not empty, as it is.
func survivesBare(s string) bool {
	if !isPrintableASCII(s) {
		return s[0] != '"' && utf8.ValidString(s) && !strings.ContainsFunc(s, needsEscape) && strings.TrimSpace(s) == s
	}
	return s[0] != '"' && s[0] != ' ' && s[len(s)-1] != ' '
}

// isPrintableASCII reports whether each byte of s is from the space to the tilde.
func isPrintableASCII(s string) bool {
	const ones = 0x0101010101010101
	for ; len(s) >= 8; s = s[8:] {
		// The first byte that is too low borrows, one that is too high has its top bit
		// set before or after the sum, and no byte in range carries into another.
		word := binary.LittleEndian.Uint64(mem.AsBytes(s))
		if ((word-' '*ones)|(word+ones)|word)&(0x80*ones) != 0 {
			return false
		}
	}
	for i := range len(s) {
		if s[i]-' ' > '~'-' ' {
			return false
		}
	}
	return true
}

// needsEscape reports whether an editor or a terminal might act on r.
func needsEscape(r rune) bool {
	return unicode.IsControl(r) || r == '\u2028' || r == '\u2029' || r == '\ufeff'
}

// appendQuoted appends s as a Go string literal. Unlike those of strconv, its
// bytes do not depend on the version of Unicode.
func appendQuoted(b []byte, s string) []byte {
	const hex = "0123456789abcdef"
	b = append(b, '"')
	for s != "" {
		r, size := utf8.DecodeRuneInString(s)
		switch short := strings.IndexByte("\"\\\n\r\t", s[0]); {
		case short >= 0:
			b = append(b, '\\', `"\nrt`[short])
		case size == 1 && (r == utf8.RuneError || needsEscape(r)):
			b = append(b, '\\', 'x', hex[s[0]>>4], hex[s[0]&15])
		case needsEscape(r):
			b = append(b, '\\', 'u', hex[r>>12], hex[r>>8&15], hex[r>>4&15], hex[r&15])
		default:
			b = append(b, s[:size]...)
		}
		s = s[size:]
	}
	return append(b, '"')
}

// IsQuoted reports whether a key or a value is in quotes.
func IsQuoted(text []byte) bool { return len(text) > 0 && text[0] == '"' }

// Unquote returns what a key or a value from [Line.Parse] stands for: a part
// of text, or a new slice if it has escapes.
func Unquote(text []byte) []byte { return UnquoteStart(text, len(text)) }

// UnquoteStart is [Unquote], but may stop once it has most bytes.
func UnquoteStart(text []byte, most int) []byte {
	if !IsQuoted(text) {
		return text
	}
	text = text[1 : len(text)-1]
	if bytes.IndexByte(text, '\\') < 0 {
		return text
	}
	b := make([]byte, 0, min(len(text), most))
	for len(text) > 0 && len(b) < most {
		next := mem.AsString(text[:min(len(text), len(`\U0010ffff`))])
		r, multibyte, tail, _ := strconv.UnquoteChar(next, '"')
		text = text[len(next)-len(tail):]
		if multibyte {
			b = utf8.AppendRune(b, r)
		} else {
			b = append(b, byte(r))
		}
	}
	return b
}

// skipQuoted returns the index after the quoted text that starts at line[i],
// or the index of what spoils it and the reason.
func skipQuoted(line []byte, i int) (int, string) {
	const longestEscape = len(`\U0010ffff`)
	for j := i + 1; j < len(line); j++ {
		switch line[j] {
		case '"':
			return j + 1, ""
		case '\\':
			escape := string(line[j:min(j+longestEscape, len(line))])
			_, _, tail, err := strconv.UnquoteChar(escape, '"')
			if err != nil {
				return j, `invalid escape; in quotes, write a backslash as \\`
			}
			j += len(escape) - len(tail) - 1
		}
	}
	return i, "the quote is not closed on its line"
}

// AppendFirstKey appends a key from [Line.Parse] at the start of a line, where
// a bare one could be taken for a comment or lose its byte order mark.
func AppendFirstKey(b, key []byte) []byte {
	if key[0] == '#' || bytes.HasPrefix(key, []byte("\ufeff")) {
		return appendQuoted(b, string(key))
	}
	return append(b, key...)
}
