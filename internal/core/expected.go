package core

import (
	"math"

	"github.com/godwit-codec/godwit/internal/mem"
)

// expectations keep, for one reader, what the values of each type have needed of its slab.
type expectations struct {
	last   *Decoder  // whose values the slab expects
	others [64]int32 // by Decoder.ordinal; types that collide share a guess
}

// turnTo makes slab expect the values of d.
func (e *expectations) turnTo(d *Decoder, slab *mem.Slab) {
	if e.last != nil {
		e.others[e.last.ordinal%len(e.others)] = int32(min(slab.Expected, math.MaxInt32/4))
	}
	e.last, slab.Expected = d, int(e.others[d.ordinal%len(e.others)])
}
