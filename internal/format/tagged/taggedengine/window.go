//go:build !godwit.safe

package taggedengine

import (
	"github.com/godwit-codec/godwit/internal/format/tagged/taggedtoken"
	"github.com/godwit-codec/godwit/internal/mem"
)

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
	copyTail((*[window]byte)(r.Tail[:]), r.Buf)
}

// copyTail fills the end of tail with that of b.
func copyTail(tail *[window]byte, b []byte) {
	copy(tail[max(window-len(b), 0):], b[max(len(b)-window, 0):])
}

// windowAt returns the address from which offset i may be read.
func windowAt(r *taggedtoken.Reader, i int) mem.Pointer {
	if i+window <= len(r.Buf) {
		return mem.Add(mem.Data(r.Buf), i)
	}
	return tail(r, i)
}
