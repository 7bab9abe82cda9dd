//go:build !godwit.safe

package taggedengine

import (
	"math"
	"math/bits"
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
	if len(b) < 8 || len(b) > fast.FlatInput {
		return false
	}
	head := &c.Quick[b[0]]
	i, left := int(head.Size), argumentAt(b, 0, head)
	if head.Form != taggedtoken.FormMap || c.required != 0 && left != uint64(len(c.fields)) {
		return false
	}
	var texts fast.FlatTexts
	for s := c.keyed; left > 0; s = s.next {
		if s.field == nil || i >= len(b) {
			return false
		}
		if i+s.keySize >= len(b) || !s.isAt(b, i) {
			continue // the field may have been left out
		}
		i += s.keySize
		l, v := &s.leads[b[i]], mem.Add(p, s.offset)
		arg, end := argumentAt(b, i, l), i+int(l.Size)
		switch {
		case end > len(b):
			return false
		case s.op == opString && l.Form == taggedtoken.FormString && arg <= uint64(len(b)-end):
			if s.checks && !fast.ValidUTF8(b[end:end+int(arg)]) {
				return false
			}
			texts.Add(s.offset, end, int(arg))
			end += int(arg)
		case s.span != 0 && l.Form == taggedtoken.FormUint:
			x := arg
			if l.Size > 1 {
				x = (arg ^ l.Xor) + l.Add
			}
			if l.Size > 1 && arg&l.Beyond != 0 || x-s.min > s.span {
				return false
			}
			if s.span > math.MaxUint32 {
				*(*uint64)(v) = x
			} else {
				storeNarrow(v, x, s.span)
			}
		case s.op == opBool && b[i]-s.lead <= 1:
			*(*uint8)(v) = b[i] - s.lead
		case s.op == opFloat64 && b[i] == s.lead:
			*(*uint64)(v) = arg
		case s.op == opTime && len(b)-i >= taggedtoken.QuickTimeSize:
			t, size := c.QuickTime(b[i:])
			if size == 0 {
				return false
			}
			*(*time.Time)(v), end = t, i+size
		default:
			return false
		}
		i, left = end, left-1
	}
	if i != len(b) {
		return false
	}
	texts.Keep(b, p)
	return true
}

// wordAt returns the eight bytes at b[i:], with zeros for those beyond its end. b has at least eight.
func wordAt(b []byte, i int) uint64 {
	if beyond := i + 8 - len(b); beyond > 0 {
		return mem.Load64(mem.Data(b), len(b)-8) >> uint(8*beyond)
	}
	return mem.Load64(mem.Data(b), i)
}

// argumentAt is [taggedtoken.QuickLead.Argument] for the lead byte at b[i], which may be near the end.
func argumentAt(b []byte, i int, l *taggedtoken.QuickLead) uint64 {
	if l.Size == 1 {
		return l.Add
	}
	return bits.ReverseBytes64(wordAt(b, i+1)) >> (l.Shift & 63)
}

// isAt reports whether the key of s is at b[i:], which has more bytes than that.
func (s *readStep) isAt(b []byte, i int) bool {
	for k := 0; 8*k < s.keySize; k++ {
		if wordAt(b, i+8*k)&s.mask[k&3] != s.key[k&3] {
			return false
		}
	}
	return true
}
