package kvwire

import (
	"bytes"
	"math"
	"strconv"
	"unicode"
	"unicode/utf8"

	"github.com/godwit-codec/godwit/internal/fault"
)

// A Span is a part of a line.
type Span struct{ Start, End int }

// A LineKind says what a line is for.
type LineKind uint8

// The kinds of line.
const (
	Blank    LineKind = iota // or a comment
	Boundary                 // the separator
	Entry                    // a path and a value
)

// A Line is one line, taken apart. Keys and the value keep their quotes.
type Line struct {
	Kind  LineKind
	Path  []Span
	Value Span
}

// Parse fills l from text, which has no line feed, and reuses l.Path. It stops
// with the path one step beyond maxSteps if that is too long. An error's offset
// is one in text.
func (l *Line) Parse(text []byte, maxSteps int) *fault.Error {
	// Files that were joined may have a byte order mark on any line.
	all := trim(text, len(text)-len(bytes.TrimPrefix(text, []byte("\ufeff"))), len(text))
	text, i := text[:all.End], all.Start
	l.Kind, l.Path = Blank, l.Path[:0]
	if err := checkCharacters(text, i); err != nil || i == len(text) || text[i] == '#' {
		return err
	}
	l.Kind = Entry
	if string(text[i:]) == Separator {
		l.Kind = Boundary
		return nil
	}
	for more := text[i] != ':'; more; {
		key, next, err := parseKey(text, i)
		if err != nil {
			return err
		}
		l.Path = append(l.Path, key)
		if len(l.Path) > maxSteps {
			return nil
		}
		i, more = next, text[next] == '.'
		if more {
			i++
		}
	}
	l.Value = trim(text, i+1, len(text))
	if !IsQuoted(text[l.Value.Start:]) {
		return nil
	}
	if end, why := skipQuoted(text, l.Value.Start); why != "" {
		return syntax(end, why)
	} else if end < len(text) {
		return syntax(end, "text follows the closing quote")
	}
	return nil
}

// parseKey reads the key at text[i:], and returns the index of the dot or the
// colon after it.
func parseKey(text []byte, i int) (key Span, next int, err *fault.Error) {
	key = trim(text, i, len(text))
	quoted := IsQuoted(text[key.Start:])
	next = key.Start
	if quoted {
		var why string
		next, why = skipQuoted(text, key.Start)
		if why != "" {
			return key, 0, syntax(next, why)
		}
	}
	closed := next
	for next < len(text) && text[next] != '.' && text[next] != ':' {
		next++
	}
	key = trim(text, key.Start, next)
	switch {
	case next == len(text):
		err = syntax(key.Start, "the line has no colon; want name:value")
	case key.Start == key.End:
		err = syntax(next, `the path has an empty name; write one as ""`)
	case quoted && key.End > closed:
		err = syntax(closed, "text follows the closing quote")
	}
	return key, next, err
}

// trim returns text[start:end] without the white space around it.
func trim(text []byte, start, end int) Span {
	if start < end && text[start]-'!' <= '~'-'!' && text[end-1]-'!' <= '~'-'!' {
		return Span{start, end}
	}
	start = end - len(bytes.TrimLeftFunc(text[start:end], unicode.IsSpace))
	return Span{start, start + len(bytes.TrimRightFunc(text[start:end], unicode.IsSpace))}
}

// checkCharacters refuses text[i:] if it comes from a file of another kind.
func checkCharacters(text []byte, i int) *fault.Error {
	for i < len(text) {
		r, size := rune(text[i]), 1
		if r >= utf8.RuneSelf {
			r, size = utf8.DecodeRune(text[i:])
		}
		switch {
		case r == utf8.RuneError && size == 1:
			return syntax(i, "the text is not UTF-8; save the file in that encoding")
		case r == 0:
			return syntax(i, "a NUL byte must be escaped, in quotes; if the file is in UTF-16, save it as UTF-8")
		case r == '\r':
			return syntax(i, "a carriage return stands inside the line; lines end in LF or CRLF")
		case r < ' ' && r != '\t':
			return syntax(i, "the control character "+strconv.QuoteRune(r)+" must be escaped, in quotes")
		}
		i += size
	}
	return nil
}

func syntax(at int, why string) *fault.Error { return fault.New(fault.ErrSyntax, at, "%s", why) }

// ParseIndex returns the array index that a key spells, or -1 if it is none.
// One that no int holds gives math.MaxInt.
func ParseIndex(key []byte) int {
	if countDigits(key) < len(key) || len(key) > 1 && key[0] == '0' {
		return -1
	}
	index := 0
	for _, c := range key {
		if index >= math.MaxInt/10 {
			return math.MaxInt
		}
		index = index*10 + int(c-'0')
	}
	return index
}
