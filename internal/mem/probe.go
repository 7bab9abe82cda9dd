//go:build !godwit.safe

package mem

// WordProbe turns a test of the bits mask, in the integer of size bytes at offset in an
// object of objectSize bytes, into a test of the result of [Load64] at another offset. That
// load covers the integer's neighbours too. It reports false if the object is smaller than
// a word, or if the race detector would take the load for a read of those.
func WordProbe(offset, size uintptr, mask uint64, objectSize uintptr) (wordOffset uintptr, wordMask uint64, ok bool) {
	const word = 8
	if objectSize < word || racing && size < word {
		return 0, 0, false
	}
	wordOffset = min(offset, objectSize-word)
	var own uint64
	var image [word]byte
	StoreUint(Pointer(&own), 8*int(size), mask)
	copy(image[offset-wordOffset:], Elements[byte](Pointer(&own), int(size)))
	return wordOffset, Load64(Pointer(&image), 0), true
}
