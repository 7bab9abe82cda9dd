//go:build !purego && (amd64 || arm64)

package vector

import (
	"sync"
	"unicode/utf8"
)

// MinLen is the shortest text that the kernels take. They read a short last
// block by loading the text's last 16 bytes and shifting them down, so that they
// never read past its end.
const MinLen = 16

// Scan returns the index of the first byte of data[i:] that t stops at, or
// len(data). If it meets invalid UTF-8 before that, it returns the complement of
// the index of that block instead. It needs [Available], and len(data) >= MinLen.
//
//go:noescape
func Scan(data []byte, i int, t *Tables) int

// Copy is [Scan] that also copies the text, and gives up on a block with U+2028
// or U+2029 too. It needs len(s)-i+32 bytes at dst.
//
//go:noescape
func Copy(dst *byte, s string, i int, t *Tables) int

// untilZero stops only where the kernels must, since they pad with zeros.
// It is made on first use, so that a program that checks no text does not link NewTables.
var untilZero struct {
	once   sync.Once
	tables Tables
}

// ValidUTF8 is [utf8.Valid].
func ValidUTF8(b []byte) bool {
	if Available && len(b) >= MinLen {
		untilZero.once.Do(func() { untilZero.tables = NewTables(1, "") })
		end := Scan(b, 0, &untilZero.tables)
		if end < 0 || end == len(b) {
			return end >= 0
		}
		b = b[end:]
	}
	return utf8.Valid(b)
}

// Tables holds the kernels' constants. Each [16]byte is looked up by a
// nibble of the text, and a byte matches if its lookups share a bit.
type Tables struct {
	stopLow, stopHigh [16]byte // the bytes that end the text

	// The pairs of bytes that are invalid UTF-8, after Keiser and Lemire,
	// "Validating UTF-8 in less than one instruction per byte".
	firstHigh, firstLow, secondHigh [16]byte

	// shiftDown[n:n+16] moves a vector down by n bytes and fills it with zeros.
	shiftDown [32]byte
}

// NewTables returns the tables for text that ends at any of the given ASCII
// characters, or at a byte below least, which must not be zero.
func NewTables(least byte, stops string) (t Tables) {
	for n := range 8 {
		t.stopHigh[n] = 1 << n
	}
	for c := range least {
		t.stopLow[c&15] |= 1 << (c >> 4)
	}
	for _, c := range []byte(stops) {
		t.stopLow[c&15] |= 1 << (c >> 4)
	}
	// Each rule gives the nibbles that it matches as sets of bits.
	const ascii, continuation, lead, all = 0x00ff, 0x0f00, 0xf000, 0xffff
	for bit, rule := range [8]struct{ firstHigh, firstLow, secondHigh uint16 }{
		{lead, all, ascii | lead},             // a sequence cut short
		{ascii, all, continuation},            // a continuation with no lead
		{1 << 0xc, 0x0003, continuation},      // C0, C1: overlong
		{1 << 0xe, 1 << 0x0, 0x0300},          // E0 80..9F: overlong
		{1 << 0xe, 1 << 0xd, 0x0c00},          // ED A0..BF: a surrogate
		{1 << 0xf, 0xfff0, 0x0e00},            // F4..FF 90..BF: above U+10FFFF
		{1 << 0xf, 0xffe0 | 1<<0x0, 1 << 0x8}, // F0 80..8F: overlong; F5..FF 80..8F: too large
		{continuation, all, continuation},     // right only as a third or fourth byte; must be bit 7
	} {
		for n := range 16 {
			t.firstHigh[n] |= byte(rule.firstHigh>>n&1) << bit
			t.firstLow[n] |= byte(rule.firstLow>>n&1) << bit
			t.secondHigh[n] |= byte(rule.secondHigh>>n&1) << bit
		}
	}
	for n := range 16 {
		t.shiftDown[n], t.shiftDown[16+n] = byte(n), 0x80
	}
	return t
}
