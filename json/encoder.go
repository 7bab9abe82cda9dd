package json

import (
	"io"

	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/core"
	"github.com/godwit-codec/godwit/internal/format/json/jsonapi"
)

// An Encoder writes values to a stream, each in one call of Write and followed
// by a newline. For tokens and for values larger than memory, use
// godwit.NewEncoder with [Format].
type Encoder struct {
	out     jsonapi.Output
	profile *core.Profile
}

// NewEncoder returns an Encoder that writes to w.
func NewEncoder(w io.Writer) *Encoder {
	return &Encoder{out: jsonapi.Output{W: w}, profile: coreFormat.Plain()}
}

// SetIndent lays later values out as [Indent] does. Two empty strings turn that off.
func (e *Encoder) SetIndent(prefix, indent string) { e.out.Prefix, e.out.Indent = prefix, indent }

// SetEscapeHTML says whether <, > and & are written as escapes, as they are by default.
func (e *Encoder) SetEscapeHTML(on bool) {
	e.profile = reconfigure(e.profile, func(c *config.Config) { c.JSON.KeepHTML = !on })
}

func reconfigure(p *core.Profile, change func(*config.Config)) *core.Profile {
	c := p.Config
	change(&c)

	p, _ = coreFormat.ProfileOf(&c) // fails only for an invalid option
	return p
}

// Encode writes v. If v cannot be encoded, nothing is written. Once the writer
// has failed, every call returns its error.
func (e *Encoder) Encode(v any) error {
	return e.out.Encode(e.profile, v, func(_ *core.Profile, _ any, err error) ([]byte, error) { return nil, encodingError(err) })
}
