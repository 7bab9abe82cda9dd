//go:build !godwit.safe

package compactengine

import (
	"math"
	"slices"
	"time"

	"github.com/godwit-codec/godwit/internal/fast"
	"github.com/godwit-codec/godwit/internal/format/compact/compactwire"
	"github.com/godwit-codec/godwit/internal/mem"
)

// isFlat reports whether readFlat suits the values of c, which are then a few scalars.
func (c *program) isFlat() bool {
	steps := c.code[:len(c.code)-1]
	return c.only == opEnd && len(steps) <= fast.FlatStrings && c.stride <= math.MaxInt32 &&
		!slices.ContainsFunc(steps, func(st step) bool { return !st.op.isIn(opBool, opText) && st.op != opTime })
}

// readFlat is core.Decoder.Flat.
func (c *program) readFlat(b []byte, p mem.Pointer) bool {
	if len(b) > fast.FlatInput {
		return false
	}
	var texts fast.FlatTexts
	pos := 0
	for st := c.first; st.op != opEnd; st = st.next() {
		if pos >= len(b) {
			return false
		}
		switch op, v, lead := st.op, mem.Add(p, st.offset), b[pos]; {
		case op.isIn(opInt16, opText):
			x, end := uint64(lead), pos+1
			if lead >= 0x80 {
				x, end = compactwire.VarintAt(b, pos)
			}
			if end < 0 || op < opString && !st.storeVarint(v, x) {
				return false
			}
			pos = end
			if op >= opString {
				size := lengthOf(x)
				if size > uint64(len(b)-pos) || op == opText && !fast.ValidUTF8(b[pos:pos+int(size)]) {
					return false
				}
				texts.Add(st.offset, pos, int(size))
				pos += int(size)
			}
		case op == opBool && lead <= 1, op == opInt8, op == opUint8:
			*(*byte)(v), pos = lead, pos+1
		case op == opFloat64 && len(b)-pos >= 8:
			*(*uint64)(v), pos = mem.Load64(mem.Data(b), pos), pos+8
		case op == opFloat32 && len(b)-pos >= 4:
			*(*uint32)(v), pos = mem.Load32(mem.Data(b), pos), pos+4
		case op == opTime:
			pos = readUTC(b, pos, (*time.Time)(v))
			if pos == 0 {
				return false
			}
		default:
			return false
		}
	}
	if pos != len(b) {
		return false
	}
	texts.Keep(b, p)
	return true
}
