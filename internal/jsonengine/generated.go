//go:build !godwit.safe

package jsonengine

// This file lends parts of the engine to generated code, which keeps its cursor
// in a local as the engine does.

// SortKeys puts order, which starts as 0, 1, 2 and so on, in the order of keys.
func SortKeys(order []uint64, keys []string) { sortKeys(order, keys) }

// StringAt reads the string whose opening quote is at i, and returns its end, or 0.
func (r *Reader) StringAt(p *string, i int) int { return r.string(p, i) }
