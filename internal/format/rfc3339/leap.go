package rfc3339

import (
	"time"

	"github.com/godwit-codec/godwit/internal/fault"
)

// longestLoose bounds a loose spelling, since package time copies what it refuses.
const longestLoose = 64

// Read is [Parse] for the formats that need not agree with package time. It also
// takes a leap second, as [ReadStrict] does.
func Read(text []byte) (time.Time, bool) {
	t, ok := ReadStrict(text)
	if ok || len(text) < len("2006-01-02T5:04:05Z") || len(text) > longestLoose {
		return t, ok
	}
	t, err := Parse(text)
	return t, err == nil
}

// ReadStrict reads text that follows the grammar of section 5.6, in upper case. A leap
// second can only end a month in UTC (section 5.7). A time.Time has none, so the result
// is in the second that follows.
func ReadStrict(text []byte) (time.Time, bool) {
	const seconds = len("2006-01-02T15:04:")
	if t, n := Consume(text); n > 0 && n == len(text) {
		return t, true
	}
	if len(text) < seconds+2 || len(text) > longestLoose || string(text[seconds-1:seconds+2]) != ":60" {
		return time.Time{}, false
	}
	var earlier [longestLoose]byte
	copy(earlier[:], text)
	copy(earlier[seconds:], "59")
	t, n := Consume(earlier[:len(text)])
	unix := t.Unix() + 1
	next := time.Unix(unix, int64(t.Nanosecond())).UTC()
	_, _, day := next.Date()
	return next.In(t.Location()), n == len(text) && unix%secondsPerDay == 0 && day == 1
}

// Conforms reports whether [ReadStrict] takes text.
func Conforms(text []byte) bool {
	_, ok := ReadStrict(text)
	return ok
}

// Mismatch reports that the text at offset at does not conform.
func Mismatch(at int) *fault.Error {
	return fault.Mismatch(at, "string", "a time by the grammar of RFC 3339")
}
