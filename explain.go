package godwit

import (
	"github.com/godwit-codec/godwit/internal/core"
	"github.com/godwit-codec/godwit/internal/tool/explain"
)

// Explain describes how c serializes T: the key, options and hook of each field,
// the fields that are left out and why, and the bytecode for both directions.
// The text is for people, and its layout may change.
func (c *Codec[T]) Explain() string {
	if c.handle.Node() == nil {
		return c.handle.Misuse().Error()
	}
	return explain.Type(core.ProfileOf(c.handle.Node().Planner), c.handle.Node().Type)
}
