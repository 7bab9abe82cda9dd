package jsonwire

import (
	"unicode/utf8"

	"github.com/godwit-codec/godwit/internal/mem"
)

// AppendString appends s in quotes. Each byte of invalid UTF-8 becomes \ufffd.
func AppendString(b []byte, s string, e Escaping) []byte {
	n := len(s)
	b = reserve(b, n+len(`""`)+kernelSlack)
	w := b[len(b) : len(b)+kernelSlack : len(b)+kernelSlack]
	w[0] = '"'

	// Short text is copied by two loads that may overlap, and then checked.
	var stop uint64
	switch {
	case n > 16:
		b = b[:len(b)+1]
		end := copyPlain(b[len(b):cap(b)], s, 0, e)
		b = b[:len(b)+end]
		if end < n {
			return appendEscaped(b, s, end, e)
		}
		return append(b, '"')
	case n >= 8:
		head, tail := loadText64(s, 0), loadText64(s, n-8)
		store64(w, 1, head)
		store64(w, 1+n-8, tail)
		stop = htmlStops(head) | htmlStops(tail)
	case n >= 4:
		head, tail := loadString32(s, 0), loadString32(s, n-4)
		store32(w, 1, head)
		store32(w, 1+n-4, tail)
		stop = htmlStops(uint64(head) | uint64(tail)<<32)
	case n > 0:
		first, middle, last := s[0], s[n/2], s[n-1]
		w[1], w[1+n/2], w[n] = first, middle, last
		stop = htmlStops(uint64(first)|uint64(middle)<<8|uint64(last)<<16) & 0xffffff
	}
	if stop != 0 {
		b = b[:len(b)+1]
		end := copyPlain(b[len(b):cap(b)], s, 0, e)
		return appendEscaped(b[:len(b)+end], s, end, e)
	}
	w[1+n] = '"'
	return b[:len(b)+n+2]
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

// appendEscaped appends s[i:], which is empty or starts with a character that
// is not plain, and the closing quote.
func appendEscaped(b []byte, s string, i int, e Escaping) []byte {
	for i < len(s) {
		b = reserve(b, len(`\u0000`)+len(s)-i+kernelSlack)
		r, size := rune(s[i]), 1
		if r >= utf8.RuneSelf {
			r, size = utf8.DecodeRuneInString(s[i:])
		}
		if int(r) < len(shortEscapes) && shortEscapes[r] != 0 {
			b = append(b, '\\', shortEscapes[r])
		} else if r == utf8.RuneError && e&RefuseInvalid != 0 {
			return nil
		} else if r == utf8.RuneError && e&CapitalFFFD != 0 {
			b = append(b, `\uFFFD`...)
		} else {
			b = appendHexEscape(b, r)
		}
		i += size
		if i < len(s) && !e.needsEscape(s[i]) {
			end := copyPlain(b[len(b):cap(b)], s, i, e)
			b, i = b[:len(b)+end-i], end
		}
	}
	return append(b, '"')
}

// shortEscapes maps a character to the letter that escapes it.
var shortEscapes = [...]byte{'"': '"', '\\': '\\', '\b': 'b', '\f': 'f', '\n': 'n', '\r': 'r', '\t': 't'}

func appendHexEscape(b []byte, r rune) []byte {
	const hex = "0123456789abcdef"
	return append(b, '\\', 'u', hex[r>>12&15], hex[r>>8&15], hex[r>>4&15], hex[r&15])
}
