package fast

import "github.com/godwit-codec/godwit/internal/mem"

// Labels are what the searches for discriminators have learnt of the input, while the
// outermost of some nested unions is read.
type Labels struct {
	_     mem.Incomparable
	InUse bool
	// Searched is the offset up to which a search has passed over the input.
	Searched int
	// found holds a labelMap. A program without unions so does not link that type.
	found any
}

// A labelMap holds the names of the variants in maps where they are far from the start.
type labelMap map[LabelPlace]string

// Found returns the name that has been kept for a place.
func (l *Labels) Found(place LabelPlace) (name string, ok bool) {
	found, _ := l.found.(labelMap)
	name, ok = found[place]
	return name, ok
}

// Keep records the name of the variant at a place.
func (l *Labels) Keep(place LabelPlace, name string) {
	if l.found == nil {
		l.found = labelMap{}
	}
	l.found.(labelMap)[place] = name
}

// A LabelPlace is the offset of a map, and the name of a discriminator in it.
type LabelPlace struct {
	At  int
	Key string
}

// LabelCost is what a name that is kept is charged beside its text.
const LabelCost = 128

// Forget drops everything, but keeps a small map for the next value.
func (l *Labels) Forget() {
	const kept = 256
	if found, _ := l.found.(labelMap); len(found) > kept {
		l.found = nil
	} else {
		clear(found)
	}
	l.InUse, l.Searched = false, 0
}
