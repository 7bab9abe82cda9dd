package jsonapi

import (
	"io"

	"github.com/godwit-codec/godwit/internal/core"
	"github.com/godwit-codec/godwit/internal/fast"
	"github.com/godwit-codec/godwit/internal/format/json/jsonwire"
)

// An Output writes values to W, each in one call and followed by a newline.
type Output struct {
	W              io.Writer
	Prefix, Indent string
	err            error // the writer's
}

// A buffer is shared between Outputs, since many write only one value.
type buffer struct {
	box            any
	text, indented fast.Buffer
}

var buffers fast.Pool[buffer]

// Encode writes v under the profile p. If that cannot encode v, failed returns the text to
// write in its place, or the error. Once the writer has failed, every call returns its error.
func (o *Output) Encode(p *core.Profile, v any, failed func(p *core.Profile, v any, err error) ([]byte, error)) error {
	if o.err != nil {
		return o.err
	}
	b := buffers.Get()
	b.box = v
	program, ref := p.Resolve(&b.box)
	text, err := program.AppendTo(b.text.Empty(), ref)
	if err != nil {
		text, err = failed(p, v, err)
	}
	if err != nil {
		return err
	}
	text = append(text, '\n')
	b.text.Keep(text, len(text))
	if o.Prefix != "" || o.Indent != "" {
		text = jsonwire.AppendIndent(b.indented.Empty(), text, o.Prefix, o.Indent)
		b.indented.Keep(text, len(text))
	} else {
		b.indented.Keep(b.indented.Empty(), 0)
	}
	_, o.err = o.W.Write(text)
	b.box = nil
	buffers.Put(b)
	return o.err
}
