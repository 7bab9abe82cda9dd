//go:build godwit.safe

package taggedengine

import "github.com/godwit-codec/godwit/internal/core"

// newEngine is nil, so the reference serves every type.
var newEngine func(*core.Profile) core.Engine
