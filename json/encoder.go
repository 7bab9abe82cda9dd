package json

import (
	"io"

	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/core"
	"github.com/godwit-codec/godwit/internal/fast"
	"github.com/godwit-codec/godwit/internal/format/json/jsonwire"
)

// An Encoder writes values to a stream, each in one call of Write and followed
// by a newline. For tokens and for values larger than memory, use
// godwit.NewEncoder with [Format].
type Encoder struct {
	w              io.Writer
	err            error // the writer's
	profile        *core.Profile
	prefix, indent string
}

// NewEncoder returns an Encoder that writes to w.
func NewEncoder(w io.Writer) *Encoder { return &Encoder{w: w, profile: coreFormat.Plain()} }

// SetIndent lays later values out as [Indent] does. Two empty strings turn that off.
func (e *Encoder) SetIndent(prefix, indent string) { e.prefix, e.indent = prefix, indent }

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

// An encodeBuffer is shared between Encoders, since many write only one value.
type encodeBuffer struct {
	box            any
	text, indented fast.Buffer
}

var encodeBuffers fast.Pool[encodeBuffer]

// Encode writes v. If v cannot be encoded, nothing is written. Once the writer
// has failed, every call returns its error.
func (e *Encoder) Encode(v any) (err error) {
	if e.err != nil {
		return e.err
	}
	b := encodeBuffers.Get()
	b.box = v
	program, ref := e.profile.Resolve(&b.box)
	text, err := program.AppendTo(b.text.Empty(), ref)
	if err != nil {
		return encodingError(err)
	}
	text = append(text, '\n')
	b.text.Keep(text, len(text))
	if e.prefix != "" || e.indent != "" {
		text = jsonwire.AppendIndent(b.indented.Empty(), text, e.prefix, e.indent)
		b.indented.Keep(text, len(text))
	} else {
		b.indented.Keep(b.indented.Empty(), 0)
	}
	_, e.err = e.w.Write(text)
	b.box = nil
	encodeBuffers.Put(b)
	return e.err
}
