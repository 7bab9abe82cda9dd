package taggedtoken

import (
	"math/bits"

	"github.com/godwit-codec/godwit/internal/mem"
)

// Integers writes the heads of the classes Unsigned, Positive and Negative with no branch
// on the class or the width, which in a list of numbers are hard to predict.
type Integers [Negative + 1]integerForms

type integerForms struct {
	_          mem.Incomparable
	small      *[256]uint32 // as in Heads
	bias, flip uint64
	wide       [65]integerForm // by the length in bits of the argument plus bias
}

type integerForm struct{ lead, size, shift uint8 }

func (s *Integers) fill(heads *[classes]Heads) {
	for class := range s {
		t, h := &s[class], &heads[class]
		t.small, t.bias, t.flip = &h.Small, h.Bias, h.Flip
		form := h.Wide
		for length := range t.wide {
			if length > bits.Len64(form.Max) {
				form = form.Wider
			}
			t.wide[length].lead, t.wide[length].size, t.wide[length].shift = form.Lead, uint8(form.Size), form.Shift
		}
	}
}
