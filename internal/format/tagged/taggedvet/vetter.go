// Package taggedvet looks over the bytes of a tagged format, and refuses those that
// the options do not allow. It runs before a value is read and after one is written,
// so no back end knows of it.
//
// What is canonical is not spelled out here a second time. It is found by trying the
// functions with which the format writes.
package taggedvet

import (
	"errors"
	"sync"

	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/core"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/format/tagged/cborwire"
	"github.com/godwit-codec/godwit/internal/format/tagged/taggedtoken"
	"github.com/godwit-codec/godwit/internal/token"
)

// A vetter is the core.Vetter and the core.InputVetter of one profile.
type vetter struct {
	// The tables are those with which the format is written under Canonical.
	*taggedtoken.Tables
	isCBOR bool
	flags  config.Flags // the options that apply
	// sorts is the option that asks for the shortest heads and for sorted keys, and
	// rewrites the one that asks for floats as they are written. Either may be 0.
	sorts, rewrites config.Flags
	// extended says which tags of times and big integers an extension has taken over.
	extended [cborwire.LastOwnTag + 1]bool

	leads [256]lead
	// sizes holds the size of the values that their lead byte shows to be allowed, and 0 for others.
	sizes [256]uint8
	// leadsKey says which lead bytes a key may have.
	leadsKey [256]bool
}

// New returns the Vetter of p, or nil if its format is not tagged or has no use for its options.
func New(p *core.Profile) core.Vetter {
	flags, isCBOR := p.Config.Flags&config.RequireCanonical, p.Driver.Traits.Name == cborwire.Name
	if isCBOR {
		flags |= p.Config.Flags & (config.RejectIndefiniteLength | config.RejectTags | cborwire.Profiles)
	}
	tokens, ok := p.Tokens.(*taggedtoken.Tokens)
	if !ok || flags == 0 {
		return nil
	}
	if flags&config.RequireCanonical != 0 && !p.Config.Has(config.Canonical) {
		canonical := &core.Profile{Driver: p.Driver, Config: p.Config}
		canonical.Config.Flags |= config.Canonical
		tokens = p.Driver.Tokens(canonical).(*taggedtoken.Tokens)
	}
	v := &vetter{Tables: tokens.Tables, isCBOR: isCBOR, flags: flags}
	v.sorts, v.rewrites = flags&(config.RequireCanonical|cborwire.Profiles), flags&(config.RequireCanonical|config.DAG)
	for tag := range v.extended {
		v.extended[tag] = p.Decoding.TagType(uint64(tag)) != nil
	}
	v.fillLeads()
	if flags&cborwire.Profiles != 0 {
		return &twoWay{vetter: v}
	}
	return v
}

// GuardEncoder implements core.Vetter.
func (*vetter) GuardEncoder(*core.Encoder) {}

// GuardDecoder implements core.Vetter.
func (v *vetter) GuardDecoder(d *core.Decoder) {
	run := d.Run
	d.Flat = nil
	d.Run = func(r token.Reader, target core.Ref) error {
		in := r.In()
		outer := in.Vetted
		err := v.VetValue(r)
		if err == nil {
			err = run(r, target)
		}
		in.Vetted = outer // the Reader may go on to other input
		return err
	}
}

// VetValue implements core.InputVetter.
func (v *vetter) VetValue(r token.Reader) error { return v.vet(r.(*taggedtoken.Reader), false) }

// VetStart implements core.InputVetter.
func (v *vetter) VetStart(r token.Reader) error { return v.vet(r.(*taggedtoken.Reader), true) }

func (v *vetter) vet(r *taggedtoken.Reader, leavesElements bool) error {
	if r.Consumed() < r.Vetted {
		return nil
	}
	start, s := r.Mark(), scan{vetter: v, r: r, leavesElements: leavesElements}
	end, err := s.value(r.Pos, r.Depth)
	s.close()
	if err != nil {
		return err
	}
	r.Rewind(start)
	r.Vetted = r.Consumed() + int64(end-r.Pos)
	return nil
}

// A twoWay is a vetter that is a core.OutputVetter too.
type twoWay struct {
	*vetter
	readers sync.Pool // of *taggedtoken.Reader
}

// ofOutput are the settings under which output is read. Writing has applied the caller's.
var ofOutput = config.Config{MaxDepth: config.DepthCeiling}

// VetOutput implements core.OutputVetter.
func (v *twoWay) VetOutput(data []byte) error {
	r, ok := v.readers.Get().(*taggedtoken.Reader)
	if !ok {
		r = &taggedtoken.Reader{Tables: v.Tables}
		r.Config = &ofOutput
	}
	r.Open(data)
	s := scan{vetter: v.vetter, r: r, writing: true}
	_, err := s.value(0, 0)
	s.close()
	r.Close()
	v.readers.Put(r)
	if err == nil {
		return nil
	}
	e := fault.From(err, 0)
	e.Offset, e.Found = fault.NoOffset, ""
	if errors.Is(e, fault.ErrSyntax) {
		e.Err = fault.ErrUnsupported
	}
	return e
}

// GuardEncoder implements core.Vetter.
func (v *twoWay) GuardEncoder(e *core.Encoder) {
	run, appendValue := e.Run, e.Append
	if appendValue != nil {
		e.Append = func(dst []byte, value core.Ref) ([]byte, error) {
			b, err := appendValue(dst, value)
			if err == nil {
				err = v.VetOutput(b[len(dst):])
			}
			return b, err
		}
	}
	e.Run = func(w token.Writer, value core.Ref) error {
		out := w.Out()
		if out.Headed {
			return run(w, value)
		}
		start := len(out.Buf)
		out.Headed = true
		out.Holds++
		err := run(w, value)
		out.Holds--
		out.Headed = false
		if err != nil {
			return err
		}
		return v.VetOutput(out.Buf[start:])
	}
}
