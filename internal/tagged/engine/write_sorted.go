//go:build !godwit.safe

package engine

import (
	"slices"
	"strings"

	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/mem"
)

// sortsByText reports whether maps are written in go-codec's canonical order.
// Package codec then gives the engine only those whose keys are strings.
func (e *engine) sortsByText() bool { return e.profile.Config.Compat.Has(config.NaturalOrder) }

// writeSorted writes the pairs of a map in the order of their keys. Each pair
// starts with its key.
func (s *writeStep) writeSorted(o *output, at mem.Pointer, pairs *mem.Pairs, depth int) (_ mem.Pointer, err error) {
	var space [32]*string
	keys := slices.Grow(space[:0], pairs.Len)
	for i := range pairs.Len {
		keys = append(keys, (*string)(mem.Add(pairs.Data, uintptr(i)*s.pairs.Pair.Size)))
	}
	slices.SortFunc(keys, func(a, b *string) int { return strings.Compare(*a, *b) })
	for i := 0; i < len(keys) && err == nil; i++ {
		at, err = s.callee.run(o, at, mem.Pointer(keys[i]), 1, depth)
	}
	return at, err
}
