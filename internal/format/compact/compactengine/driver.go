// Package compactengine runs plans for the compact format as bytecode. One kind of
// program serves four loops: writing bytes, reading them, and calling a
// BinaryWriter or a BinaryReader. Each holds only fast paths, and hands any other node and every
// failure to package reference.
package compactengine

import "github.com/godwit-codec/godwit/internal/format/compact/compactwalk"

// Format is the compact format.
var Format = compactwalk.NewFormat(newEngine)
