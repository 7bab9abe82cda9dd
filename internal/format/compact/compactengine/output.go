//go:build !godwit.safe

package compactengine

import (
	"github.com/godwit-codec/godwit/internal/format/compact/compacttoken"
	"github.com/godwit-codec/godwit/internal/format/compact/compactwire"
	"github.com/godwit-codec/godwit/internal/mem"
)

const (
	// shortString is the most bytes that are copied without a loop. Their length is one byte.
	shortString = 63
	// mediumString is the most bytes that a loop copies sooner than a call does.
	mediumString = 256
	// stepRoom is more than a step writes without asking for room again. Stores
	// are as wide as is quickest, so may reach past the step's last byte.
	stepRoom = 80
)

// An output is the buffer of one call. Its cursor travels apart from it, as a
// pointer in a register, and never reaches the buffer's end.
type output struct {
	limit mem.Pointer // the last cursor that has stepRoom
	buf   []byte      // only its start and its capacity count; the cursor gives the length
	w     *compacttoken.Writer
}

// resume takes b as the output so far, and returns a cursor that has stepRoom.
func (o *output) resume(b []byte) mem.Pointer {
	if cap(b)-len(b) < stepRoom {
		b = o.w.Grow(b, stepRoom)
	}
	return o.adopt(b)
}

// adopt is [output.resume] for a b that has stepRoom.
func (o *output) adopt(b []byte) mem.Pointer {
	o.buf, o.limit = b, mem.Add(mem.Data(b), cap(b)-stepRoom)
	return mem.End(b)
}

// bytes returns the output up to the cursor.
func (o *output) bytes(at mem.Pointer) []byte { return o.buf[:mem.Distance(mem.Data(o.buf), at)] }

// putContent writes data at a cursor that may lack stepRoom. A stream gets it in pieces.
func (o *output) putContent(at mem.Pointer, data []byte) mem.Pointer {
	const piece = 64 << 10
	if len(data) <= mem.Distance(at, o.limit) {
		mem.Copy(at, mem.Data(data), len(data))
		return mem.Add(at, len(data))
	}
	w, b := o.w, o.bytes(at)
	for w.Sink != nil && len(data) > cap(b)-len(b) {
		n := min(len(data), piece)
		b, data = append(w.Grow(b, n), data[:n]...), data[n:]
	}
	if len(data) > cap(b)-len(b) {
		b = w.Grow(b, len(data)+stepRoom)
	}
	return o.resume(append(b, data...))
}

func putByte(at mem.Pointer, c byte) mem.Pointer {
	mem.Store8(at, 0, c)
	return mem.Add(at, 1)
}

// putLength writes the length of a string, a slice or a map.
func putLength(at mem.Pointer, n int) mem.Pointer {
	x := uint(n) << 1
	for ; x >= 0x80; x >>= 7 {
		at = putByte(at, byte(x)|0x80)
	}
	return putByte(at, byte(x))
}

// put21 writes the varint x, which is below 1<<21.
func put21(at mem.Pointer, x uint64) mem.Pointer {
	second, third := uint32(x+(1<<21-1<<7))>>21, uint32(x+(1<<21-1<<14))>>21 // 1 if there is such a byte
	mem.Store32(at, 0, compactwire.Spread28(x)|second<<7|third<<15)
	return mem.Add(at, int(1+second+third))
}

// put35 writes the varint x, which is from 1<<21 to below 1<<35.
func put35(at mem.Pointer, x uint64) mem.Pointer {
	fifth := (x + (1<<35 - 1<<28)) >> 35
	mem.Store64(at, 0, uint64(compactwire.Spread28(x))|0x808080|fifth<<31|x>>28<<32)
	return mem.Add(at, int(4+fifth))
}

// put28 writes the first four bytes of a varint x that has more.
func put28(at mem.Pointer, x uint64) mem.Pointer {
	mem.Store32(at, 0, compactwire.Spread28(x)|0x80808080)
	return mem.Add(at, 4)
}
