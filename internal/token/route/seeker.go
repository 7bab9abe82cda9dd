package route

import (
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/token"
)

// A Seeker is a format's shortcut along a path. It works on bytes alone, and looks at
// what it passes only as far as it must to find the end of that. It leaves whatever is
// unusual or damaged to a [token.Reader], which defines the errors.
type Seeker interface {
	// Follow takes steps from the value at data[i:] for as long as it can. If it takes all,
	// and they lead to a value of the given kind in a usual form, it also reads that.
	Follow(data []byte, i int, steps []Step, kind token.Kind) (Progress, Leaf)
}

// Progress says how far a path has been followed.
type Progress struct {
	Taken   int     // how many steps
	At      int     // where the value starts that they lead to
	Outcome Outcome // of the next step, or Found if there is none
}

// A Leaf is a scalar that has been read, or else zero.
type Leaf struct {
	// Word is a bool, an int64, the bits of a float64, or the index of the first byte of a string.
	Word uint64
	End  int // of the value, or of a string's text
}

// An Outcome says what became of a step.
type Outcome uint8

// The outcomes.
const (
	Unsure Outcome = iota // a Reader must take the step
	Found
	Absent // the container has ended without it
)

// Missing reports that step selects nothing in the value of the given kind at offset at.
// isJSON chooses JSON's words for the kinds.
func Missing(step *Step, kind token.Kind, at int, isJSON bool) *fault.Error {
	found, name := kind.String(), fault.Clip(step.Name)
	if isJSON {
		switch kind {
		case token.KindMap:
			found = "object"
		case token.KindNil:
			found = "null"
		case token.KindInt, token.KindUint, token.KindBigInt, token.KindFloat:
			found = "number"
		}
	}
	var e *fault.Error
	switch {
	case step.IsNamed():
		e = fault.New(fault.ErrNotFound, at, "the %s has no key %q", found, name)
	case kind == token.KindMap:
		e = fault.New(fault.ErrNotFound, at, "the %s has no key %s", found, name)
	default:
		e = fault.New(fault.ErrNotFound, at, "the %s has no element %s", found, name)
	}
	e.Found = found
	return e
}
