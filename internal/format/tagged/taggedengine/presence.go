//go:build !godwit.safe

package taggedengine

import (
	"math"
	"math/bits"
	"reflect"
	"time"

	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/plan"
)

// A program has a bit for each of partRuns runs of fields, and endBit for its end. A struct
// with more runs is written in parts.
const (
	partRuns = 63
	endBit   = 1 << partRuns
	maxParts = 8
	maxRuns  = maxParts * partRuns
)

// A presence decides which of up to partRuns runs of a struct's fields are written. A map's
// head comes first and holds their number, so all are tested before any is written.
// The tests are grouped by kind, so that each loop needs no dispatch.
type presence struct {
	always uint64
	fixed  int // the number of fields in always

	// words has the offset of a word for each run, the last run first. The runs in byWord
	// are present if theirs is not zero; the other offsets only keep the places.
	words        [][4]uint32
	byWord       uint64
	masked, maps []bitTest
	others       []otherTest
}

// A bitTest finds a field present if any bit of mask is set in the word at offset.
type bitTest struct {
	offset    uintptr
	mask, bit uint64
}

type otherTest struct {
	present func(p mem.Pointer) bool // p is the struct
	bit     uint64
}

// addRun adds the given run, which writes fields: one that is optional, or any number of others.
func (p *presence) addRun(run int, fields []*plan.Field) {
	f, bit := fields[0], uint64(1)<<run
	offset := f.Offset + f.Probe.Offset
	switch {
	case !isOptional(f):
		p.always |= bit
		p.fixed += len(fields)
		return
	case isEmbedded(f):
	case f.Omit == plan.OmitEmptyMap:
		p.maps = append(p.maps, bitTest{offset: offset, bit: bit})
		return
	case f.Probe.Size == mem.SizeOf[uintptr]() && f.Probe.Mask == math.MaxUint64 && offset <= math.MaxInt32:
		p.addWord(run, uint32(offset))
		return
	case f.Probe.Size > 0:
		if offset, mask, ok := mem.WordProbe(offset, f.Probe.Size, f.Probe.Mask, f.Owner.Size()); ok {
			p.masked = append(p.masked, bitTest{offset, mask, bit})
			return
		}
	}
	p.others = append(p.others, otherTest{presentFunc(f), bit})
}

func (p *presence) addWord(run int, offset uint32) {
	for len(p.words) <= run/4 {
		p.words = append([][4]uint32{{offset, offset, offset, offset}}, p.words...)
	}
	p.words[0][3-run%4] = offset
	p.byWord |= 1 << run
}

// shiftIn appends to set the bit that says whether the word at offset from v is not zero. It compiles
// to two additions.
func shiftIn(set uint64, v mem.Pointer, offset uint32) uint64 {
	_, carry := bits.Add64(uint64(*(*uintptr)(mem.Add(v, int(offset)))), math.MaxUint64, 0)
	set, _ = bits.Add64(set, set, carry)
	return set
}

// presentFunc returns the test of a field that no bitTest decides.
func presentFunc(f *plan.Field) func(mem.Pointer) bool {
	typ := mem.TypeOf(f.Node.Type)
	present := func(v mem.Pointer) bool { return !f.Omits(typ.Value(v)) }
	switch {
	case f.Omit == plan.OmitNever:
		present = func(mem.Pointer) bool { return true }
	case f.Omit == plan.OmitEmptyMap:
		present = func(v mem.Pointer) bool { return mem.MapLen(v) > 0 }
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

// find returns the runs of the struct at v, and how many fields they hold. runPlain does
// the same by itself where there are no others.
func (p *presence) find(v mem.Pointer) (todo uint64, fields int) {
	for i := range p.words {
		for _, offset := range p.words[i] {
			todo = shiftIn(todo, v, offset)
		}
	}
	todo = todo&p.byWord | testAll(p.masked, v)
	for _, t := range p.maps {
		if mem.MapLen(mem.Add(v, t.offset)) > 0 {
			todo |= t.bit
		}
	}
	for _, t := range p.others {
		if t.present(v) {
			todo |= t.bit
		}
	}
	return todo | p.always, p.fixed + bits.OnesCount64(todo)
}

// countBits is bits.OnesCount64 without the call that it has for old processors.
func countBits(x uint64) int {
	const ones = math.MaxUint64 / 255
	x -= x >> 1 & (0x55 * ones)
	x = x&(0x33*ones) + x>>2&(0x33*ones)
	return int((x + x>>4) & (0x0f * ones) * ones >> 56)
}

// testAll compiles to conditional moves, so costs the same whichever fields are set.
func testAll(tests []bitTest, v mem.Pointer) (set uint64) {
	for _, t := range tests {
		if mem.Load64(v, int(t.offset))&t.mask == 0 {
			t.bit = 0
		}
		set |= t.bit
	}
	return set
}
