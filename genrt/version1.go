//go:build !godwit.safe

package genrt

import "github.com/godwit-codec/godwit/internal/mem"

// This file holds what only the code from the first release of the generator calls.

// Put appends s to b, which has room for it. A short one is copied by moves
// that may overlap, with no further call.
func Put(b []byte, s string) []byte {
	n := len(s)
	if n > 64 || n == 0 {
		return append(b, s...)
	}
	to, from := mem.End(b), mem.StringData(s)
	switch {
	case n > 16:
		if n > 32 {
			mem.Copy16(to, 16, from, 16)
			mem.Copy16(to, n-32, from, n-32)
		}
		mem.Copy16(to, 0, from, 0)
		mem.Copy16(to, n-16, from, n-16)
	case n >= 8:
		mem.Store64(to, 0, mem.Load64(from, 0))
		mem.Store64(to, n-8, mem.Load64(from, n-8))
	case n >= 4:
		mem.Store32(to, 0, mem.Load32(from, 0))
		mem.Store32(to, n-4, mem.Load32(from, n-4))
	default:
		mem.Store8(to, 0, mem.Load8(from, 0))
		mem.Store8(to, n/2, mem.Load8(from, n/2))
		mem.Store8(to, n-1, mem.Load8(from, n-1))
	}
	return b[:len(b)+n]
}
