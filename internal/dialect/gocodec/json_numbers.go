package gocodec

import (
	"bytes"
	"math"
	"strconv"
	"strings"

	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/format/json/jsonwire"
	"github.com/godwit-codec/godwit/internal/token"
)

// number consumes a number, which may be in quotes. An empty string is zero.
func (r *jsonReader) number(want string) (scalar, error) {
	s, err := r.scalar(want)
	switch {
	case err != nil, s.kind == token.KindFloat:
	case len(s.text) == 0:
		s.text = []byte{'0'}
	case !jsonwire.IsNumber(s.text):
		err = r.mismatch(s.kind, s.at, want)
	}
	return s, err
}

func (s *scalar) overflow() error { return fault.Overflow(s.at, "number "+fault.Clip(s.text)) }

// magnitude returns the number's absolute value, if that is a whole number of
// at most 64 bits, however it is spelled.
func (s *scalar) magnitude() (x uint64, negative, ok bool) {
	text, negative := bytes.CutPrefix(s.text, []byte{'-'})
	x, _, ok = jsonwire.ParseUint(text, 0)
	if ok {
		return x, negative, true
	}
	mantissa, power, _ := strings.Cut(strings.ToLower(string(text)), "e")
	whole, fraction, _ := strings.Cut(mantissa, ".")
	digits := strings.TrimRight(whole+fraction, "0")
	exponent, _ := strconv.ParseInt(power, 10, 32) // zero if there is none, and the nearest if it is huge
	switch zeros := exponent + int64(len(whole)-len(digits)); {
	case digits == "":
		return 0, negative, true
	case zeros >= 0 && zeros < 20:
		x, err := strconv.ParseUint(digits+strings.Repeat("0", int(zeros)), 10, 64)
		return x, negative, err == nil
	}
	return 0, negative, false
}

func (s *scalar) signed(bits int) (int64, error) {
	switch x, negative, ok := s.magnitude(); {
	case ok && negative && x <= 1<<(bits-1):
		return -int64(x), nil
	case ok && x < 1<<(bits-1):
		return int64(x), nil
	}
	return 0, s.overflow()
}

func (s *scalar) float(bits int) (float64, error) {
	if bits == 32 {
		if f, _, ok := jsonwire.ParseFloat32(s.text, 0); ok {
			return float64(f), nil
		}
	} else if f, _, ok := jsonwire.ParseFloat64(s.text, 0); ok {
		return f, nil
	}
	return 0, s.overflow()
}

func (r *jsonReader) Int(bits int) (int64, error) {
	s, err := r.number("integer")
	if err != nil {
		return 0, err
	}
	return s.signed(bits)
}

func (r *jsonReader) Uint(bits int) (uint64, error) {
	s, err := r.number("integer")
	if err != nil {
		return 0, err
	}
	if x, negative, ok := s.magnitude(); ok && (!negative || x == 0) && token.FitsUint(x, bits) {
		return x, nil
	}
	return 0, s.overflow()
}

func (r *jsonReader) Float(bits int) (float64, error) {
	s, err := r.number("number")
	if err != nil {
		return 0, err
	}
	return s.float(bits)
}

// nakedNumber returns an integer if s is spelled as one of at most 64 bits.
func nakedNumber(s *scalar, o *Options) (any, error) {
	digits, negative := bytes.CutPrefix(s.text, []byte{'-'})
	switch x, _, ok := jsonwire.ParseUint(digits, 0); {
	case !ok, o.JSON.PreferFloat, negative && x > math.MaxInt64+1:
		return s.float(64)
	case negative, o.Decode.SignedInteger:
		return s.signed(64)
	default:
		return x, nil
	}
}

// usualNumber is Scalar for a number that every edition reads alike. For any other value
// it returns nil, and consumes nothing.
func (r *jsonReader) usualNumber() any {
	at, o := r.Pos, &r.d.Options
	if x, end, ok := jsonwire.ParseInt(r.Buf, at); ok && !o.JSON.PreferFloat && r.endsNumber(end) {
		r.Pos = end
		if r.Buf[at] == '-' || o.Decode.SignedInteger {
			return r.BoxInt(x, at)
		}
		return uint64(x)
	}
	// A larger one may be an integer that only a uint64 holds.
	if f, end, ok := jsonwire.ParseFloat64(r.Buf, at); ok && math.Abs(f) < 1<<62 && r.endsNumber(end) {
		r.Pos = end
		return r.BoxFloat(f, at)
	}
	return nil
}

// endsNumber reports whether a number surely stops before offset i.
func (r *jsonReader) endsNumber(i int) bool { return i < len(r.Buf) && !isNumberByte(r.Buf[i]) }
