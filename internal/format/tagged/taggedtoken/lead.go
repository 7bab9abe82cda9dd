package taggedtoken

import (
	"math/bits"

	"github.com/godwit-codec/godwit/internal/mem"
)

// A QuickLead is a [Lead] as arithmetic, for the fast paths. Every kind of integer
// has FormUint here. Its value, like a length, is (argument ^ Xor) + Add, where a
// lead byte with no bytes after it has the argument 0.
type QuickLead struct {
	_        mem.Incomparable
	Xor, Add uint64
	// Beyond is the bit of the argument that puts an integer outside int64.
	Beyond uint64
	Form   Form
	Size   uint8 // of the lead byte and the argument
	// Shift leaves the argument of the word that follows the lead byte. Shift1 does
	// so after a shift by one, and is below 64 even if there is no argument.
	Shift, Shift1 uint8
	// IsInt says that an int holds every integer that starts with the lead byte.
	IsInt bool
}

// NoLead stands for a head that is not all at hand. It is of no form.
var NoLead QuickLead

func quickLeadOf(l Lead) QuickLead {
	const top, all = 1 << 63, ^uint64(0)
	q := QuickLead{Form: l.Form, Size: 1 + l.Width, Shift: 64 - 8*l.Width, Shift1: 63 - 8*l.Width, Beyond: top}
	switch l.Form {
	case FormComplement:
		q.Form, q.Xor = FormUint, all
	case FormMagnitude:
		q.Form, q.Xor, q.Add = FormUint, all, 1
	case FormSigned:
		sign := uint64(1) << (8*max(l.Width, 1) - 1)
		q.Form, q.Xor, q.Add, q.Beyond = FormUint, sign, -sign, 0
	}
	if l.Width == 0 {
		q.Xor, q.Add = 0, (uint64(l.Arg)^q.Xor)+q.Add
	}
	q.IsInt = q.Form == FormUint && 8*l.Width < bits.UintSize
	return q
}
