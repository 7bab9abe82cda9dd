// Package taggedengine runs plans for the tagged formats as bytecode.
package taggedengine

import (
	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/core"
	"github.com/godwit-codec/godwit/internal/format/tagged/taggedtoken"
	"github.com/godwit-codec/godwit/internal/plan"
)

// NewDriver returns the driver of the tagged format that spec describes under each set of options.
func NewDriver(traits plan.Traits, spec func(*config.Config) taggedtoken.Spec) *core.Driver {
	d, own := &core.Driver{Traits: traits, NewEngine: newEngine}, traits.Own
	d.Traits.TagKeys = append(append([]string{"godwit"}, traits.TagKeys...), "codec", "json")
	d.Traits.Own = func(b *plan.Builder, n *plan.Node) bool { return taggedtoken.ExtKeys(b, n) || own != nil && own(b, n) }
	d.Traits.KeyBytes = func(f *plan.Field) []byte { return tablesOf(core.ProfileOf(f.Node.Planner)).AppendKey(nil, f) }
	d.Tokens = func(p *core.Profile) core.Tokens {
		return &taggedtoken.Tokens{Tables: taggedtoken.NewTables(spec(&p.Config))}
	}
	return d
}

func tablesOf(p *core.Profile) *taggedtoken.Tables { return p.Tokens.(*taggedtoken.Tokens).Tables }
