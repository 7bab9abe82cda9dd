package kvwire

import (
	"bytes"
	"time"

	"github.com/godwit-codec/godwit/internal/rfc3339"
)

// AppendTime appends t in RFC 3339. That has no seconds in a zone's offset, so
// a time whose zone has some is written in UTC.
func AppendTime(b []byte, t time.Time) ([]byte, error) {
	if t.Location() != time.UTC {
		if _, offset := t.Zone(); offset%60 != 0 {
			t = t.UTC()
		}
	}
	return rfc3339.Append(b, t)
}

// ParseTime reads an RFC 3339 time, with the lower case and the space for T
// that section 5.6 allows.
func ParseTime(text []byte) (time.Time, bool) {
	if t, ok := exactTime(text); ok || !looksLikeTime(text) {
		return t, ok
	}
	return exactTime(bytes.Replace(bytes.ToUpper(text), []byte(" "), []byte("T"), 1))
}

func exactTime(text []byte) (time.Time, bool) {
	if !looksLikeTime(text) || text[10] != 'T' {
		return time.Time{}, false
	}
	t, err := rfc3339.Parse(text)
	return t, err == nil
}
