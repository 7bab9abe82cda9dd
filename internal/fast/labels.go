package fast

// Labels are what the searches for discriminators have learnt of the input, while the
// outermost of some nested unions is read.
type Labels struct {
	InUse bool
	// Searched is the offset up to which a search has passed over the input.
	Searched int
	// Found holds the names of the variants in maps where they are far from the start.
	Found map[LabelPlace]string
}

// A LabelPlace is the offset of a map, and the name of a discriminator in it.
type LabelPlace struct {
	At  int
	Key string
}

// LabelCost is what an entry of [Labels.Found] is charged beside its text.
const LabelCost = 128

// Forget drops everything, but keeps a small map for the next value.
func (l *Labels) Forget() {
	const kept = 256
	if len(l.Found) > kept {
		l.Found = nil
	}
	clear(l.Found)
	l.InUse, l.Searched = false, 0
}
