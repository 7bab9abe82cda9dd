package jsontoken

import (
	"hash/maphash"
	"slices"
)

// A KeySet finds a key that one object has twice. It holds no keys itself: its user
// keeps them, as on the stack [fast.Scratch.Keys]. The zero value is empty.
type KeySet struct {
	marks [4]uint64 // a bit for each key, by a cheap hash, which spares most a search
	index []uint32  // once there are many keys: their places plus one, by open addressing
}

// fewKeys is how many keys are searched one by one.
const fewKeys = 64

var keySeed = maphash.MakeSeed()

// Repeats reports whether key is among earlier, which must be the keys of all previous calls.
func (s *KeySet) Repeats(earlier []string, key string) bool {
	if len(earlier) >= fewKeys {
		return s.repeatsAmongMany(earlier, key)
	}
	var mark uint32
	if n := uint(len(key)); n > 0 {
		mark = (uint32(n) | uint32(key[0])<<8 | uint32(key[n/2])<<16 | uint32(key[n-1])<<24) * 0x9e3779b1 >> 24
	}
	word, bit := &s.marks[mark/64], uint64(1)<<(mark%64)
	marked := *word&bit != 0
	*word |= bit
	return marked && slices.Contains(earlier, key)
}

func (s *KeySet) repeatsAmongMany(earlier []string, key string) bool {
	if 2*len(earlier) >= len(s.index) {
		s.index = make([]uint32, max(8*fewKeys, 2*len(s.index)))
		for i, old := range earlier {
			*s.slotOf(earlier, old) = uint32(i + 1)
		}
	}
	slot := s.slotOf(earlier, key)
	if *slot != 0 {
		return true
	}
	*slot = uint32(len(earlier) + 1)
	return false
}

// slotOf returns the slot that holds key, or else the free one where it belongs.
func (s *KeySet) slotOf(keys []string, key string) *uint32 {
	for h := uint(maphash.String(keySeed, key)); ; h++ {
		if slot := &s.index[h&uint(len(s.index)-1)]; *slot == 0 || keys[*slot-1] == key {
			return slot
		}
	}
}

// PushKey adds key to the reader's stack of keys, on which those of s start at base. It
// reports false if the key is one of those. Its text must last until [Reader.PopKeys].
func (r *Reader) PushKey(s *KeySet, base int, key string) bool {
	keys := r.Scratch.Keys
	if s.Repeats(keys[base:], key) {
		return false
	}
	if len(keys) == cap(keys) {
		r.Scratch.Keys = slices.Grow(keys, max(len(keys), 16)) // append would allocate more in all
	}
	r.Scratch.Keys = append(r.Scratch.Keys, key)
	return true
}

// PopKeys cuts the stack of keys back to base.
func (r *Reader) PopKeys(base int) {
	const maxIdle = 1 << 14
	keys := r.Scratch.Keys
	clear(keys[base:])
	r.Scratch.Keys = r.Scratch.Keys[:base]
	if base == 0 && cap(keys) > maxIdle {
		r.Scratch.Keys = nil
	}
}
