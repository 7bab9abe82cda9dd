// Package format makes the public formats from their drivers. Its sub-folders are
// the four families, each with a stateless wire package, a token package that
// defines bytes and errors, and an engine that holds the driver and the bytecode. Beside them
// is what more than one family needs.
package format

import (
	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/internal/core"
	"github.com/godwit-codec/godwit/internal/format/adapt"
	"github.com/godwit-codec/godwit/internal/plan"
)

// New returns the format that d defines, in which godwit.Selfer has its meaning.
func New(d *core.Driver) godwit.Format {
	d.Selfer, d.Adapters = plan.RuleOf[godwit.Codec[struct{}]], adapt.Rules(&d.Traits)
	return godwit.Format(core.NewFormat(d))
}
