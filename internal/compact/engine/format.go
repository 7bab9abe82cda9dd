// Package engine runs plans for the compact format as bytecode. One kind of
// program serves four loops: writing bytes, reading them, and calling a
// BinaryWriter or a BinaryReader. Each holds only fast paths, and hands any other node and every
// failure to package reference.
package engine

import "github.com/godwit-codec/godwit/internal/compact/reference"

// Format is the compact format.
var Format = reference.NewFormat(newEngine)
