package limit

import (
	"encoding/binary"
	"errors"
	"math"
	"time"
)

// The first bytes of MessagePack's values.
const (
	fixMap    = 0x80
	fixString = 0xa0
	boolFalse = 0xc2
	boolTrue  = 0xc3
	double    = 0xcb
	uint8Tag  = 0xcc
	uint16Tag = 0xcd
	uint32Tag = 0xce
	uint64Tag = 0xcf
	string8   = 0xd9

	timestamp64 = "\xd7\xff" // 30 bits of nanoseconds and 34 of seconds follow
	secondBits  = 34
)

// appendString takes strings of up to 255 bytes.
func appendString(b []byte, s string) []byte {
	if len(s) < 32 {
		return append(append(b, fixString|byte(len(s))), s...)
	}
	return append(append(b, string8, byte(len(s))), s...)
}

func appendUint(b []byte, x uint64) []byte {
	switch {
	case x <= math.MaxInt8:
		return append(b, byte(x))
	case x <= math.MaxUint8:
		return append(b, uint8Tag, byte(x))
	case x <= math.MaxUint16:
		return binary.BigEndian.AppendUint16(append(b, uint16Tag), uint16(x))
	case x <= math.MaxUint32:
		return binary.BigEndian.AppendUint32(append(b, uint32Tag), uint32(x))
	}
	return binary.BigEndian.AppendUint64(append(b, uint64Tag), x)
}

func appendBool(b []byte, x bool) []byte {
	tag := byte(boolFalse)
	if x {
		tag = boolTrue
	}
	return append(b, tag)
}

func appendFloat(b []byte, x float64) []byte {
	return binary.BigEndian.AppendUint64(append(b, double), math.Float64bits(x))
}

// appendTime takes times from 1970 to 2514.
func appendTime(b []byte, t time.Time) []byte {
	return binary.BigEndian.AppendUint64(append(b, timestamp64...), uint64(t.Nanosecond())<<secondBits|uint64(t.Unix()))
}

var errUnexpected = errors.New("limit: the input is not what the encoder writes")

// A reader consumes values. After a failure its results mean nothing, and end says so.
type reader struct {
	rest   []byte
	failed bool
}

func (r *reader) end() error {
	if r.failed || len(r.rest) > 0 {
		return errUnexpected
	}
	return nil
}

func (r *reader) expect(text string) {
	if len(r.rest) < len(text) || string(r.rest[:len(text)]) != text {
		r.failed = true
		return
	}
	r.rest = r.rest[len(text):]
}

var zeros [8]byte

// number returns the next n bytes, of which there are at most 8.
func (r *reader) number(n int) []byte {
	if len(r.rest) < n {
		r.failed = true
		return zeros[:n]
	}
	taken := r.rest[:n]
	r.rest = r.rest[n:]
	return taken
}

func (r *reader) byte() byte { return r.number(1)[0] }

func (r *reader) text() []byte {
	tag := r.byte()
	n := int(tag ^ fixString)
	if tag == string8 {
		n = int(r.byte())
	} else if n >= 32 {
		n = math.MaxInt
	}
	if n > len(r.rest) {
		r.failed = true
		return nil
	}
	text := r.rest[:n]
	r.rest = r.rest[n:]
	return text
}

func (r *reader) uint() uint64 {
	tag := r.byte()
	switch tag {
	case uint8Tag:
		return uint64(r.byte())
	case uint16Tag:
		return uint64(binary.BigEndian.Uint16(r.number(2)))
	case uint32Tag:
		return uint64(binary.BigEndian.Uint32(r.number(4)))
	case uint64Tag:
		return binary.BigEndian.Uint64(r.number(8))
	}
	r.failed = r.failed || tag > math.MaxInt8
	return uint64(tag)
}

func (r *reader) bool() bool {
	tag := r.byte()
	r.failed = r.failed || tag&^1 != boolFalse
	return tag == boolTrue
}

func (r *reader) float() float64 {
	r.expect("\xcb")
	return math.Float64frombits(binary.BigEndian.Uint64(r.number(8)))
}

func (r *reader) time() time.Time {
	r.expect(timestamp64)
	x := binary.BigEndian.Uint64(r.number(8))
	return time.Unix(int64(x&(1<<secondBits-1)), int64(x>>secondBits)).UTC()
}

// entries returns the length of a map.
func (r *reader) entries() int {
	n := int(r.byte() ^ fixMap)
	r.failed = r.failed || n >= 16
	return n % 16
}
