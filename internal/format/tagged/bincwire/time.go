package bincwire

import (
	"math/bits"
	"time"

	"github.com/godwit-codec/godwit/internal/format/tagged/taggedtoken"
	"github.com/godwit-codec/godwit/internal/token"
)

// A time is a flag byte and then the parts that it announces.
const (
	hasSeconds     = 0x80 // bits 4 to 2 are their width, less 1
	hasNanoseconds = 0x40 // bits 1 and 0 are their width, less 1
	hasZone        = 0x20 // 14 bits of minutes east of UTC, in 2 bytes

	zoneBits = 14
)

// signedWidth returns the least number of bytes that hold x in two's complement.
func signedWidth(x int64) int { return bits.Len64(uint64(x^x>>63))/8 + 1 }

func appendBigEndian(b []byte, x int64, width int) []byte {
	return taggedtoken.AppendArg(b, byte(x>>(8*(width-1))), uint64(x), width-1)
}

func appendTime(b []byte, t time.Time) ([]byte, error) {
	start, flags := len(b), byte(0)
	b = append(b, 0, 0)
	if seconds := t.Unix(); seconds != 0 {
		width := signedWidth(seconds)
		b, flags = appendBigEndian(b, seconds, width), hasSeconds|byte(width-1)<<2
	}
	if nanoseconds := int64(t.Nanosecond()); nanoseconds != 0 {
		width := signedWidth(nanoseconds)
		b, flags = appendBigEndian(b, nanoseconds, width), flags|hasNanoseconds|byte(width-1)
	}
	if t.Location() != time.UTC {
		// An offset that does not fit is left out, which does not move the instant.
		if _, offset := t.Zone(); token.FitsInt(int64(offset/60), zoneBits) {
			b, flags = appendBigEndian(b, int64(offset/60)&(1<<zoneBits-1), 2), flags|hasZone
		}
	}
	b[start], b[start+1] = kindTime|byte(len(b)-start-1), flags
	return b, nil
}

// readTime makes it the time that its Data hold.
func readTime(it *taggedtoken.Item) {
	var flags byte
	data, short := it.Data, len(it.Data) == 0
	if !short {
		flags, data = data[0], data[1:]
	}
	part := func(flag byte, width int) (x uint64) {
		if flags&flag == 0 {
			return 0
		}
		short = short || len(data) < width
		if !short {
			x, data = taggedtoken.BigEndian(data[:width]), data[width:]
		}
		return x
	}
	width := int(flags>>2&7) + 1
	seconds := int64(part(hasSeconds, width)) << (64 - 8*width) >> (64 - 8*width)
	it.SetTime(seconds, part(hasNanoseconds, int(flags&3)+1))
	if minutes := int64(part(hasZone, 2)) << (64 - zoneBits) >> (64 - zoneBits); minutes != 0 {
		it.Time = it.Time.In(time.FixedZone("", int(minutes)*60))
	}
	if short || len(data) > 0 {
		it.Err = it.Malformed("the time's %d bytes do not match its flags", len(it.Data))
	}
}

// quickTime reads a time in UTC whose parts take four bytes each.
func quickTime(b []byte) (time.Time, int) {
	const seconds32 = hasSeconds | 3<<2
	seconds := int64(int32(taggedtoken.BigEndian(b[2:6])))
	switch {
	case b[0] == kindTime|5 && b[1] == seconds32:
		return time.Unix(seconds, 0).UTC(), 6
	case b[0] == kindTime|9 && b[1] == seconds32|hasNanoseconds|3:
		if nanoseconds := taggedtoken.BigEndian(b[6:10]); nanoseconds < 1e9 {
			return time.Unix(seconds, int64(nanoseconds)).UTC(), 10
		}
	}
	return time.Time{}, 0
}
