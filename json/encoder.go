package json

import (
	"io"
	"sync"

	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/core"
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
func NewEncoder(w io.Writer) *Encoder { return &Encoder{w: w, profile: format.Plain()} }

// SetIndent lays later values out as [Indent] does. Two empty strings turn that off.
func (e *Encoder) SetIndent(prefix, indent string) { e.prefix, e.indent = prefix, indent }

// SetEscapeHTML says whether <, > and & are written as escapes, as they are by default.
func (e *Encoder) SetEscapeHTML(on bool) {
	e.profile = reconfigure(e.profile, func(c *config.Config) { c.JSON.KeepHTML = !on })
}

func reconfigure(p *core.Profile, change func(*config.Config)) *core.Profile {
	c := p.Config
	if change(&c); c == config.Default() {
		return format.Plain()
	}
	p, _ = format.ProfileOf(&c) // fails only for an invalid option
	return p
}

// An encodeBuffer is shared between Encoders, since many write only one value.
type encodeBuffer struct {
	box            any
	text, indented []byte
}

var encodeBuffers = sync.Pool{New: func() any { return new(encodeBuffer) }}

// maxPooledText is the largest buffer that is kept for another value.
const maxPooledText = 4 << 20

// Encode writes v. If v cannot be encoded, nothing is written. Once the writer
// has failed, every call returns its error.
func (e *Encoder) Encode(v any) (err error) {
	if e.err != nil {
		return e.err
	}
	b := encodeBuffers.Get().(*encodeBuffer)
	b.box = v
	program, ref := e.profile.Resolve(&b.box)
	if b.text, err = program.AppendTo(b.text[:0], ref); err != nil {
		return encodingError(err)
	}
	b.text = append(b.text, '\n')
	text := b.text
	if e.prefix != "" || e.indent != "" {
		b.indented = jsonwire.AppendIndent(b.indented[:0], text, e.prefix, e.indent)
		text = b.indented
	}
	_, e.err = e.w.Write(text)
	if b.box = nil; cap(b.text)+cap(b.indented) <= maxPooledText {
		encodeBuffers.Put(b)
	}
	return e.err
}
