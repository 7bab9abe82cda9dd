package msgpack

import (
	"iter"
	"maps"
	"slices"
	"time"

	"github.com/godwit-codec/godwit/internal/format/tagged/taggedtoken"
	"github.com/godwit-codec/godwit/internal/token"
)

// This file has the methods that write one kind of value.

// EncodeNil writes nil.
func (e *Encoder) EncodeNil() error { return e.core().Nil() }

// EncodeBool writes value.
func (e *Encoder) EncodeBool(value bool) error { return e.core().Bool(value) }

// EncodeInt writes n in its shortest form.
func (e *Encoder) EncodeInt(n int64) error { return e.core().Int(n) }

// EncodeUint writes n in its shortest form.
func (e *Encoder) EncodeUint(n uint64) error { return e.core().Uint(n) }

// EncodeInt8 writes n in 2 bytes, so that an interface gets an int8.
func (e *Encoder) EncodeInt8(n int8) error { return e.core().SizedInt(int64(n), 8) }

// EncodeInt16 writes n in 3 bytes, so that an interface gets an int16.
func (e *Encoder) EncodeInt16(n int16) error { return e.core().SizedInt(int64(n), 16) }

// EncodeInt32 writes n in 5 bytes, so that an interface gets an int32.
func (e *Encoder) EncodeInt32(n int32) error { return e.core().SizedInt(int64(n), 32) }

// EncodeInt64 writes n in 9 bytes, so that an interface gets an int64.
func (e *Encoder) EncodeInt64(n int64) error { return e.core().SizedInt(n, 64) }

// EncodeUint8 writes n in 2 bytes, so that an interface gets a uint8.
func (e *Encoder) EncodeUint8(n uint8) error { return e.core().SizedUint(uint64(n), 8) }

// EncodeUint16 writes n in 3 bytes, so that an interface gets a uint16.
func (e *Encoder) EncodeUint16(n uint16) error { return e.core().SizedUint(uint64(n), 16) }

// EncodeUint32 writes n in 5 bytes, so that an interface gets a uint32.
func (e *Encoder) EncodeUint32(n uint32) error { return e.core().SizedUint(uint64(n), 32) }

// EncodeUint64 writes n in 9 bytes, so that an interface gets a uint64.
func (e *Encoder) EncodeUint64(n uint64) error { return e.core().SizedUint(n, 64) }

// EncodeFloat32 writes n in 5 bytes, unless [Encoder.UseCompactFloats] applies.
func (e *Encoder) EncodeFloat32(n float32) error { return e.core().Float(token.Widen(n), 32) }

// EncodeFloat64 writes n in 9 bytes, unless [Encoder.UseCompactFloats] applies.
func (e *Encoder) EncodeFloat64(n float64) error { return e.core().Float(n, 64) }

// EncodeString writes v, or its index if it has been interned.
func (e *Encoder) EncodeString(v string) error { return e.core().String(v) }

// EncodeBytes writes v as binary data, or nil if it is nil.
func (e *Encoder) EncodeBytes(v []byte) error { return e.core().Bytes(v) }

// EncodeTime writes tm as a timestamp, which has no zone.
func (e *Encoder) EncodeTime(tm time.Time) error { return e.core().Time(tm) }

// EncodeDuration writes d's nanoseconds in their shortest form.
func (e *Encoder) EncodeDuration(d time.Duration) error { return e.core().Int(int64(d)) }

// EncodeBytesLen writes the head of l bytes, which the caller then gives to [Encoder.Writer].
func (e *Encoder) EncodeBytesLen(l int) error { return e.core().Len(taggedtoken.Bytes, l) }

// EncodeArrayLen writes the head of an array, which l values must follow.
func (e *Encoder) EncodeArrayLen(l int) error { return e.core().Len(taggedtoken.Array, l) }

// EncodeMapLen writes the head of a map, which l keys must follow, each with its value.
func (e *Encoder) EncodeMapLen(l int) error { return e.core().Len(taggedtoken.Map, l) }

// EncodeExtHeader writes the head of an extension whose payload has extLen bytes.
func (e *Encoder) EncodeExtHeader(extID int8, extLen int) error {
	return e.core().ExtHead(extID, extLen)
}

// EncodeMap writes m with its keys in any order.
func (e *Encoder) EncodeMap(m map[string]any) error { return e.encodeEntries(m, maps.Keys(m)) }

// EncodeMapSorted writes m with its own keys in order. The maps inside it follow the options.
func (e *Encoder) EncodeMapSorted(m map[string]any) error {
	return e.encodeEntries(m, slices.Values(slices.Sorted(maps.Keys(m))))
}

func (e *Encoder) encodeEntries(m map[string]any, keys iter.Seq[string]) error {
	if m == nil {
		return e.EncodeNil()
	}
	if err := e.EncodeMapLen(len(m)); err != nil {
		return err
	}
	for key := range keys {
		if err := e.EncodeString(key); err != nil {
			return err
		}
		if err := e.Encode(m[key]); err != nil {
			return err
		}
	}
	return nil
}
