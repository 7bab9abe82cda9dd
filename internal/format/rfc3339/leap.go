package rfc3339

import "time"

// Read is [Parse] for the formats that need not agree with package time. It also
// takes a leap second, which can only end a month in UTC (section 5.7). A
// time.Time has none, so the result is in the second that follows.
func Read(text []byte) (time.Time, bool) {
	const (
		seconds  = len("2006-01-02T15:04:")
		shortest = len("2006-01-02T5:04:05Z")
		longest  = 64 // of a loose spelling, since package time copies what it refuses
	)
	if t, n := Consume(text); n > 0 && n == len(text) {
		return t, true
	}
	if len(text) < shortest || len(text) > longest {
		return time.Time{}, false
	}
	if string(text[seconds-1:seconds+2]) != ":60" {
		t, err := Parse(text)
		return t, err == nil
	}
	var earlier [longest]byte
	copy(earlier[:], text)
	copy(earlier[seconds:], "59")
	t, n := Consume(earlier[:len(text)])
	t = time.Unix(t.Unix()+1, int64(t.Nanosecond())).In(t.Location())
	return t, n == len(text) && t.Unix()%secondsPerDay == 0 && t.UTC().Day() == 1
}
