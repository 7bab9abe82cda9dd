package scan

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"unicode/utf16"
	"unicode/utf8"
)

// UTF16Order returns the byte order of text that starts with these two bytes,
// or nil if it is not UTF-16. Without a byte order mark, the first character
// must be ASCII, as that of JSON is.
func UTF16Order(start []byte) binary.ByteOrder {
	for _, order := range []binary.ByteOrder{binary.LittleEndian, binary.BigEndian} {
		if len(start) < 2 {
			break
		}
		if first := order.Uint16(start); first == 0xfeff || '\t' <= first && first <= '~' {
			return order
		}
	}
	return nil
}

// ErrUTF16 is the cause of the errors that [FromUTF16] finds.
var ErrUTF16 = errors.New("malformed UTF-16")

// FromUTF16 returns source as UTF-8.
func FromUTF16(source io.Reader, order binary.ByteOrder) io.Reader {
	return &utf16Reader{source: bufio.NewReader(source), order: order}
}

type utf16Reader struct {
	source *bufio.Reader
	order  binary.ByteOrder
	offset int64
	ready  []byte
	space  [4 << 10]byte
	err    error
}

func (u *utf16Reader) Read(p []byte) (int, error) {
	if len(u.ready) == 0 {
		u.ready = u.space[:0]
		// It waits for the first character only.
		for u.err == nil && (len(u.ready) == 0 || u.source.Buffered() >= 2 && len(u.ready)+utf8.UTFMax <= len(u.space)) {
			var r rune
			r, u.err = u.readRune()
			if u.err == nil {
				u.ready = utf8.AppendRune(u.ready, r)
			}
		}
		if len(u.ready) == 0 {
			return 0, u.err
		}
	}
	n := copy(p, u.ready)
	u.ready = u.ready[n:]
	return n, nil
}

func (u *utf16Reader) readRune() (rune, error) {
	at := u.offset
	r, err := u.readUnit()
	if err != nil || !utf16.IsSurrogate(r) {
		return r, err
	}
	low, err := u.readUnit()
	if err != nil && err != io.EOF {
		return 0, err
	}
	r = utf16.DecodeRune(r, low)
	if r == utf8.RuneError {
		return 0, fmt.Errorf("%w: half a surrogate pair (offset %d)", ErrUTF16, at)
	}
	return r, nil
}

func (u *utf16Reader) readUnit() (rune, error) {
	unit, err := u.source.Peek(2)
	if len(unit) == 1 && err == io.EOF {
		err = fmt.Errorf("%w: the input ends inside a character (offset %d)", ErrUTF16, u.offset)
	}
	if err != nil {
		return 0, err
	}
	r := rune(u.order.Uint16(unit))
	u.offset += 2
	_, err = u.source.Discard(2)
	return r, err
}
