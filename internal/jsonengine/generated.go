//go:build !godwit.safe

package jsonengine

// This file lends parts of the engine to generated code, which keeps its cursor
// in a local as the engine does.

// StringAt reads the string whose opening quote is at i, and which is plain up
// to plainEnd. It returns its end, or 0.
func (r *Reader) StringAt(p *string, i, plainEnd int) int {
	if data := r.Buf; plainEnd < len(data) && data[plainEnd] == '"' && !r.Aliases && r.spend(int64(plainEnd-(i+1))) {
		*p = r.Slab.String(data[i+1:plainEnd], r.rest(i))
		return plainEnd + 1
	}
	r.Pos = i
	s, err := r.stringAfter(plainEnd)
	if err != nil {
		return 0
	}
	*p = s
	return r.Pos
}

// Rest returns how much of the input from i on a slab should be sized for.
func (r *Reader) Rest(i int) int { return r.rest(i) }
