package core

import (
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/token"
)

// A Header leads each value that a caller encodes, as compact's fingerprint does.
// The values inside that one have none.
type Header interface {
	Append(dst []byte) []byte
	Write(w token.Writer) error
	// Expect consumes a header. The result is nil if that is this one. For the header
	// of an earlier type it is the node that reads such data into the present type.
	Expect(r token.Reader) (former *plan.Node, err error)
}

// Formers are the config.Chain of the earlier types that a Header knows of.
type Formers interface {
	// Check returns an error if they cannot be used in p.
	Check(p *Profile) error
}

// Headers find the Header of each node, and make programs write and expect it.
type Headers interface {
	Of(n *plan.Node) Header
	leadEncoder(e *Encoder)
	leadDecoder(d *Decoder)
}

// HeadersBy is the Headers that a function finds. A format without headers links none of it.
type HeadersBy func(*plan.Node) Header

// Of implements Headers.
func (h HeadersBy) Of(n *plan.Node) Header { return h(n) }

// leadEncoder makes e write its header before a value, unless it is inside one that has it.
func (h HeadersBy) leadEncoder(e *Encoder) {
	run, appendValue, header := e.Run, e.Append, h(e.Node)
	if appendValue != nil {
		e.Append = func(dst []byte, v Ref) ([]byte, error) { return appendValue(header.Append(dst), v) }
	}
	e.Run = func(w token.Writer, v Ref) error {
		out := w.Out()
		if out.Headed {
			return run(w, v)
		}
		if err := header.Write(w); err != nil {
			return err
		}
		out.Headed = true
		err := run(w, v)
		out.Headed = false
		return err
	}
}

// leadDecoder is leadEncoder for reading.
func (h HeadersBy) leadDecoder(d *Decoder) {
	run, header := d.Run, h(d.Node)
	d.Run = func(r token.Reader, v Ref) error {
		in := r.In()
		if in.Headed {
			return run(r, v)
		}
		former, err := header.Expect(r)
		if err != nil {
			return fault.For(err, d.Node.Type)
		}
		in.Headed = true
		if former == nil {
			err = run(r, v)
		} else {
			err = DecoderOf(former).Run(r, v)
		}
		in.Headed = false
		return err
	}
}
