//go:build !godwit.safe

package fast

import "github.com/godwit-codec/godwit/internal/mem"

// A Speller appends the text by which the map key at p is sorted. The nil Speller
// is for keys that are strings, and are sorted as they are.
type Speller func(b []byte, p mem.Pointer) []byte

// Keys are the keys of one map, as text and in the order of writing.
type Keys struct {
	Texts []string
	Order []uint64 // indexes into Texts

	space []byte // holds the texts that were spelled out
}

// Spell fills in k from count keys, which start at first and lie stride bytes apart.
func (k *Keys) Spell(first mem.Pointer, stride uintptr, count int, spell Speller) {
	k.Texts, k.Order = k.Texts[:0], k.Order[:0]
	for i := range count {
		k.Add(mem.Add(first, uintptr(i)*stride), spell)
	}
}

// Add appends the key at p.
func (k *Keys) Add(p mem.Pointer, spell Speller) {
	k.Order = append(k.Order, uint64(len(k.Texts)))
	if spell == nil {
		k.Texts = append(k.Texts, *(*string)(p))
		return
	}
	// The text stays as it is, since space is only appended to until Reset.
	start := len(k.space)
	k.space = spell(k.space, p)
	k.Texts = append(k.Texts, mem.AsString(k.space[start:]))
}

// Sort puts Order in the order of Texts.
func (k *Keys) Sort() {
	if len(k.Order) > 1 {
		Sort(k.Order, k.Texts)
	}
}

// Reset empties k and keeps its memory.
func (k *Keys) Reset() {
	clear(k.Texts)
	k.Texts, k.Order, k.space = k.Texts[:0], k.Order[:0], k.space[:0]
}
