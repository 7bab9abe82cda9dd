package gen

import (
	"fmt"
	"slices"
	"strings"

	"github.com/godwit-codec/godwit/internal/gen/shape"
	"github.com/godwit-codec/godwit/internal/plan"
)

// A roomyEncoder is an encoder for a binary format. It makes room once for a
// run of stores, which then need no check of their own.
type roomyEncoder struct {
	encoder
	run      *run
	depth    int      // of if statements
	measured []string // the strings whose lengths the function's guard has checked
}

// A run is a call of Room, whose size grows as stores are printed after it.
type run struct {
	line    int
	size    int
	spare   int // the part of size that may stay unused
	lengths []string
}

const (
	// maxSpare keeps a run's unused room within what Append allows for.
	maxSpare = 100
	// maxMeasured keeps a sum of checked lengths within 32 bits.
	maxMeasured = 100
)

// reserve adds a store of least to most bytes to the run.
func (e *roomyEncoder) reserve(least, most int) {
	if e.depth > 0 {
		least = 0
	}
	if e.run == nil || e.run.spare+most-least > maxSpare {
		e.run = &run{line: len(e.lines)}
		e.line("")
	}
	r := e.run
	r.size, r.spare = r.size+most, r.spare+most-least
	e.lines[r.line] = fmt.Sprintf("b = e.Room(b, %s)", strings.Join(append([]string{fmt.Sprint(r.size)}, r.lengths...), "+"))
}

// store prints a call that appends least to most bytes.
func (e *roomyEncoder) store(least, most int, format string, args ...any) {
	e.flush()
	e.reserve(least, most)
	e.line("b = "+format, args...)
}

// measure adds the string p, with a head of at most maxHead bytes, to the run.
// It reports false if p's length has not been checked.
func (e *roomyEncoder) measure(p place) bool {
	if !slices.Contains(e.measured, p.expr) {
		return false
	}
	e.flush()
	if e.run != nil && e.run.spare+maxHead > maxSpare {
		e.run = nil
	}
	e.reserve(0, 0)
	e.run.lengths = append(e.run.lengths, "len("+p.expr+")")
	return true
}

// measuredString prints code for a string that has been measured.
func (e *roomyEncoder) measuredString(p place) {
	e.store(1, maxHead, "%s.Put(e.Length(b, %s), %[2]s)", e.genrt(), p.as("string"))
}

// lengths returns the expression that joins the lengths of the strings among
// fields by or, for the function's guard.
func (e *roomyEncoder) lengths(fields []field) string {
	var terms []string
	for _, f := range fields {
		if f.Kind == plan.String && shape.IsLeaf(f.place.Node) && len(f.via) == 0 && len(terms) < maxMeasured {
			e.measured, terms = append(e.measured, f.expr), append(terms, "len("+f.expr+")")
		}
	}
	if terms == nil {
		return "0"
	}
	var lines []string
	for line := range slices.Chunk(terms, 4) {
		lines = append(lines, strings.Join(line, "|"))
	}
	return strings.Join(lines, "|\n")
}

func (e *roomyEncoder) constant(text string) {
	for _, piece := range pieces(text) {
		e.reserve(len(piece), len(piece))
		e.appendConstant(piece)
	}
}

func (e *roomyEncoder) branch(alternatives ...func()) {
	before, lasts := e.run, true
	e.depth++
	for _, alternative := range alternatives {
		e.run = before
		alternative()
		lasts = lasts && e.run == before
	}
	e.depth--
	e.run = nil
	if lasts {
		e.run = before
	}
}

func (e *roomyEncoder) disturbed() { e.run = nil }

// item prints code for the value in a loop, which must let a stream drain.
// Making room for a number does that.
func (e *roomyEncoder) item(p place) {
	e.value(p)
	if !shape.Fixed(p.Node) || p.Kind == plan.String || p.Kind == plan.Pointer {
		e.flush()
		e.line("b = e.Spill(b)")
		e.disturbed()
	}
}

// mapEntries prints the loop of a map. arguments are those of the run time's Entries.
func (e *roomyEncoder) mapEntries(p place, arguments string) {
	entry := func(key, value string) {
		item := e.entry(p.Node, key, value)
		e.syntax.leaf(place{p.Key, key, "", item.blame})
		e.item(item)
	}
	sorted := func() {
		e.line("m := %s.Entries(%s)", e.rt(), arguments)
		e.loop("_, k := range m.Order", func() { entry("m.List[k].Key", "m.List[k].Value") })
		e.line("m.Release()")
	}
	// No other back end sees the address of a fixed value, so it needs no copy on the heap.
	if shape.Fixed(p.Elem) && e.refusal(e.fn.direction, p.Elem) == "" {
		e.either("n.Sorted", sorted, func() { e.loop("key, x := range *v", func() { entry("key", "x") }) })
	} else {
		e.either("len(*v) > 0", sorted, nil)
	}
}
