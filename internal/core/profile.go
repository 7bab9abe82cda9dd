package core

import (
	"reflect"
	"sync"
	"sync/atomic"

	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/token"
	"github.com/godwit-codec/godwit/internal/walk"
)

// A Profile is a format with a set of options. It keeps the plans and programs
// of the types used with it, and is safe for concurrent use.
type Profile struct {
	Driver *Driver
	Config config.Config
	Tokens Tokens
	Rules  *plan.Rules
	// Headers is nil unless each value is led by a Header.
	Headers Headers
	// Vetter is nil unless the options allow only a part of the format.
	Vetter Vetter

	Encoding, Decoding *plan.Planner

	reference plan.Backend
	mu        sync.Mutex // held while programs are made
	engine    Engine
	decoders  int // how many have been made
	bindings  any // a boundUnits, once there is generated code

	writers sync.Pool // of *writeSession
	readers sync.Pool // of *readSession
	spare   sync.Pool // of token.Writer, for Borrow

	finder atomic.Value // of *finder, once a value has been sought by its path
}

// NewProfile returns a profile that no cache knows of.
func NewProfile(d *Driver, c config.Config) *Profile {
	p := &Profile{Driver: d, Config: c, Rules: d.Rules, reference: d.Reference}
	if p.Rules == nil {
		p.Rules = plan.StandardRules(&d.Traits, &p.Config, d.Selfer)
		p.Rules.Types = append(p.Rules.Types, d.Adapters...)
	}
	p.Encoding = plan.NewPlanner(&d.Traits, &p.Config, p.Rules, p, false)
	p.Decoding = plan.NewPlanner(&d.Traits, &p.Config, p.Rules, p, true)
	p.Tokens = d.Tokens(p)
	if d.Headers != nil {
		p.Headers = d.Headers(&p.Config)
	}
	if vetting, ok := c.Vetting.(Vetting); ok {
		p.Vetter = vetting.VetterOf(p)
	}
	if p.reference == nil {
		p.reference = new(walker)
	}
	if d.NewEngine != nil && !c.Has(config.Reference) {
		p.engine = d.NewEngine(p)
	}
	return p
}

// ProfileOf returns the profile that a planner belongs to.
func ProfileOf(p *plan.Planner) *Profile { return p.Backend.(*Profile) }

type walker struct{}

func (*walker) Encode(w token.Writer, n *plan.Node, v reflect.Value) error {
	return walk.Encode(w, n, v)
}
func (*walker) Decode(r token.Reader, n *plan.Node, v reflect.Value) error {
	return walk.Decode(r, n, v)
}

// NewWriter returns a writer with an empty buffer.
func (p *Profile) NewWriter() token.Writer {
	w := p.Tokens.NewWriter(&p.Config)
	w.Out().Config = &p.Config
	return w
}

// NewReader returns a reader with no input.
func (p *Profile) NewReader() token.Reader {
	r := p.Tokens.NewReader()
	in := r.In()
	in.Config, in.Lenient, in.CountLines = &p.Config, p.Driver.Traits.JSON, p.Driver.CountLines
	in.Aliases = p.Config.Has(config.ZeroCopy)
	if p.Config.Has(config.NoSlabs) {
		in.Slab.Mode = mem.NoSlabs
	} else if p.Config.Has(config.LargeSlabs) {
		in.Slab.Mode = mem.LargeSlabs
	}
	return r
}

// Encode implements plan.Backend.
func (p *Profile) Encode(w token.Writer, n *plan.Node, v reflect.Value) error {
	if router := p.Driver.Router; router != nil {
		return router.Encode(w, n, v)
	}
	return p.RunEncoder(w, n, v)
}

// RunEncoder writes v by n's program. w is the format's own Writer.
func (p *Profile) RunEncoder(w token.Writer, n *plan.Node, v reflect.Value) error {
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
func (p *Profile) Decode(r token.Reader, n *plan.Node, v reflect.Value) error {
	if router := p.Driver.Router; router != nil {
		return router.Decode(r, n, v)
	}
	return p.RunDecoder(r, n, v)
}

// RunDecoder reads into v by n's program. r is the format's own Reader.
func (*Profile) RunDecoder(r token.Reader, n *plan.Node, v reflect.Value) error {
	return DecoderOf(n).Run(r, RefTo(v))
}
