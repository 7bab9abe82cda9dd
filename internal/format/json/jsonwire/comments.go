package jsonwire

import "bytes"

// A CommentFinder finds what must become spaces for JSON with comments to be JSON: the
// comments, and each comma that follows the last item of a container. It checks no
// grammar, and what it makes of malformed text is malformed at or before the same place.
//
// It goes through a text that may grow between calls. The zero value is at the start.
type CommentFinder struct {
	at       int // of the next byte to look at
	Line     int // of that byte, from 0
	depth    int
	inString bool
	last     byte // of the last token, or 0 after an outermost value
	// These are 1 more than the index of a comma that may be a trailing one, and of a
	// comment whose end has not been found, or else 0.
	comma, comment int
}

// A Finding is what a [CommentFinder] has stopped at.
type Finding uint8

// The findings.
const (
	NeedsMore Finding = iota // the end of the text
	Blank                    // a comment or a trailing comma
	ValueEnd                 // the end of an outermost value
)

// Next returns the next finding, and the range of a Blank. atEOF says that text will not grow.
func (f *CommentFinder) Next(text []byte, atEOF bool) (found Finding, from, to int) {
	for f.at < len(text) {
		c := text[f.at]
		switch {
		case f.inString:
			if !f.passString(text) {
				return NeedsMore, 0, 0
			}
			if f.depth == 0 {
				return f.endValue()
			}
		case f.comment != 0:
			return f.passComment(text, atEOF)
		case c == '/' && f.at+1 == len(text) && !atEOF:
			return NeedsMore, 0, 0
		case c == '/' && f.at+1 < len(text) && (text[f.at+1] == '/' || text[f.at+1] == '*'):
			f.comment, f.at = f.at+1, f.at+len("//")
		case IsSpace(c):
			f.at++
			if c == '\n' {
				f.Line++
			}
			if f.depth == 0 && f.last != 0 { // after a number or a literal
				return f.endValue()
			}
		case f.comma != 0 && (c == ']' || c == '}'):
			from, f.comma = f.comma-1, 0
			return Blank, from, from + 1
		default:
			if f.passToken(c) {
				return f.endValue()
			}
		}
	}
	if f.comment != 0 {
		return f.passComment(text, atEOF)
	}
	return NeedsMore, 0, 0
}

func (f *CommentFinder) endValue() (Finding, int, int) {
	f.last = 0
	return ValueEnd, 0, 0
}

// passToken moves over the byte c of a token, and reports whether that ends an outermost container.
func (f *CommentFinder) passToken(c byte) bool {
	followsItem := f.depth > 0 && f.last != '[' && f.last != '{' && f.last != ',' && f.last != ':'
	f.at++
	f.last, f.comma = c, 0
	switch c {
	case '"':
		f.inString = true
	case '[', '{':
		f.depth++
	case ']', '}':
		f.depth = max(f.depth-1, 0)
		return f.depth == 0
	case ',':
		if followsItem {
			f.comma = f.at
		}
	}
	return false
}

// passString moves to the end of a string, and reports whether text has that. A line
// break ends it too, so that the fault is not kept waiting.
func (f *CommentFinder) passString(text []byte) bool {
	for ; f.at < len(text); f.at++ {
		switch text[f.at] {
		case '"', '\n':
			f.at, f.inString = f.at+1, false
			return true
		case '\\':
			if f.at+1 == len(text) {
				return false
			}
			f.at++
		}
	}
	return false
}

// passComment moves to the end of the comment that has begun, if text has that.
func (f *CommentFinder) passComment(text []byte, atEOF bool) (found Finding, from, to int) {
	from, rest := f.comment-1, text[f.at:]
	if text[from+1] == '*' {
		end := bytes.Index(rest, []byte("*/"))
		if end < 0 {
			f.at = max(f.at, len(text)-1) // which may be the star
			return NeedsMore, 0, 0
		}
		f.at += end + len("*/")
	} else if end := bytes.IndexAny(rest, "\r\n"); end >= 0 {
		f.at += end
	} else {
		f.at = len(text)
		if !atEOF {
			return NeedsMore, 0, 0
		}
	}
	f.comment = 0
	f.Line += bytes.Count(text[from:f.at], []byte("\n"))
	return Blank, from, f.at
}

// Settled returns how many bytes of the text no later finding will be in.
func (f *CommentFinder) Settled() int {
	switch {
	case f.comma != 0:
		return f.comma - 1
	case f.comment != 0:
		return f.comment - 1
	}
	return f.at
}

// GiveUp settles the first n bytes, which are all of the text so far, as they are.
func (f *CommentFinder) GiveUp(n int) { f.at, f.comma, f.comment = n, 0, 0 }

// Drop tells f that the text has lost its first n bytes, which were settled.
func (f *CommentFinder) Drop(n int) {
	f.at, f.comma, f.comment = f.at-n, max(f.comma-n, 0), max(f.comment-n, 0)
}

// Erase turns text into spaces, and keeps its line breaks.
func Erase(text []byte) {
	for i, c := range text {
		if c != '\n' {
			text[i] = ' '
		}
	}
}
