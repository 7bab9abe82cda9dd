// Package compacttoken holds the token Writer and Reader of the compact format,
// which work on bytes or on the primitives of a BinaryWriter or a BinaryReader.
package compacttoken

// A BinaryWriter takes a value's primitives in place of their bytes.
// Package compact documents it.
type BinaryWriter interface {
	WriteBool(bool)
	WriteInt8(int8)
	WriteUint8(uint8)
	WriteInt(int64)
	WriteUint(uint64)
	WriteFloat32(float32)
	WriteFloat64(float64)
	WriteString(string)
}

// A BinaryReader gives back what a BinaryWriter took.
type BinaryReader interface {
	ReadBool() (bool, error)
	ReadInt8() (int8, error)
	ReadUint8() (uint8, error)
	ReadInt() (int64, error)
	ReadUint() (uint64, error)
	ReadFloat32() (float32, error)
	ReadFloat64() (float64, error)
	ReadString() (string, error)
}

// Generated is the core.Code of generated code that can also hand a T to a
// BinaryWriter. It returns the function that does so, which leaves to other a nil
// argument and a [Buffer].
type Generated[T any] func(other func(BinaryWriter, *T) error) func(BinaryWriter, *T) error

// Listing implements core.Code. Generated code has no bytecode.
func (Generated[T]) Listing() string { return "" }
