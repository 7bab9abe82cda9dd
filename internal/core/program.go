package core

import (
	"sync/atomic"

	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/token"
)

// An Engine makes programs for the nodes of one profile. Its methods are called one
// at a time, and must not call EncoderOf or DecoderOf. They return nil for a node
// that is best left to another back end.
type Engine interface {
	Encoder(n *plan.Node) *Encoder
	Decoder(n *plan.Node) *Decoder
}

// Code is what a program runs. As a method of an interface, Listing is linked only
// into a program that calls it.
type Code interface{ Listing() string }

// A Program is what an [Encoder] and a [Decoder] have in common. An Engine may set
// Code, and leaves the rest to this package.
type Program struct {
	_ mem.Incomparable

	Code      Code // nil if there is no bytecode
	Generated bool

	Node    *plan.Node
	Profile *Profile
	Refs
}

func (pr *Program) attach(n *plan.Node) {
	pr.Node, pr.Profile, pr.Refs = n, ProfileOf(n.Planner), refsOf(n)
}

// An Encoder is the program that writes the values of one node.
type Encoder struct {
	Run func(w token.Writer, v Ref) error
	// Append, if set, writes a top-level value without a Writer.
	Append func(dst []byte, v Ref) ([]byte, error)
	room   atomic.Int64 // the spare capacity that Append last needed
	Program
}

// A Decoder is the program that reads the values of one node.
type Decoder struct {
	Run func(r token.Reader, v Ref) error
	// Flat, if set, decodes data that hold one whole value and allocates only for its strings,
	// which share a chunk. If it reports false, it has set only what Run will set again.
	Flat func(data []byte, v Ref) bool

	ordinal int          // counts the profile's Decoders, from 1
	sealed  atomic.Int32 // for isSealed
	Program
}

// EncoderOf returns the program of a node from a profile's Encoding planner.
func EncoderOf(n *plan.Node) *Encoder {
	if e, ok := n.Bound.Load().(*Encoder); ok {
		return e
	}
	return ProfileOf(n.Planner).bind(n, false).(*Encoder)
}

// DecoderOf returns the program of a node from a profile's Decoding planner.
func DecoderOf(n *plan.Node) *Decoder {
	if d, ok := n.Bound.Load().(*Decoder); ok {
		return d
	}
	return ProfileOf(n.Planner).bind(n, false).(*Decoder)
}

// bind gives n its program if it has none, or if again is set, and returns it.
func (p *Profile) bind(n *plan.Node, again bool) any {
	p.mu.Lock()
	defer p.mu.Unlock()
	switch {
	case n.Bound.Load() != nil && !again:
	case n.Planner.Decoding:
		n.Bound.Store(p.newDecoder(n))
	default:
		n.Bound.Store(p.newEncoder(n))
	}
	return n.Bound.Load()
}

// enginesFor returns what may have a program for n, in order of preference: the given
// number of pieces of generated code, and then the profile's engine.
func (p *Profile) enginesFor(n *plan.Node) (engines []Engine, generated int) {
	code := p.generatedFor(n)
	if p.engine == nil {
		return code, len(code)
	}
	return append(code, p.engine), len(code)
}

func (p *Profile) newEncoder(n *plan.Node) *Encoder {
	var e *Encoder
	engines, generated := p.enginesFor(n)
	for i, engine := range engines {
		e = engine.Encoder(n)
		if e != nil {
			e.Generated = i < generated
			break
		}
	}
	if e == nil {
		e = new(Encoder)
		e.Run = func(w token.Writer, v Ref) error { return p.reference.Encode(w, n, e.Value(v)) }
	}
	e.attach(n)
	if p.Vetter != nil {
		p.Vetter.GuardEncoder(e)
	}
	if p.Headers != nil {
		p.Headers.leadEncoder(e)
	}
	return e
}

func (p *Profile) newDecoder(n *plan.Node) *Decoder {
	var d *Decoder
	engines, generated := p.enginesFor(n)
	for i, engine := range engines {
		d = engine.Decoder(n)
		if d != nil {
			d.Generated = i < generated
			break
		}
	}
	if d == nil {
		d = new(Decoder)
		d.Run = func(r token.Reader, v Ref) error { return p.reference.Decode(r, n, d.Value(v)) }
	}
	d.attach(n)
	p.decoders++
	d.ordinal = p.decoders
	if p.Vetter != nil {
		p.Vetter.GuardDecoder(d)
	}
	if p.Headers != nil || p.Config.Has(config.ZeroCopy|config.NoSlabs) {
		d.Flat = nil
	}
	if p.Headers != nil {
		p.Headers.leadDecoder(d)
	}
	if recycling, ok := p.Config.Recycling.(interface{ wrap(*Decoder) }); ok {
		recycling.wrap(d)
	}
	return d
}

// Recycling is the config.Feature that decodes into a target's own memory.
type Recycling struct{}

// IsFeature implements config.Feature.
func (Recycling) IsFeature() {}
