package fast

import (
	"sync/atomic"

	"github.com/godwit-codec/godwit/internal/mem"
)

// Scratch is the memory that a reader reuses from value to value. What is idle
// refers to no decoded value.
type Scratch struct {
	// Values and Keys are stacks of the items of an any's open containers, for a
	// format that does not state their lengths.
	Values []any
	Keys   []string

	Labels Labels
	// Spares is the reader's Recycler, once it has needed one.
	Spares Recycler

	shelves []shelf // by Slot.index
	kept    uintptr // the bytes on all shelves
}

// maxKept bounds the bytes of each kind of scratch that one reader keeps.
const maxKept = 1 << 20

// TrimStacks lets go of Values and Keys, which are empty, if they have grown large.
func (s *Scratch) TrimStacks() {
	if cap(s.Values) > maxKept/(2*AnySize) {
		s.Values, s.Keys = nil, nil
	}
}

// A Slot names the scratch of one container's program, which is of one type.
type Slot struct{ index int }

// Slots gives out the slots of the programs that share readers.
type Slots struct{ given atomic.Int32 }

// New returns a slot that no other program of s has.
func (s *Slots) New() *Slot { return &Slot{int(s.given.Add(1)) - 1} }

// A shelf holds the idle scratch of one slot. A reader that moves to other
// programs finds shelves of other owners, and clears each as it needs it.
type shelf struct {
	_ mem.Incomparable

	owner *Slot
	first any // a *Link of the owner's type, or nil
	size  uintptr
}

// A Link is scratch of type S. A container that holds itself has several in use at once.
type Link[S any] struct {
	Value S

	next *Link[S]
	size uintptr
}

// Take returns scratch that was given back to slot, or else a zero one.
func Take[S any](s *Scratch, slot *Slot) *Link[S] {
	if slot.index < len(s.shelves) {
		shelf := &s.shelves[slot.index]
		if l, _ := shelf.first.(*Link[S]); l != nil && shelf.owner == slot {
			shelf.first, shelf.size, s.kept = l.next, shelf.size-l.size, s.kept-l.size
			return l
		}
	}
	return new(Link[S])
}

// Give takes back scratch of about size bytes, unless the reader keeps enough already.
func Give[S any](s *Scratch, slot *Slot, l *Link[S], size uintptr) {
	if slot.index >= len(s.shelves) || s.shelves[slot.index].owner != slot {
		s.clearShelf(slot)
	}
	if s.kept+size > maxKept {
		return
	}
	shelf := &s.shelves[slot.index]
	l.next, _ = shelf.first.(*Link[S])
	l.size, shelf.first, shelf.size, s.kept = size, l, shelf.size+size, s.kept+size
}

func (s *Scratch) clearShelf(slot *Slot) {
	for slot.index >= len(s.shelves) {
		s.shelves = append(s.shelves, shelf{})
	}
	s.kept -= s.shelves[slot.index].size
	s.shelves[slot.index] = shelf{owner: slot}
}
