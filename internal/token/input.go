package token

import (
	"math"
	"math/bits"

	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/mem"
)

// Input is the state of decoding that all formats share. Offsets, those in
// errors too, are indexes into Buf until [Input.Locate] sees them.
type Input struct {
	Buf    []byte
	Pos    int
	Config *config.Config
	Nesting

	// Floor is the least offset at which the current value can end, given the
	// lengths claimed so far.
	Floor int
	// Budget is how many more bytes this decode may allocate.
	Budget int64
	Slab   mem.Slab

	Lenient bool // decoding goes on after a type error
	Textual bool // errors give a line and a column
	Aliases bool // strings and bytes may point into Buf

	Stream *Stream // nil if Buf is the whole input
	Host   any     // the state of the format's own walker, if it has one

	Generated any // the state of generated code, once some has run
}

// In returns in, for the Readers that embed it.
func (in *Input) In() *Input { return in }

// Offset returns Pos. It suits a Reader whose Peek stops at the value.
func (in *Input) Offset() int { return in.Pos }

// Mark returns the current place.
func (in *Input) Mark() Mark { return Mark{Pos: in.Pos, Floor: in.Floor} }

// Rewind goes back to m.
func (in *Input) Rewind(m Mark) { in.Pos, in.Floor = m.Pos, m.Floor }

// Open starts a decode of data.
func (in *Input) Open(data []byte) {
	in.Buf, in.Pos, in.Floor, in.Nesting = data, 0, 0, Nesting{}
	in.RenewBudget()
}

// Close ends a decode, and lets go of the caller's memory.
func (in *Input) Close() {
	in.Buf = nil
	in.Slab.Reset()
}

// RenewBudget gives the value at Pos its full allowance of memory.
func (in *Input) RenewBudget() {
	if in.Budget = in.Config.MaxMemory; in.Budget == 0 {
		in.Budget = config.BaseMemory + config.MemoryPerByte*int64(len(in.Buf)-in.Pos)
	}
}

// Need makes sure that Buf holds n bytes from Pos on, pulling them from the
// stream if there is one. at is where the value that needs them starts.
func (in *Input) Need(n uint64, at int) error {
	if n <= uint64(len(in.Buf)-in.Pos) {
		return nil
	}
	return in.pull(n, at)
}

// Claim checks, before anything is allocated for them, that the input can hold
// n items of at least size bytes each beside those that enclosing containers
// still expect. at is where their container starts.
func (in *Input) Claim(n, size, at int) error {
	floor := max(in.Floor, in.Pos)
	if err := in.Need(min(product(n, uintptr(size)), math.MaxInt64)+uint64(floor-in.Pos), at); err != nil {
		return err
	}
	in.Floor = floor + n*size
	return nil
}

// Charge counts n values of size bytes against the memory limit.
func (in *Input) Charge(n int, size uintptr, at int) error {
	total := product(n, size)
	if in.Budget < 0 || total > uint64(in.Budget) || total > math.MaxInt-8 {
		in.Budget = -1
		return fault.New(fault.ErrLimit, at, "decoding needs more memory than its limit allows (see godwit.MaxMemory)")
	}
	in.Budget -= int64(total)
	return nil
}

// product multiplies without wrapping around.
func product(n int, size uintptr) uint64 {
	hi, lo := bits.Mul64(uint64(n), uint64(size))
	if hi != 0 {
		return math.MaxUint64
	}
	return lo
}

// Enter counts one more level of nesting for the container at offset at.
// Lower Depth to leave it.
func (in *Input) Enter(at int) error {
	if in.Depth++; in.Depth > in.Config.MaxDepth {
		return in.TooDeep(at)
	}
	return nil
}

// Hop counts one more step that consumes no input. Lower Hops to leave it.
func (in *Input) Hop(at int) error {
	if in.Hops++; in.Hops > maxHops(in.Config) {
		return in.TooDeep(at)
	}
	return nil
}

// TooDeep reports that the container at offset at is beyond the depth limit.
func (in *Input) TooDeep(at int) error {
	return fault.New(fault.ErrLimit, at, "nesting depth exceeds %d (see godwit.MaxDepth)", in.Config.MaxDepth)
}

// OwnString returns view, a part of Buf that ends at about Pos, as a string
// for the caller to keep. at is where its value starts.
func (in *Input) OwnString(view []byte, at int) (string, error) {
	if in.Aliases {
		return mem.AsString(view), nil
	}
	if err := in.Charge(len(view), 1, at); err != nil {
		return "", err
	}
	return in.Slab.String(view, len(in.Buf)-at), nil
}

// OwnBytes is [Input.OwnString] for bytes. The result is not nil.
func (in *Input) OwnBytes(view []byte, at int) ([]byte, error) {
	if in.Aliases && len(view) > 0 {
		return view[:len(view):len(view)], nil
	}
	if err := in.Charge(len(view), 1, at); err != nil {
		return nil, err
	}
	return in.Slab.Bytes(view, len(in.Buf)-at), nil
}

// The costs, beyond their content, that every back end charges for containers.
const (
	AnyCost      = 32 // an element of []any, with the value that it points to
	AnyEntryCost = 80 // an entry of map[string]any, with its value and its share of free slots

	// MaxMapHint is the most entries that a map makes room for before they arrive.
	MaxMapHint = 1 << 13
)

// MapCost is what a new map of n entries, or of Uncounted ones, is charged beside
// them, where each is charged entry for two slots. Go gives a map that is not
// empty eight slots at once, and keeps large keys and values outside them.
func MapCost(n int, entry uintptr) uintptr {
	const header, largestPair = 48, 220
	if n == 0 {
		return header
	}
	return header + 3*min(entry, largestPair)
}
