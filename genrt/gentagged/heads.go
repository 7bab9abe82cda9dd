//go:build !godwit.safe

package gentagged

import (
	"encoding/binary"
	"math"

	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/format/tagged/taggedtoken"
	"github.com/godwit-codec/godwit/internal/mem"
)

// A head says how to write a lead byte and the low bytes of a value, for a
// range of arguments. The heads of one class form a chain, since a search whose
// branches are predicted beats a table that makes later stores wait.
type head struct {
	last  uint64 // the largest argument
	wider *head
	size  int
	shift uint8 // moves the bytes to the top of a word
	// The lead byte is lead plus the value's bits under mask.
	lead, mask byte
}

// heads are the chains of one dialect.
type heads struct {
	signed                       [2]*head // by sign
	unsigned                     *head
	strings, bytes, arrays, maps *head
	emptyArray, emptyText        byte
	shortTexts                   int // see [shortHeads]
	bools                        [2]byte
	openBits                     byte // turn a short head into one of indefinite length, if that is asked for
	taggedtoken.Spec
	tables *taggedtoken.Tables
	config *config.Config
}

func newHeads(d *taggedtoken.Tables, c *config.Config) heads {
	h := heads{
		signed: [2]*head{newChain(d, taggedtoken.Positive), newChain(d, taggedtoken.Negative)}, unsigned: newChain(d, taggedtoken.Unsigned),
		strings: newChain(d, taggedtoken.String), bytes: newChain(d, taggedtoken.Bytes),
		arrays: newChain(d, taggedtoken.Array), maps: newChain(d, taggedtoken.Map),
		bools: [2]byte{d.False, d.True}, emptyArray: d.Head(nil, taggedtoken.Array, 0)[0], Spec: d.Spec, tables: d, config: c,
	}
	h.emptyText, h.shortTexts = shortHeads(d, taggedtoken.String)
	if d.Open {
		h.openBits = d.OpenArray ^ h.emptyArray
		h.arrays, h.maps = &head{last: math.MaxUint64, size: 1, lead: d.OpenArray}, &head{last: math.MaxUint64, size: 1, lead: d.OpenMap}
	}
	return h
}

// newChain tries each argument below 256, and from there on each power of two.
// For a format with magnitudes, a negative number's argument is its magnitude.
func newChain(d *taggedtoken.Tables, c taggedtoken.Class) *head {
	var bias, flip uint64
	if c == taggedtoken.Negative && d.NegativeForm == taggedtoken.FormMagnitude {
		bias = 1
	} else if c == taggedtoken.Negative && d.NegativeForm == taggedtoken.FormSigned {
		flip = math.MaxUint64
	}
	start, space := new(head), make([]byte, 0, maxHead)
	for h, arg := start, bias; ; {
		written := d.Head(space, c, arg-bias)
		next := head{last: h.last, size: len(written), shift: uint8(64 - 8*(len(written)-1)), lead: written[0]}
		if next.size == 1 {
			next.lead, next.mask = next.lead-byte(arg^flip), math.MaxUint8
		}
		if next != *h {
			h.wider = new(next)
			h = h.wider
		}
		h.last = arg
		if arg > math.MaxUint8 {
			h.last = 2*arg - 1
		}
		arg = h.last + 1
		if arg == 0 {
			return start.wider
		}
	}
}

// shortHeads returns the first of the heads of c that are one byte and count up from
// the argument 0, and how many there are.
func shortHeads(d *taggedtoken.Tables, c taggedtoken.Class) (first byte, count int) {
	if h := newChain(d, c); h.size == 1 {
		return h.lead, int(h.last) + 1
	}
	return 0, 0
}

// maxHead is the room that put needs, whatever it leaves.
const maxHead = 9

// put appends the head of the chain h that holds arg, with the given value.
func (h *head) put(b []byte, arg, value uint64) []byte {
	for arg > h.last {
		h = h.wider
	}
	w := (*[maxHead]byte)(mem.End(b))
	w[0] = h.lead + byte(value)&h.mask
	binary.BigEndian.PutUint64(w[1:], value<<(h.shift&63))
	return b[:len(b)+h.size]
}
