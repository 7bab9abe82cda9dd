//go:build godwit.safe

package compactengine

import (
	"github.com/godwit-codec/godwit/internal/core"
	"github.com/godwit-codec/godwit/internal/format/compact/compacttoken"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/token"
)

// newEngine is nil, so the reference serves every type.
var newEngine func(*core.Profile) core.Engine

// Serializer returns nil in this build.
func Serializer[T any](*plan.Node, func(compacttoken.BinaryWriter, *T) error) func(compacttoken.BinaryWriter, *T) error {
	return nil
}

// Deserializer returns nil in this build.
func Deserializer(*plan.Node) func(token.Reader, core.Ref) error { return nil }
