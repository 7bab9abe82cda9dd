//go:build !godwit.safe

package gentagged

import (
	"math"
	"math/bits"

	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/format/tagged/taggedtoken"
	"github.com/godwit-codec/godwit/internal/gen/bind"
	"github.com/godwit-codec/godwit/internal/mem"
)

// A table says how to write the heads of one class, as a lead byte and the low bytes
// of a value. It has a row for each argument below 256, and then one for each further
// length in bits, since real numbers vary too much in size for branches.
type table struct {
	short      uint64 // each argument below this has a head of one byte
	lead, size [rows]uint8
	shift      [rows]uint8 // moves the bytes to the top of a word
}

const rows = 256 + 64 - 8

// heads are the tables of one dialect.
type heads struct {
	signed                       [2]*table // by sign
	unsigned                     *table
	strings, bytes, arrays, maps *table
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
		signed: [2]*table{newTable(d, taggedtoken.Positive), newTable(d, taggedtoken.Negative)}, unsigned: newTable(d, taggedtoken.Unsigned),
		strings: newTable(d, taggedtoken.String), bytes: newTable(d, taggedtoken.Bytes),
		arrays: newTable(d, taggedtoken.Array), maps: newTable(d, taggedtoken.Map),
		bools: [2]byte{d.False, d.True}, emptyArray: d.Head(nil, taggedtoken.Array, 0)[0], Spec: d.Spec, tables: d, config: c,
	}
	h.emptyText, h.shortTexts = shortHeads(d, taggedtoken.String)
	if d.Open {
		h.openBits = d.OpenArray ^ h.emptyArray
		for k := range rows {
			h.arrays.lead[k], h.arrays.size[k], h.maps.lead[k], h.maps.size[k] = d.OpenArray, 1, d.OpenMap, 1
		}
	}
	return h
}

// newTable tries each argument below 256, and from there on each power of two.
// For a format with magnitudes, a negative number's argument is its magnitude.
func newTable(d *taggedtoken.Tables, c taggedtoken.Class) *table {
	var bias uint64
	if c == taggedtoken.Negative && d.NegativeForm == taggedtoken.FormMagnitude {
		bias = 1
	}
	t, space := new(table), make([]byte, 0, maxHead)
	for k := range rows {
		arg := max(uint64(k), bias)
		if k > math.MaxUint8 {
			arg = 256 << (k - 256)
		}
		written := d.Head(space, c, arg-bias)
		t.lead[k], t.size[k], t.shift[k] = written[0], uint8(len(written)), uint8(72-8*len(written))
		if len(written) == 1 {
			t.short = uint64(k) + 1
		}
	}
	return t
}

// shortHeads returns the first of the heads of c that are one byte and count up from
// the argument 0, and how many there are.
func shortHeads(d *taggedtoken.Tables, c taggedtoken.Class) (first byte, count int) {
	t := newTable(d, c)
	for count < int(t.short) && t.lead[count] == t.lead[0]+byte(count) {
		count++
	}
	return t.lead[0], count
}

// maxHead is the room that put needs, whatever it leaves.
const maxHead = 9

// put appends the head for arg, with the given value.
func (t *table) put(b []byte, arg, value uint64) []byte {
	bind.Inline(func() {
		if arg < t.short {
			mem.Store8(mem.End(b), 0, t.lead[uint8(arg)])
			b = mem.Extend(b, 1)
			return
		}
		k := int(uint8(arg))
		if arg > math.MaxUint8 {
			k = bits.Len64(arg) + (256 - 9)
		}
		mem.Store8(mem.End(b), 0, t.lead[k])
		mem.Store64(mem.End(b), 1, bits.ReverseBytes64(value<<(t.shift[k]&63)))
		b = mem.Extend(b, int(t.size[k]))
	})
	return b
}
