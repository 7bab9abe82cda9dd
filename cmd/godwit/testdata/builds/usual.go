//go:build !other

package builds

type (
	Handle int
	Alias  = string
	State  struct{ Usual int }
	Usual  struct{ N int }
)

const slots = 2

var _ Box[Usual]
