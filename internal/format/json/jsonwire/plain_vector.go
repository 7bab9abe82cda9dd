//go:build !purego && (amd64 || arm64)

package jsonwire

import "unicode/utf8"

// kernelMinLen is the shortest text that the kernels take. They read a short
// last block by loading the text's last 16 bytes and shifting them down, so
// that they never read past its end.
const kernelMinLen = 16

// scanKernel is scanPlainPortable for len(data) >= kernelMinLen. If it meets
// invalid UTF-8 it returns the complement of the index of that block instead.
//
//go:noescape
func scanKernel(data []byte, i int, t *kernelTables) int

// copyKernel is likewise copyPlainPortable, and also gives up on a block with
// U+2028 or U+2029. It needs len(s)-i+kernelSlack bytes at dst.
//
//go:noescape
func copyKernel(dst *byte, s string, i int, t *kernelTables) int

func scanPlain(data []byte, i int) int {
	if hasKernels && len(data) >= kernelMinLen {
		end := scanKernel(data, i, &tables[EscapeMinimal])
		if end >= 0 {
			return end
		}
		i = lastRuneStart(data, i, ^end)
	}
	return scanPlainPortable(data, i)
}

func copyPlain(dst []byte, s string, i int, e Escaping) int {
	if hasKernels && len(s) >= kernelMinLen {
		_ = dst[len(s)-i+kernelSlack-1]
		end := copyKernel(&dst[0], s, i, &tables[e&1])
		if end >= 0 {
			return end
		}
		end = lastRuneStart(s, i, ^end)
		dst, i = dst[end-i:], end
	}
	return copyPlainPortable(dst, s, i, e)
}

// lastRuneStart returns where the last character of s[from:to] starts, since
// it may run into the block that a kernel gave up on.
func lastRuneStart[T text](s T, from, to int) int {
	for to > from {
		to--
		if utf8.RuneStart(s[to]) {
			break
		}
	}
	return to
}

// kernelTables holds the kernels' constants. Each [16]byte is looked up by a
// nibble of the text, and a byte matches if its lookups share a bit.
type kernelTables struct {
	stopLow, stopHigh [16]byte // the bytes that need an escape

	// The pairs of bytes that are invalid UTF-8, after Keiser and Lemire,
	// "Validating UTF-8 in less than one instruction per byte".
	firstHigh, firstLow, secondHigh [16]byte

	// shiftDown[n:n+16] moves a vector down by n bytes and fills it with zeros.
	shiftDown [32]byte
}

var tables = [...]kernelTables{
	EscapeMinimal: newKernelTables(EscapeMinimal),
	EscapeHTML:    newKernelTables(EscapeHTML),
}

func newKernelTables(e Escaping) (t kernelTables) {
	for c := range byte(utf8.RuneSelf) {
		t.stopHigh[c>>4] = 1 << (c >> 4)
		if e.needsEscape(c) {
			t.stopLow[c&15] |= 1 << (c >> 4)
		}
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
