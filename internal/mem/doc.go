// Package mem is the home of unsafe memory access: raw pointers, wide loads
// and stores, slabs and map views. Each use states what makes it sound.
//
// Under the godwit.safe build tag only [Slab], [Expose] and [TypeCache] remain.
package mem

// SlabMode says which decoded values share allocations.
type SlabMode uint8

// The slab modes.
const (
	SmallSlabs SlabMode = iota // strings and pointer-free slices, in chunks of at most 1 KiB
	NoSlabs                    // nothing
	LargeSlabs                 // everything, in larger chunks, one series for each type
)

// Incomparable, as the first field of a struct, spares every program the function that
// would compare such structs. It takes no memory.
type Incomparable [0]func()
