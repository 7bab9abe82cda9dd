//go:build godwit.safe

package mem

import "reflect"

// Safe reports whether this is the godwit.safe build.
const Safe = true

// A Slab makes the strings and byte slices of one decode. In this build each
// has an allocation of its own.
type Slab struct {
	Mode     SlabMode
	Expected int
	Ample    bool
}

// Reset ends a decode.
func (*Slab) Reset() {}

// String returns a copy of b.
func (*Slab) String(b []byte, _ int) string { return string(b) }

// Forget notes that nothing refers to a string any more.
func (*Slab) Forget(string) {}

// Bytes returns a copy of b that is not nil.
func (*Slab) Bytes(b []byte, _ int) []byte { return append(make([]byte, 0, len(b)), b...) }

// AsString returns b as a string. In this build it copies.
func AsString(b []byte) string { return string(b) }

// AsBytes returns s as bytes. In this build it copies.
func AsBytes(s string) []byte { return []byte(s) }

// AddrOf returns the address of v, which is addressable and whose underlying type is T's.
func AddrOf[T any](v reflect.Value) *T {
	return v.Addr().Convert(reflect.TypeFor[*T]()).Interface().(*T)
}

func typeID(t reflect.Type) uintptr { return reflect.ValueOf(t).Pointer() }
