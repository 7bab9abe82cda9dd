package core

import (
	"reflect"
	"slices"
	"sync"

	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/plan"
)

// A Unit is the code that one run of "godwit gen" wrote for one format.
type Unit interface {
	// Bind returns the unit under p, or nil if it is for another format. The Engine
	// returns nil for a node that the unit was not written for. sibling is what an
	// earlier unit gave for p, if any did, and may share its tables.
	Bind(p *Profile, sibling Engine) Engine
}

// generated holds the units that are linked in.
var generated struct {
	sync.Mutex
	// offers is set with the first unit, so that a program with none does not link it.
	offers offers
	// early are the first nodes to be bound. A package's variables are set
	// before its init functions run, so code may yet be registered for them.
	early []*plan.Node
}

const maxEarlyNodes = 512

type offers interface {
	// codeFor returns the code that may serve n. p.mu is held.
	codeFor(p *Profile, n *plan.Node) []Engine
}

// unitsByType are the offers, by the innermost of their types.
type unitsByType map[reflect.Type][]Unit

// RegisterGenerated offers code for the given types.
func RegisterGenerated(code Unit, types []reflect.Type) {
	generated.Lock()
	if generated.offers == nil {
		generated.offers = unitsByType{}
	}
	byType := generated.offers.(unitsByType)
	for _, t := range types {
		byType[innermost(t)] = append(byType[innermost(t)], code)
	}
	early := generated.early
	generated.Unlock()

	for _, n := range early {
		if slices.Contains(types, innermost(n.Type)) {
			ProfileOf(n.Planner).bind(n, true)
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

// generatedFor returns the generated code that may serve n. p.mu is held.
func (p *Profile) generatedFor(n *plan.Node) []Engine {
	if p.Config.Has(config.NoGenerated | config.Reference) {
		return nil
	}
	generated.Lock()
	offers := generated.offers
	if len(generated.early) < maxEarlyNodes && n.Bound.Load() == nil {
		generated.early = append(generated.early, n)
	}
	generated.Unlock()
	if offers == nil {
		return nil
	}
	return offers.codeFor(p, n)
}

func (byType unitsByType) codeFor(p *Profile, n *plan.Node) (code []Engine) {
	generated.Lock()
	units := byType[innermost(n.Type)]
	generated.Unlock()
	if p.bindings == nil {
		p.bindings = boundUnits{}
	}
	for _, u := range units {
		if bound := p.bindings.(boundUnits).of(u, p); bound != nil {
			code = append(code, bound)
		}
	}
	return code
}

// boundUnits are what generated code is under one profile.
type boundUnits map[Unit]Engine

// of returns u under p, or nil if it is for another format.
func (b boundUnits) of(u Unit, p *Profile) Engine {
	if b[u] == nil {
		var sibling Engine
		for _, sibling = range b {
			break
		}
		if bound := u.Bind(p, sibling); bound != nil {
			b[u] = bound
		}
	}
	return b[u]
}

// Reference returns the back end that takes what generated code declines.
func (p *Profile) Reference() plan.Backend { return p.reference }

// Engine returns the profile's engine, or nil. It is for the methods of generated
// code's own Engine, during which no other is called.
func (p *Profile) Engine() Engine { return p.engine }
