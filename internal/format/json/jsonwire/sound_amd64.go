//go:build !purego

package jsonwire

import "math/bits"

// A container is checked token by token, a token being punctuation, a string, or a run of any
// other bytes but whitespace. A kernel finds the tokens and checks their order. It leaves
// literals, some numbers, and strings that are not plain ASCII, to the usual functions.

// A place in the grammar is named by what is due there. It is also where the next place is
// found in a word of the table moves, so a token takes one shift and no branch.
const (
	dueNothing = 6 * iota // after a fault
	dueFirstElement
	dueElement
	dueAfterElement
	dueFirstKey
	dueKey
	dueColon
	dueMember
	dueAfterMember

	placeMask = 63 //nolint:unused // the kernel uses it
)

//nolint:unused // the kernel uses moves
const (
	// A value leads from the places where it is due to those after it.
	valueMoves = dueAfterElement<<dueFirstElement | dueAfterElement<<dueElement | dueAfterMember<<dueMember
	// nesting marks the moves of brackets.
	nesting = 1 << 63
)

// moves holds the places that follow a token, by its first byte. That of an opening bracket is
// the one after its container, and that of a closing bracket only says that it may stand there.
var moves = [256]uint64{ //nolint:unused // the kernel uses it
	'"': valueMoves | dueColon<<dueFirstKey | dueColon<<dueKey,
	':': dueMember << dueColon,
	',': dueElement<<dueAfterElement | dueKey<<dueAfterMember,
	'[': nesting | valueMoves,
	'{': nesting | valueMoves,
	']': nesting | dueAfterElement<<dueFirstElement | dueAfterElement<<dueAfterElement,
	'}': nesting | dueAfterMember<<dueFirstKey | dueAfterMember<<dueAfterMember,
	't': valueMoves, 'f': valueMoves, 'n': valueMoves, '-': valueMoves,
	'0': valueMoves, '1': valueMoves, '2': valueMoves, '3': valueMoves, '4': valueMoves,
	'5': valueMoves, '6': valueMoves, '7': valueMoves, '8': valueMoves, '9': valueMoves,
}

// batchBlocks is the most blocks that the kernel takes in one call.
const batchBlocks = 8

// A tokenWalk is what the kernel keeps between calls.
type tokenWalk struct {
	place, depth, maxDepth int
	after                  [64]uint8           // the place after each open container
	scalars                [batchBlocks]uint64 // a bit for the start of each number or literal that is left to check
}

// walkTokens takes the tokens of text, which starts outside any string, and whose size is a
// multiple of blockSize. It ends early at a fault, after the outermost container, and at a byte of a
// string that is a backslash, a control character or not ASCII.
//
//go:noescape
func walkTokens(w *tokenWalk, text *byte, size int) (end int, inString bool)

// SkipSoundContainer returns the index after the array or object that starts at data[i], if
// that is well formed, has at most maxDepth levels, and has only strings that
// [SkipSoundString] passes. Otherwise it returns 0, as it may for a deep container and
// always does on a CPU without the kernel.
func SkipSoundContainer(data []byte, i, maxDepth int) int {
	var w tokenWalk
	w.place, w.maxDepth = dueElement, max(0, min(maxDepth, len(w.after)))
	for hasMaskKernels && i < len(data) {
		var end int
		var inString bool
		if whole := (len(data) - i) &^ (blockSize - 1); whole > 0 {
			end, inString = walkTokens(&w, &data[i], min(whole, batchBlocks*blockSize))
		} else {
			end, inString = w.walkLast(data[i:])
		}
		if w.place == dueNothing {
			return 0
		}
		i = w.skipScalars(data, i, i+end)
		if i == 0 || w.depth == 0 {
			return i
		}
		if inString {
			i = SkipSoundString(data, i)
			if i == 0 {
				return 0
			}
		}
	}
	return 0
}

// walkLast is walkTokens for less than a block.
func (w *tokenWalk) walkLast(text []byte) (end int, inString bool) {
	var block [blockSize]byte
	for k := 0; k < blockSize; k += 8 {
		store64(block[:], k, spaces)
	}
	copy(block[:], text)
	return walkTokens(w, &block[0], blockSize)
}

// skipScalars checks the numbers and literals that start in data[from:to], which the kernel has
// just taken. It returns to, or the end of the last of them if that is later, or 0 at a fault.
func (w *tokenWalk) skipScalars(data []byte, from, to int) int {
	end := to
	for k := 0; from < to; k, from = k+1, from+blockSize {
		starts := w.scalars[k]
		if to-from < blockSize {
			starts &= 1<<(to-from) - 1
		}
		for ; starts != 0; starts &= starts - 1 {
			i, fault := from+bits.TrailingZeros64(starts), OK
			switch {
			case data[i] <= '9':
				end, fault = SkipNumber(data, i)
			case IsNull(data, i), IsTrue(data, i):
				end = i + len("null")
			case IsFalse(data, i):
				end = i + len("false")
			default:
				return 0
			}
			if fault != OK || !EndsItem(data, end) {
				return 0
			}
		}
	}
	return max(end, to)
}
