// Package compactwalk is the compact format's plain back end: a walk of a plan
// with reflect, which defines what the engine and generated code must do. As
// package walk does, it handles one node and hands the children back.
package compactwalk

import (
	"reflect"
	"sync"
	"sync/atomic"

	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/core"
	"github.com/godwit-codec/godwit/internal/format/compact/compacttoken"
	"github.com/godwit-codec/godwit/internal/format/compact/described"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/token"
)

// NewDriver returns the driver of the compact format, with the given engine or none.
func NewDriver(newEngine func(*core.Profile) core.Engine) *core.Driver {
	return &core.Driver{
		Traits: plan.Traits{
			Name: "compact", TagKeys: []string{"godwit", "codec", "json"},
			Positional: true, Fields: plan.PositionalFields, LeastSize: compacttoken.MinSize,
		},
		Tokens:    newShared,
		NewEngine: newEngine,
		Reference: backend{},
		Headers: func(c *config.Config) core.Headers {
			if c.Has(config.Fingerprint) {
				return core.HeadersBy(fingerprintOf)
			}
			return nil
		},
	}
}

// shared is what the nodes of one profile have in common, and its core.Tokens.
type shared struct {
	dynamic, selfers *described.Codec
	// calling returns the profile whose every node runs on the reference, and
	// so can drive a BinaryWriter or a BinaryReader.
	calling func() *core.Profile
	// inForms has that profile's nodes for those that a tag gave a form, which no type leads to.
	inForms sync.Map
	// past is the profile's *past, once it has been asked for.
	past atomic.Value
}

func newShared(p *core.Profile) core.Tokens {
	return &shared{dynamic: described.ForAny(p), selfers: described.ForSelfers(p), calling: sync.OnceValue(func() *core.Profile {
		c := p.Config
		c.Flags |= config.Reference | config.NoGenerated
		if c == p.Config {
			return p
		}
		return core.NewProfile(p.Driver, c)
	})}
}

func (*shared) NewWriter(*config.Config) token.Writer { return new(compacttoken.Writer) }
func (*shared) NewReader() token.Reader               { return new(compacttoken.Reader) }

func sharedOf(n *plan.Node) *shared { return core.ProfileOf(n.Planner).Tokens.(*shared) }

// CodecOf returns the codec of a node whose values describe themselves.
func CodecOf(n *plan.Node) *described.Codec {
	if n.Kind == plan.Custom {
		return sharedOf(n).selfers
	}
	return sharedOf(n).dynamic
}

type backend struct{}

func (backend) Encode(w token.Writer, n *plan.Node, v reflect.Value) error {
	return Encode(w.(*compacttoken.Writer), n, v)
}

func (backend) Decode(r token.Reader, n *plan.Node, v reflect.Value) error {
	return Decode(r.(*compacttoken.Reader), n, v)
}

// addr returns the address of v, whose underlying type is T's. Going through it
// keeps the bits of a 32-bit NaN, which reflect would widen.
func addr[T any](v reflect.Value) *T {
	return mem.AddrOf[T](v)
}
