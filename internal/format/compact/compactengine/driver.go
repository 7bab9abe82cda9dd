// Package compactengine runs plans for the compact format as bytecode. One kind of
// program serves four loops: writing bytes, reading them, and calling a
// BinaryWriter or a BinaryReader. Each holds only fast paths, and hands any other node and every
// failure to package compactwalk.
package compactengine

import (
	"github.com/godwit-codec/godwit/internal/core"
	"github.com/godwit-codec/godwit/internal/format/compact/compactwalk"
)

// NewDriver returns the driver of the compact format.
func NewDriver() *core.Driver { return compactwalk.NewDriver(newEngine) }
