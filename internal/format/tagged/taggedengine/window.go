//go:build !godwit.safe

package taggedengine

import (
	"github.com/godwit-codec/godwit/internal/format/tagged/taggedtoken"
	"github.com/godwit-codec/godwit/internal/mem"
)

// A lead is a taggedtoken.Lead as arithmetic. Every kind of integer has FormUint
// here, and is (argument ^ xor) + add.
type lead struct {
	xor, add uint64
	// beyond is the bit of the argument that puts an integer outside int64.
	beyond uint64
	form   taggedtoken.Form
	size   uint8 // of the lead byte and the argument
	shift  uint8 // leaves the argument of the 8 bytes after the lead byte
}

func leadOf(l taggedtoken.Lead) lead {
	const top, all = 1 << 63, ^uint64(0)
	d := lead{form: l.Form, size: 1 + l.Width, shift: 64 - 8*l.Width, beyond: top}
	switch l.Form {
	case taggedtoken.FormComplement:
		d.form, d.xor = taggedtoken.FormUint, all
	case taggedtoken.FormMagnitude:
		d.form, d.xor, d.add = taggedtoken.FormUint, all, 1
	case taggedtoken.FormSigned:
		sign := uint64(1) << (8*max(l.Width, 1) - 1)
		d.form, d.xor, d.add, d.beyond = taggedtoken.FormUint, sign, -sign, 0
	}
	if l.Width == 0 {
		d.xor, d.add = 0, (uint64(l.Arg)^d.xor)+d.add
	}
	return d
}

// window is how many bytes a step may load from its start: a key and a head.
const window = 48

// tail returns a window for offset i, which is less than a window from the
// input's end. It is a copy of the last bytes with slack after them, so loads
// stay wide and inside an object; what they find there is never believed,
// since each step checks its end against the input's length.
func tail(r *taggedtoken.Reader, i int) mem.Pointer {
	if r.TailEnd != len(r.Buf) {
		fillTail(r)
	}
	return mem.Add(mem.Pointer(&r.Tail), window-(len(r.Buf)-i))
}

func fillTail(r *taggedtoken.Reader) {
	r.TailEnd = len(r.Buf)
	if len(r.Buf) >= window {
		*(*[window]byte)(r.Tail[:]) = [window]byte(r.Buf[len(r.Buf)-window:])
	} else {
		copy(r.Tail[window-len(r.Buf):], r.Buf)
	}
}

// windowAt returns the address from which offset i may be read.
func windowAt(r *taggedtoken.Reader, i int) mem.Pointer {
	if i+window <= len(r.Buf) {
		return mem.Add(mem.Data(r.Buf), i)
	}
	return tail(r, i)
}
