package gocodec

import (
	"bytes"
	"strconv"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/format/json/jsonwire"
)

// This file takes the quotes and escapes off go-codec's strings.

// unquote consumes a string. Control characters and invalid UTF-8 stay as they are.
func (r *jsonReader) unquote(s *scalar) error {
	data, from := r.Buf, s.at+1
	for i := from; ; {
		i = jsonwire.ScanString(data, i)
		switch {
		case i >= len(data):
			return r.Fail(len(data), jsonwire.WantText)
		case data[i] == '"':
			r.Pos = i + 1
			if s.escaped {
				s.text = append(s.text, data[from:i]...)
			} else {
				s.text = data[from:i:i]
			}
			return nil
		case data[i] == '\\':
			c, next, err := r.escape(i)
			if err != nil {
				return err
			}
			s.text, s.escaped = utf8.AppendRune(append(s.text, data[from:i]...), c), true
			i, from = next, next
		case data[i] >= utf8.RuneSelf && r.Config.Has(config.ValidateUTF8):
			return fault.New(fault.ErrSyntax, i, "the string is not valid UTF-8")
		default:
			i++
		}
	}
}

// escape returns the character that the escape at i stands for, and the index after it.
func (r *jsonReader) escape(i int) (c rune, next int, err error) {
	if i+1 >= len(r.Buf) {
		return 0, 0, r.Fail(i+1, jsonwire.WantEscape)
	}
	if k := bytes.IndexByte([]byte(`"\/'bfnrt`), r.Buf[i+1]); k >= 0 {
		return rune("\"\\/'\b\f\n\r\t"[k]), i + 2, nil
	} else if r.Buf[i+1] != 'u' {
		return 0, 0, r.Fail(i+1, jsonwire.WantEscape)
	}
	c, next = r.codeUnit(i)
	loose := r.d.Library.Edition.LooseEscapes
	switch {
	case c < 0 && loose && r.spansEscape(i):
		return utf8.RuneError, i + len(`\u0000`), nil
	case c < 0:
		return 0, 0, r.Fail(next, jsonwire.WantHex)
	case !utf16.IsSurrogate(c):
		return c, next, nil
	case bytes.HasPrefix(r.Buf[next:], []byte(`\u`)):
		low, _ := r.codeUnit(next)
		if pair := utf16.DecodeRune(c, low); pair != utf8.RuneError || loose && r.spansEscape(next) {
			return pair, next + len(`\u0000`), nil
		}
	}
	if r.Config.Has(config.ValidateUTF8) {
		return 0, 0, fault.New(fault.ErrSyntax, i, "the string holds an unpaired surrogate")
	}
	return utf8.RuneError, next, nil
}

// spansEscape reports whether the string has room for all of the \u escape at i.
func (r *jsonReader) spansEscape(i int) bool {
	end := i + len(`\u0000`)
	return end < len(r.Buf) && !bytes.ContainsAny(r.Buf[i+len(`\u`):end], `"\`)
}

// codeUnit returns the value of the \u escape at i and its end, or -1 and the place of the fault.
func (r *jsonReader) codeUnit(i int) (c rune, next int) {
	for next = i + len(`\u`); next < i+len(`\u0000`); next++ {
		if next >= len(r.Buf) {
			return -1, next
		}
		digit, err := strconv.ParseUint(string(r.Buf[next:next+1]), 16, 8)
		if err != nil {
			return -1, next
		}
		c = c<<4 | rune(digit)
	}
	return c, next
}

// plainText consumes the next value if that is a string with no escape, and all at hand.
// It returns a view of its text.
func (r *jsonReader) plainText() (text []byte, ok bool) {
	data, from := r.Buf, r.Pos+1
	if from >= len(data) || data[from-1] != '"' {
		return nil, false
	}
	end := jsonwire.ScanString(data, from)
	if end >= len(data) || data[end] != '"' {
		return nil, false
	}
	r.Pos = end + 1
	return data[from:end:end], true
}
