//go:build purego || !amd64

package jsonwire

// SkipSoundContainer returns 0, since it needs a kernel.
func SkipSoundContainer([]byte, int, int) int { return 0 }
