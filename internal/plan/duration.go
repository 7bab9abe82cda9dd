package plan

import (
	"errors"
	"strings"
)

var errDuration = errors.New(`the text is no duration such as "1h30m" or "0.5s", or is beyond 292 years`)

// parseDuration is time.ParseDuration, and links far less. It returns nanoseconds.
func parseDuration(text string) (int64, error) {
	negative := strings.HasPrefix(text, "-")
	if negative || strings.HasPrefix(text, "+") {
		text = text[1:]
	}
	if text == "0" {
		return 0, nil
	}
	// room is what the magnitude may still grow by.
	most := uint64(1<<63 - 1)
	if negative {
		most++
	}
	for room := most; ; {
		whole, rest := leading(text, true)
		fraction := ""
		if strings.HasPrefix(rest, ".") {
			fraction, rest = leading(rest[1:], true)
		}
		name, rest := leading(rest, false)
		unit := nanosecondsIn(name)
		if unit == 0 || len(whole)+len(fraction) == 0 {
			return 0, errDuration
		}
		var count, part uint64
		for i := range len(whole) {
			count = min(count, 1e18)*10 + uint64(whole[i]-'0') // which stays too large once it is
		}
		for i := len(fraction) - 1; i >= 0; i-- {
			part = (part + uint64(fraction[i]-'0')*unit) / 10
		}
		if part > room || count > (room-part)/unit {
			return 0, errDuration
		}
		room, text = room-count*unit-part, rest
		if text == "" && negative {
			return int64(room - most), nil
		} else if text == "" {
			return int64(most - room), nil
		}
	}
}

// leading cuts text after its first digits, or else before its first digit or point.
//
//go:noinline
func leading(text string, digits bool) (run, rest string) {
	end := 0
	for end < len(text) && text[end] != '.' && digits == (text[end]-'0' <= 9) {
		end++
	}
	return text[:end], text[end:]
}

// nanosecondsIn returns the length of a unit, or 0 if there is none of that name.
func nanosecondsIn(unit string) uint64 {
	switch unit {
	case "ns":
		return 1
	case "us", "\u00b5s", "\u03bcs": // the micro sign, and the letter that looks like it
		return 1e3
	case "ms":
		return 1e6
	case "s":
		return 1e9
	case "m":
		return 60e9
	case "h":
		return 3600e9
	}
	return 0
}
