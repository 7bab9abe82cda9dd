package jsonwire

import (
	"bytes"
	"fmt"
	"strconv"
	"unicode/utf8"
)

// A Context says how a text is being read, which the likely cause of a fault depends on.
type Context struct {
	FromStart bool // nothing came before the text
	// HasComments says that comments are allowed, and have been erased.
	HasComments bool
	// CommentsOption names what would allow them, if anything would.
	CommentsOption string
}

// Explain is [Describe] followed by the likely cause.
func (in Context) Explain(data []byte, at int, fault Fault) string {
	message := Describe(data, at, fault)
	if cause := in.cause(data, at, fault); cause != "" {
		message += ": " + cause
	}
	return message
}

// Explain is [Context.Explain] where no option allows comments.
func Explain(data []byte, at int, fault Fault, fromStart bool) string {
	return Context{FromStart: fromStart}.Explain(data, at, fault)
}

// Describe says what is wrong at data[at], nearly as encoding/json does.
func Describe(data []byte, at int, fault Fault) string {
	if at >= len(data) {
		return "unexpected end of JSON input"
	}
	return fault.atCharacter(quoteCharacter(data[at:]), data[:at])
}

// StandardWords is [Describe] exactly as encoding/json has it, since programs match on
// that. Unless it is built on v2, it names a byte in place of a character, and takes the
// end of the input for a space.
func StandardWords(data []byte, at int, fault Fault, onV2 bool) string {
	switch {
	case onV2 && fault == TooDeep:
		return contexts[fault]
	case onV2:
	case at < len(data):
		return fault.atCharacter(strconv.QuoteRune(rune(data[at])), data[:at])
	case fault > WantText: // inside a token that takes no space
		return fault.atCharacter("' '", data)
	}
	return Describe(data, at, fault)
}

func (f Fault) atCharacter(quoted string, before []byte) string {
	return "invalid character " + quoted + " " + f.context(before)
}

func quoteCharacter(text []byte) string {
	r, size := utf8.DecodeRune(text)
	if r == utf8.RuneError && size == 1 {
		return fmt.Sprintf(`'\x%02x'`, text[0])
	}
	return strconv.QuoteRune(r)
}

var contexts = [...]string{
	WantValue:       "looking for beginning of value",
	WantKey:         "looking for beginning of object key string",
	WantColon:       "after object key",
	WantNextMember:  "after object key:value pair",
	WantNextElement: "after array element",
	WantEnd:         "after top-level value",
	WantText:        "in string literal",
	WantEscape:      "in string escape code",
	WantHex:         `in \u hexadecimal character escape`,
	WantDigit:       "in numeric literal",
	WantFraction:    "after decimal point in numeric literal",
	WantExponent:    "in exponent of numeric literal",
	WantLiteral:     "in literal",
	TooDeep:         "exceeded max depth",
}

// context says where in the grammar the fault is, given the text before it.
func (f Fault) context(before []byte) string {
	if f == WantLiteral {
		for _, literal := range []string{"true", "false", "null"} {
			for n := 1; n < len(literal); n++ {
				if bytes.HasSuffix(before, []byte(literal[:n])) {
					return fmt.Sprintf("in literal %s (expecting %q)", literal, literal[n])
				}
			}
		}
	}
	return contexts[f]
}

// cause names the habit from another language or tool that explains a fault.
func (in Context) cause(data []byte, at int, fault Fault) string {
	before, rest := bytes.TrimRight(data[SkipBOM(data[:at]):at], " \t\r\n"), data[at:]
	switch {
	case in.FromStart && at < 4 && looksLikeUTF16(data):
		return "the input looks like UTF-16; save it as UTF-8"
	case in.FromStart && len(rest) == 0 && len(before) == 0 && fault == WantValue:
		return "the input is empty"
	case len(rest) == 0 || fault == TooDeep:
		return ""
	}
	switch fault {
	case WantText:
		return "a control character or line break in a string must be escaped"
	case WantEscape, WantHex:
		return `a backslash in a string is written \\`
	case WantLiteral:
		rest = data[at-1:] // nan begins like null
	}
	see := ""
	if in.CommentsOption != "" && !in.HasComments {
		see = " (see " + in.CommentsOption + ")"
	}
	switch c := rest[0]; {
	case in.HasComments && hasPrefixFold(rest, "/*"):
		return "the comment has no end"
	case in.HasComments && (c == '/' || c == '#'):
		return "a comment starts with // or /*"
	case hasPrefixFold(rest, "//"), hasPrefixFold(rest, "/*"):
		return "JSON has no comments" + see
	case c == '#':
		return "JSON has no comments"
	case hasPrefixFold(rest, "```"):
		return "the JSON is inside a Markdown code fence; remove the lines with ```"
	case hasPrefixFold(rest, "\x1b["):
		return "the text has a terminal's colour codes; save it with colour turned off"
	case c == '\'':
		return "JSON strings take double quotes, not single quotes"
	case hasPrefixFold(rest, "“"), hasPrefixFold(rest, "‘"):
		return "JSON strings take straight double quotes, not curly quotes"
	case (c == ']' || c == '}') && bytes.HasSuffix(before, []byte(",")):
		return "JSON allows no trailing comma" + see
	case fault == WantKey && (c == '_' || 'a' <= c|0x20 && c|0x20 <= 'z'):
		return "JSON keys must be in double quotes"
	case hasPrefixFold(rest, "nan"), hasPrefixFold(rest, "inf"), hasPrefixFold(rest, "+inf"):
		return "JSON has no NaN or Infinity"
	case fault == WantEnd && (c == '{' || c == '['):
		return "more than one value; read JSON Lines with a Decoder"
	}
	return ""
}

// looksLikeUTF16 looks for a byte order mark, or the zero half of an ASCII
// character, which every JSON text starts with.
func looksLikeUTF16(data []byte) bool {
	if len(data) < 2 {
		return len(data) == 1 && data[0] >= 0xfe // a stream may have brought no more yet
	}
	a, b := data[0], data[1]
	return a == 0xff && b == 0xfe || a == 0xfe && b == 0xff || (a == 0) != (b == 0) && a|b < utf8.RuneSelf
}

func hasPrefixFold(text []byte, prefix string) bool {
	return len(text) >= len(prefix) && bytes.EqualFold(text[:len(prefix)], []byte(prefix))
}
