package gocodec

import (
	"bytes"
	"io"
	"reflect"
	"strconv"
	"time"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/format/json/jsontoken"
	"github.com/godwit-codec/godwit/internal/format/json/jsonwire"
	"github.com/godwit-codec/godwit/internal/token"
	"github.com/godwit-codec/godwit/internal/walk"
)

// A jsonReader reads go-codec's JSON, in which any value may be a key and a
// string may hold any bytes. It leaves brackets and commas to Godwit's reader.
type jsonReader struct {
	*jsontoken.Reader
	d *Decoder
}

func (r *jsonReader) decoder() *Decoder { return r.d }

func (r *jsonReader) Key() ([]byte, error) { return r.d.fieldName(reflect.String) }
func (r *jsonReader) BeginKey()            { r.d.inKey = true }

// Release also lets go of the room that a long string with escapes took.
func (r *jsonReader) Release() {
	r.Input.Release()
	r.Reset()
}

// Begin passes over whitespace, and returns io.EOF if nothing else is left.
func (r *jsonReader) Begin() error {
	for {
		r.Pos = jsonwire.SkipSpace(r.Buf, r.Pos)
		if r.Pos < len(r.Buf) {
			return nil
		}
		if r.Stream != nil {
			r.Release()
		}
		if err := r.Fill(1); err != nil {
			return err
		}
	}
}

// Load finds the end of the value by its brackets and quotes alone. A number
// needs the byte after it, too.
func (r *jsonReader) Load() error {
	first, err := r.Look(jsonwire.WantValue)
	if err != nil || r.Stream == nil {
		return err
	}
	depth, literal, quoted, escaped := 0, 0, false, false
	switch first {
	case 'n', 't':
		literal = len("null")
	case 'f':
		literal = len("false")
	}
	for i := r.Pos; ; i++ {
		if i == len(r.Buf) {
			due := depth + literal // closing brackets, or letters
			if last := r.Buf[i-1]; quoted || due == 0 || last == ':' || last == ',' {
				due++
			}
			if err := r.Fill(due); err == io.EOF {
				return nil
			} else if err != nil {
				return err
			}
		}
		switch c := r.Buf[i]; {
		case escaped:
			escaped = false
		case quoted:
			escaped, quoted = c == '\\', c != '"'
		case literal > 0:
			literal--
		case depth == 0 && i > r.Pos: // in a number
			if !isNumberByte(c) {
				return nil
			}
			continue
		case c == '"':
			quoted = true
		case c == '[', c == '{':
			depth++
		case c == ']', c == '}':
			depth--
		case depth == 0 && isNumberByte(c):
			continue
		}
		if depth <= 0 && !quoted && literal == 0 || depth > r.Config.MaxDepth {
			return nil
		}
	}
}

func (r *jsonReader) Measure() int {
	start := jsonwire.SkipSpace(r.Buf, 0)
	end, problem := jsonwire.Skip(r.Buf, start, r.Config.MaxDepth)
	if problem != jsonwire.OK || r.Buf[start] == '-' || '0' <= r.Buf[start] && r.Buf[start] <= '9' {
		return 0
	}
	return end
}

func isNumberByte(c byte) bool {
	return '0' <= c && c <= '9' || c == '-' || c == '+' || c == '.' || c == 'e' || c == 'E'
}

// checkAlone refuses a next value that is a number and runs on, as 01 and 2024-01-05 do,
// which must not read as several values. It is for a value that no comma or bracket
// has to follow, and leaves any other fault to whoever reads the value.
func (r *jsonReader) checkAlone() error {
	first, err := r.Look(jsonwire.WantValue)
	if err != nil || !isNumberByte(first) {
		return err
	}
	if err := r.Load(); err != nil {
		return err
	}
	end, problem := jsonwire.Skip(r.Buf, r.Pos, 0)
	if problem == jsonwire.OK && end < len(r.Buf) && isNumberByte(r.Buf[end]) {
		return r.Fail(end, jsonwire.WantEnd)
	}
	return nil
}

// Peek gives KindFloat for any number. It has loaded a value that is no container.
func (r *jsonReader) Peek() (kind token.Kind, err error) {
	c, err := r.Look(jsonwire.WantValue)
	switch {
	case err != nil:
		return token.KindInvalid, err
	case c == '[':
		return token.KindArray, nil
	case c == '{':
		return token.KindMap, nil
	case c == '"':
		kind = token.KindString
	case c == 'n':
		kind = token.KindNil
	case c == 't', c == 'f':
		kind = token.KindBool
	case c == '-', '0' <= c && c <= '9':
		kind = token.KindFloat
	default:
		return token.KindInvalid, r.Fail(r.Pos, jsonwire.WantValue)
	}
	if r.Stream != nil {
		err = r.Load()
	}
	return kind, err
}

func (r *jsonReader) BeginArray() (int, error) { return r.begin(token.KindArray) }
func (r *jsonReader) BeginMap() (int, error)   { return r.begin(token.KindMap) }

func (r *jsonReader) begin(want token.Kind) (int, error) {
	r.d.inKey = false
	kind, err := r.Peek()
	if err == nil && kind != want {
		err = r.mismatch(kind, r.Pos, want.String())
	}
	if err == nil {
		r.Pos++
	}
	return token.Uncounted, err
}

func (*jsonReader) mismatch(found token.Kind, at int, want string) error {
	if found == token.KindFloat {
		return fault.Mismatch(at, "number", want)
	}
	return fault.Mismatch(at, found.String(), want)
}

func (r *jsonReader) EndKey(err error) error {
	r.d.inKey = false
	if e, ok := err.(*fault.Error); ok && e.Type != nil && e.Type.Kind() == reflect.String {
		e.Type = nil // the map is named instead, as by a fast path, which reads a key as text
	}
	if err != nil {
		return err
	}
	c, err := r.Look(jsonwire.WantColon)
	if err == nil && c != ':' {
		err = r.Fail(r.Pos, jsonwire.WantColon)
	}
	if err == nil {
		r.Pos++
	}
	return err
}

// A scalar is the text of a number or a literal, or the value of a string.
type scalar struct {
	kind    token.Kind
	at      int
	text    []byte
	escaped bool // text is no part of the input
}

func (r *jsonReader) scalar(want string) (s scalar, err error) {
	s.kind, err = r.Peek()
	if err != nil {
		return s, err
	}
	s.at = r.Pos
	switch s.kind {
	case token.KindArray, token.KindMap:
		return s, r.mismatch(s.kind, s.at, want)
	case token.KindString:
		return s, r.unquote(&s)
	}
	end, problem := jsonwire.Skip(r.Buf, s.at, 0)
	if problem != jsonwire.OK {
		return s, r.Fail(end, problem)
	}
	s.text, r.Pos = r.Buf[s.at:end], end
	return s, nil
}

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

func (r *jsonReader) Nil() error {
	s, err := r.scalar("null")
	if err == nil && s.kind != token.KindNil {
		err = r.mismatch(s.kind, s.at, "null")
	}
	return err
}

// Bool takes quotes around a key.
func (r *jsonReader) Bool() (bool, error) {
	s, err := r.scalar("bool")
	isTrue := string(s.text) == "true"
	if err == nil && (!isTrue && string(s.text) != "false" || s.kind == token.KindString && !r.d.inKey) {
		err = r.mismatch(s.kind, s.at, "bool")
	}
	return isTrue, err
}

// Text takes a number or a bool as its spelling.
func (r *jsonReader) Text() ([]byte, error) {
	s, err := r.scalar("string")
	return s.text, err
}

func (r *jsonReader) String() (string, error) { return r.d.string(r.plainString) }

func (r *jsonReader) plainString() (string, error) {
	s, err := r.scalar("string")
	if err != nil {
		return "", err
	}
	return r.OwnString(s.text, s.at)
}

func (r *jsonReader) Bytes() ([]byte, error) {
	d := r.d
	if ext := d.JSON.RawBytesExt; ext != nil {
		data := []byte{}
		err := d.update(ext, &data)
		return data, err
	}
	s, err := r.scalar("bytes")
	if err == nil {
		err = r.Charge(len(s.text), 1, s.at)
	}
	if err != nil {
		return nil, err
	}
	for encoding := range d.JSON.byteEncodings {
		if data, err := encoding.AppendDecode([]byte{}, s.text); err == nil {
			return data, nil
		}
	}
	return nil, fault.New(fault.ErrType, s.at, "the string %q is not in the handle's BytesFormat", fault.Clip(s.text))
}

func (r *jsonReader) Time() (time.Time, error) {
	o := &r.d.JSON
	if kind, _ := r.Peek(); kind != token.KindString {
		unit, _ := o.timeUnit()
		count, err := r.Int(64)
		return unit.time(count), err
	}
	s, err := r.scalar("time")
	if err != nil {
		return time.Time{}, err
	}
	for layout := range o.timeLayouts {
		if t, err := time.Parse(layout, string(s.text)); err == nil {
			return t, nil
		}
	}
	return time.Time{}, fault.New(fault.ErrType, s.at, "the string %q is not in the handle's TimeFormat", fault.Clip(s.text))
}

func (r *jsonReader) Scalar() (any, error) {
	d := r.d
	if kind, _ := r.Peek(); kind == token.KindString && (!d.inKey || !d.JSON.MapKeyAsString) {
		return r.String()
	}
	s, err := r.scalar("a scalar")
	switch {
	case err != nil, s.kind == token.KindNil:
		return nil, err
	case string(s.text) == "true", string(s.text) == "false":
		return s.text[0] == 't', nil
	case s.kind == token.KindFloat:
		return nakedNumber(&s, &d.Options)
	case jsonwire.IsNumber(s.text): // a key that the option put in quotes
		if x, err := nakedNumber(&s, &d.Options); err == nil {
			return x, nil
		}
	}
	return r.OwnString(s.text, s.at)
}

func (r *jsonReader) Skip() error { return r.pass(true) }

// pass consumes a value. If that is dropped, its strings are held to ValidateUnicode here.
func (r *jsonReader) pass(dropped bool) error {
	if err := r.Load(); err != nil {
		return err
	}
	end, problem := jsonwire.Skip(r.Buf, r.Pos, r.Config.MaxDepth-r.Depth)
	if problem != jsonwire.OK {
		return r.skipLoosely()
	}
	if dropped {
		if err := r.CheckStrings(r.Pos, end); err != nil {
			return err
		}
	}
	r.Pos = end
	return nil
}

// skipLoosely passes over a value that may be malformed, or only go-codec's.
func (r *jsonReader) skipLoosely() error {
	kind, err := r.Peek()
	switch {
	case err != nil:
	case kind == token.KindArray:
		_, err = walk.ReadArray(r, nil, func(int) error { return r.skipLoosely() })
	case kind == token.KindMap:
		_, err = walk.ReadMap(r, nil, func(int) error {
			if err := r.EndKey(r.skipLoosely()); err != nil {
				return err
			}
			return r.skipLoosely()
		})
	default:
		_, err = r.scalar("a value")
	}
	return err
}

func (r *jsonReader) Raw() ([]byte, error) {
	if _, err := r.Look(jsonwire.WantValue); err != nil {
		return nil, err
	}
	start := r.Pos
	err := r.pass(false)
	return r.Buf[start:r.Pos:r.Pos], err
}
