//go:build !godwit.safe

package compactengine

import (
	"github.com/godwit-codec/godwit/internal/format/compact/compacttoken"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/plan"
)

// This file lends parts of the engine to generated code.

// PutVarint writes x. b has room for ten bytes.
func PutVarint(b []byte, x uint64) []byte { return putVarint(b, x) }

// VarintAt returns the varint at buf[pos:] and where it ends, or -1.
func VarintAt(buf []byte, pos int) (x uint64, end int) { return varintAt(buf, pos) }

// MoreBits has, in each byte, the bit that says that a varint goes on.
const MoreBits = moreBits

// WordVarint returns the varint at the start of word and its size. stops is
// ^word&MoreBits, and not zero.
func WordVarint(word, stops uint64) (uint64, int) { return wordVarint(word, stops) }

// WriteIntegers writes the count values at p of the integer node n, which is wider than a byte.
func WriteIntegers(w *compacttoken.Writer, b []byte, n *plan.Node, p mem.Pointer, count int) []byte {
	return writeIntegers(w, b, integerOp(n), p, count)
}

// ReadIntegers is the inverse of [WriteIntegers]. It returns where they end, or -1.
func ReadIntegers(buf []byte, pos int, n *plan.Node, p mem.Pointer, count int) int {
	return readIntegers(buf, pos, integerOp(n), p, count)
}

func integerOp(n *plan.Node) opcode {
	if n.Kind == plan.Int {
		return [...]opcode{opInt16, opInt32, opInt64}[n.Bits/32]
	}
	return [...]opcode{opUint16, opUint32, opUint64}[n.Bits/32]
}
