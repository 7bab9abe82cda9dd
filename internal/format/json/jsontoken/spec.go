package jsontoken

import (
	"time"

	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/format/json/jsonwire"
	"github.com/godwit-codec/godwit/internal/format/rfc3339"
	"github.com/godwit-codec/godwit/internal/token"
)

// A Spec holds the forms of leaves in which dialects of JSON differ. The Writer, the
// engine and generated code all follow it.
type Spec struct {
	Escaping jsonwire.Escaping
	// Float, if set, appends a finite float in place of encoding/json's form.
	Float func(b []byte, f float64, bits int) []byte
	// NullTime says that the zero time is written as null.
	NullTime bool
	// EscapesSeparators says that U+2028 and U+2029 are escaped in a method's JSON even
	// where HTML is not.
	EscapesSeparators bool
	// Malformed, if set, returns the error for a method's JSON, which was due at the given offset.
	Malformed func(value []byte, offset int) error
}

// A Wire is room for one number, bool or string.
type Wire struct {
	Number uint64
	Text   string
}

// StandardSpec returns the forms of encoding/json under the options c.
func StandardSpec(c *config.Config) Spec {
	if c.JSON.KeepHTML {
		return Spec{Escaping: jsonwire.EscapeMinimal}
	}
	return Spec{Escaping: jsonwire.EscapeHTML}
}

// EscapingOf returns the escaping of strings, which refuses invalid UTF-8 if checks is set.
func (s *Spec) EscapingOf(checks bool) jsonwire.Escaping {
	if checks {
		return s.Escaping | jsonwire.RefuseInvalid
	}
	return s.Escaping
}

// NewWriter implements core.Tokens.
func (s *Spec) NewWriter(c *config.Config) token.Writer {
	return &Writer{Spec: *s, indenting: c.JSON.Indented}
}

// NewReader implements core.Tokens.
func (*Spec) NewReader() token.Reader { return new(Reader) }

// AppendTime appends t with its quotes. It fails if RFC 3339 has no form for t.
func (s *Spec) AppendTime(b []byte, t time.Time) ([]byte, error) {
	if s.NullTime && t.IsZero() {
		return append(b, "null"...), nil
	}
	longer, err := rfc3339.Append(append(b, '"'), t)
	if err != nil {
		return b, err
	}
	return append(longer, '"'), nil
}
