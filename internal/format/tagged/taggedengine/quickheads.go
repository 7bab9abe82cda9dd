//go:build !godwit.safe

package taggedengine

import (
	"math"

	"github.com/godwit-codec/godwit/internal/format/tagged/taggedtoken"
	"github.com/godwit-codec/godwit/internal/mem"
)

// quickHeads are the heads of one class, with what lets a step write the usual ones without
// the table. The size of such a head follows from a branch, so the next store need not
// wait for a load to learn its address.
type quickHeads struct {
	_      mem.Incomparable
	inLead uint64 // an argument below this is added to zero, and that is the whole head
	zero   byte
	sized  byte // leads an argument of one byte
	// doubles says that larger arguments take 2, 4 or 8 bytes, after the next three lead bytes.
	doubles bool
	// The longest texts that runPlain writes after sized or the next lead byte, without a loop and with one, or -1.
	shortSized, longSized int
	heads                 *taggedtoken.Heads
}

func quickHeadsOf(h *taggedtoken.Heads) quickHeads {
	q := quickHeads{
		zero: byte(h.Small[0]), sized: byte(h.Small[math.MaxUint8]), doubles: true,
		shortSized: shortString, longSized: math.MaxUint8, heads: h,
	}
	for q.inLead < math.MaxUint8 && h.Small[q.inLead] == 1<<24|uint32(q.zero)+uint32(q.inLead) {
		q.inLead++
	}
	for arg := q.inLead; arg <= math.MaxUint8; arg++ {
		if h.Small[arg] != 2<<24|uint32(arg)<<8|uint32(q.sized) {
			q.shortSized, q.longSized = -1, -1
		}
	}
	if q.longSized > 0 && h.Wide.Lead == q.sized+1 && h.Wide.Size == 3 {
		q.longSized = longString
	}
	for form, k := h.Wide, 1; form != nil && q.doubles; form, k = form.Wider, k+1 {
		q.doubles = form.Lead == q.sized+byte(k) && form.Size == 1+1<<k && form.Max == math.MaxUint64>>(64-8<<k)
	}
	return q
}
