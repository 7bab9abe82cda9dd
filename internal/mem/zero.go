//go:build !godwit.safe

package mem

import "unsafe"

var zeroBlock [512]byte

// IsZero reports whether all of the size bytes at p, which lie in one object, are zero.
func IsZero(p Pointer, size uintptr) bool {
	for rest := unsafe.Slice((*byte)(p), size); len(rest) > 0; {
		n := min(len(rest), len(zeroBlock))
		if string(rest[:n]) != string(zeroBlock[:n]) {
			return false
		}
		rest = rest[n:]
	}
	return true
}
