package jsontoken

import (
	"unicode/utf8"

	"github.com/godwit-codec/godwit/internal/format/json/jsonwire"
)

// This file charges for what reading allocates beside its results. Some of that takes
// work to measure, and is measured only under MaxMemory: the default limit grows with
// the input by more than any of it does.

// mostUnquoted returns the most bytes that the content of a string can stand for.
func mostUnquoted(content []byte) int {
	if utf8.Valid(content) {
		return len(content)
	}
	return len(content) * len("\ufffd")
}

// makeRoomToUnquote pays for as much of r.unquoted as the string at Pos needs. It goes
// by what this value has paid, so that the outcome does not depend on earlier ones.
func (r *Reader) makeRoomToUnquote() error {
	const free = 1 << 10
	end, _ := jsonwire.Skip(r.Buf, r.Pos, 0)
	size := mostUnquoted(r.Buf[r.Pos:min(end, len(r.Buf))])
	if size <= max(free, r.unquotedPaid) {
		return nil
	}
	if doubled := 2 * r.unquotedPaid; int64(doubled) < r.Budget/2 {
		size = max(size, doubled)
	}
	if err := r.Charge(size, 1, r.Pos); err != nil {
		return err
	}
	r.unquotedPaid = size
	if cap(r.unquoted) < size {
		r.unquoted = make([]byte, 0, size)
	}
	return nil
}
