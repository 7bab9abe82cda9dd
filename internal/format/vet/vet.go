// Package vet serves the options that allow only a part of a format:
// godwit.RequireCanonical, and CBOR's refusals and profiles. Only they reach it.
package vet

import (
	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/core"
	"github.com/godwit-codec/godwit/internal/fast"
	"github.com/godwit-codec/godwit/internal/format/tagged/cborwire"
	"github.com/godwit-codec/godwit/internal/format/tagged/taggedvet"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/token"
	"github.com/godwit-codec/godwit/internal/walk"
)

// Option returns the option that sets flag.
func Option(flag config.Flags) config.Option {
	return config.SetWith(flag, func(c *config.Config) { c.Vetting = vetting{} })
}

// vetting implements core.Vetting.
type vetting struct{}

func (vetting) IsFeature() {}

func (vetting) Imply(t *plan.Traits, c *config.Config) {
	switch {
	case t.Name == cborwire.Name && c.Has(cborwire.Profiles):
		c.Flags |= config.Canonical | config.ValidateUTF8
		c.Sorting, c.UTF8 = walk.Sorting{}, fast.UTF8
	case t.Positional && c.Has(config.RequireCanonical):
		c.Flags |= config.RejectDuplicateKeys
		c.Uniqueness = walk.Uniqueness{}
	}
}

func (vetting) VetterOf(p *core.Profile) core.Vetter {
	if p.Driver.Traits.Positional && p.Config.Has(config.RequireCanonical) {
		return byReference{}
	}
	return taggedvet.New(p)
}

// byReference is the Vetter of a format that cannot be looked over without a Go type.
// Its Reader and its reference know the rules, so no fast path may read.
type byReference struct{}

func (byReference) GuardEncoder(*core.Encoder) {}

func (byReference) GuardDecoder(d *core.Decoder) {
	reference := d.Profile.Reference()
	d.Flat, d.Code, d.Generated = nil, nil, false
	d.Run = func(r token.Reader, v core.Ref) error { return reference.Decode(r, d.Node, d.Value(v)) }
}
