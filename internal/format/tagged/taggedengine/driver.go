// Package taggedengine runs plans for the tagged formats as bytecode.
package taggedengine

import (
	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/core"
	"github.com/godwit-codec/godwit/internal/format/tagged/taggedtoken"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/token"
)

// NewFormat returns the tagged format that spec describes under each set of options.
func NewFormat(traits plan.Traits, spec func(*config.Config) taggedtoken.Spec) core.Format {
	traits.TagKeys = append(append([]string{"godwit"}, traits.TagKeys...), "codec", "json")
	traits.KeyBytes = func(f *plan.Field) []byte { return tablesOf(core.ProfileOf(f.Node.Planner)).AppendKey(nil, f) }
	return core.NewFormat(&core.Driver{
		Traits:    traits,
		Prepare:   func(c *config.Config) any { return taggedtoken.NewTables(spec(c)) },
		NewWriter: func(p *core.Profile) token.Writer { return &taggedtoken.Writer{Tables: tablesOf(p)} },
		NewReader: func(p *core.Profile) token.Reader { return &taggedtoken.Reader{Tables: tablesOf(p)} },
		NewEngine: newEngine,
	})
}

func tablesOf(p *core.Profile) *taggedtoken.Tables { return p.Shared.(*taggedtoken.Tables) }
