package cborwire

import (
	"encoding/binary"
	"math"
	"slices"
	"time"

	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/format/rfc3339"
	"github.com/godwit-codec/godwit/internal/format/tagged/taggedtoken"
	"github.com/godwit-codec/godwit/internal/token"
)

// appendTime appends whole seconds under tag 1. A float there would round the
// nanoseconds, so a time with a fraction is text under tag 0.
func appendTime(b []byte, t time.Time) ([]byte, error) {
	if t.Nanosecond() != 0 {
		return appendTimeText(b, t.UTC())
	}
	b = append(b, majorTag|tagTimeEpoch)
	if seconds := t.Unix(); seconds < 0 {
		return appendMajor(b, majorNegative, uint64(^seconds)), nil
	}
	return appendMajor(b, majorUint, uint64(t.Unix())), nil
}

func appendTimeText(b []byte, t time.Time) ([]byte, error) {
	// The text is 20 to 35 bytes, and the longer ones need a length byte.
	b = append(b, majorTag|tagTimeText, majorText|infoOneByte, 0)
	start := len(b)
	b, err := rfc3339.Append(b, rfc3339.Exact(t))
	if err != nil {
		return nil, fault.Unsupported("the time cannot be written as RFC 3339 text: %v", err)
	}
	b[start-1] = byte(len(b) - start)
	if b[start-1] < infoOneByte {
		b[start-1] |= majorText
		b = slices.Delete(b, start-2, start-1)
	}
	return b, nil
}

func readTimeText(it *taggedtoken.Item, text []byte) {
	t, err := rfc3339.Parse(text)
	it.Kind, it.Time = token.KindTime, t
	if err != nil {
		it.Err = it.Malformed("tag 0 holds %q, which is no RFC 3339 time", fault.Clip(string(text)))
	}
}

// readEpoch makes it the time that is number seconds from 1970.
func readEpoch(it, number *taggedtoken.Item) {
	switch f := number.Float; {
	case number.Kind == token.KindInt:
		it.SetTime(int64(number.Arg), 0)
	case number.Kind == token.KindFloat && math.Abs(f) < 1<<62:
		seconds := math.Floor(f)
		nanoseconds := uint64(math.Round((f - seconds) * 1e9))
		it.SetTime(int64(seconds)+int64(nanoseconds/1e9), nanoseconds%1e9)
	default:
		it.Kind, it.Err = token.KindTime, fault.Overflow(it.At, "the time")
	}
}

// asTime reads an untagged number, as some writers have for a time.
func asTime(it *taggedtoken.Item) (time.Time, bool) {
	var converted taggedtoken.Item
	readEpoch(&converted, it)
	return converted.Time, converted.Err == nil
}

func quickTime(b []byte) (time.Time, int) {
	switch binary.BigEndian.Uint16(b) {
	case (majorTag|tagTimeEpoch)<<8 | majorUint | infoSingle:
		return time.Unix(int64(binary.BigEndian.Uint32(b[2:])), 0).UTC(), 6
	case (majorTag|tagTimeText)<<8 | majorText | infoOneByte:
		if end := 3 + int(b[2]); end <= len(b) {
			if t, err := rfc3339.Parse(b[3:end]); err == nil {
				return t, end
			}
		}
	}
	return time.Time{}, 0
}
