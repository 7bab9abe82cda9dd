package fast

import (
	"math/bits"

	"github.com/godwit-codec/godwit/internal/mem"
)

// Nesting measures how deep a back end is in a value. After a hard error it
// means nothing, and whoever starts the next value resets it.
//
// A loop that keeps the depth in a register sets Depth when it hands a value over.
type Nesting struct {
	_ mem.Incomparable
	// Depth counts the arrays, maps and tags around the current value.
	Depth int
	// Hops counts the hooks and the pointers in interfaces around it, which can
	// form a cycle that has no depth.
	Hops int
	// Headed says that a value around it is led by its format's header, so that
	// the current one is not.
	Headed bool
}

// Allows reports whether a container may start here, where at most limit may nest.
func (n *Nesting) Allows(limit int) bool { return n.Depth < limit }

// TryEnter counts a container, if at most limit then nest.
func (n *Nesting) TryEnter(limit int) bool {
	if !n.Allows(limit) {
		return false
	}
	n.Descend(1)
	return true
}

// Descend counts levels of containers that the caller has found to be allowed.
func (n *Nesting) Descend(levels int) { n.Depth += levels }

// Ascend undoes [Nesting.Descend].
func (n *Nesting) Ascend(levels int) { n.Depth -= levels }

// Leave ends the innermost container.
func (n *Nesting) Leave() { n.Ascend(1) }

// TryHop counts a step that has no depth. Each of the limit levels may have two
// such steps, as a hook inside an interface has, as far as the stack has room.
func (n *Nesting) TryHop(limit int) bool {
	n.Hops++
	return n.Hops <= 2*limit+16 && (bits.UintSize == 64 || n.Hops+n.Depth <= maxSteps32)
}

// maxSteps32 bounds levels and hops together where Go lets a stack grow to 128 MiB, not 512.
const maxSteps32 = 40_000

// Unhop ends the innermost such step.
func (n *Nesting) Unhop() { n.Hops-- }

// Single is the count that runs a program on one value that is no element, and so
// has no index in an error's path.
const Single = -1
