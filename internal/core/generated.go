package core

import (
	"reflect"
	"slices"
	"sync"

	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/plan"
)

// generated holds the code from "godwit gen" that is linked in. Each entry is
// an Engine that returns nil for a node that it was not written for.
var generated struct {
	sync.Mutex
	byType map[reflect.Type][]Engine
	// early are the first nodes to be bound. A package's variables are set
	// before its init functions run, so code may yet be registered for them.
	early []*plan.Node
}

const maxEarlyNodes = 512

// RegisterGenerated offers code for the given types.
func RegisterGenerated(code Engine, types []reflect.Type) {
	generated.Lock()
	if generated.byType == nil {
		generated.byType = map[reflect.Type][]Engine{}
	}
	for _, t := range types {
		generated.byType[innermost(t)] = append(generated.byType[innermost(t)], code)
	}
	early := generated.early
	generated.Unlock()

	for _, n := range early {
		if slices.Contains(types, innermost(n.Type)) {
			ProfileOf(n.Planner).rebind(n)
		}
	}
}

// innermost returns what the unnamed collection or pointer t holds in the end,
// or else t. Code for that type may serve t too.
func innermost(t reflect.Type) reflect.Type {
	for t.Name() == "" && (t.Kind() == reflect.Slice || t.Kind() == reflect.Pointer || t.Kind() == reflect.Map || t.Kind() == reflect.Array) {
		t = t.Elem()
	}
	return t
}

// rebind gives n the generated program that it has missed, if there is one.
func (p *Profile) rebind(n *plan.Node) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if n.Planner.Decoding {
		if d := p.generatedDecoder(n); d != nil {
			d.Node, d.Profile, d.Refs = n, p, refsOf(n)
			if p.Stamps() {
				p.Driver.Stamper.decoder(d)
			}
			n.Bound.Store(d)
		}
	} else if e := p.generatedEncoder(n); e != nil {
		e.Node, e.Profile, e.Refs = n, p, refsOf(n)
		if p.Stamps() {
			p.Driver.Stamper.encoder(e)
		}
		n.Bound.Store(e)
	}
}

// generatedEncoder returns the generated program for n, or nil if there is none.
func (p *Profile) generatedEncoder(n *plan.Node) *Encoder {
	return firstGenerated(p, n, Engine.Encoder)
}

// generatedDecoder returns the generated program for n, or nil if there is none.
func (p *Profile) generatedDecoder(n *plan.Node) *Decoder {
	return firstGenerated(p, n, Engine.Decoder)
}

func firstGenerated[P any](p *Profile, n *plan.Node, program func(Engine, *plan.Node) *P) *P {
	if p.Config.Has(config.NoGenerated | config.Reference) {
		return nil
	}
	generated.Lock()
	offers := generated.byType[innermost(n.Type)]
	if len(generated.early) < maxEarlyNodes && n.Bound.Load() == nil {
		generated.early = append(generated.early, n)
	}
	generated.Unlock()
	for _, code := range offers {
		if found := program(code, n); found != nil {
			return found
		}
	}
	return nil
}

// Reference returns the back end that takes what generated code declines.
func (p *Profile) Reference() plan.Backend { return p.reference }

// Binding returns what generated code keeps for p under key, and has create
// make it the first time. It may be called only from an Engine's methods.
func Binding[T any](p *Profile, key any, create func() T) T {
	if p.bindings == nil {
		p.bindings = map[any]any{}
	}
	if p.bindings[key] == nil {
		p.bindings[key] = create()
	}
	return p.bindings[key].(T)
}
