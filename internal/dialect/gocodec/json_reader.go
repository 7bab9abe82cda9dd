package gocodec

import (
	"reflect"
	"time"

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
	if text, ok := r.plainText(); ok {
		return text, nil
	}
	s, err := r.scalar("string")
	return s.text, err
}

func (r *jsonReader) String() (string, error) {
	if at := r.Pos; !r.d.inKey || !r.d.Options.Decode.InternString {
		if text, ok := r.plainText(); ok {
			return r.OwnString(text, at)
		}
	}
	return r.d.string(r.plainString)
}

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

// usualScalar is Scalar for the commonest values that are no keys. For any other it
// returns nil, and consumes nothing.
func (r *jsonReader) usualScalar() any {
	at := r.Pos
	switch {
	case at >= len(r.Buf) || r.d.inKey:
	case r.Buf[at] == '"':
		if view, ok := r.plainText(); ok {
			if text, ok := r.KeepString(view, at); ok {
				return r.BoxString(text)
			}
			r.Pos = at
		}
	case r.Buf[at] <= '9':
		return r.usualNumber()
	case jsonwire.IsTrue(r.Buf, at):
		r.Pos += len("true")
		return true
	case jsonwire.IsFalse(r.Buf, at):
		r.Pos += len("false")
		return false
	}
	return nil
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
