package hashicorp

import (
	"math"
	"strconv"
	"time"

	"github.com/godwit-codec/godwit/internal/dialect/gocodec"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/format/json/jsontoken"
	"github.com/godwit-codec/godwit/internal/format/json/jsonwire"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/token"
)

// amendJSONSpec has every float written as one of 64 bits, and a whole one below 10^21
// with all of its digits and ".0".
func amendJSONSpec(s *jsontoken.Spec) {
	shortest := s.Float
	s.Escaping &^= jsonwire.CapitalFFFD
	s.Float = func(b []byte, f float64, _ int) []byte {
		if abs := math.Abs(f); abs >= 1<<52 && abs < 1e21 || !jsonwire.IsFinite(f) {
			return strconv.AppendFloat(b, f, 'f', 1, 64)
		}
		return shortest(b, f, 64)
	}
}

// A jsonReader has the fork's numbers, which in quotes are whatever package strconv takes.
type jsonReader struct {
	gocodec.Reader
	d        *gocodec.Decoder
	brackets *jsontoken.Reader
}

// A number is the text of a scalar that is read as one, and its offset. The text is a view.
type number struct {
	text string
	at   int
}

func (r *jsonReader) number() (number, error) {
	if _, err := r.Peek(); err != nil {
		return number{}, err
	}
	at := r.Offset()
	text, err := r.Text()
	return number{mem.AsString(text), at}, err
}

func (n number) overflow() error { return fault.Overflow(n.at, "number "+fault.Clip(n.text)) }

// split returns the text after any sign, and whether that is nothing but digits.
func (n number) split() (rest string, negative, isInteger bool) {
	rest = n.text
	if rest != "" && (rest[0] == '-' || rest[0] == '+') {
		rest, negative = rest[1:], rest[0] == '-'
	}
	for i := range len(rest) {
		if rest[i] < '0' || rest[i] > '9' {
			return rest, negative, false
		}
	}
	return rest, negative, true
}

// magnitude returns the absolute value of a whole number. One that is not spelled as an
// integer has the precision of a float. No digits at all are zero.
func (n number) magnitude() (x uint64, negative bool, err error) {
	rest, negative, isInteger := n.split()
	switch {
	case rest == "":
		return 0, negative, nil
	case isInteger:
		x, err = strconv.ParseUint(rest, 10, 64)
		if err != nil {
			err = n.overflow()
		}
		return x, negative, err
	}
	f, err := n.float()
	if err == nil && (f != math.Trunc(f) || math.Abs(f) >= 1<<64) {
		err = n.overflow()
	}
	return uint64(math.Abs(f)), negative, err
}

func (n number) signed(bits int) (int64, error) {
	switch x, negative, err := n.magnitude(); {
	case err != nil:
		return 0, err
	case negative && x <= 1<<(bits-1):
		return -int64(x), nil
	case x < 1<<(bits-1):
		return int64(x), nil
	}
	return 0, n.overflow()
}

func (n number) float() (float64, error) {
	if n.text == "" {
		return 0, nil
	}
	switch f, err := strconv.ParseFloat(n.text, 64); {
	case err == nil:
		return f, nil
	case math.IsInf(f, 0):
		return 0, n.overflow()
	}
	return 0, fault.Mismatch(n.at, strconv.Quote(fault.Clip(n.text)), "number")
}

// naked returns n for an empty interface: an integer if it is spelled as one that fits.
func (n number) naked(o *gocodec.Options) (any, error) {
	if _, negative, isInteger := n.split(); isInteger && !o.JSON.PreferFloat {
		if negative || o.Decode.SignedInteger {
			if x, err := n.signed(64); err == nil {
				return x, nil
			}
		} else if x, _, err := n.magnitude(); err == nil {
			return x, nil
		}
	}
	return n.float()
}

func (r *jsonReader) Int(bits int) (int64, error) {
	n, err := r.number()
	if err != nil {
		return 0, err
	}
	return n.signed(bits)
}

func (r *jsonReader) Uint(bits int) (uint64, error) {
	n, err := r.number()
	if err != nil {
		return 0, err
	}
	x, negative, err := n.magnitude()
	if err == nil && (negative || !token.FitsUint(x, bits)) {
		err = n.overflow()
	}
	return x, err
}

func (r *jsonReader) Float(bits int) (float64, error) {
	n, err := r.number()
	if err != nil {
		return 0, err
	}
	f, err := n.float()
	if err != nil {
		return 0, err
	}
	return narrow(f, bits, n.at)
}

func (r *jsonReader) Time() (time.Time, error) {
	if kind, err := r.Peek(); err == nil && kind != token.KindString {
		return time.Time{}, fault.Mismatch(r.Offset(), kind.String(), "time")
	}
	return r.Reader.Time()
}

func (r *jsonReader) Scalar() (any, error) {
	kind, _ := r.Peek() // whoever reads the value meets any error again
	isQuotedKey := kind == token.KindString && r.d.InKey() && r.d.JSON.MapKeyAsString
	if kind != token.KindFloat && !isQuotedKey {
		return r.Reader.Scalar()
	}
	n, err := r.number()
	switch {
	case err != nil, n.text == "null":
		return nil, err
	case n.text == "true", n.text == "false":
		return n.text == "true", nil
	}
	if x, err := n.naked(&r.d.Options); !isQuotedKey || err == nil && n.text != "" {
		return x, err
	}
	return r.In().OwnString(mem.AsBytes(n.text), n.at)
}
