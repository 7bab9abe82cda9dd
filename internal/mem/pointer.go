//go:build !godwit.safe

package mem

import (
	"encoding/binary"
	"math/bits"
	"reflect"
	"runtime"
	"unsafe"
)

// Safe reports whether this is the godwit.safe build.
const Safe = false

// A Pointer is the address of a value whose type the holder knows from a plan.
type Pointer = unsafe.Pointer

// Add returns p moved by n bytes. The result must lie inside p's object.
func Add[N int | uintptr](p Pointer, n N) Pointer { return unsafe.Add(p, n) }

// Distance returns how many bytes to lies after from, in the same object.
func Distance(from, to Pointer) int { return int(uintptr(to) - uintptr(from)) }

// After reports whether p lies after q, in the same object.
func After(p, q Pointer) bool { return uintptr(p) > uintptr(q) }

// Copy copies n bytes, which hold no pointers.
func Copy(to, from Pointer, n int) {
	// Slices made from headers need none of the checks that unsafe.Slice makes.
	copy(*(*[]byte)(Pointer(&Slice{to, n, n})), *(*[]byte)(Pointer(&Slice{from, n, n})))
}

// Slice is the header of a slice of any element type.
type Slice struct {
	Data     Pointer
	Len, Cap int
}

// Elements returns the n values of type T that start at p.
func Elements[T any](p Pointer, n int) []T { return unsafe.Slice((*T)(p), n) }

// Data returns the address of b's first byte. b must have capacity.
func Data(b []byte) Pointer { return Pointer(unsafe.SliceData(b)) }

// StringData returns the address of s's first byte, for reading.
func StringData(s string) Pointer { return Pointer(unsafe.StringData(s)) }

// AsString returns b as a string without a copy. b must not change while the
// string is in use.
func AsString(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }

// AsBytes returns s as bytes without a copy. They must not be written to.
func AsBytes(s string) []byte { return unsafe.Slice(unsafe.StringData(s), len(s)) }

// The loads and stores go through byte arrays, so they need no alignment and
// have a stated byte order on every CPU; each compiles to one instruction where
// the CPU allows. The caller guarantees that the bytes lie inside one object.

// Load64 reads 8 little-endian bytes at p+i.
func Load64(p Pointer, i int) uint64 {
	return binary.LittleEndian.Uint64((*[8]byte)(unsafe.Add(p, i))[:])
}

// Load32 reads 4 little-endian bytes at p+i.
func Load32(p Pointer, i int) uint32 {
	return binary.LittleEndian.Uint32((*[4]byte)(unsafe.Add(p, i))[:])
}

// Load8 reads the byte at p+i.
func Load8(p Pointer, i int) byte { return *(*byte)(unsafe.Add(p, i)) }

// LoadBig64 reads 8 big-endian bytes at p+i.
func LoadBig64(p Pointer, i int) uint64 {
	return binary.BigEndian.Uint64((*[8]byte)(unsafe.Add(p, i))[:])
}

// LoadBig32 reads 4 big-endian bytes at p+i.
func LoadBig32(p Pointer, i int) uint32 {
	return binary.BigEndian.Uint32((*[4]byte)(unsafe.Add(p, i))[:])
}

// storesWords says that the CPU stores a little-endian word at any address. A plain store
// is then quicker than one by bytes, which the compiler splits if it knows some of them.
const storesWords = runtime.GOARCH == "amd64" || runtime.GOARCH == "arm64"

// Store64 writes 8 little-endian bytes at p+i.
func Store64(p Pointer, i int, x uint64) {
	if storesWords {
		*(*uint64)(unsafe.Add(p, i)) = x
	} else {
		binary.LittleEndian.PutUint64((*[8]byte)(unsafe.Add(p, i))[:], x)
	}
}

// Store32 writes 4 little-endian bytes at p+i.
func Store32(p Pointer, i int, x uint32) {
	if storesWords {
		*(*uint32)(unsafe.Add(p, i)) = x
	} else {
		binary.LittleEndian.PutUint32((*[4]byte)(unsafe.Add(p, i))[:], x)
	}
}

// Store8 writes the byte at p+i.
func Store8(p Pointer, i int, x byte) { *(*byte)(unsafe.Add(p, i)) = x }

// StoreBig64 writes 8 big-endian bytes at p+i.
func StoreBig64(p Pointer, i int, x uint64) { Store64(p, i, bits.ReverseBytes64(x)) }

// Copy16 copies 16 bytes from src+j to dst+i.
func Copy16(dst Pointer, i int, src Pointer, j int) {
	*(*[16]byte)(unsafe.Add(dst, i)) = *(*[16]byte)(unsafe.Add(src, j))
}

// LoadUint returns the unsigned Go integer of the given width at p.
func LoadUint(p Pointer, width int) uint64 {
	switch width {
	case 64:
		return *(*uint64)(p)
	case 32:
		return uint64(*(*uint32)(p))
	case 16:
		return uint64(*(*uint16)(p))
	}
	return uint64(*(*uint8)(p))
}

// LoadInt returns the signed Go integer of the given width at p.
func LoadInt(p Pointer, width int) int64 {
	return int64(LoadUint(p, width)) << (64 - width) >> (64 - width)
}

// StoreUint sets the Go integer of the given width at p to the low bits of x.
func StoreUint(p Pointer, width int, x uint64) {
	switch width {
	case 64:
		*(*uint64)(p) = x
	case 32:
		*(*uint32)(p) = uint32(x)
	case 16:
		*(*uint16)(p) = uint16(x)
	default:
		*(*uint8)(p) = uint8(x)
	}
}

// SizeOf returns the size of a T, as a constant.
func SizeOf[T any]() uintptr { return unsafe.Sizeof(*(*T)(nil)) }

// words is the shape of an interface value: a type, then a pointer. The
// pointer is the value itself for some types; see [Type.Unbox].
type words struct{ typ, data Pointer }

// typeID returns a number that only t has. It is never used as a pointer.
func typeID(t reflect.Type) uintptr { return uintptr((*words)(Pointer(&t)).data) }

// PointerIn returns the pointer that v holds. v must hold one.
func PointerIn(v any) Pointer { return (*words)(Pointer(&v)).data }

// AddrOf returns the address of v, which is addressable and whose underlying
// type is T's. The two types then have one layout.
func AddrOf[T any](v reflect.Value) *T { return (*T)(v.Addr().UnsafePointer()) }
