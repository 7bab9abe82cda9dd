package kvwire

import (
	"bytes"
	"strings"
)

// A Decimal is a number in decimal notation, taken apart.
type Decimal struct {
	// IsInteger says that it has neither a point nor an exponent.
	IsInteger bool

	negative        bool
	whole, fraction []byte
	exponent        int
	plain           bool // no plus sign, no leading zero, and digits on both sides of a point
}

// farExponent is where the reading of an exponent stops, so that it fits any int.
const farExponent = 1 << 27

// ParseDecimal reads all of text: a sign, digits with a point among them and
// an exponent, of which only a digit is needed.
func ParseDecimal(text []byte) (d Decimal, ok bool) {
	rest, negative := cutSign(text)
	d.negative = negative
	d.whole, rest = cutDigits(rest)
	d.IsInteger = len(rest) == 0
	d.plain = len(d.whole) > 0 && text[0] != '+' && (d.whole[0] != '0' || len(d.whole) == 1)
	if len(rest) > 0 && rest[0] == '.' {
		d.fraction, rest = cutDigits(rest[1:])
		d.plain = d.plain && len(d.fraction) > 0
	}
	if len(rest) > 0 && rest[0]|0x20 == 'e' {
		var digits []byte
		rest, negative = cutSign(rest[1:])
		digits, rest = cutDigits(rest)
		if len(digits) == 0 {
			return d, false
		}
		for _, c := range digits {
			d.exponent = min(d.exponent*10+int(c-'0'), farExponent)
		}
		if negative {
			d.exponent = -d.exponent
		}
	}
	return d, len(rest) == 0 && len(d.whole)+len(d.fraction) > 0
}

// maxPadding is the most zeros that an exponent may add to an integer: enough
// for any float64.
const maxPadding = 308

// Integer returns the exact value of d as digits after an optional minus sign.
// It reports false if d has a fraction or an exponent beyond any float's.
func (d *Decimal) Integer() (string, bool) {
	all := string(d.whole) + string(d.fraction)
	digits := strings.TrimRight(all, "0")
	zeros := d.exponent - len(d.fraction) + len(all) - len(digits)
	digits = strings.TrimLeft(digits, "0")
	switch {
	case digits == "":
		return "0", true
	case zeros < 0, max(d.exponent, -d.exponent) == farExponent, d.exponent-len(d.fraction) > maxPadding:
		return "", false
	case d.negative:
		digits = "-" + digits
	}
	return digits + strings.Repeat("0", zeros), true
}

// IsNonFinite reports whether text names NaN or an infinity, in any letter case.
func IsNonFinite(text []byte) bool {
	unsigned, _ := cutSign(text)
	return bytes.EqualFold(text, []byte("nan")) || bytes.EqualFold(unsigned, []byte("inf")) || bytes.EqualFold(unsigned, []byte("infinity"))
}

func cutSign(text []byte) (rest []byte, negative bool) {
	if len(text) > 0 && (text[0] == '-' || text[0] == '+') {
		return text[1:], text[0] == '-'
	}
	return text, false
}

func cutDigits(text []byte) (digits, rest []byte) {
	n := countDigits(text)
	return text[:n], text[n:]
}

func countDigits(text []byte) (n int) {
	for n < len(text) && text[n]-'0' <= 9 {
		n++
	}
	return n
}
