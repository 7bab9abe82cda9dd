// Package compactwire holds the stateless primitives of the compact format.
// docs/compact.md specifies the bytes.
package compactwire

import (
	"encoding/binary"
	"math"
	"time"
)

// The byte that leads a union says how its variant is labelled.
const (
	NilVariant = iota
	NamedVariant
	NumberedVariant
)

// EncodeZigZag maps 0, -1, 1, -2, ... to 0, 1, 2, 3, ...
func EncodeZigZag(x int64) uint64 { return uint64(x<<1 ^ x>>63) }

// DecodeZigZag undoes [EncodeZigZag].
func DecodeZigZag(u uint64) int64 { return int64(u>>1) ^ -int64(u&1) }

// AppendBool appends a bool.
func AppendBool(b []byte, x bool) []byte {
	var c byte
	if x {
		c = 1
	}
	return append(b, c)
}

// AppendUint appends an unsigned integer that is wider than a byte.
func AppendUint(b []byte, x uint64) []byte { return binary.AppendUvarint(b, x) }

// AppendInt appends a length, or a signed integer that is wider than a byte.
func AppendInt(b []byte, x int64) []byte { return binary.AppendUvarint(b, EncodeZigZag(x)) }

// AppendFloat32 appends a float32.
func AppendFloat32(b []byte, x float32) []byte {
	return binary.LittleEndian.AppendUint32(b, math.Float32bits(x))
}

// AppendFloat64 appends a float64.
func AppendFloat64(b []byte, x float64) []byte {
	return binary.LittleEndian.AppendUint64(b, math.Float64bits(x))
}

// AppendString appends a string or a byte slice.
func AppendString[S string | []byte](b []byte, s S) []byte {
	return append(AppendInt(b, int64(len(s))), s...)
}

// A Time is a time.Time in the parts that are written.
type Time struct {
	Seconds  int64  // since 1970
	Fraction uint64 // twice the nanoseconds, plus 1 if Offset follows
	Offset   int64  // of the zone, in seconds east of UTC
}

// SplitTime returns the parts of t.
func SplitTime(t time.Time) Time {
	parts := Time{Seconds: t.Unix(), Fraction: uint64(t.Nanosecond()) << 1}
	if t.Location() != time.UTC {
		if _, offset := t.Zone(); offset != 0 && offset == int(int32(offset)) {
			parts.Fraction, parts.Offset = parts.Fraction|1, int64(offset)
		}
	}
	return parts
}

// Zoned reports whether Offset is written.
func (p Time) Zoned() bool { return p.Fraction&1 != 0 }

// Valid reports whether the parts are within their ranges.
func (p Time) Valid() bool { return p.Fraction < 2e9 && p.Offset == int64(int32(p.Offset)) }

// Join returns the time of valid parts.
func (p Time) Join() time.Time {
	t := time.Unix(p.Seconds, int64(p.Fraction>>1))
	if p.Offset == 0 {
		return t.UTC()
	}
	return t.In(time.FixedZone("", int(p.Offset)))
}

// AppendTime appends a time.
func AppendTime(b []byte, t time.Time) []byte {
	p := SplitTime(t)
	b = AppendUint(AppendInt(b, p.Seconds), p.Fraction)
	if p.Zoned() {
		b = AppendInt(b, p.Offset)
	}
	return b
}

// ConsumeTime reads the time at the start of b and returns its size, or 0 if
// it is cut short or malformed.
func ConsumeTime(b []byte) (t time.Time, size int) {
	var p Time
	var n int
	p.Seconds, size = binary.Varint(b)
	if size <= 0 {
		return t, 0
	}
	p.Fraction, n = binary.Uvarint(b[size:])
	if n > 0 && p.Zoned() {
		size += n
		p.Offset, n = binary.Varint(b[size:])
	}
	if n <= 0 || !p.Valid() {
		return t, 0
	}
	return p.Join(), size + n
}
