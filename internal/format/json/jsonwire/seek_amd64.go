//go:build !purego

package jsonwire

import "github.com/godwit-codec/godwit/internal/vector"

var hasMaskKernels = vector.CountsBits()

// blockSize is how many bytes the kernel takes at once.
const blockSize = 64

// seekKernel is seekPortable for data of at least blockSize bytes, and i inside it.
//
//go:noescape
func seekKernel(data []byte, i, commas int, name string) int

func seek(data []byte, i, commas int, name string) int {
	if hasMaskKernels && len(data) >= blockSize && i < len(data) {
		return seekKernel(data, i, commas, name)
	}
	return seekPortable(data, i, commas, name)
}
