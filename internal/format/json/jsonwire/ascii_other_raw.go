//go:build (purego || !amd64) && !godwit.safe

package jsonwire

import "github.com/godwit-codec/godwit/internal/mem"

// PutASCII is the quick start of [AppendString]. It needs len(s)+2 bytes at dst, where it
// writes a quote and a start of s that is ASCII and needs no escape, and returns the
// length of that. If it is all of s, the closing quote is written too.
func PutASCII(dst *byte, s string, e Escaping) int {
	return putASCII(mem.Elements[byte](mem.Pointer(dst), len(s)+len(`""`)), s, e)
}
