package vmihailenco

import (
	"fmt"
	"reflect"
	"time"

	"github.com/godwit-codec/godwit/internal/format/tagged/msgpackwire"
	"github.com/godwit-codec/godwit/internal/format/tagged/taggedtoken"
)

const (
	timeExt = -1
	// scriptTimeExt is the number under which some JavaScript libraries write a timestamp.
	scriptTimeExt = 13
	// leadPair leads an array of two, which is how early versions wrote a time.
	leadPair = 0x92
)

// timeHook stands in a registry for the engine's own way with a time.Time.
var timeHook = &hook{name: "timestamp"}

// timeOf returns the local time that a timestamp's payload of 4, 8 or 12 bytes holds.
func timeOf(payload []byte) time.Time {
	seconds, nanoseconds, _ := msgpackwire.SplitTimestamp(payload)
	t := time.Unix(seconds, int64(nanoseconds))
	if seconds < 0 && t.IsZero() {
		return time.Time{}
	}
	return t
}

// quickTime is the Spec's QuickTime.
func quickTime(b []byte) (time.Time, int) {
	const id = timeExt & 0xff
	switch {
	case b[0] == leadFixExt1+3 && b[1] == id:
		return timeOf(b[2:10]), 10
	case b[0] == leadFixExt1+2 && b[1] == id:
		return timeOf(b[2:6]), 6
	case b[0] == leadExt8 && b[1] == 12 && b[2] == id:
		return timeOf(b[3:15]), 15
	}
	return time.Time{}, 0
}

// timestamp reads a payload of the given size.
func (d *Decoder) timestamp(size int) (time.Time, error) {
	payload, err := d.View(size)
	switch {
	case err != nil:
		return time.Time{}, err
	case size != 4 && size != 8 && size != 12:
		return time.Time{}, fmt.Errorf("msgpack: invalid ext len=%d decoding time", size)
	}
	return timeOf(payload), nil
}

func readTime(d *Decoder, v reflect.Value, size int) (err error) {
	*v.Addr().Interface().(*time.Time), err = d.timestamp(size)
	return err
}

// Time reads a timestamp, RFC 3339 text, or a pair of seconds and nanoseconds. A time
// inside another value can only be the first.
func (d *Decoder) Time() (time.Time, error) {
	c, err := d.PeekCode()
	switch {
	case err != nil:
		return time.Time{}, err
	case c == leadPair:
		return d.timePair()
	case leads[c].Form == taggedtoken.FormString:
		text, err := d.plainString()
		if err != nil {
			return time.Time{}, err
		}
		return time.Parse(time.RFC3339Nano, text)
	}
	id, size, err := d.ExtHead()
	switch {
	case err != nil:
		return time.Time{}, err
	case id != timeExt && id != scriptTimeExt:
		return time.Time{}, fmt.Errorf("msgpack: invalid time ext id=%d", id)
	}
	return d.timestamp(size)
}

func (d *Decoder) timePair() (_ time.Time, err error) {
	var parts [2]int64
	_, err = d.code()
	for i := 0; i < len(parts) && err == nil; i++ {
		parts[i], err = d.Int()
	}
	if err != nil {
		return time.Time{}, err
	}
	return time.Unix(parts[0], parts[1]), nil
}
