//go:build purego || !amd64

package jsonwire

// Without kernels, package base64 does all the work.

func encodeGroups(_, _ []byte) int { return 0 }

func decodeGroups(_, _ []byte) int { return 0 }
