package core

import (
	"encoding/binary"
	"sync"

	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/token"
)

// A Stamp is the fingerprint of a type, which leads each value that a caller
// encodes. The values inside that one have none. The format writes it as bytes
// with the Uint8 method of its Writer, and reads it with that of its Reader.
type Stamp [8]byte

// A Stamper makes programs write and expect Stamps. A Driver brings it, so that
// no other format links the code.
type Stamper struct {
	hash    func(*plan.Node) uint64
	encoder func(*Encoder)
	decoder func(*Decoder)
}

// NewStamper returns the Stamper of a format whose types have the given hash.
func NewStamper(hash func(*plan.Node) uint64) *Stamper {
	return &Stamper{hash, (*Encoder).stamp, (*Decoder).stamp}
}

// Stamps reports whether p's values are led by a Stamp.
func (p *Profile) Stamps() bool {
	return p.Driver.Stamper != nil && p.Config.Has(config.Fingerprint)
}

// StampOf returns the Stamp of a node whose profile has them.
func StampOf(n *plan.Node) (s Stamp) {
	binary.LittleEndian.PutUint64(s[:], ProfileOf(n.Planner).Driver.Stamper.hash(n))
	return s
}

// Write writes s.
func (s Stamp) Write(w token.Writer) (err error) {
	for i := 0; i < len(s) && err == nil; i++ {
		err = w.(interface{ Uint8(uint8) error }).Uint8(s[i])
	}
	return err
}

// Expect reads a Stamp, which must be s.
func (s Stamp) Expect(r token.Reader) (err error) {
	var found Stamp
	at := r.Offset()
	for i := 0; i < len(s) && err == nil; i++ {
		found[i], err = r.(interface{ Uint8() (uint8, error) }).Uint8()
	}
	if err == nil && found != s {
		err = fault.New(fault.ErrType, at, "the data is not of this type: its fingerprint is %x, want %x", found[:], s[:])
	}
	return err
}

// stamp makes e lead a value with its Stamp, unless it is inside one that has it.
func (e *Encoder) stamp() {
	run, s := e.Run, sync.OnceValue(func() Stamp { return StampOf(e.Node) })
	e.Append, e.Run = nil, func(w token.Writer, v Ref) error {
		out := w.Out()
		if out.Headed {
			return run(w, v)
		}
		if err := s().Write(w); err != nil {
			return err
		}
		out.Headed = true
		err := run(w, v)
		out.Headed = false
		return err
	}
}

// stamp is [Encoder.stamp] for reading.
func (d *Decoder) stamp() {
	run, s := d.Run, sync.OnceValue(func() Stamp { return StampOf(d.Node) })
	d.Run = func(r token.Reader, v Ref) error {
		in := r.In()
		if in.Headed {
			return run(r, v)
		}
		if err := s().Expect(r); err != nil {
			return fault.For(err, d.Node.Type)
		}
		in.Headed = true
		err := run(r, v)
		in.Headed = false
		return err
	}
}
