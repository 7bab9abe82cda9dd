//go:build godwit.safe

package kvengine

import "github.com/godwit-codec/godwit/internal/core"

// This build has no engine.
var newEngine func(*core.Profile) core.Engine
