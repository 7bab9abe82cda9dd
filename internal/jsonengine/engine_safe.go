//go:build godwit.safe

package jsonengine

import "github.com/godwit-codec/godwit/internal/core"

// This build has no engine, and so none of its state.

var newEngine func(*core.Profile) core.Engine

type (
	encodeScratch struct{}
	decodeScratch struct{}
)

// Only the engine touches these fields, and this build leaves it out.
var _, _ = Writer{}.scratch, Reader{}.scratch
