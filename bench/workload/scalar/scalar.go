// Package scalar has two types that serialize through marshalers, with the
// methods that the popular UUID and decimal packages offer.
package scalar

import (
	"bytes"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"strconv"
)

var errMalformed = errors.New("scalar: malformed input")

// A UUID is 16 bytes, whose text is that of RFC 9562.
type UUID [16]byte

// groups holds the range of bytes in each dash-separated group of a UUID's text.
var groups = [...]struct{ from, to int }{{0, 4}, {4, 6}, {6, 8}, {8, 10}, {10, 16}}

const uuidTextSize = 36

// MarshalBinary returns the 16 bytes.
func (u UUID) MarshalBinary() ([]byte, error) { return u[:], nil }

// UnmarshalBinary is the inverse of MarshalBinary.
func (u *UUID) UnmarshalBinary(data []byte) error {
	if len(data) != len(u) {
		return errMalformed
	}
	*u = UUID(data)
	return nil
}

// MarshalText returns five groups of hexadecimal digits.
func (u UUID) MarshalText() ([]byte, error) { return u.text(), nil }

func (u UUID) String() string { return string(u.text()) }

func (u UUID) text() []byte {
	text := make([]byte, uuidTextSize)
	for i, g := range groups {
		if i > 0 {
			text[2*g.from+i-1] = '-'
		}
		hex.Encode(text[2*g.from+i:], u[g.from:g.to])
	}
	return text
}

// UnmarshalText is the inverse of MarshalText.
func (u *UUID) UnmarshalText(text []byte) error {
	if len(text) != uuidTextSize {
		return errMalformed
	}
	for i, g := range groups {
		if _, err := hex.Decode(u[g.from:g.to], text[2*g.from+i:2*g.to+i]); err != nil {
			return err
		}
	}
	return nil
}

// A Decimal is a number that is not negative, with a fixed count of digits
// after its point.
type Decimal struct {
	units  uint64
	places uint8
}

// NewDecimal returns units divided by ten to the power of places.
func NewDecimal(units uint64, places uint8) Decimal { return Decimal{units, places} }

// MarshalBinary returns the count of places and then the units, as a varint.
func (d Decimal) MarshalBinary() ([]byte, error) {
	data := make([]byte, 0, 1+binary.MaxVarintLen64)
	return binary.AppendUvarint(append(data, d.places), d.units), nil
}

// UnmarshalBinary is the inverse of MarshalBinary.
func (d *Decimal) UnmarshalBinary(data []byte) error {
	if len(data) < 2 {
		return errMalformed
	}
	units, n := binary.Uvarint(data[1:])
	if n != len(data)-1 {
		return errMalformed
	}
	*d = Decimal{units, data[0]}
	return nil
}

// MarshalText returns digits with a point among them, such as 0.05 or 12.
func (d Decimal) MarshalText() ([]byte, error) {
	var space [20]byte
	digits := strconv.AppendUint(space[:0], d.units, 10)
	whole := len(digits) - int(d.places)
	text := make([]byte, 0, 24)
	if whole > 0 {
		text = append(text, digits[:whole]...)
	} else {
		text = append(text, '0')
	}
	if d.places > 0 {
		text = append(text, '.')
	}
	for ; whole < 0; whole++ {
		text = append(text, '0')
	}
	return append(text, digits[whole:]...), nil
}

// UnmarshalText is the inverse of MarshalText.
func (d *Decimal) UnmarshalText(text []byte) error {
	whole, fraction, _ := bytes.Cut(text, []byte("."))
	var space [24]byte
	units, err := strconv.ParseUint(string(append(append(space[:0], whole...), fraction...)), 10, 64)
	*d = Decimal{units, uint8(len(fraction))}
	return err
}
