package gocodec

import (
	"encoding/base32"
	"encoding/base64"
	"encoding/hex"
	"strings"
	"time"
)

// This file interprets JsonHandle's TimeFormat and BytesFormat. The first name
// in each says how to write, and all of them how to read.

// A timeUnit is a way to write a time as an integer.
type timeUnit struct {
	count func(time.Time) int64
	time  func(int64) time.Time
}

var timeUnits = map[string]timeUnit{
	"unix":      {time.Time.Unix, func(n int64) time.Time { return time.Unix(n, 0) }},
	"unixmilli": {time.Time.UnixMilli, time.UnixMilli},
	"unixmicro": {time.Time.UnixMicro, time.UnixMicro},
	"unixnano":  {time.Time.UnixNano, func(n int64) time.Time { return time.Unix(0, n) }},
}

// timeUnit returns what an integer counts, and whether times are written so.
func (o *JSONOptions) timeUnit() (timeUnit, bool) {
	if len(o.TimeFormat) > 0 {
		if unit, ok := timeUnits[o.TimeFormat[0]]; ok {
			return unit, true
		}
	}
	return timeUnits["unix"], false
}

// timeLayouts yields the usable layouts. A layout must be able to parse itself,
// which rules out those with Z07:00 or _2.
func (o *JSONOptions) timeLayouts(yield func(string) bool) {
	_, found := o.timeUnit()
	for _, layout := range o.TimeFormat {
		if _, err := time.Parse(layout, layout); err == nil && !strings.HasPrefix(layout, "unix") {
			found = true
			if !yield(layout) {
				return
			}
		}
	}
	if !found {
		yield(time.RFC3339Nano)
	}
}

// A byteEncoding turns bytes into text and back.
type byteEncoding interface {
	AppendEncode(dst, src []byte) []byte
	AppendDecode(dst, src []byte) ([]byte, error)
}

type hexEncoding struct{}

func (hexEncoding) AppendEncode(dst, src []byte) []byte          { return hex.AppendEncode(dst, src) }
func (hexEncoding) AppendDecode(dst, src []byte) ([]byte, error) { return hex.AppendDecode(dst, src) }

var byteEncodings = map[string]byteEncoding{
	"base64": base64.StdEncoding, "base64url": base64.URLEncoding,
	"base32": base32.StdEncoding, "base32hex": base32.HexEncoding,
	"base16": hexEncoding{}, "hex": hexEncoding{},
}

func (o *JSONOptions) bytesAsArray() bool {
	return len(o.BytesFormat) > 0 && o.BytesFormat[0] == "array"
}

// byteEncodings yields the encodings of bytes in a string.
func (o *JSONOptions) byteEncodings(yield func(byteEncoding) bool) {
	if len(o.BytesFormat) == 0 || byteEncodings[o.BytesFormat[0]] == nil && !o.bytesAsArray() {
		if !yield(base64.StdEncoding) {
			return
		}
	}
	for _, name := range o.BytesFormat {
		if encoding := byteEncodings[name]; encoding != nil && !yield(encoding) {
			return
		}
	}
}
