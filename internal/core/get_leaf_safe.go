//go:build godwit.safe

package core

import (
	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/token/route"
)

// GetLeaf does nothing in this build, which has only the reference.
func GetLeaf(*plan.Node, *config.Config, []byte, *route.Path, Ref) (_ route.Progress, done bool) {
	return untried, false
}
