// Package simplewire describes Simple as go-codec, its other implementation,
// writes and reads it.
package simplewire

import (
	"encoding/binary"
	"time"

	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/format/tagged/taggedtoken"
	"github.com/godwit-codec/godwit/internal/token"
)

// Lead bytes. An integer's adds 0 to 3 for a magnitude of 1, 2, 4 or 8 bytes.
// From leadString on, the byte itself means empty, and adding 1 to 4 announces
// a length of those widths.
const (
	leadNil      = 0x01
	leadFalse    = 0x02
	leadTrue     = 0x03
	leadFloat32  = 0x04
	leadFloat64  = 0x05
	leadPositive = 0x08
	leadNegative = 0x0c
	leadTime     = 0x18
	leadString   = 0xd8
	leadBytes    = 0xe0
	leadArray    = 0xe8
	leadMap      = 0xf0
	leadExt      = 0xf8
)

// Spec describes Simple.
func Spec(*config.Config) taggedtoken.Spec {
	return taggedtoken.Spec{
		Nil: leadNil, False: leadFalse, True: leadTrue, Float32: leadFloat32, Float64: leadFloat64,
		Head: appendHead, NegativeForm: taggedtoken.FormMagnitude, Complement: (*taggedtoken.Reader).SetComplement,
		Time: appendTime, BigInt: taggedtoken.BigIntByMagnitude(appendHead), Ext: appendExt,
		Lead: lead, ReadOwn: readOwn, QuickTime: quickTime,
	}
}

var firsts = [...]byte{
	taggedtoken.Unsigned: leadPositive, taggedtoken.Positive: leadPositive, taggedtoken.Negative: leadNegative,
	taggedtoken.String: leadString, taggedtoken.Bytes: leadBytes, taggedtoken.Array: leadArray, taggedtoken.Map: leadMap,
}

func appendHead(b []byte, c taggedtoken.Class, arg uint64) []byte {
	if c >= taggedtoken.String {
		return appendLength(b, firsts[c], arg)
	}
	if c == taggedtoken.Negative {
		arg++
	}
	k := taggedtoken.Log2Width(arg)
	return taggedtoken.AppendArg(b, firsts[c]+byte(k), arg, 1<<k)
}

func appendLength(b []byte, empty byte, n uint64) []byte {
	if n == 0 {
		return append(b, empty)
	}
	k := taggedtoken.Log2Width(n)
	return taggedtoken.AppendArg(b, empty+1+byte(k), n, 1<<k)
}

func appendExt(b []byte, e token.Ext) ([]byte, error) {
	if !token.FitsUint(uint64(e.Number), 8) {
		return nil, fault.Unsupported("extension number %d is not from 0 to 255", e.Number)
	}
	return append(append(appendLength(b, leadExt, uint64(len(e.Data))), byte(e.Number)), e.Data...), nil
}

var lengthForms = [...]taggedtoken.Form{taggedtoken.FormString, taggedtoken.FormBytes, taggedtoken.FormArray, taggedtoken.FormMap, taggedtoken.FormOwn}

func lead(b byte) taggedtoken.Lead {
	switch {
	case b == leadNil:
		return taggedtoken.Lead{Form: taggedtoken.FormNil}
	case b == leadFalse, b == leadTrue:
		return taggedtoken.Lead{Form: taggedtoken.FormBool, Arg: b - leadFalse}
	case b == leadFloat32, b == leadFloat64:
		return taggedtoken.Lead{Form: taggedtoken.FormFloat, Width: 4 << (b - leadFloat32)}
	case b&^3 == leadPositive:
		return taggedtoken.Lead{Form: taggedtoken.FormUint, Width: 1 << (b & 3)}
	case b&^3 == leadNegative:
		return taggedtoken.Lead{Form: taggedtoken.FormMagnitude, Width: 1 << (b & 3)}
	case b == leadTime:
		return taggedtoken.Lead{Form: taggedtoken.FormOwn, Width: 1, Extent: taggedtoken.ExtentBytes}
	case b >= leadString && b&7 <= 4:
		return taggedtoken.Lead{Form: lengthForms[(b-leadString)/8], Width: 1 << (b & 7) >> 1, Extent: taggedtoken.ExtentExt}
	}
	return taggedtoken.Lead{}
}

func readOwn(r *taggedtoken.Reader, it *taggedtoken.Item) (err error) {
	if it.Lead != leadTime {
		return r.TakeExt(it)
	}
	it.Data, err = r.Take(it.Arg, it)
	it.Kind = token.KindTime
	if err == nil && !r.Skipping {
		readTime(it)
	}
	return err
}

// A time is a length byte and the result of time.Time.MarshalBinary: a version,
// seconds since the year 1, nanoseconds and the zone's minutes.
const (
	timeSize    = 15
	yearOneUnix = -62135596800
)

func appendTime(b []byte, t time.Time) ([]byte, error) {
	if t.Location() == time.UTC { // version 1, and an offset of -1
		b = binary.BigEndian.AppendUint64(append(b, leadTime, timeSize, 1), uint64(t.Unix()-yearOneUnix))
		return append(binary.BigEndian.AppendUint32(b, uint32(t.Nanosecond())), 0xff, 0xff), nil
	}
	start := len(b) + 2
	b = append(b, leadTime, 0)
	// The binary form has no room for some offsets, and Go misreads negative
	// seconds in one. Leaving the zone out does not move the instant.
	if _, offset := t.Zone(); offset/60 == -1 || offset < 0 && offset%60 != 0 || !token.FitsInt(int64(offset/60), 16) {
		t = t.UTC()
	}
	b, err := t.AppendBinary(b)
	if err != nil {
		return nil, fault.Unsupported("%v", err)
	}
	b[start-1] = byte(len(b) - start)
	return b, nil
}

func readTime(it *taggedtoken.Item) {
	data := it.Data
	if len(data) < timeSize || taggedtoken.BigEndian(data[9:13]) >= 1e9 || it.Time.UnmarshalBinary(data) != nil {
		it.Err = it.Malformed("the %d bytes are no time", len(data))
	}
}

// quickTime reads a time in UTC.
func quickTime(b []byte) (time.Time, int) {
	if len(b) < 2+timeSize || b[0] != leadTime || b[1] != timeSize || b[2] != 1 || b[15]&b[16] != 0xff {
		return time.Time{}, 0
	}
	seconds, nanoseconds := int64(binary.BigEndian.Uint64(b[3:])), int64(binary.BigEndian.Uint32(b[11:]))
	if nanoseconds >= 1e9 {
		return time.Time{}, 0
	}
	return time.Unix(seconds+yearOneUnix, nanoseconds).UTC(), 2 + timeSize
}
