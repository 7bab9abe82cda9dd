//go:build !godwit.safe

package mem

import "unsafe"

// StringAt returns the n bytes at p as a string, without a copy. They must lie
// inside one object, and not change while the string is in use.
// Unlike unsafe.String it checks nothing, and so compiles to no instruction.
func StringAt(p Pointer, n int) string {
	return *(*string)(Pointer(&Slice{Data: p, Len: n})) // a string's header is the start of a slice's
}

// End returns the address of b's spare capacity, of which there must be some.
func End(b []byte) Pointer { return unsafe.Add(unsafe.Pointer(unsafe.SliceData(b)), len(b)) }

// StoreText copies s to p, where there is room for it. The compiler makes stores of
// a short constant, with none of the tests that copy would leave.
func StoreText(p Pointer, s string) {
	_ = append(*(*[]byte)(Pointer(&Slice{p, 0, len(s)})), s...) // a slice has Slice's layout
}

// Extend returns b with n more bytes of its capacity, which must have them. Unlike a
// slice expression it checks nothing.
func Extend(b []byte, n int) []byte {
	return *(*[]byte)(Pointer(&Slice{Data(b), len(b) + n, cap(b)})) // a slice has Slice's layout
}
