// Package rfc3339 prints and parses times exactly as [time.Time.MarshalText]
// and [time.Time.UnmarshalText] do, without their general layout machinery.
package rfc3339

import (
	"encoding/binary"
	"errors"
	"math/bits"
	"slices"
	"time"
)

// MaxLen is the length of the longest text that [Append] writes.
const MaxLen = len("2006-01-02T15:04:05.999999999+07:00")

// The times that RFC 3339 cannot express.
var (
	ErrYear = errors.New("year outside of range [0,9999]")
	ErrZone = errors.New("timezone hour outside of range [0,23]")
)

const (
	secondsPerDay = 24 * 60 * 60
	daysPerEra    = 146097 // 400 Gregorian years

	firstSecond = -62167219200 // 0000-01-01T00:00:00Z in Unix time
	lastSecond  = 253402300799 // 9999-12-31T23:59:59Z

	// Dates are counted from 1 March of the year -400: leap days then fall
	// at the end of a year, and no count is negative.
	daysBeforeYearZero = daysPerEra - 31 - 29

	zeros = 0x3030303030303030
)

// Append appends t with as many fractional digits as it needs. It may write to
// spare capacity beyond its result. On failure it returns b as it was.
func Append(b []byte, t time.Time) ([]byte, error) {
	longer := slices.Grow(b, MaxLen)
	n, err := Put((*[MaxLen]byte)(longer[len(b):cap(longer)]), t)
	if err != nil {
		return b, err
	}
	return longer[:len(b)+n], nil
}

// Put writes what [Append] appends, and returns its length.
func Put(w *[MaxLen]byte, t time.Time) (int, error) {
	offset := 0
	if t.Location() != time.UTC {
		_, offset = t.Zone()
	}
	if offset <= -secondsPerDay || offset >= secondsPerDay {
		return 0, ErrZone
	}
	wall := t.Unix() + int64(offset)
	if wall < firstSecond || wall > lastSecond {
		return 0, ErrYear
	}
	elapsed := uint64(wall - firstSecond)
	year, month, day := civil(uint32(elapsed / secondsPerDay))
	clock := uint32(elapsed % secondsPerDay)

	date := splitPairs(year/100, year%100, month, day) | zeros
	hms := splitPairs(clock/3600, clock/60%60, clock%60, 0) | zeros
	binary.LittleEndian.PutUint64(w[0:], date&0xffffffff|'-'<<32|date>>32&0xffff<<40|'-'<<56)
	binary.LittleEndian.PutUint64(w[8:], date>>48|'T'<<16|hms&0xffff<<24|':'<<40|hms>>16<<48)
	binary.LittleEndian.PutUint32(w[16:], ':'|uint32(hms>>32)&0xffff<<8|'.'<<24)
	n := len("2006-01-02T15:04:05")

	if nanos := uint32(t.Nanosecond()); nanos != 0 {
		rest := splitPairs(nanos/1e6%100, nanos/1e4%100, nanos/100%100, nanos%100)
		w[n+1] = '0' + byte(nanos/1e8)
		binary.LittleEndian.PutUint64(w[n+2:], rest|zeros)
		n += len(".999999999") - bits.LeadingZeros64(rest)/8
	}
	if offset == 0 {
		w[n] = 'Z'
		return n + 1, nil
	}
	minutes := offset / 60
	w[n] = '+'
	if minutes < 0 {
		w[n], minutes = '-', -minutes
	}
	zone := splitPairs(uint32(minutes/60), uint32(minutes%60), 0, 0) | zeros
	w[n+1], w[n+2], w[n+3], w[n+4], w[n+5] = byte(zone), byte(zone>>8), ':', byte(zone>>16), byte(zone>>24)
	return n + len("+07:00"), nil
}

// splitPairs turns four numbers below 100 into eight digit values, one a byte,
// the first in the lowest.
func splitPairs(a, b, c, d uint32) uint64 {
	w := uint64(a) | uint64(b)<<16 | uint64(c)<<32 | uint64(d)<<48
	tens := w * 103 >> 10 & 0x000f000f000f000f
	return tens | (w-tens*10)<<8
}

// civil converts days since 0000-01-01 to a date, by the method of Neri and
// Schneider, "Euclidean affine functions and their application to calendar
// algorithms".
func civil(days uint32) (year, month, day uint32) {
	n := 4*(days+daysBeforeYearZero) + 3
	century, inCentury := n/daysPerEra, n%daysPerEra|3
	year, inYear := 100*century+inCentury/1461-400, inCentury%1461/4
	md := 2141*inYear + 197913
	month, day = md>>16, md&0xffff/2141+1
	if month > 12 {
		return year + 1, month - 12, day
	}
	return year, month, day
}

// daysSinceYearZero is the inverse of civil.
func daysSinceYearZero(year, month, day uint32) uint32 {
	year += 400
	if month <= 2 {
		year, month = year-1, month+12
	}
	century := year / 100
	return 1461*year/4 - century + century/4 + (979*month-2919)/32 + day - 1 - daysBeforeYearZero
}

// Parse reads a time that fills text. A numeric offset gives [time.Local] if
// that zone has the offset at that time, and otherwise a fixed zone.
func Parse(text []byte) (time.Time, error) {
	if t, n := Consume(text); n > 0 && n == len(text) {
		return t, nil
	}
	// Package time takes a few looser spellings, and explains the rest.
	var t time.Time
	err := t.UnmarshalText(text)
	return t, err
}

// Consume reads a time in strict form from the start of text, and returns it
// with its length. If there is none the length is 0, and [Parse] knows why.
func Consume(text []byte) (time.Time, int) {
	n := len("2006-01-02T15:04:05")
	if len(text) <= n {
		return time.Time{}, 0
	}
	date, ok1 := joinPairs(binary.LittleEndian.Uint64(text), "0000-00-")
	middle, ok2 := joinPairs(binary.LittleEndian.Uint64(text[8:]), "00T00:00")
	clock, ok3 := joinPairs(binary.LittleEndian.Uint64(text[11:]), "00:00:00")
	year, month, day := pair(date, 0)*100+pair(date, 2), pair(date, 5), pair(middle, 0)
	hour, minute, second := pair(clock, 0), pair(clock, 3), pair(clock, 6)
	if !ok1 || !ok2 || !ok3 || month-1 >= 12 || day == 0 || day > 28 && day > daysIn(year, month) ||
		hour > 23 || minute > 59 || second > 59 {
		return time.Time{}, 0
	}
	unix := int64(daysSinceYearZero(year, month, day))*secondsPerDay + int64(hour*3600+minute*60+second) + firstSecond

	var nanos int64
	if text[n] == '.' {
		first := n + 1
		n = first
		if first+8 <= len(text) {
			count, eight := leadingDigits(binary.LittleEndian.Uint64(text[first:]))
			n, nanos = first+count, 10*int64(eight)
		}
		for ; n < len(text) && text[n]-'0' <= 9; n++ {
			if n-first < len(nanosPerDigit) {
				nanos += int64(text[n]-'0') * nanosPerDigit[n-first]
			}
		}
		if n == first || n == len(text) {
			return time.Time{}, 0
		}
	}
	if text[n] == 'Z' {
		return time.Unix(unix, nanos).UTC(), n + 1
	}
	offset, ok := parseOffset(text[n:])
	if !ok {
		return time.Time{}, 0
	}
	t := time.Unix(unix-int64(offset), nanos)
	if _, local := t.Zone(); local != offset {
		t = t.In(time.FixedZone("", offset))
	}
	return t, n + len("+07:00")
}

var nanosPerDigit = [...]int64{1e8, 1e7, 1e6, 1e5, 1e4, 1e3, 100, 10, 1}

// leadingDigits counts the digits at the start of the eight bytes of w, and returns the
// number that they make with zeros after them.
func leadingDigits(w uint64) (count int, padded uint32) {
	const ones = 0x0101010101010101
	w ^= zeros
	others := (w + 0x76*ones | w) & (0x80 * ones) // right for the first, whatever it carries into the rest
	w &= (others&-others)>>7 - 1
	w = w*10 + w>>8
	return bits.TrailingZeros64(others) / 8, pair(w, 0)*1e6 + pair(w, 2)*1e4 + pair(w, 4)*100 + pair(w, 6)
}

// parseOffset reads the seconds east of UTC from the start of text.
func parseOffset(text []byte) (int, bool) {
	if len(text) < len("+07:00") || text[0] != '+' && text[0] != '-' {
		return 0, false
	}
	w, ok := joinPairs(uint64(binary.LittleEndian.Uint32(text[1:]))|uint64(text[5])<<32, "00:00\x00\x00\x00")
	hour, minute := pair(w, 0), pair(w, 3)
	offset := int(hour*3600 + minute*60)
	if text[0] == '-' {
		offset = -offset
	}
	return offset, ok && hour <= 23 && minute <= 59
}

// IsOffset reports whether text starts with the offset of a zone, such as +07:00.
func IsOffset(text []byte) bool {
	_, ok := parseOffset(text)
	return ok
}

// joinPairs checks eight bytes against a pattern in which '0' stands for any
// digit. Each byte of its result is the two-digit number that starts there.
func joinPairs(w uint64, pattern string) (uint64, bool) {
	const ones = 0x0101010101010101
	want := binary.LittleEndian.Uint64([]byte(pattern))
	literal := ((want ^ zeros) + 0x7f*ones) >> 7 & ones * 0xff
	w ^= want
	return w*10 + w>>8, (w|(w+6*ones))&(0xf0*ones)|w&literal == 0
}

func pair(w uint64, at uint) uint32 { return uint32(byte(w >> (8 * at))) }

func daysIn(year, month uint32) uint32 {
	switch {
	case month != 2:
		return 30 + (month+month/8)&1
	case year%4 == 0 && (year%100 != 0 || year%400 == 0):
		return 29
	}
	return 28
}
