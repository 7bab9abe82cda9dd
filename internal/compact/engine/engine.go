// Package engine runs plans for the compact format as bytecode.
package engine

import "github.com/godwit-codec/godwit/internal/compact/reference"

// Format is the compact format.
var Format = reference.NewFormat(nil)
