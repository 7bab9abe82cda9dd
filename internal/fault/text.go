package fault

import (
	"cmp"
	"unicode/utf8"
)

// Hooks that call Unmarshal may nest thousands deep, each with the text of the one
// before it in its own. These bound a text, so that the cost of all is linear.
const (
	maxNested    = 8
	maxCauseText = 4 << 10
)

// Error returns the format, the path, the trouble and its place.
func (e *Error) Error() string {
	s := cmp.Or(e.Format, "godwit") + ": "
	if e.Path != "" {
		s += e.Path + ": "
	}
	var where string
	if e.Type != nil {
		where += ", Go type " + Clip(e.Type.String())
	}
	if e.Line > 0 {
		where += sprintf(", line %d, column %d", e.Line, e.Column)
	}
	if e.Offset >= 0 {
		where += sprintf(", offset %d", e.Offset)
	}
	if where != "" {
		where = " (" + where[len(", "):] + ")"
	}
	return s + e.trouble() + where
}

func (e *Error) trouble() string {
	switch {
	case e.Detail != "" || e.Err == nil:
		return e.Detail
	case e.nested > maxNested:
		return sprintf("%d calls further in: %s", e.nested, e.innermost.Error())
	}
	return clipTo(e.Err.Error(), maxCauseText)
}

// Clip shortens text from the input to a size that suits a message.
func Clip[Text string | []byte](text Text) string {
	return clipTo(string(text[:min(len(text), ClipSize)]), ClipSize-1)
}

// ClipSize is the most of a text that [Clip] looks at.
const ClipSize = 81

// clipTo returns s, or at most its first most bytes and an ellipsis. It splits no character.
//
//go:noinline
func clipTo(s string, most int) string {
	if len(s) <= most {
		return s
	}
	end := most
	for end > most-utf8.UTFMax && !utf8.RuneStart(s[end]) {
		end--
	}
	return s[:end] + "..."
}
