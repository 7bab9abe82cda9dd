package core

import (
	"reflect"
	"sync"
	"sync/atomic"

	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/fast"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/token"
	"github.com/godwit-codec/godwit/internal/walk"
)

// Selfer recognizes godwit.Selfer. Package godwit sets it as it is
// initialized, since the rule needs the public Encoder and Decoder.
var Selfer plan.Rule

// A Profile is a format with a set of options. It keeps the plans and programs
// of the types used with it, and is safe for concurrent use.
type Profile struct {
	Driver *Driver
	Config config.Config
	Shared any // from Driver.Prepare

	Encoding, Decoding *plan.Planner

	reference plan.Backend
	mu        sync.Mutex // held while programs are made
	engine    Engine
	bindings  map[any]any // see Profile.Binding

	writers fast.Pool[writeSession]
	readers fast.Pool[readSession]
	spare   sync.Pool // of token.Writer, for Borrow
}

func newProfile(d *Driver, c config.Config) *Profile {
	p := &Profile{Driver: d, Config: c, reference: d.Reference}
	p.Encoding = plan.NewPlanner(&d.Traits, &p.Config, false, p, Selfer)
	p.Decoding = plan.NewPlanner(&d.Traits, &p.Config, true, p, Selfer)
	if d.Prepare != nil {
		p.Shared = d.Prepare(&p.Config)
	}
	if p.reference == nil {
		p.reference = walker{}
	}
	if d.NewEngine != nil && !c.Has(config.Reference) {
		p.engine = d.NewEngine(p)
	}
	return p
}

// ProfileOf returns the profile that a planner belongs to.
func ProfileOf(p *plan.Planner) *Profile { return p.Backend.(*Profile) }

type walker struct{}

func (walker) Encode(w token.Writer, n *plan.Node, v reflect.Value) error {
	return walk.Encode(w, n, v)
}
func (walker) Decode(r token.Reader, n *plan.Node, v reflect.Value) error {
	return walk.Decode(r, n, v)
}

// NewWriter returns a writer with an empty buffer.
func (p *Profile) NewWriter() token.Writer {
	w := p.Driver.NewWriter(p)
	w.Out().Config = &p.Config
	return w
}

// NewReader returns a reader with no input.
func (p *Profile) NewReader() token.Reader {
	r := p.Driver.NewReader(p)
	in := r.In()
	in.Config, in.Lenient, in.Textual = &p.Config, p.Driver.Traits.JSON, p.Driver.Traits.Text
	in.Aliases = p.Config.Has(config.ZeroCopy)
	if p.Config.Has(config.NoSlabs) {
		in.Slab.Mode = mem.NoSlabs
	} else if p.Config.Has(config.LargeSlabs) {
		in.Slab.Mode = mem.LargeSlabs
	}
	return r
}

// An Engine makes programs for the nodes of one profile. Its methods are
// called one at a time, and must not call EncoderOf or DecoderOf. They return
// nil for a node that is best left to the reference.
type Engine interface {
	Encoder(n *plan.Node) *Encoder
	Decoder(n *plan.Node) *Decoder
}

// Code is an engine's bytecode. As a method of an interface, Listing is linked
// only into a program that calls it.
type Code interface{ Listing() string }

// An Encoder is the program that writes the values of one node.
type Encoder struct {
	Run func(w token.Writer, v Ref) error
	// Append, if set, writes a top-level value without a Writer.
	Append    func(dst []byte, v Ref) ([]byte, error)
	Code      Code // nil if there is no bytecode
	Generated bool
	// Serialize, if set, is generated code for compact.MakeSerializer. The
	// compact engine's Generated[T] is its type.
	Serialize any

	Node    *plan.Node
	Profile *Profile
	Refs
	room atomic.Int64 // the spare capacity that Append last needed
}

// A Decoder is the program that reads the values of one node.
type Decoder struct {
	Run       func(r token.Reader, v Ref) error
	Code      Code
	Generated bool

	Node    *plan.Node
	Profile *Profile
	Refs
}

// EncoderOf returns the program of a node from a profile's Encoding planner.
func EncoderOf(n *plan.Node) *Encoder {
	if e, ok := n.Bound.Load().(*Encoder); ok {
		return e
	}
	return bind(n, func(p *Profile) *Encoder {
		e := p.generatedEncoder(n)
		if e == nil && p.engine != nil {
			e = p.engine.Encoder(n)
		}
		if e == nil {
			e = &Encoder{}
			e.Run = func(w token.Writer, v Ref) error { return p.reference.Encode(w, n, e.Value(v)) }
		}
		e.Node, e.Profile, e.Refs = n, p, refsOf(n)
		if p.Stamps() {
			p.Driver.Stamper.encoder(e)
		}
		return e
	})
}

// DecoderOf returns the program of a node from a profile's Decoding planner.
func DecoderOf(n *plan.Node) *Decoder {
	if d, ok := n.Bound.Load().(*Decoder); ok {
		return d
	}
	return bind(n, func(p *Profile) *Decoder {
		d := p.generatedDecoder(n)
		if d == nil && p.engine != nil {
			d = p.engine.Decoder(n)
		}
		if d == nil {
			d = &Decoder{}
			d.Run = func(r token.Reader, v Ref) error { return p.reference.Decode(r, n, d.Value(v)) }
		}
		d.Node, d.Profile, d.Refs = n, p, refsOf(n)
		if p.Stamps() {
			p.Driver.Stamper.decoder(d)
		}
		return d
	})
}

func bind[P any](n *plan.Node, create func(*Profile) *P) *P {
	p := ProfileOf(n.Planner)
	p.mu.Lock()
	defer p.mu.Unlock()
	if n.Bound.Load() == nil {
		n.Bound.Store(create(p))
	}
	return n.Bound.Load().(*P)
}

// Encode implements plan.Backend.
func (p *Profile) Encode(w token.Writer, n *plan.Node, v reflect.Value) error {
	if w.Out().Depth > config.WatchedDepth {
		return p.encodeWatched(w, n, v)
	}
	return EncoderOf(n).Run(w, RefTo(v))
}

// encodeWatched serves values so deep that they may be part of a cycle.
func (p *Profile) encodeWatched(w token.Writer, n *plan.Node, v reflect.Value) error {
	if p.Driver.Traits.WatchedDepth > 0 { // its reference has been watching since then
		return p.reference.Encode(w, n, v)
	}
	return walk.Watch(w.Out(), n, v, func() error { return p.reference.Encode(w, n, v) })
}

// Decode implements plan.Backend.
func (*Profile) Decode(r token.Reader, n *plan.Node, v reflect.Value) error {
	return DecoderOf(n).Run(r, RefTo(v))
}
