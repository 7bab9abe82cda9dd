package fast

import "github.com/godwit-codec/godwit/internal/mem"

// Decoding is the part of a decode's state that the fast paths work on. Package
// token embeds it in the state of every reader.
type Decoding struct {
	Buf []byte
	// Beyond is how many bytes at the end of Buf are known to belong to later values.
	Beyond int
	// Floor is the least offset at which the current value can end, given the
	// lengths claimed so far.
	Floor int
	// Budget is how many more bytes this decode may allocate. It is negative once
	// the limit has been exceeded.
	Budget int64
	Nesting

	// Aliases says that strings and bytes may point into Buf.
	Aliases bool
	Slab    mem.Slab
	Scratch Scratch
	// Spares is nil unless a target is being recycled.
	Spares Recycler
}

// Spend charges size bytes, if the budget has that many left.
func (d *Decoding) Spend(size int64) bool {
	if size > d.Budget {
		return false
	}
	d.Budget -= size
	return true
}

// A Cost is what the containers of one type take of the input and of the budget.
type Cost struct {
	// Claim is the fewest bytes of input that one item takes. It is 0 in a text
	// format, which counts only items that it has seen.
	Claim int
	// Item is the memory that one item is charged.
	Item int64

	// A new map is charged header, and also slots unless it is empty.
	header, slots int64
	// most is the largest count whose products with Claim and Item fit 30 bits.
	most uint64
}

// ListCost returns the cost of a slice whose elements take size bytes of memory
// and at least claim bytes of input.
func ListCost(claim int, size uintptr) Cost {
	c := Cost{Claim: claim, Item: int64(size)}
	c.most = 1 << 30 / uint64(max(int64(claim), c.Item, 1))
	return c
}

// MapCost returns the cost of a map whose keys and values have the given sizes,
// and whose entries take at least claim bytes of input. An entry is charged for
// two slots, which covers those that a map keeps free.
func MapCost(claim int, key, value uintptr) Cost { return entriesCost(claim, 2*(key+value+1)) }

// entriesCost returns the cost of a map whose entries are charged entry bytes
// each. Go gives a map that is not empty eight slots at once, six more than its
// first entry pays for, and keeps large keys and values outside them.
func entriesCost(claim int, entry uintptr) Cost {
	const header, largestPair = 48, 220
	c := ListCost(claim, entry)
	c.header, c.slots = header, 3*min(c.Item, largestPair)
	return c
}

// AnySize is what a value in an any is charged, with the interface that holds it.
const AnySize = 32

// AnyCosts are the costs of the containers that an any gets.
type AnyCosts struct {
	// List is for a []any whose length is stated, and GrowingList for any other.
	List, GrowingList Cost
	Map               Cost
}

// Set makes c the costs in a format whose values take at least claim bytes.
func (c *AnyCosts) Set(claim int) {
	const entry = 80 // with its value and its share of free slots
	c.List = ListCost(claim, AnySize)
	c.GrowingList = ListCost(claim, 2*AnySize)
	c.Map = entriesCost(2*claim, entry)
}

// NewMap returns what a new map is charged beside its entries. count is their
// number, or negative if that is not known.
func (c *Cost) NewMap(count int) int64 {
	if count == 0 {
		return c.header
	}
	return c.header + c.slots
}

// MaxMapHint is the most entries that a map makes room for before they arrive.
const MaxMapHint = 1 << 13

// TryReserve claims input and charges memory for count items that start at pos,
// and charges extra bytes more. It reports false if the input at hand or the
// budget does not cover them, or if they are too many for its arithmetic.
//
// Raising Floor keeps nested containers from claiming the same bytes twice.
func (d *Decoding) TryReserve(c *Cost, pos int, count uint64, extra int64) bool {
	floor, size := uint(max(d.Floor, pos))+uint(count)*uint(c.Claim), int64(count)*c.Item+extra
	if count > c.most || floor > uint(len(d.Buf)) || size > d.Budget {
		return false
	}
	d.Floor, d.Budget = int(floor), d.Budget-size
	return true
}

// TryReserveMap is [Decoding.TryReserve] for the entries of a map, and for the
// map itself if it is new.
func (d *Decoding) TryReserveMap(c *Cost, pos int, count uint64, isNew bool) bool {
	var extra int64
	if isNew {
		extra = c.NewMap(int(count))
	}
	return d.TryReserve(c, pos, count, extra)
}

// Doubled returns the room that a slice of no stated length is given, and charged
// for, when it has filled its room for count elements.
func Doubled(count int) int { return count + max(count, 4) }
