package jsontoken

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"time"

	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/format/json/jsonwire"
	"github.com/godwit-codec/godwit/internal/format/rfc3339"
	"github.com/godwit-codec/godwit/internal/token"
)

// Nil consumes null.
func (r *Reader) Nil() error {
	end, err := r.expect(token.KindNil, "null")
	if err == nil {
		r.Pos = end
	}
	return err
}

// Bool consumes true or false.
func (r *Reader) Bool() (bool, error) {
	end, err := r.expect(token.KindBool, "bool")
	if err != nil {
		return false, err
	}
	v := r.Buf[r.Pos] == 't'
	r.Pos = end
	return v, nil
}

// number consumes a number, and returns its text and where it starts.
func (r *Reader) number(want string) (text []byte, at int, err error) {
	end, err := r.expect(token.KindFloat, want)
	if err != nil {
		return nil, 0, err
	}
	at, r.Pos = r.Pos, end
	return r.Buf[at:end], at, nil
}

// integer is number for one with no fraction or exponent. It also takes the
// strings that large integers become by option.
func (r *Reader) integer() (text []byte, at int, err error) {
	c, err := r.Look(jsonwire.WantValue)
	if err != nil {
		return nil, 0, err
	}
	if c == '"' && r.Config.JSON.LargeIntsAsStrings {
		at = r.Pos
		text, _, err = r.text()
		if err == nil && (!jsonwire.IsNumber(text) || !isInteger(text)) {
			err = fault.Soften(fault.Mismatch(at, "string", "integer"))
		}
	} else {
		text, at, err = r.number("integer")
		if err == nil && !isInteger(text) {
			err = wrongNumber(text, at, "integer")
		}
	}
	return text, at, err
}

func isInteger(number []byte) bool { return !bytes.ContainsAny(number, ".eE") }

// wrongNumber reports that the number at offset at is not of the kind wanted.
func wrongNumber(text []byte, at int, want string) error {
	literal := fault.Clip(text)
	return fault.Soften(fault.About(fault.Mismatch(at, "number "+literal, want), fault.Number, literal))
}

// overflow reports that the target cannot hold the number at offset at.
func overflow(text []byte, at int) error {
	literal := fault.Clip(text)
	return fault.Soften(fault.About(fault.Overflow(at, "number "+literal), fault.Number, literal))
}

// Int consumes an integer. As in encoding/json, 3.0 is none.
func (r *Reader) Int(bits int) (int64, error) {
	text, at, err := r.integer()
	if err != nil {
		return 0, err
	}
	if v, _, ok := jsonwire.ParseInt(text, 0); ok && token.FitsInt(v, bits) {
		return v, nil
	}
	return 0, overflow(text, at)
}

// Uint is like [Reader.Int].
func (r *Reader) Uint(bits int) (uint64, error) {
	text, at, err := r.integer()
	if err != nil {
		return 0, err
	}
	if v, _, ok := jsonwire.ParseUint(text, 0); ok && token.FitsUint(v, bits) {
		return v, nil
	}
	return 0, overflow(text, at)
}

// BigInt is like [Reader.Int]. Its errors end decoding, as those of the type's
// UnmarshalJSON method do in encoding/json.
func (r *Reader) BigInt(z token.Big) error {
	text, at, err := r.integer()
	if err == nil {
		err = r.Charge(len(text), token.DigitCost, at)
	}
	if err == nil {
		token.ParseBigInt(z, string(text))
	}
	return fault.Harden(err)
}

// Float consumes a number, and rounds it once to the given width.
func (r *Reader) Float(bits int) (float64, error) {
	text, at, err := r.number("number")
	if err != nil {
		return 0, err
	}
	if bits == 32 {
		if f, _, ok := jsonwire.ParseFloat32(text, 0); ok {
			return float64(f), nil
		}
	} else if f, _, ok := jsonwire.ParseFloat64(text, 0); ok {
		return f, nil
	}
	return 0, overflow(text, at)
}

// text consumes the string at Pos. If it is verbatim, the view is part of Buf.
func (r *Reader) text() (view []byte, verbatim bool, err error) {
	if err := r.Buffer(); err != nil {
		return nil, false, err
	}
	return r.textAfter(jsonwire.ScanString(r.Buf, r.Pos+1))
}

// textAfter is text for a string that is known to be plain up to plainEnd.
func (r *Reader) textAfter(plainEnd int) (view []byte, verbatim bool, err error) {
	view = r.Buf[r.Pos+1 : plainEnd : plainEnd]
	if plainEnd < len(r.Buf) && r.Buf[plainEnd] == '"' {
		r.Pos = plainEnd + 1
		return view, true, nil
	}
	if r.Config.MaxMemory != 0 {
		if err := r.makeRoomToUnquote(); err != nil {
			return nil, false, err
		}
	}
	view, next, replaced, ok := jsonwire.AppendUnquoted(append(r.unquoted[:0], view...), r.Buf, plainEnd)
	r.unquoted = view
	switch {
	case !ok:
		return nil, false, r.Fail(jsonwire.Skip(r.Buf, r.Pos, 0))
	case replaced && (r.Config.Has(config.ValidateUTF8) || r.Dialect != nil): // a dialect's reader decides what such text becomes
		return nil, false, invalidText(r.Pos)
	}
	r.Pos = next
	return view, false, nil
}

// Text consumes a string.
func (r *Reader) Text() ([]byte, error) {
	if _, err := r.expect(token.KindString, "string"); err != nil {
		return nil, err
	}
	view, _, err := r.text()
	return view, err
}

// String consumes a string.
func (r *Reader) String() (string, error) {
	if _, err := r.expect(token.KindString, "string"); err != nil {
		return "", err
	}
	if err := r.Buffer(); err != nil {
		return "", err
	}
	return r.stringAfter(jsonwire.ScanString(r.Buf, r.Pos+1))
}

// stringAfter is textAfter for a string that the caller keeps.
func (r *Reader) stringAfter(plainEnd int) (string, error) {
	at := r.Pos
	view, verbatim, err := r.textAfter(plainEnd)
	if err != nil {
		return "", err
	}
	if verbatim && r.Aliases {
		return r.OwnString(view, at)
	}
	if s, ok := r.CopyString(view, at); ok {
		return s, nil
	}
	return "", r.OverBudget(at)
}

// Bytes consumes a string in base64.
func (r *Reader) Bytes() ([]byte, error) {
	if _, err := r.expect(token.KindString, "a string in base64"); err != nil {
		return nil, err
	}
	at := r.Pos
	view, _, err := r.text()
	size := base64.StdEncoding.DecodedLen(len(view))
	if err == nil {
		err = r.Charge(size, 1, at)
	}
	if err != nil {
		return nil, err
	}
	data := make([]byte, size)
	n, err := jsonwire.DecodeBytes(data, view)
	if err != nil {
		return nil, fault.Soften(standardError(fault.ErrType, err, at))
	}
	return data[:n:n], nil
}

// Time consumes a string in the form of RFC 3339. Like time.Time.UnmarshalJSON
// in encoding/json, it allows no escapes, and its errors end decoding.
func (r *Reader) Time() (time.Time, error) {
	if _, err := r.expect(token.KindString, "a time in a string"); err != nil {
		return time.Time{}, fault.Harden(err)
	}
	at := r.Pos
	quoted, err := r.Raw()
	if err != nil {
		return time.Time{}, err
	}
	if len(quoted) > 2*rfc3339.MaxLen { // package time copies and quotes what it refuses
		if err := r.Charge(len(quoted), 64, at); err != nil {
			return time.Time{}, err
		}
	}
	text := quoted[1 : len(quoted)-1]
	t, err := rfc3339.Parse(text)
	if err != nil {
		return time.Time{}, standardError(fault.ErrType, err, at)
	}
	if r.Exact() && !rfc3339.Conforms(text) {
		return time.Time{}, rfc3339.Mismatch(at)
	}
	if !r.SpendOnZone(t) {
		return time.Time{}, r.OverBudget(at)
	}
	return t, nil
}

// Scalar consumes null, a bool, a string or a number.
func (r *Reader) Scalar() (any, error) {
	switch kind, _, err := r.peek(); {
	case err != nil:
		return nil, err
	case kind == token.KindNil:
		return nil, r.Nil()
	case kind == token.KindBool:
		return boxed(r.Bool())
	case kind == token.KindString:
		return boxed(r.String())
	case r.Config.JSON.UseNumber:
		return boxed(r.jsonNumber())
	}
	f, err := r.Float(64)
	if fault.IsSoft(err) && r.Config.JSON.OverflowsToZero {
		return 0.0, err
	}
	return boxed(f, err)
}

// jsonNumber consumes a number and keeps its text.
func (r *Reader) jsonNumber() (json.Number, error) {
	text, at, err := r.number("number")
	if err != nil {
		return "", err
	}
	s, err := r.OwnString(text, at)
	return json.Number(s), err
}

func boxed[T any](v T, err error) (any, error) {
	if err != nil {
		return nil, err
	}
	return v, nil
}

// A StandardError is the cause of an error that encoding/json passes on from
// package time or base64. It matches both that and one of Godwit's causes.
type StandardError struct{ Class, Err error }

func (e *StandardError) Error() string { return e.Err.Error() }

// Unwrap returns both causes.
func (e *StandardError) Unwrap() []error { return []error{e.Class, e.Err} }

func standardError(class, err error, at int) *fault.Error {
	return fault.New(&StandardError{class, err}, at, "%s", fault.Clip(err.Error()))
}

// StringAt is the shortcut for the string whose opening quote is at i, and which is
// plain up to plainEnd. It returns the string's end, or 0 if it has a fault or the
// budget does not cover it.
func (r *Reader) StringAt(p *string, i, plainEnd int) int {
	if plainEnd < len(r.Buf) && r.Buf[plainEnd] == '"' {
		s, ok := r.KeepString(r.Buf[i+1:plainEnd], i)
		if !ok {
			return 0
		}
		*p = s
		return plainEnd + 1
	}
	r.Pos = i
	s, err := r.stringAfter(plainEnd)
	if err != nil {
		return 0
	}
	*p = s
	return r.Pos
}
