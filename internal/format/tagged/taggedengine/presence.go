//go:build !godwit.safe

package taggedengine

import (
	"math/bits"
	"reflect"
	"time"

	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/plan"
)

const maxRuns = 256

// A runSet has a bit for each run of fields that is yet to be written.
type runSet [maxRuns / 64]uint64

// A presence decides which fields of a struct are written. A map's head comes
// first and holds their number, so all are tested before any is written.
// The tests are grouped by width, so that each loop needs no dispatch.
type presence struct {
	runs   []*writeStep
	always runSet
	fixed  int // the number of fields in always

	words  []wordTests // one for each word of a runSet that is used
	others []otherTest
}

type wordTests struct{ test8, test16, test32, test64 []bitTest }

// A bitTest finds a field present if any bit of mask is set at offset.
type bitTest struct {
	offset    uintptr
	mask, bit uint64
}

type otherTest struct {
	present func(p mem.Pointer) bool // p is the struct
	run     uint8
}

// addRun adds the run that starts at first and writes fields, which are one
// optional field or any number of others.
func (p *presence) addRun(first *writeStep, fields []*plan.Field) {
	run, f := uint8(len(p.runs)), fields[0]
	p.runs = append(p.runs, first)
	if run%64 == 0 {
		p.words = append(p.words, wordTests{})
	}
	if !isOptional(f) {
		p.always[run/64] |= 1 << (run % 64)
		p.fixed += len(fields)
		return
	}
	test := bitTest{f.Offset + f.Probe.Offset, f.Probe.Mask, 1 << (run % 64)}
	switch w := &p.words[run/64]; {
	case isEmbedded(f) || f.Probe.Size == 0:
		p.others = append(p.others, otherTest{presentFunc(f), run})
	case f.Probe.Size == 1:
		w.test8 = append(w.test8, test)
	case f.Probe.Size == 2:
		w.test16 = append(w.test16, test)
	case f.Probe.Size == 4:
		w.test32 = append(w.test32, test)
	default:
		w.test64 = append(w.test64, test)
	}
}

// presentFunc returns the test of a field that no bitTest decides.
func presentFunc(f *plan.Field) func(mem.Pointer) bool {
	typ := mem.TypeOf(f.Node.Type)
	present := func(v mem.Pointer) bool { return !f.Omits(typ.Value(v)) }
	switch {
	case f.Omit == plan.OmitNever:
		present = func(mem.Pointer) bool { return true }
	case f.Omit == plan.OmitEmptyMap:
		pairs := mem.LeanMapOf(f.Node.Type)
		present = func(v mem.Pointer) bool { return pairs.Len(v) > 0 }
	case f.OmitZero && !f.OmitEmpty && f.Node.Type == reflect.TypeFor[time.Time]():
		present = func(v mem.Pointer) bool { return !(*time.Time)(v).IsZero() }
	}
	return func(p mem.Pointer) bool {
		v := follow(p, f)
		return v != nil && present(v)
	}
}

// follow returns the address of f in the struct at p, or nil if an embedded pointer is.
func follow(p mem.Pointer, f *plan.Field) mem.Pointer {
	for _, via := range f.Via {
		p = *(*mem.Pointer)(mem.Add(p, via.Offset))
		if p == nil {
			return nil
		}
	}
	return mem.Add(p, f.Offset)
}

// find sets todo to the runs of the struct at v, and returns how many fields they hold.
func (p *presence) find(v mem.Pointer, todo *runSet) int {
	*todo = p.always
	count := p.fixed
	for i := range p.words {
		w := &p.words[i]
		set := testAll[uint64](w.test64, v) | testAll[uint32](w.test32, v) | testAll[uint16](w.test16, v) | testAll[uint8](w.test8, v)
		todo[i] |= set
		count += bits.OnesCount64(set)
	}
	for _, t := range p.others {
		if t.present(v) {
			todo[t.run/64] |= 1 << (t.run % 64)
			count++
		}
	}
	return count
}

// testAll compiles to conditional moves, so costs the same whichever fields are set.
func testAll[T uint8 | uint16 | uint32 | uint64](tests []bitTest, v mem.Pointer) (set uint64) {
	for _, t := range tests {
		if uint64(*(*T)(mem.Add(v, t.offset)))&t.mask == 0 {
			t.bit = 0
		}
		set |= t.bit
	}
	return set
}

// take removes the first run from todo and returns it, or nil.
func (p *presence) take(todo *runSet) *writeStep {
	for i := range min(len(p.words), len(todo)) {
		if set := todo[i]; set != 0 {
			todo[i] = set & (set - 1)
			return p.runs[64*i+bits.TrailingZeros64(set)]
		}
	}
	return nil
}
