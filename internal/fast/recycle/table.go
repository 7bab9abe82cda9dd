//go:build !godwit.safe

package recycle

import (
	"slices"

	"github.com/godwit-codec/godwit/internal/fast"
	"github.com/godwit-codec/godwit/internal/mem"
)

// A spare is the memory of a slice, a map or a pointer. The zero value is none.
type spare struct {
	data mem.Pointer
	room int // for so many elements
}

// A table keeps spares under an address and a tag. It holds each address as a pointer, so
// no other object, of another type, can come to have it.
type table struct {
	places []place
	chains []int32 // by hash: one more than the index of the latest place
	usage  fast.Usage
}

type place struct {
	owner mem.Pointer
	tag   uint64
	spare
	earlier int32 // as in chains
}

const (
	leastChains = 128
	// longestChain bounds a search, whatever keys the input has chosen.
	longestChain = 16
)

func (t *table) chainOf(owner mem.Pointer, tag uint64) *int32 {
	return &t.chains[mem.Hash(owner, tag^tag>>27)&uint(len(t.chains)-1)]
}

// find returns the latest place for owner and tag, or nil. sure is false if it gave up.
func (t *table) find(owner mem.Pointer, tag uint64) (_ *place, sure bool) {
	if len(t.places) == 0 {
		return nil, true
	}
	next := *t.chainOf(owner, tag)
	for steps := 0; next != 0 && steps < longestChain; steps++ {
		p := &t.places[next-1]
		if p.owner == owner && p.tag == tag {
			return p, true
		}
		next = p.earlier
	}
	return nil, next == 0
}

// add makes a place, which hides any other for owner and tag.
func (t *table) add(owner mem.Pointer, tag uint64, s spare) {
	if 2*len(t.places) >= len(t.chains) {
		t.grow()
	}
	chain := t.chainOf(owner, tag)
	// Field by field, since a whole place would be put together on the stack and copied.
	t.places = t.places[:len(t.places)+1]
	p := &t.places[len(t.places)-1]
	p.owner, p.tag, p.data, p.room, p.earlier = owner, tag, s.data, s.room, *chain
	*chain = int32(len(t.places))
}

func (t *table) grow() {
	size := max(leastChains, 4*len(t.chains))
	if size > cap(t.chains) {
		t.chains, t.places = make([]int32, size), slices.Grow(t.places, size/2-len(t.places))
	}
	t.chains = t.chains[:size]
	clear(t.chains)
	for i := range t.places {
		p := &t.places[i]
		chain := t.chainOf(p.owner, p.tag)
		p.earlier, *chain = *chain, int32(i+1)
	}
}

// put keeps s under owner and tag, in place of any other.
func (t *table) put(owner mem.Pointer, tag uint64, s spare) {
	if p, _ := t.find(owner, tag); p != nil {
		p.spare = s
		return
	}
	t.add(owner, tag, s)
}

// take removes the spare under owner and tag, and returns it.
func (t *table) take(owner mem.Pointer, tag uint64) (s spare) {
	if p, _ := t.find(owner, tag); p != nil {
		s, p.spare = p.spare, spare{}
	}
	return s
}

// mark makes a place for owner and tag, and reports whether there was surely none.
func (t *table) mark(owner mem.Pointer, tag uint64) bool {
	if p, sure := t.find(owner, tag); p != nil || !sure {
		return false
	}
	t.add(owner, tag, spare{})
	return true
}

// empty forgets all places.
func (t *table) empty() {
	if len(t.places) == 0 {
		return
	}
	size := int(mem.SizeOf[place]())
	if !t.usage.Keeps(len(t.places)*size, cap(t.places)*size) {
		*t = table{}
		return
	}
	clear(t.places)
	t.places, t.chains = t.places[:0], t.chains[:leastChains]
	clear(t.chains)
}
