package rfc3339

import "time"

// Exact returns t, in UTC if its zone's offset has seconds. [Append] would drop
// those, and so move the instant.
func Exact(t time.Time) time.Time {
	if _, offset := t.Zone(); offset%60 != 0 {
		return t.UTC()
	}
	return t
}
