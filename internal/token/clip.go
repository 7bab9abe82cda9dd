package token

import "github.com/godwit-codec/godwit/internal/fault"

// ClipSize is the most of a view that [Clip] looks at.
const ClipSize = 96

// Clip is [fault.Clip] for a view, of which it copies only the start.
func Clip(view []byte) string { return fault.Clip(string(view[:min(len(view), ClipSize)])) }
