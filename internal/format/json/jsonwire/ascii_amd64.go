//go:build !purego

package jsonwire

import (
	"unicode/utf8"

	"github.com/godwit-codec/godwit/internal/vector"
)

var hasKernels = vector.Available

// ScanASCII is the quick start of [ScanString]. It passes plain text at data[i:] while that
// is ASCII, and may stop sooner. If a quote stands at the result, the string ends there.
//
//go:noescape
func ScanASCII(data []byte, i int) int

// PutASCII is the quick start of [AppendString]. It needs len(s)+2 bytes at dst, where it
// writes a quote and a start of s that is ASCII and needs no escape, and returns the
// length of that. If it is all of s, the closing quote is written too.
//
//go:noescape
func PutASCII(dst *byte, s string, e Escaping) int

func putASCII(dst []byte, s string, e Escaping) int {
	_ = dst[len(s)+1]
	return PutASCII(&dst[0], s, e)
}

// escapeKernel writes s[i:] for as long as that is ASCII and needs only escapes of one
// letter, and at most most of those. It needs len(s)-i+most bytes at dst.
//
//go:noescape
func escapeKernel(dst *byte, s string, i, most int, e Escaping, letters *[256]byte) (next, escapes int)

// escapeLetters holds, for each byte and kind of escaping, the letter of its escape, or 1
// if it is ASCII and needs none, or else 0.
var escapeLetters = func() (t [2][256]byte) {
	for e := range t {
		for c := range byte(utf8.RuneSelf) {
			if !Escaping(e).needsEscape(c) {
				t[e][c] = 1
			} else if int(c) < len(shortEscapes) {
				t[e][c] = shortEscapes[c]
			}
		}
	}
	return t
}()

// escapeASCII appends a start of s[i:], perhaps an empty one, that is ASCII with short
// escapes, and returns its end. b has room for more than s[i:], and keeps room for the rest.
func escapeASCII(b []byte, s string, i int, e Escaping) ([]byte, int) {
	if !hasKernels {
		return b, i
	}
	free := b[len(b):cap(b)]
	next, escapes := escapeKernel(&free[0], s, i, len(free)-(len(s)-i)-kernelSlack, e, &escapeLetters[e&1])
	return b[:len(b)+next-i+escapes], next
}

// unescapeKernel is the inverse of escapeKernel. It needs len(data)-i bytes at dst.
//
//go:noescape
func unescapeKernel(dst *byte, data []byte, i int) (next, escapes int)

// unescapeASCII is the inverse of escapeASCII, and goes only as far as b has room.
func unescapeASCII(b, data []byte, i int) ([]byte, int) {
	free := b[len(b):cap(b)]
	if !hasKernels || len(free) == 0 {
		return b, i
	}
	next, escapes := unescapeKernel(&free[0], data[:i+min(len(data)-i, len(free))], i)
	return b[:len(b)+next-i-escapes], next
}
