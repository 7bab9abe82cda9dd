package jsonwire

import (
	"bytes"
	"unicode/utf16"
	"unicode/utf8"
)

// ScanString returns the end of the plain text at data[i:], i being the index
// after an opening quote. If a quote stands there, the text is the string's
// value. Otherwise [AppendUnquoted] reads the rest.
func ScanString(data []byte, i int) int {
	i = ScanASCII(data, i)
	if uint(i) < uint(len(data)) && (data[i] == '"' || data[i] == '\\') {
		return i
	}
	return scanPlain(data, i)
}

// ScanBeyondASCII is [ScanString] for a caller that has tried [ScanASCII].
func ScanBeyondASCII(data []byte, i int) int { return scanPlain(data, i) }

// AppendUnquoted appends the value of the rest of a string, from data[i:] on,
// and returns the index after its closing quote. Each byte of invalid UTF-8 and
// each unpaired surrogate becomes U+FFFD, and sets replaced.
func AppendUnquoted(b, data []byte, i int) (_ []byte, next int, replaced, ok bool) {
	for i < len(data) {
		switch c := data[i]; {
		case c == '"':
			return b, i + 1, replaced, true
		case c < ' ':
			return b, i, replaced, false
		case c != '\\':
			end := ScanString(data, i)
			if end == i {
				b, replaced = append(b, "\ufffd"...), true
				i++
			} else {
				b, i = append(b, data[i:end]...), end
			}
		case i+1 < len(data) && unescapes[data[i+1]] != 0:
			b, i = unescapeASCII(append(b, unescapes[data[i+1]]), data, i+len(`\n`))
		default:
			start := i
			b, i = appendHexRun(b, data, i)
			if i > start {
				continue
			}
			if hexEscape(data, i) < 0 {
				return b, i, replaced, false
			}
			b, replaced = append(b, "\ufffd"...), true
			i += hexEscapeLen
		}
	}
	return b, i, replaced, false
}

// IndexReplaced returns where the first string in the valid JSON value starts
// in which [AppendUnquoted] replaces something, or -1.
func IndexReplaced(value []byte) int {
	for i := 0; ; {
		n := bytes.IndexByte(value[i:], '"')
		if n < 0 {
			return -1
		}
		start := i + n
		i = SkipSoundString(value, start+1)
		if i == 0 {
			return start
		}
	}
}

// SkipSoundString returns the index after the closing quote of the string that goes on
// at data[i:], or 0 if [AppendUnquoted] would fail or replace something.
func SkipSoundString(data []byte, i int) int {
	for i < len(data) {
		switch c := data[i]; {
		case c == '"':
			return i + 1
		case c != '\\':
			end := ScanString(data, i)
			if end == i {
				return 0
			}
			i = end
		case i+1 < len(data) && unescapes[data[i+1]] != 0:
			i += len(`\n`)
		default:
			r := hexEscape(data, i)
			i += hexEscapeLen
			if r < 0 {
				return 0
			}
			if utf16.IsSurrogate(r) {
				if utf16.DecodeRune(r, hexEscape(data, i)) == utf8.RuneError {
					return 0
				}
				i += hexEscapeLen
			}
		}
	}
	return 0
}

// unescapes maps the letter of an escape to its character.
var unescapes = [256]byte{'"': '"', '\\': '\\', '/': '/', 'b': '\b', 'f': '\f', 'n': '\n', 'r': '\r', 't': '\t'}

const hexEscapeLen = len(`\u0000`)

// appendHexRun decodes \u escapes for as long as they are whole characters.
// Text written by an ASCII-only encoder is mostly such runs.
func appendHexRun(b, data []byte, i int) ([]byte, int) {
	for i+hexEscapeLen <= len(data) {
		s := data[i : i+hexEscapeLen : i+hexEscapeLen]
		r := hex4(s[2:])
		if s[0] != '\\' || s[1] != 'u' || r < 0 {
			break
		}
		switch {
		case r < 0x80:
			b = append(b, byte(r))
		case r < 0x800:
			b = append(b, 0xc0|byte(r>>6), 0x80|byte(r)&0x3f)
		case !utf16.IsSurrogate(r):
			b = append(b, 0xe0|byte(r>>12), 0x80|byte(r>>6)&0x3f, 0x80|byte(r)&0x3f)
		default:
			r = utf16.DecodeRune(r, hexEscape(data, i+hexEscapeLen))
			if r == utf8.RuneError {
				return b, i
			}
			b = append(b, 0xf0|byte(r>>18), 0x80|byte(r>>12)&0x3f, 0x80|byte(r>>6)&0x3f, 0x80|byte(r)&0x3f)
			i += hexEscapeLen
		}
		i += hexEscapeLen
	}
	return b, i
}

// hexEscape returns the value of the \u escape at data[i:], or a negative number.
func hexEscape(data []byte, i int) rune {
	if i+hexEscapeLen > len(data) || data[i] != '\\' || data[i+1] != 'u' {
		return -1
	}
	return hex4(data[i+2 : i+hexEscapeLen])
}

// hex4 returns the value of four hexadecimal digits, or a negative number.
func hex4(s []byte) rune {
	return rune(hexValues[s[0]])<<12 | rune(hexValues[s[1]])<<8 | rune(hexValues[s[2]])<<4 | rune(hexValues[s[3]])
}

// hexValues holds -1 for a byte that is no hexadecimal digit.
var hexValues = func() (t [256]int8) {
	for c := range t {
		switch lower := c | 0x20; {
		case '0' <= c && c <= '9':
			t[c] = int8(c - '0')
		case 'a' <= lower && lower <= 'f':
			t[c] = int8(lower - 'a' + 10)
		default:
			t[c] = -1
		}
	}
	return t
}()

// skipString checks the rest of a string, from data[i:] on. It returns the
// index after the closing quote, or that of the byte that spoils the string and
// the reason. If the input ends first, a later call can go on from resume.
func skipString(data []byte, i int) (next, resume int, fault Fault) {
	for i < len(data) {
		switch c := data[i]; {
		case c == '"':
			return i + 1, i, OK
		case c < ' ':
			return i, i, WantText
		case c != '\\':
			i = max(ScanString(data, i), i+1) // invalid UTF-8 is allowed
		case i+1 < len(data) && unescapes[data[i+1]] != 0:
			i += len(`\n`)
		case i+1 == len(data) || data[i+1] != 'u':
			return i + 1, i, WantEscape
		case i+hexEscapeLen <= len(data) && hex4(data[i+2:i+hexEscapeLen]) >= 0:
			i += hexEscapeLen
		default:
			next = i + len(`\u`)
			for next < len(data) && hexValues[data[next]] >= 0 {
				next++
			}
			return next, i, WantHex
		}
	}
	return i, i, WantText
}
