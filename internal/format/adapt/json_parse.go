package adapt

import (
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/token"
)

// Package jsonwire is built for speed, and would add a twentieth to the size of every
// program that uses a binary format. This package has a small reader and writer instead.

const hex = "0123456789abcdef"

// A jsonValue is a parsed JSON value. An object keeps the order of its members.
type jsonValue struct {
	kind   token.Kind
	text   string // of a string or a bool
	number number
	items  []*jsonValue

	key string // of an object's member
}

// A parser reads what a MarshalJSON method returned.
type parser struct {
	rest string
	out  *token.Output // counts the depth
}

func (p *parser) malformed() error {
	return fault.New(fault.ErrSyntax, fault.NoOffset, "MarshalJSON returned text that is not JSON, at %q", fault.Clip(p.rest))
}

// take consumes whitespace, and then word if that is next.
func (p *parser) take(word string) (found bool) {
	for p.rest != "" && strings.IndexByte(" \t\r\n", p.rest[0]) >= 0 {
		p.rest = p.rest[1:]
	}
	p.rest, found = strings.CutPrefix(p.rest, word)
	return found
}

// whole reads all of the text as one value.
func (p *parser) whole() (*jsonValue, error) {
	v, err := p.value()
	if err == nil && p.take("") && p.rest != "" {
		err = p.malformed()
	}
	return v, err
}

func (p *parser) value() (v *jsonValue, err error) {
	v = new(jsonValue)
	switch {
	case p.take("null"):
		v.kind = token.KindNil
	case p.take("true"):
		v.kind, v.text = token.KindBool, "true"
	case p.take("false"):
		v.kind = token.KindBool
	case p.take(`"`):
		v.kind = token.KindString
		v.text, err = p.text()
	case p.take("["):
		v.kind = token.KindArray
		err = p.items(v, "]")
	case p.take("{"):
		v.kind = token.KindMap
		err = p.items(v, "}")
	default:
		v.number, err = p.number()
		v.kind = v.number.kind
	}
	return v, err
}

// items reads the rest of an array or an object.
func (p *parser) items(v *jsonValue, end string) error {
	if err := p.out.Enter(); err != nil {
		return err
	}
	for !p.take(end) {
		if len(v.items) > 0 && !p.take(",") {
			return p.malformed()
		}
		var key string
		if v.kind == token.KindMap {
			if !p.take(`"`) {
				return p.malformed()
			}
			text, err := p.text()
			if err != nil || !p.take(":") {
				return p.malformed()
			}
			key = text
		}
		item, err := p.value()
		if err != nil {
			return err
		}
		item.key, v.items = key, append(v.items, item)
	}
	p.out.Leave()
	return nil
}

// text reads the rest of a string. An unpaired surrogate becomes U+FFFD.
func (p *parser) text() (string, error) {
	var b []byte
	for p.rest != "" && p.rest[0] >= ' ' {
		c := p.rest[0]
		if c != '\\' {
			p.rest = p.rest[1:]
			if c == '"' {
				return string(b), nil
			}
			b = append(b, c)
			continue
		}
		r, ok := p.escape()
		if !ok {
			break
		}
		if after := *p; utf16.IsSurrogate(r) {
			low, _ := after.escape()
			r = utf16.DecodeRune(r, low)
			if r != utf8.RuneError {
				*p = after
			}
		}
		b = utf8.AppendRune(b, r)
	}
	return "", p.malformed()
}

// escape consumes an escape, if one is next.
func (p *parser) escape() (rune, bool) {
	if len(p.rest) < 2 || p.rest[0] != '\\' {
		return 0, false
	}
	if i := strings.IndexByte(`"\/bfnrt`, p.rest[1]); i >= 0 {
		p.rest = p.rest[2:]
		return rune("\"\\/\b\f\n\r\t"[i]), true
	}
	const length = len(`\u0000`)
	if len(p.rest) < length || p.rest[1] != 'u' {
		return 0, false
	}
	var code rune
	for _, c := range []byte(p.rest[2:length]) {
		digit := strings.IndexByte(hex+"ABCDEF", c)
		if digit < 0 {
			return 0, false
		} else if digit >= len(hex) {
			digit -= len("ABCDEF")
		}
		code = code<<4 | rune(digit)
	}
	p.rest = p.rest[length:]
	return code, true
}

// number reads a number, which must come back with the same digits.
func (p *parser) number() (number, error) {
	d, length := scanDecimal(p.rest)
	if length == 0 {
		return number{}, p.malformed()
	}
	x, ok := d.exact()
	if !ok {
		return x, fault.Unsupported("MarshalJSON returned the number %s, which no 64-bit integer or float holds", fault.Clip(p.rest[:length]))
	}
	p.rest = p.rest[length:]
	return x, nil
}
