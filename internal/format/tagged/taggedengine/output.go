//go:build !godwit.safe

package taggedengine

import (
	"math"

	"github.com/godwit-codec/godwit/internal/format/tagged/taggedtoken"
	"github.com/godwit-codec/godwit/internal/mem"
)

const (
	maxHead     = 9
	shortString = 64
	// longString is the most bytes that a loop copies sooner than a call does.
	longString = 512
	// shortList is the most elements that get no loop of their own, whatever their kind.
	shortList = 15
	// beyondASCII is the bits of a word that no ASCII has.
	beyondASCII = 0x8080808080808080
	// stepRoom is more than a step writes without asking for room again. Stores
	// are as wide as is quickest, so may reach past the step's last byte.
	stepRoom = maxLiteral + maxHead + max(shortString, (maxUnrolled-1)*maxHead) + 7
)

// An output is the buffer of one call. Its cursor travels apart from it, as a
// pointer in a register, and never reaches the buffer's end.
type output struct {
	limit mem.Pointer // the last cursor that has stepRoom
	buf   []byte      // only its start and its capacity count; the cursor gives the length
	w     *taggedtoken.Writer
	given uint64 // the runs for an opPart
}

// resume takes b as the output so far, and returns a cursor that has stepRoom.
func (o *output) resume(b []byte) mem.Pointer {
	if cap(b)-len(b) < stepRoom {
		b = o.w.Grow(b, stepRoom)
	}
	return o.start(b)
}

// start is resume for a b that has the room.
func (o *output) start(b []byte) mem.Pointer {
	o.buf, o.limit = b, mem.Add(mem.Data(b), cap(b)-stepRoom)
	return mem.Add(mem.Data(b), len(b))
}

// bytes returns the output up to the cursor.
func (o *output) bytes(at mem.Pointer) []byte { return o.buf[:mem.Distance(mem.Data(o.buf), at)] }

func putByte(at mem.Pointer, b byte) mem.Pointer {
	mem.Store8(at, 0, b)
	return mem.Add(at, 1)
}

// putSmall stores the head for an argument below 256, and returns its end.
func putSmall(at mem.Pointer, h *taggedtoken.Heads, arg uint64) mem.Pointer {
	head := h.Small[uint8(arg)]
	mem.Store32(at, 0, head)
	return mem.Add(at, int(head>>24))
}

// putFixed stores a lead byte and an argument of a width that the compiler knows.
func putFixed(at mem.Pointer, lead byte, arg uint64, width int) mem.Pointer {
	mem.Store8(at, 0, lead)
	mem.StoreBig64(at, 1, arg<<(64-8*width))
	return mem.Add(at, 1+width)
}

// putWide is putSmall for any larger argument, outside the class Negative.
func putWide(at mem.Pointer, h *taggedtoken.Heads, arg uint64) mem.Pointer {
	// A search whose branches are predicted beats indexing by bit length, which
	// makes every later store wait for its address.
	form := h.Wide
	for arg > form.Max {
		form = form.Wider
	}
	mem.StoreBig64(at, 1, arg<<(form.Shift&63))
	mem.Store8(at, 0, form.Lead)
	return mem.Add(at, form.Size)
}

// putFlipped is putWide for any class.
func putFlipped(at mem.Pointer, h *taggedtoken.Heads, arg uint64) mem.Pointer {
	form := h.Wide
	for arg += h.Bias; arg > form.Max; {
		form = form.Wider
	}
	mem.StoreBig64(at, 1, (arg^h.Flip)<<(form.Shift&63))
	mem.Store8(at, 0, form.Lead)
	return mem.Add(at, form.Size)
}

// putHead stores the head for any argument of any class.
func putHead(at mem.Pointer, h *taggedtoken.Heads, arg uint64) mem.Pointer {
	if arg <= math.MaxUint8 {
		return putSmall(at, h, arg)
	}
	return putFlipped(at, h, arg)
}
