package msgpackwire

import (
	"encoding/binary"
	"time"

	"github.com/godwit-codec/godwit/internal/format/tagged/taggedtoken"
	"github.com/godwit-codec/godwit/internal/token"
)

const (
	timestamp = 0xff // extension -1
	msgpTime  = 5    // the extension in which tinylib/msgp writes times by default

	fixExt4 = fixExt1 + 2
	fixExt8 = fixExt1 + 3
)

// appendTime appends the shortest of the three timestamp forms.
func appendTime(b []byte, t time.Time) ([]byte, error) {
	seconds, nanoseconds := uint64(t.Unix()), uint64(t.Nanosecond())
	switch {
	case seconds>>32|nanoseconds == 0:
		return binary.BigEndian.AppendUint32(append(b, fixExt4, timestamp), uint32(seconds)), nil
	case seconds>>34 == 0:
		return binary.BigEndian.AppendUint64(append(b, fixExt8, timestamp), nanoseconds<<34|seconds), nil
	}
	b = binary.BigEndian.AppendUint32(append(b, ext8, 12, timestamp), uint32(nanoseconds))
	return binary.BigEndian.AppendUint64(b, seconds), nil
}

// SplitTimestamp returns what the payload of a timestamp holds, or false if none has its
// size. The nanoseconds may be more than a second has.
func SplitTimestamp(payload []byte) (seconds int64, nanoseconds uint64, ok bool) {
	switch len(payload) {
	case 4:
		return int64(binary.BigEndian.Uint32(payload)), 0, true
	case 8:
		both := binary.BigEndian.Uint64(payload)
		return int64(both & (1<<34 - 1)), both >> 34, true
	case 12:
		return int64(binary.BigEndian.Uint64(payload[4:])), uint64(binary.BigEndian.Uint32(payload)), true
	}
	return 0, 0, false
}

// readTimestamp makes it the time that its Data hold.
func readTimestamp(it *taggedtoken.Item) {
	if seconds, nanoseconds, ok := SplitTimestamp(it.Data); ok {
		it.SetTime(seconds, nanoseconds)
		return
	}
	it.Kind, it.Err = token.KindTime, it.Malformed("the timestamp has %d bytes, want 4, 8 or 12", len(it.Data))
}

// asTime reads the times of other writers: a timestamp's payload in a string,
// as the dialect without extensions has it, and msgp's extension.
func asTime(it *taggedtoken.Item) (time.Time, bool) {
	converted := *it
	switch {
	case it.Kind == token.KindBytes, it.Kind == token.KindString && !isText(it.Data):
		readTimestamp(&converted)
	case it.Kind == token.KindExt && it.Arg == msgpTime && len(it.Data) == 12:
		converted.SetTime(int64(taggedtoken.BigEndian(it.Data[:8])), taggedtoken.BigEndian(it.Data[8:]))
	}
	return converted.Time, converted.Kind == token.KindTime && converted.Err == nil
}

// isText reports whether data is surely no timestamp: a number such as 20240101, or
// more than 8 bytes of printable ASCII, which would be billions of years away. Other
// short text cannot be told from a likely time.
func isText(data []byte) bool {
	digits := true
	for _, c := range data {
		if c < ' ' || c > '~' {
			return false
		}
		digits = digits && '0' <= c && c <= '9'
	}
	return digits || len(data) > 8
}

func quickTime(b []byte) (time.Time, int) {
	switch binary.BigEndian.Uint16(b) {
	case fixExt4<<8 | timestamp:
		return time.Unix(int64(binary.BigEndian.Uint32(b[2:])), 0).UTC(), 6
	case fixExt8<<8 | timestamp:
		if both := binary.BigEndian.Uint64(b[2:]); both>>34 < 1e9 {
			return time.Unix(int64(both&(1<<34-1)), int64(both>>34)).UTC(), 10
		}
	}
	return time.Time{}, 0
}
