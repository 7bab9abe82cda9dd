package core

import (
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/token"
)

// A Header leads each value that a caller encodes, as compact's fingerprint does.
// The values inside that one have none.
type Header interface {
	Write(w token.Writer) error
	// Expect consumes a header, which must be this one.
	Expect(r token.Reader) error
}

// lead makes e write its header before a value, unless it is inside one that has it.
func (e *Encoder) lead() {
	run, header := e.Run, e.Profile.HeaderOf(e.Node)
	e.Append, e.Run = nil, func(w token.Writer, v Ref) error {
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

// lead is [Encoder.lead] for reading.
func (d *Decoder) lead() {
	run, header := d.Run, d.Profile.HeaderOf(d.Node)
	d.Run = func(r token.Reader, v Ref) error {
		in := r.In()
		if in.Headed {
			return run(r, v)
		}
		if err := header.Expect(r); err != nil {
			return fault.For(err, d.Node.Type)
		}
		in.Headed = true
		err := run(r, v)
		in.Headed = false
		return err
	}
}
