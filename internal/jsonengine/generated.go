//go:build !godwit.safe

package jsonengine

// This file lends parts of the engine to generated code, which keeps its cursor
// in a local as the engine does.

// StringAt reads the string whose opening quote is at i, and returns its end, or 0.
func (r *Reader) StringAt(p *string, i int) int { return r.string(p, i) }
