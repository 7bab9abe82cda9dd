package gen

import (
	"fmt"
	"slices"
	"strings"

	"github.com/godwit-codec/godwit/internal/gen/shape"
	"github.com/godwit-codec/godwit/internal/plan"
)

// A roomyEncoder makes room once for a run of stores, which then need no check of
// their own.
type roomyEncoder struct {
	encoder
	// uses has one entry for each way by which the code may come to this point. It is
	// empty if some way leaves no room.
	uses []use
}

// A run is the room that one call makes.
type run struct {
	line  int // of the call of Room, whose size grows as stores are printed; or else -1
	size  int
	limit int // of size
}

// A use is how much of a run the stores so far may have taken.
type use struct {
	*run
	taken int
}

const (
	// maxRun keeps a run's unused room within what Append allows for.
	maxRun = 100
	// branchRoom is what an optional field usually takes. A run that lacks it ends before
	// the if statement, so that each of the following ones need not start its own.
	branchRoom = 28
)

// need starts a new run unless there is room for size more bytes.
func (e *roomyEncoder) need(size int) {
	if len(e.uses) == 0 || slices.ContainsFunc(e.uses, func(u use) bool { return u.taken+size > u.limit }) {
		e.uses = []use{{run: &run{line: len(e.lines), limit: maxRun}}}
		e.line("")
	}
}

// reserve adds a store of at most size bytes to the run.
func (e *roomyEncoder) reserve(size int) {
	e.need(size)
	e.uses = slices.Clone(e.uses)
	for k := range e.uses {
		u := &e.uses[k]
		u.taken += size
		if u.line >= 0 && u.taken > u.size {
			u.size = u.taken
			e.lines[u.line] = fmt.Sprintf("b = e.Room(b, %d)", u.size)
		}
	}
}

// buffer reserves size bytes, and returns the expression of b with the pending constant.
func (e *roomyEncoder) buffer(size int) string {
	last := e.lastPiece()
	if len(e.uses) == 0 && last != "" && size == 0 {
		return appended(last)
	}
	if len(last)+size > 0 {
		e.reserve(len(last) + size)
	}
	if last == "" {
		return "b"
	}
	return fmt.Sprintf("%s.Const(b, %s)", e.genrt(), quote(last))
}

// store prints a call of function that appends at most size bytes to the buffer, which
// is its first argument.
func (e *roomyEncoder) store(size int, function string, args ...string) {
	e.line("b = %s(%s)", function, strings.Join(append([]string{e.buffer(size)}, args...), ", "))
}

// text prints the call of method for the string p, which leaves room behind it.
func (e *roomyEncoder) text(p place, method string) {
	e.try(p, fmt.Sprintf("e.%s(%s, %s)", method, e.buffer(0), p.as("string")))
	e.leftSlack()
}

// leftSlack is called after a call that leaves room behind what it writes.
func (e *roomyEncoder) leftSlack() { e.uses = []use{{run: &run{line: -1, limit: shape.TextSlack}}} }

// grow prints a call that makes its own room, and leaves none.
func (e *roomyEncoder) grow(function string, args ...string) {
	e.store(0, function, args...)
	e.disturbed()
}

func (e *roomyEncoder) constant(text string) {
	if len(e.uses) == 0 && len(text) <= widest { // which is as quick as making room, and shorter
		e.line("b = %s", appended(text))
		return
	}
	for _, piece := range pieces(text) {
		e.reserve(len(piece))
		e.line("b = %s.Const(b, %s)", e.genrt(), quote(piece))
	}
}

func (e *roomyEncoder) branch(alternatives ...func()) {
	e.need(branchRoom)
	before, isRoomy := e.uses, true
	var after []use
	if len(alternatives) == 1 {
		after = slices.Clone(before)
	}
	for _, alternative := range alternatives {
		e.uses = before
		alternative()
		isRoomy = isRoomy && len(e.uses) > 0
		for _, u := range e.uses {
			if k := slices.IndexFunc(after, func(other use) bool { return other.run == u.run }); k >= 0 {
				after[k].taken = max(after[k].taken, u.taken)
			} else {
				after = append(after, u)
			}
		}
	}
	e.uses = nil
	if isRoomy {
		e.uses = after
	}
}

func (e *roomyEncoder) disturbed() { e.uses = nil }

// item prints code for the value in a loop, which must let a stream drain.
// Making room for a number or a string does that.
func (e *roomyEncoder) item(p place) {
	e.value(p)
	if !shape.Fixed(p.Node) || p.Kind == plan.Pointer {
		e.flush()
		e.line("b = e.Spill(b)")
		e.disturbed()
	}
}

// mapEntries prints the loop of a map.
func (e *roomyEncoder) mapEntries(p place) {
	e.eachEntry(p, func(key, value place) {
		e.syntax.leaf(key)
		e.item(value)
	})
}
