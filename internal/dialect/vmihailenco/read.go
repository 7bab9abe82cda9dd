package vmihailenco

import (
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/godwit-codec/godwit/internal/format/tagged/taggedtoken"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/token"
)

// This file has the leaves that a Decoder reads. At the end of the input each reports
// io.EOF, unless it has found a part of a number or a payload.

// code reads one byte.
func (d *Decoder) code() (byte, error) {
	if d.r != nil {
		return d.r.ReadByte()
	}
	return d.source.ReadByte()
}

// PeekCode returns the next byte and leaves it unread.
func (d *Decoder) PeekCode() (byte, error) {
	if d.r != nil {
		return d.r.peekByte()
	}
	c, err := d.source.ReadByte()
	if err != nil {
		return 0, err
	}
	return c, d.source.UnreadByte()
}

// View reads size bytes, which are valid until the next call.
func (d *Decoder) View(size int) ([]byte, error) {
	if d.r != nil {
		return d.r.take(size)
	}
	// The buffer grows as bytes arrive, since size is only the input's claim.
	const step = 4 << 10
	b := d.space[:0]
	for len(b) < size {
		have, more := len(b), min(size-len(b), max(step, cap(b)-len(b), len(b)))
		b = slices.Grow(b, more)[:have+more]
		if _, err := io.ReadFull(d.source, b[have:]); err == io.EOF && have > 0 {
			return nil, io.ErrUnexpectedEOF
		} else if err != nil {
			return nil, err
		}
	}
	d.space = b
	return b, nil
}

// number reads an unsigned integer of width bytes.
func (d *Decoder) number(width int) (uint64, error) {
	if width == 1 {
		c, err := d.code()
		return uint64(c), err
	}
	b, err := d.View(width)
	return taggedtoken.BigEndian(b), err
}

// argument reads what follows the lead byte c. An integer is in two's complement.
func (d *Decoder) argument(c byte) (x uint64, err error) {
	l := leads[c]
	x = uint64(l.Arg)
	if l.Width > 0 {
		x, err = d.number(int(l.Width))
	}
	if l.Form == taggedtoken.FormSigned {
		shift := 64 - 8*max(l.Width, 1)
		x = uint64(int64(x<<shift) >> shift)
	}
	return x, err
}

// length is argument for a length, which is -1 for nil.
func (d *Decoder) length(c byte) (int, error) {
	if c == wire.Nil {
		return -1, nil
	}
	n, err := d.argument(c)
	return int(min(n, math.MaxInt)), err
}

func isInteger(c byte) bool {
	return leads[c].Form == taggedtoken.FormUint || leads[c].Form == taggedtoken.FormSigned
}

func isText(c byte) bool {
	return leads[c].Form == taggedtoken.FormString || leads[c].Form == taggedtoken.FormBytes
}

// Nil reads nil.
func (d *Decoder) Nil() error {
	c, err := d.code()
	if err == nil && c != wire.Nil {
		return invalidCode(c, "nil")
	}
	return err
}

// Bool reads a bool. Here and in the other scalars, nil is the zero value.
func (d *Decoder) Bool() (bool, error) {
	c, err := d.code()
	if err == nil && c != wire.Nil && leads[c].Form != taggedtoken.FormBool {
		return false, invalidCode(c, "bool")
	}
	return c == wire.True, err
}

// Int reads any integer, which may wrap around.
func (d *Decoder) Int() (int64, error) {
	x, err := d.integer("int64")
	return int64(x), err
}

// Uint reads any integer, which may wrap around.
func (d *Decoder) Uint() (uint64, error) { return d.integer("uint64") }

func (d *Decoder) integer(wanted string) (uint64, error) {
	c, err := d.code()
	switch {
	case err != nil || c == wire.Nil:
		return 0, err
	case !isInteger(c):
		return 0, invalidCode(c, wanted)
	}
	return d.argument(c)
}

// Float reads an integer, or a float of at most the given number of bits.
func (d *Decoder) Float(size int) (float64, error) {
	c, err := d.code()
	switch {
	case err != nil || c == wire.Nil:
		return 0, err
	case c == wire.Float32:
		x, err := d.argument(c)
		return token.Widen(math.Float32frombits(uint32(x))), err
	case c == wire.Float64 && size == 64:
		x, err := d.argument(c)
		return math.Float64frombits(x), err
	case isInteger(c):
		if x, err := d.argument(c); err == nil && size == 32 {
			return float64(float32(int64(x))), nil
		} else if err == nil {
			return float64(int64(x)), nil
		}
	}
	return 0, invalidCode(c, "float32") // whichever the size
}

// BytesLen reads the head of a string or of bytes. Here and in the other heads, nil is -1.
func (d *Decoder) BytesLen() (int, error) {
	c, err := d.code()
	switch {
	case err != nil:
		return 0, err
	case c != wire.Nil && !isText(c):
		return 0, invalidCode(c, "string/bytes length")
	}
	return d.length(c)
}

// ArrayLen reads the head of an array.
func (d *Decoder) ArrayLen() (int, error) {
	c, err := d.code()
	switch {
	case err != nil:
		return 0, err
	case c != wire.Nil && leads[c].Form != taggedtoken.FormArray:
		return 0, invalidCode(c, "array length")
	}
	return d.length(c)
}

// MapLen reads the head of a map, which may be the start of an extension's payload.
func (d *Decoder) MapLen() (int, error) {
	if _, err := d.enterExt(); err != nil {
		return 0, err
	}
	return d.bareMapLen()
}

// enterExt reads the head of an extension if one is next, and returns the byte that is next then.
func (d *Decoder) enterExt() (byte, error) {
	c, err := d.PeekCode()
	if err != nil || leads[c].Form != formExt {
		return c, err
	}
	for i := 0; i < 2+int(leads[c].Width) && err == nil; i++ {
		_, err = d.code()
	}
	if err != nil {
		return 0, err
	}
	return d.PeekCode()
}

func (d *Decoder) bareMapLen() (int, error) {
	c, err := d.code()
	switch {
	case err != nil:
		return 0, err
	case c != wire.Nil && leads[c].Form != taggedtoken.FormMap:
		return 0, unexpectedCode(c, "map length")
	}
	return d.length(c)
}

// ExtHead reads what leads an extension's payload.
func (d *Decoder) ExtHead() (id int8, size int, err error) {
	c, err := d.code()
	if err == nil && leads[c].Form != formExt {
		err = invalidCode(c, "ext len")
	}
	if err == nil {
		size, err = d.length(c)
	}
	if err == nil {
		c, err = d.code()
	}
	if err != nil {
		return 0, 0, err
	}
	return int8(c), size, nil
}

// expectExt is ExtHead for one extension.
func (d *Decoder) expectExt(wanted int8) (size int, err error) {
	id, size, err := d.ExtHead()
	if err == nil && id != wanted {
		return 0, fmt.Errorf("msgpack: got ext type=%d, wanted %d", id, wanted)
	}
	return size, err
}

// text returns a view of a string or of bytes, and false for nil or an error.
func (d *Decoder) text() (view []byte, ok bool, err error) {
	size, err := d.BytesLen()
	if err != nil || size < 0 {
		return nil, false, err
	}
	view, err = d.View(size)
	return view, err == nil, err
}

// Bytes reads bytes or a string.
func (d *Decoder) Bytes() ([]byte, error) {
	size, err := d.BytesLen()
	if err != nil || size < 0 {
		return nil, err
	}
	return d.Payload(size)
}

// Payload reads size bytes, for the caller to keep.
func (d *Decoder) Payload(size int) ([]byte, error) {
	switch view, err := d.View(size); {
	case err != nil:
		return nil, err
	case d.r == nil:
		return append([]byte{}, view...), nil
	default:
		return d.r.OwnBytes(view, d.r.Pos-size)
	}
}

func (d *Decoder) usesDict() bool { return d.flags.has(InternStrings) || len(d.dict) > 0 }

// String reads a string, bytes, or the index of an interned string if there may be one.
func (d *Decoder) String() (string, error) {
	if d.usesDict() {
		return d.interned(d.flags.has(InternStrings))
	}
	return d.plainString()
}

func (d *Decoder) plainString() (string, error) {
	view, ok, err := d.text()
	if !ok || d.r == nil {
		return string(view), err
	}
	return d.r.OwnString(view, d.r.Pos-len(view))
}

// Key is String for text that is valid until the next call.
func (d *Decoder) Key() ([]byte, error) {
	if d.usesDict() {
		s, err := d.String()
		return mem.AsBytes(s), err
	}
	view, _, err := d.text()
	return view, err
}

// Skip reads a value of any depth.
func (d *Decoder) Skip() error {
	for left := uint64(1); left > 0; left-- {
		c, err := d.code()
		if err != nil {
			return err
		}
		x, err := d.argument(c)
		if err != nil {
			return err
		}
		switch leads[c].Form {
		case taggedtoken.FormInvalid:
			return fmt.Errorf("msgpack: unknown code %x", c)
		case taggedtoken.FormArray:
			left = min(left+x, math.MaxInt64)
		case taggedtoken.FormMap:
			left = min(left+2*x, math.MaxInt64)
		case formExt:
			x++
			fallthrough
		case taggedtoken.FormString, taggedtoken.FormBytes:
			if _, err := d.View(int(min(x, math.MaxInt))); err != nil {
				return err
			}
		}
	}
	return nil
}

// Raw reads a value and returns a copy of its encoding.
func (d *Decoder) Raw() (raw []byte, err error) {
	err = d.inSession(func(r *reader) error {
		start := r.Pos
		if err := d.Skip(); err != nil {
			return err
		}
		raw, err = r.OwnBytes(r.Buf[start:r.Pos], start)
		return err
	})
	return raw, err
}
