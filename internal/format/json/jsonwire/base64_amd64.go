//go:build !purego

package jsonwire

// The kernels convert groups of three bytes and four characters, eight groups a
// step, by the method of Muła and Lemire, "Faster Base64 encoding and decoding
// using AVX2 instructions". They return how many groups they did, and leave the
// end of the data and anything irregular to package base64.

//go:noescape
func encodeKernel(text, data []byte, t *base64Tables) int

//go:noescape
func decodeKernel(data, text []byte, t *base64Tables) int

// encodeGroups needs room in text for all of data.
func encodeGroups(text, data []byte) int {
	if !hasKernels {
		return 0
	}
	return encodeKernel(text, data, &base64Constants)
}

func decodeGroups(data, text []byte) int {
	if !hasKernels {
		return 0
	}
	return decodeKernel(data, text, &base64Constants)
}

type base64Tables struct {
	spread    [16]int8 // each group's bytes, in the order in which multiplying splits them
	toLetters [16]int8 // what to add to six bits, by their range

	validLow, validHigh [16]uint8 // by nibble; a character is valid if its two share a bit
	toBits              [16]int8  // what to add to a character, by its high nibble; 1 stands for '/'
	gather              [16]int8  // each group's three bytes, in order
}

var base64Constants = base64Tables{
	spread: [16]int8{1, 0, 2, 1, 4, 3, 5, 4, 7, 6, 8, 7, 10, 9, 11, 10},
	toLetters: [16]int8{
		'a' - 26, '0' - 52, '0' - 52, '0' - 52, '0' - 52, '0' - 52, '0' - 52, '0' - 52, '0' - 52, '0' - 52, '0' - 52,
		'+' - 62, '/' - 63, 'A',
	},
	validLow:  [16]uint8{0xa8, 0xf8, 0xf8, 0xf8, 0xf8, 0xf8, 0xf8, 0xf8, 0xf8, 0xf8, 0xf0, 0x54, 0x50, 0x50, 0x50, 0x54},
	validHigh: [16]uint8{1 << 0, 1 << 1, 1 << 2, 1 << 3, 1 << 4, 1 << 5, 1 << 6, 1 << 7},
	toBits:    [16]int8{0, 63 - '/', 62 - '+', 52 - '0', -'A', -'A', 26 - 'a', 26 - 'a'},
	gather:    [16]int8{2, 1, 0, 6, 5, 4, 10, 9, 8, 14, 13, 12},
}
