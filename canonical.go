package godwit

import (
	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/format/vet"
)

// RequireCanonical fails with [ErrSyntax] on binary input that is not as [Canonical]
// writes it, in a skipped value and a [Raw] too: a number or a length in a longer form
// than it needs, keys out of order, a time in another form. A repeated key is
// [ErrDuplicateKey]. It has no effect on JSON and kv.
//
// It judges the bytes, not whether they suit the target; for that, see [Strict].
func RequireCanonical() Option { return Option(vet.Option(config.RequireCanonical)) }
