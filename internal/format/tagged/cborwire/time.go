package cborwire

import (
	"bytes"
	"encoding/binary"
	"math"
	"slices"
	"strconv"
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
		text, err := appendTimeText(b, t.UTC())
		if err != nil {
			return appendTimeFloat(b, t, err)
		}
		return text, nil
	}
	b = append(b, majorTag|tagTimeEpoch)
	if seconds := t.Unix(); seconds < 0 {
		return appendMajor(b, majorNegative, uint64(^seconds)), nil
	}
	return appendMajor(b, majorUint, uint64(t.Unix())), nil
}

// appendTimeFloat appends a time whose year text cannot hold, if a float reads back as
// that time. Otherwise it returns the error that text gave.
func appendTimeFloat(b []byte, t time.Time, textErr error) ([]byte, error) {
	var back taggedtoken.Item
	seconds := taggedtoken.Item{Kind: token.KindFloat, Float: float64(t.Unix()) + float64(t.Nanosecond())/1e9}
	readEpoch(&back, &seconds)
	if !back.Time.Equal(t) {
		return nil, textErr
	}
	return taggedtoken.AppendArg(append(b, majorTag|tagTimeEpoch), majorSimple|infoDouble, math.Float64bits(seconds.Float), 8), nil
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

// readTimeText makes it the time that text spells, which if exact is set follows the RFC's grammar.
func readTimeText(it *taggedtoken.Item, text []byte, exact bool) {
	t, ok := rfc3339.ReadStrict(text)
	if !ok && !exact {
		t, ok = rfc3339.Read(text)
	}
	it.Kind, it.Time = token.KindTime, t
	if !ok {
		it.Err = it.Malformed("tag 0 holds %q, which is no RFC 3339 time", fault.Clip(text))
	}
}

// readEpoch makes it the time that is number seconds from 1970.
func readEpoch(it, number *taggedtoken.Item) {
	switch f := number.Float; {
	case number.Kind == token.KindInt:
		it.SetTime(int64(number.Arg), 0)
	case number.Kind == token.KindFloat && math.Abs(f) < 1<<62:
		seconds, nanoseconds := int64(f), int64(math.Round(math.Copysign(fraction(math.Abs(f)), f)*1e9))
		t := time.Unix(seconds, nanoseconds) // which carries nanoseconds that are out of range
		it.SetTime(t.Unix(), uint64(t.Nanosecond()))
	default:
		it.Kind, it.Err = token.KindTime, fault.Overflow(it.At, "the time")
	}
}

// fraction returns what follows the point in the shortest decimal that identifies f,
// which is not negative. That is the number that the writer meant: today's seconds
// leave a float too few bits to come within a nanosecond of it.
func fraction(f float64) float64 {
	if _, exact := math.Modf(f); f < 1 || exact == 0 {
		return exact
	}
	var space [32]byte
	text := strconv.AppendFloat(space[:0], f, 'f', -1, 64)
	meant, _ := strconv.ParseFloat(string(text[bytes.IndexByte(text, '.'):]), 64) // it is a number
	return meant
}

// asTime reads an untagged number, as some writers have for a time.
func asTime(it *taggedtoken.Item) (time.Time, bool) {
	var converted taggedtoken.Item
	readEpoch(&converted, it)
	return converted.Time, converted.Err == nil && it.TagSize == 0
}

// asDate reads a date of RFC 8943 as its midnight in UTC.
func asDate(tag uint64, content *taggedtoken.Item) (time.Time, bool) {
	const day, mostDays = 24 * 60 * 60, token.MaxUnix / (24 * 60 * 60)
	switch days := int64(content.Arg); {
	case tag == tagDateEpoch && content.Kind == token.KindInt && content.TagSize == 0:
		return time.Unix(days*day, 0).UTC(), -mostDays <= days && days <= mostDays
	case tag == tagDateText && content.Kind == token.KindString && len(content.Data) == len(time.DateOnly):
		text := []byte("0000-00-00T00:00:00Z")
		copy(text, content.Data)
		t, size := rfc3339.Consume(text)
		return t, size > 0
	}
	return time.Time{}, false
}

func quickTime(b []byte) (time.Time, int) {
	switch binary.BigEndian.Uint16(b) {
	case (majorTag|tagTimeEpoch)<<8 | majorUint | infoSingle:
		return time.Unix(int64(binary.BigEndian.Uint32(b[2:])), 0).UTC(), 6
	case (majorTag|tagTimeText)<<8 | majorText | infoOneByte:
		if end := 3 + int(b[2]); end <= len(b) && hasSharedZone(b[3:end]) {
			if t, size := rfc3339.Consume(b[3:end]); size == end-3 {
				return t, end
			}
		}
	}
	return time.Time{}, 0
}

// hasSharedZone reports whether text ends in Z or in an offset of up to twelve whole
// hours, for which package time allocates nothing.
func hasSharedZone(text []byte) bool {
	n := len(text)
	return n > len("+07:00") && (text[n-1] == 'Z' || string(text[n-3:]) == ":00" && string(text[n-5:n-3]) <= "12")
}
