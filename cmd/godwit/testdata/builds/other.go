//go:build other

package builds

type (
	Handle string
	Alias  = struct{ N int }
	State  struct{ Other []string }
)

const slots = 1

// The output would otherwise give this name to an import.
var genrt int
