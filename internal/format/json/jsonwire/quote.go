package jsonwire

import (
	"unicode/utf8"

	"github.com/godwit-codec/godwit/internal/mem"
)

// AppendString appends s in quotes. Each byte of invalid UTF-8 becomes \ufffd.
func AppendString(b []byte, s string, e Escaping) []byte {
	b = reserve(b, len(s)+len(`""`))
	done := putASCII(b[len(b):cap(b)], s, e)
	if done == len(s) {
		return b[:len(b)+done+len(`""`)]
	}
	return FinishString(b[:len(b)+1+done], s, done, e)
}

// FinishString is the rest of [AppendString], for a b that ends with the opening quote
// and s[:i], which is plain.
func FinishString(b []byte, s string, i int, e Escaping) []byte {
	for i < len(s) {
		b = reserve(b, len(`\u0000`)+len(s)-i+kernelSlack)
		if !e.needsEscape(s[i]) {
			end := copyPlain(b[len(b):cap(b)], s, i, e)
			b, i = b[:len(b)+end-i], end
			if i == len(s) {
				break
			}
		}
		r, size := rune(s[i]), 1
		if r >= utf8.RuneSelf {
			r, size = utf8.DecodeRuneInString(s[i:])
		}
		switch invalid := r == utf8.RuneError; {
		case int(r) < len(shortEscapes) && shortEscapes[r] != 0:
			b, i = escapeASCII(append(b, '\\', shortEscapes[r]), s, i+1, e)
		case e&KeepSeparators != 0 && (r == '\u2028' || r == '\u2029'):
			b, i = append(b, s[i:i+size]...), i+size
		case invalid && e&RefuseInvalid != 0:
			return nil
		case invalid && e&LiteralFFFD != 0:
			b, i = append(b, "\ufffd"...), i+size
		case invalid && e&CapitalFFFD != 0:
			b, i = append(b, `\uFFFD`...), i+size
		default:
			b, i = appendHexEscape(b, r), i+size
		}
	}
	return append(b, '"')
}

// AppendIfPlainString appends value if it is plain text in quotes, which is valid JSON
// and needs no change. Otherwise it returns nil.
func AppendIfPlainString(b, value []byte, e Escaping) []byte {
	n := len(value)
	if n < len(`""`) || value[0] != '"' || value[n-1] != '"' {
		return nil
	}
	b = append(reserve(b, n+kernelSlack), '"')
	text := mem.AsString(value[1 : n-1])
	if copyPlain(b[len(b):cap(b)], text, 0, e) < len(text) {
		return nil
	}
	return append(b[:len(b)+len(text)], '"')
}

// shortEscapes maps a character to the letter that escapes it.
var shortEscapes = [...]byte{'"': '"', '\\': '\\', '\b': 'b', '\f': 'f', '\n': 'n', '\r': 'r', '\t': 't'}

func appendHexEscape(b []byte, r rune) []byte {
	const hex = "0123456789abcdef"
	return append(b, '\\', 'u', hex[r>>12&15], hex[r>>8&15], hex[r>>4&15], hex[r&15])
}
