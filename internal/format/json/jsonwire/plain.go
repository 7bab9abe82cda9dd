package jsonwire

import "unicode/utf8"

// Text is plain while it can stand between quotes as it is: valid UTF-8 with no
// byte that needs an escape. The string routines hand runs of plain text to
// scanPlain and copyPlain, which are vector kernels where the CPU has them and
// otherwise the portable twins in this file.

// Escaping selects the characters that are written as escapes. Quotes,
// backslashes and control characters always are, and U+2028 and U+2029 mostly.
type Escaping uint8

// The kinds of escaping.
const (
	EscapeMinimal Escaping = iota
	EscapeHTML             // also <, > and &

	// CapitalFFFD may be added to either. It writes invalid UTF-8 as \uFFFD, in capitals.
	CapitalFFFD Escaping = 2
	// RefuseInvalid may be added too. It makes [AppendString] return nil for invalid UTF-8.
	RefuseInvalid Escaping = 4
	// LiteralFFFD may be added too. It writes invalid UTF-8 as that character, with no escape.
	LiteralFFFD Escaping = 8
	// KeepSeparators may be added too. It writes U+2028 and U+2029 as they are.
	KeepSeparators Escaping = 16
)

// needsEscape reports whether the ASCII character c must be escaped.
func (e Escaping) needsEscape(c byte) bool {
	return c < ' ' || c == '"' || c == '\\' || e&EscapeHTML != 0 && (c == '<' || c == '>' || c == '&')
}

// stops sets the high bit of the first byte of w that is a quote, a backslash, a
// control character or not ASCII. Borrows may also set those of later bytes.
func stops(w uint64) uint64 {
	// Flipping bit 1 puts the quote just above the control characters.
	return ((w ^ 2*ones - 0x21*ones) | (w ^ '\\'*ones - ones) | w) & highs
}

// htmlStops is like stops, and also marks <, > and &.
func htmlStops(w uint64) uint64 {
	// Setting bit 1 turns < into >.
	return stops(w) | ((w|2*ones^'>'*ones-ones)|(w^'&'*ones-ones))&highs
}

// scanPlainPortable returns the end of the plain text that starts at data[i:].
func scanPlainPortable(data []byte, i int) int {
	for i < len(data) {
		switch c := data[i]; {
		case c >= utf8.RuneSelf:
			r, size := utf8.DecodeRune(data[i:])
			if r == utf8.RuneError && size == 1 {
				return i
			}
			i += size
		case EscapeMinimal.needsEscape(c):
			return i
		default:
			for i++; i+8 <= len(data); i += 8 {
				if m := stops(load64(data, i)); m != 0 {
					i += firstByte(m)
					break
				}
			}
		}
	}
	return i
}

// copyPlainPortable copies the plain text that starts at s[i:] to dst, and
// returns its end in s. Here U+2028 and U+2029 are not plain.
func copyPlainPortable(dst []byte, s string, i int, e Escaping) int {
	start := i
scan:
	for i < len(s) {
		switch c := s[i]; {
		case c >= utf8.RuneSelf:
			r, size := utf8.DecodeRuneInString(s[i:])
			if r == utf8.RuneError && size == 1 || r == '\u2028' || r == '\u2029' {
				break scan
			}
			i += size
		case e.needsEscape(c):
			break scan
		default:
			for i++; i+8 <= len(s); i += 8 {
				if m := htmlStops(loadText64(s, i)); m != 0 {
					i += firstByte(m)
					break
				}
			}
		}
	}
	copy(dst, s[start:i])
	return i
}

// kernelSlack is how far beyond the text a kernel may write.
const kernelSlack = 32
