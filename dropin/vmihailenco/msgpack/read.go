package msgpack

import (
	"io"
	"time"

	"github.com/godwit-codec/godwit/internal/dialect/vmihailenco"
	"github.com/godwit-codec/godwit/internal/token"
)

// This file has the methods that read one kind of value.

// cut converts an integer that has been read, and drops the bits that T lacks.
func cut[T ~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32, W int64 | uint64](x W, err error) (T, error) {
	return T(x), err
}

// PeekCode returns the next value's first byte, and consumes nothing. Package msgpcode names those.
func (d *Decoder) PeekCode() (byte, error) { return d.core().PeekCode() }

// ReadFull fills buf from the input.
func (d *Decoder) ReadFull(buf []byte) error {
	_, err := io.ReadFull(d.Buffered(), buf)
	return err
}

// Skip consumes the next value.
func (d *Decoder) Skip() error { return d.core().Skip() }

// DecodeRaw returns a copy of the next value's encoding.
func (d *Decoder) DecodeRaw() (RawMessage, error) { return d.core().Raw() }

// DecodeNil consumes nil, and fails on anything else.
func (d *Decoder) DecodeNil() error { return d.core().Nil() }

// DecodeBool reads a bool. Nil is false.
func (d *Decoder) DecodeBool() (bool, error) { return d.core().Bool() }

// DecodeInt64 reads any integer, which wraps around if it does not fit. Nil is zero.
func (d *Decoder) DecodeInt64() (int64, error) { return d.core().Int() }

// DecodeInt is [Decoder.DecodeInt64] for an int.
func (d *Decoder) DecodeInt() (int, error) { return cut[int](d.core().Int()) }

// DecodeInt8 is [Decoder.DecodeInt64] for an int8.
func (d *Decoder) DecodeInt8() (int8, error) { return cut[int8](d.core().Int()) }

// DecodeInt16 is [Decoder.DecodeInt64] for an int16.
func (d *Decoder) DecodeInt16() (int16, error) { return cut[int16](d.core().Int()) }

// DecodeInt32 is [Decoder.DecodeInt64] for an int32.
func (d *Decoder) DecodeInt32() (int32, error) { return cut[int32](d.core().Int()) }

// DecodeUint64 reads any integer, which wraps around if it does not fit. Nil is zero.
func (d *Decoder) DecodeUint64() (uint64, error) { return d.core().Uint() }

// DecodeUint is [Decoder.DecodeUint64] for a uint.
func (d *Decoder) DecodeUint() (uint, error) { return cut[uint](d.core().Uint()) }

// DecodeUint8 is [Decoder.DecodeUint64] for a uint8.
func (d *Decoder) DecodeUint8() (uint8, error) { return cut[uint8](d.core().Uint()) }

// DecodeUint16 is [Decoder.DecodeUint64] for a uint16.
func (d *Decoder) DecodeUint16() (uint16, error) { return cut[uint16](d.core().Uint()) }

// DecodeUint32 is [Decoder.DecodeUint64] for a uint32.
func (d *Decoder) DecodeUint32() (uint32, error) { return cut[uint32](d.core().Uint()) }

// DecodeDuration is [Decoder.DecodeInt64] for nanoseconds.
func (d *Decoder) DecodeDuration() (time.Duration, error) { return cut[time.Duration](d.core().Int()) }

// DecodeFloat32 reads a float of 32 bits or an integer. Nil is zero.
func (d *Decoder) DecodeFloat32() (float32, error) {
	f, err := d.core().Float(32)
	return token.ToFloat32(f), err
}

// DecodeFloat64 reads any float or integer. Nil is zero.
func (d *Decoder) DecodeFloat64() (float64, error) { return d.core().Float(64) }

// DecodeString reads a string, binary data, or the index of an interned string. Nil is empty.
func (d *Decoder) DecodeString() (string, error) { return d.core().String() }

// DecodeBytes reads binary data, a string or nil.
func (d *Decoder) DecodeBytes() ([]byte, error) { return d.core().Bytes() }

// DecodeTime reads a timestamp or a pair of seconds and nanoseconds as local time, or RFC 3339 text.
func (d *Decoder) DecodeTime() (time.Time, error) { return d.core().Time() }

// DecodeBytesLen reads the head of binary data or of a string. Nil has the length -1.
func (d *Decoder) DecodeBytesLen() (int, error) { return d.core().BytesLen() }

// DecodeArrayLen reads the head of an array. Nil has the length -1.
func (d *Decoder) DecodeArrayLen() (int, error) { return d.core().ArrayLen() }

// DecodeMapLen reads the head of a map, and that of an extension around it. Nil has the length -1.
func (d *Decoder) DecodeMapLen() (int, error) { return d.core().MapLen() }

// DecodeExtHeader reads the head of an extension, whose payload of extLen bytes is next.
func (d *Decoder) DecodeExtHeader() (extID int8, extLen int, err error) { return d.core().ExtHead() }

// DecodeInterface reads a value as the Go type that its first byte names: nil, a bool, a sized
// integer or float, a string, []byte, []any, map[string]any, or the type of an extension.
// An integer of one byte is an int8.
func (d *Decoder) DecodeInterface() (any, error) { return d.core().AnyAs(false) }

// DecodeInterfaceLoose is [Decoder.DecodeInterface] with every number in 64 bits, and binary
// data as a string. The values inside a container follow the options.
func (d *Decoder) DecodeInterfaceLoose() (any, error) { return d.core().AnyAs(true) }

// DecodeSlice reads an array, or nil.
func (d *Decoder) DecodeSlice() ([]any, error) { return vmihailenco.Read[[]any](d.core()) }

// DecodeMap reads a map whose keys are strings, or nil.
func (d *Decoder) DecodeMap() (map[string]any, error) {
	return vmihailenco.Read[map[string]any](d.core())
}

// DecodeUntypedMap reads a map with any keys that Go can compare, or nil.
func (d *Decoder) DecodeUntypedMap() (map[any]any, error) {
	return vmihailenco.Read[map[any]any](d.core())
}

// DecodeTypedMap reads a map whose Go type is that of its first key and its first value.
// An empty map is nil.
func (d *Decoder) DecodeTypedMap() (any, error) { return d.core().TypedMap() }
