package taggedtoken

import "math/bits"

// Signed writes the value of a signed Go type with no branch on its sign or its width.
// Its tables are for values that are not negative, and then for the others.
type Signed [2]struct {
	small      *[256]uint32 // as in Heads
	bias, flip uint64
	wide       [65]struct{ lead, size, shift uint8 } // by the length in bits of the argument plus bias
}

func (s *Signed) fill(positive, negative *Heads) {
	for i, h := range [...]*Heads{positive, negative} {
		t, form := &s[i], h.Wide
		t.small, t.bias, t.flip = &h.Small, h.Bias, h.Flip
		for length := range t.wide {
			if length > bits.Len64(form.Max) {
				form = form.Wider
			}
			t.wide[length].lead, t.wide[length].size, t.wide[length].shift = form.Lead, uint8(form.Size), form.Shift
		}
	}
}
