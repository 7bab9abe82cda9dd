//go:build godwit.safe

package jsonengine

import "github.com/godwit-codec/godwit/internal/core"

// newEngine is nil, so the reference serves every type.
var newEngine func(*core.Profile) core.Engine
