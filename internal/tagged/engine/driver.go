// Package engine runs plans for the tagged formats as bytecode.
package engine

import (
	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/core"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/tagged"
	"github.com/godwit-codec/godwit/internal/token"
)

// NewFormat returns the tagged format that spec describes under each set of options.
func NewFormat(traits plan.Traits, spec func(*config.Config) tagged.Spec) core.Format {
	traits.TagKeys = append(append([]string{"godwit"}, traits.TagKeys...), "codec", "json")
	traits.KeyBytes = func(f *plan.Field) []byte { return appendKey(nil, dialectOf(core.ProfileOf(f.Node.Planner)), f) }
	return core.NewFormat(&core.Driver{
		Traits:    traits,
		Prepare:   func(c *config.Config) any { return tagged.NewDialect(spec(c)) },
		NewWriter: func(p *core.Profile) token.Writer { return &tagged.Writer{Dialect: dialectOf(p)} },
		NewReader: func(p *core.Profile) token.Reader { return &tagged.Reader{Dialect: dialectOf(p)} },
		NewEngine: newEngine,
	})
}

func dialectOf(p *core.Profile) *tagged.Dialect { return p.Shared.(*tagged.Dialect) }

// appendKey appends the key of f as it is written without symbols.
func appendKey(b []byte, d *tagged.Dialect, f *plan.Field) []byte {
	if f.Numbered {
		return d.AppendInt(b, f.Number)
	}
	return d.AppendString(b, f.Name)
}
