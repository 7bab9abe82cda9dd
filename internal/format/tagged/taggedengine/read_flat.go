//go:build !godwit.safe

package taggedengine

import (
	"math"
	"time"

	"github.com/godwit-codec/godwit/internal/fast"
	"github.com/godwit-codec/godwit/internal/format/tagged/taggedtoken"
	"github.com/godwit-codec/godwit/internal/mem"
)

// A small message that is one struct of scalars takes less time to read than a Reader
// takes to borrow and set up. So it is first tried with no Reader, and no errors.

// isFlat reports whether readFlat suits the values of c.
func (c *readProgram) isFlat() bool {
	if c.keyed == nil || c.first != c.keyed || c.deepest < 0 || len(c.fields) > fast.FlatStrings || c.size > math.MaxInt32 {
		return false
	}
	for s := c.keyed; s != s.next; s = s.next {
		isScalar := s.op >= opBool && s.op <= opFloat64 && s.op != opFloat32
		if s.keySize == 0 || !isScalar && s.op != opString && (s.op != opTime || c.QuickTime == nil) {
			return false
		}
	}
	return true
}

// readFlat is core.Decoder.Flat. It takes the fields in order and in their usual forms.
func (c *readProgram) readFlat(b []byte, p mem.Pointer) bool {
	if len(b) == 0 || len(b) > fast.FlatInput {
		return false
	}
	var tail [2 * window]byte
	copyTail((*[window]byte)(tail[:]), b)
	head := &c.Quick[b[0]]
	i, left := int(head.Size), head.Add
	if head.Size == 2 && len(b) > 1 {
		left = uint64(b[1])
	}
	if head.Form != taggedtoken.FormMap || head.Size > 2 || c.required != 0 && left != uint64(len(c.fields)) {
		return false
	}
	var texts fast.FlatTexts
	for s := c.keyed; left > 0; s = s.next {
		if s.field == nil || i >= len(b) {
			return false
		}
		var w mem.Pointer
		if rest := len(b) - i; rest >= window {
			w = mem.Add(mem.Data(b), i)
		} else {
			w = mem.Add(mem.Pointer(&tail), window-rest)
		}
		if !s.matches(w, 0) || !s.matches(w, 1) || s.keySize > 16 && (!s.matches(w, 2) || !s.matches(w, 3)) {
			continue // the field may have been left out
		}
		w, i, left = mem.Add(w, s.keySize), i+s.keySize, left-1
		lead, v := mem.Load8(w, 0), mem.Add(p, s.offset)
		switch l := &s.leads[lead]; {
		case i+int(l.Size) > len(b):
			return false
		case s.op == opString:
			size, start := l.Argument(w), i+int(l.Size)
			if l.Form != taggedtoken.FormString || size > fast.FlatInput || start+int(size) > len(b) || s.checks && !c.utf8.Valid(b[start:start+int(size)]) {
				return false
			}
			texts.Add(s.offset, start, int(size))
			i = start + int(size)
		case s.span != 0:
			x, ok := l.Integer(w)
			if l.Form != taggedtoken.FormUint || !ok || x-s.min > s.span {
				return false
			}
			if s.span > math.MaxUint32 {
				*(*uint64)(v) = x
			} else {
				storeNarrow(v, x, s.span)
			}
			i += int(l.Size)
		case s.op == opBool && lead-s.lead <= 1:
			*(*uint8)(v) = lead - s.lead
			i++
		case s.op == opFloat64 && lead == s.lead:
			*(*uint64)(v) = mem.LoadBig64(w, 1)
			i += maxHead
		case s.op == opTime && c.Stamp[0] != 0:
			seconds, nanoseconds, size := taggedtoken.StampAt(w, &c.Stamp)
			if size == 0 || i+size > len(b) {
				return false
			}
			*(*time.Time)(v), i = time.Unix(int64(seconds), int64(nanoseconds)).UTC(), i+size
		case s.op == opTime && len(b)-i >= taggedtoken.QuickTimeSize:
			t, size := c.QuickTime(b[i:])
			if size == 0 {
				return false
			}
			*(*time.Time)(v), i = t, i+size
		default:
			return false
		}
	}
	if i != len(b) {
		return false
	}
	texts.Keep(b, p)
	return true
}
