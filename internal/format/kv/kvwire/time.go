package kvwire

import (
	"bytes"
	"time"

	"github.com/godwit-codec/godwit/internal/format/rfc3339"
)

// AppendTime appends t in RFC 3339, with its zone if that can be written exactly.
func AppendTime(b []byte, t time.Time) ([]byte, error) {
	if t.Location() != time.UTC {
		t = rfc3339.Exact(t)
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
	return rfc3339.Read(text)
}

// isExactTime reports whether exactTime takes text, and mostly allocates no zone to find out.
func isExactTime(text []byte) bool {
	var inUTC [48]byte
	if zone := len(text) - len("+07:00"); zone > 0 && zone < len(inUTC) && rfc3339.IsOffset(text[zone:]) {
		copy(inUTC[:], text[:zone])
		inUTC[zone] = 'Z'
		if _, size := rfc3339.Consume(inUTC[:zone+1]); size > zone {
			return true
		}
	}
	_, ok := exactTime(text)
	return ok
}
