//go:build !godwit.safe

package mem

import "unsafe"

// StringAt returns the n bytes at p as a string, without a copy. They must lie
// inside one object, and not change while the string is in use.
func StringAt(p Pointer, n int) (s string) { return unsafe.String((*byte)(p), n) }

// End returns the address of b's spare capacity, of which there must be some.
func End(b []byte) Pointer { return unsafe.Add(unsafe.Pointer(unsafe.SliceData(b)), len(b)) }
