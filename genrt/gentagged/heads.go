//go:build !godwit.safe

package gentagged

import (
	"encoding/binary"
	"math/bits"

	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/tagged"
)

// A head says how to write a lead byte and the low bytes of an argument.
type head struct {
	lead, size uint8
	shift      uint16 // moves those bytes to the top of a word
}

// A headTable has an entry for each argument up to 264, and from there on one
// for each bit length, so that min(arg, 256+length) finds it with no branch.
type headTable [256 + 65]head

// heads are the tables of one dialect.
type heads struct {
	signed                       [2]headTable // by sign
	unsigned                     headTable
	strings, bytes, arrays, maps headTable
	bools                        [2]byte
	breakSize                    int // 1 if containers are of indefinite length
	tagged.Spec
	dialect *tagged.Dialect
	config  *config.Config
}

func newHeads(d *tagged.Dialect, c *config.Config) *heads {
	h := &heads{Spec: d.Spec, dialect: d, config: c, bools: [2]byte{d.False, d.True}}
	space := make([]byte, 0, maxHead)
	for c, table := range [...]*headTable{
		tagged.Unsigned: &h.unsigned, tagged.Positive: &h.signed[0], tagged.Negative: &h.signed[1],
		tagged.String: &h.strings, tagged.Bytes: &h.bytes, tagged.Array: &h.arrays, tagged.Map: &h.maps,
	} {
		for i := range table {
			arg := uint64(i)
			if length := i - 256; length > bits.Len(256) {
				arg = 1 << (length - 1)
			}
			written := d.Head(space, tagged.Class(c), arg-d.Heads[c].Bias)
			table[i] = head{written[0], uint8(len(written)), uint16(64 - 8*(len(written)-1))}
		}
	}
	if d.Open {
		h.breakSize = 1
		for i := range h.arrays {
			h.arrays[i], h.maps[i] = head{lead: d.OpenArray, size: 1}, head{lead: d.OpenMap, size: 1}
		}
	}
	return h
}

// maxHead is the room that put needs, whatever it leaves.
const maxHead = 9

func (t *headTable) of(arg uint64) *head { return &t[min(arg, uint64(256+bits.Len64(arg)))] }

func (h *head) put(b []byte, arg uint64) []byte {
	w := (*[maxHead]byte)(mem.End(b))
	w[0] = h.lead
	binary.BigEndian.PutUint64(w[1:], arg<<(h.shift&63))
	return b[:len(b)+int(h.size)]
}
