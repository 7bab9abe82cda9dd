//go:build !godwit.safe

package jsontoken

import (
	"github.com/godwit-codec/godwit/internal/format/json/jsonwire"
	"github.com/godwit-codec/godwit/internal/mem"
)

// This file holds what the engine and generated code share to get from one item of
// a container to the next. Both keep their cursor in a local.

// A Trouble is the error that a container will return: its first soft one, or
// the hard one that stopped it.
type Trouble struct{ Err error }

// Note records err, which may be nil, and reports whether decoding must stop.
func (t *Trouble) Note(r *Reader, err error) (stop bool) { return err != nil && !r.Pass(&t.Err, err) }

// A Gap is what stands between a container's items.
type Gap uint8

// The gaps.
const (
	GapItem  Gap = iota // an item follows
	GapClose            // the container has ended
	GapFault            // see [Reader.GapError]
)

// Open passes the opening bracket at i and finds the first item.
func Open(data []byte, i int, closer byte) (int, Gap) {
	i++
	if uint(i) < uint(len(data)) && data[i] == '\n' {
		i = jsonwire.SkipIndent(data, i+1)
	}
	i = jsonwire.SkipSpace(data, i)
	switch {
	case i >= len(data):
		return i, GapFault
	case data[i] == closer:
		return i + 1, GapClose
	}
	return i, GapItem
}

// AfterSpace passes the one space that often follows a colon or a comma, if there is one at i.
func AfterSpace(data []byte, i int) int {
	if uint(i) < uint(len(data)) && data[i] == ' ' {
		return i + 1
	}
	return i
}

// Advance finds the item after the one that ends at i. On a fault it returns i.
// It takes compact text and the usual indentation itself.
func Advance(data []byte, i int, closer byte) (int, Gap) {
	if uint(i) < uint(len(data)) {
		switch data[i] {
		case closer:
			return i + 1, GapClose
		case ',':
			if uint(i+1) < uint(len(data)) && data[i+1] == '\n' {
				if at := jsonwire.SkipIndent(data, i+2); uint(at) < uint(len(data)) && data[at] > ' ' {
					return at, GapItem
				}
			}
		case '\n':
			if at := jsonwire.SkipIndent(data, i+1); uint(at) < uint(len(data)) && data[at] == closer {
				return at + 1, GapClose
			}
		}
	}
	return advanceOverSpace(data, i, closer)
}

// TightComma reports whether data[i] is a comma with an item straight after it.
func TightComma(data []byte, i int) bool {
	return i+1 < len(data) && mem.Load8(mem.Data(data), i) == ',' && mem.Load8(mem.Data(data), i+1) > ' '
}

func advanceOverSpace(data []byte, i int, closer byte) (int, Gap) {
	if at := jsonwire.SkipSpace(data, i); at < len(data) {
		if data[at] == closer {
			return at + 1, GapClose
		}
		if data[at] == ',' {
			at = jsonwire.SkipSpace(data, at+1)
			if at < len(data) {
				return at, GapItem
			}
		}
	}
	return i, GapFault
}

// GapError returns the error of a GapFault at i, after count items.
func (r *Reader) GapError(i, count int, closer byte) (err error) {
	r.Pos = i
	if closer == ']' {
		_, err = r.NextElement(0, count)
	} else {
		_, err = r.NextEntry(0, count)
	}
	return err
}

// PlainKey returns the key at Buf[i] and the end of its colon, if the key has no
// escapes and the colon follows at once. Otherwise the end is 0.
func (r *Reader) PlainKey(i int) (view []byte, end int) {
	if uint(i) >= uint(len(r.Buf)) || r.Buf[i] != '"' {
		return nil, 0
	}
	end = jsonwire.ScanASCII(r.Buf, i+1)
	if !r.endsKey(end) {
		end = jsonwire.ScanString(r.Buf, end)
		if !r.endsKey(end) {
			return nil, 0
		}
	}
	return r.Buf[i+1 : end], end + len(`":`)
}

// endsKey reports whether a quote and a colon stand at Buf[i], where i is not negative.
func (r *Reader) endsKey(i int) bool {
	return i+1 < len(r.Buf) && *(*[2]byte)(mem.Add(mem.Data(r.Buf), i)) == [...]byte{'"', ':'}
}
