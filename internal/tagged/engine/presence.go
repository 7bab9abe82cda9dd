//go:build !godwit.safe

package engine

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

	test8, test16, test32, test64 []bitTest
	others                        []otherTest
}

// A bitTest finds a field present if any bit of mask is set at offset.
type bitTest struct {
	offset uintptr
	mask   uint64
	run    uint8
}

type otherTest struct {
	present func(p mem.Pointer) bool // p is the struct
	run     uint8
}

func (p *presence) addRun(first *writeStep, fields []*plan.Field) {
	run, f := uint8(len(p.runs)), fields[0]
	p.runs = append(p.runs, first)
	if !isOptional(f) {
		p.always[run/64] |= 1 << (run % 64)
		p.fixed += len(fields)
		return
	}
	const word = bits.UintSize / 8
	test, size := bitTest{f.Offset, ^uint64(0), run}, f.Node.Type.Size()
	switch {
	case isEmbedded(f):
		size = 0
	case f.Omit == plan.OmitZeroBits:
	case f.Omit == plan.OmitZeroFloat:
		test.mask = 1<<(8*size-1) - 1 // all but the sign
	case f.Omit == plan.OmitNil:
		size = word
	case f.Omit == plan.OmitEmptyLen:
		test.offset, size = f.Offset+word, word
	default:
		size = 0
	}
	switch size {
	case 1:
		p.test8 = append(p.test8, test)
	case 2:
		p.test16 = append(p.test16, test)
	case 4:
		p.test32 = append(p.test32, test)
	case 8:
		p.test64 = append(p.test64, test)
	default:
		p.others = append(p.others, otherTest{presentFunc(f), run})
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
		pairs := mem.MapOf(f.Node.Type)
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
	for _, hop := range f.Via {
		if p = *(*mem.Pointer)(mem.Add(p, hop.Offset)); p == nil {
			return nil
		}
	}
	return mem.Add(p, f.Offset)
}

// find sets todo to the runs of the struct at v, and returns how many fields they hold.
func (p *presence) find(v mem.Pointer, todo *runSet) int {
	*todo = p.always
	count := p.fixed + testAll[uint64](p.test64, v, todo) + testAll[uint32](p.test32, v, todo) +
		testAll[uint16](p.test16, v, todo) + testAll[uint8](p.test8, v, todo)
	for _, t := range p.others {
		if t.present(v) {
			todo[t.run/64] |= 1 << (t.run % 64)
			count++
		}
	}
	return count
}

func testAll[T uint8 | uint16 | uint32 | uint64](tests []bitTest, v mem.Pointer, todo *runSet) (count int) {
	for i := range tests {
		if t := &tests[i]; uint64(*(*T)(mem.Add(v, t.offset)))&t.mask != 0 {
			todo[t.run/64] |= 1 << (t.run % 64)
			count++
		}
	}
	return count
}

// take removes the first run from todo and returns it, or nil.
func (p *presence) take(todo *runSet) *writeStep {
	for i := range todo {
		if set := todo[i]; set != 0 {
			todo[i] = set & (set - 1)
			return p.runs[64*i+bits.TrailingZeros64(set)]
		}
	}
	return nil
}
