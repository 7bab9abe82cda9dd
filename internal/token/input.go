package token

import (
	"math"
	"math/bits"

	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/fast"
	"github.com/godwit-codec/godwit/internal/fault"
)

// Input is the state of decoding that all formats share. It adds a position, a
// stream and errors to the kernel's state. Offsets, those in errors too, are
// indexes into Buf until [Input.Locate] sees them.
type Input struct {
	Pos int
	fast.Decoding
	Config *config.Config

	// Recycling says that the current value lies in a target that has been made zero.
	Recycling bool
	Lenient   bool // decoding goes on after a type error
	// CountLines is the function of that name in a text format, and otherwise nil.
	CountLines func(*Input, *fault.Error)
	// Piecemeal says that a container's items may not have been produced when its
	// length is read. The length then claims no input, and buys little memory.
	Piecemeal bool
	Stream    *Stream // nil if Buf is the whole input

	// Vetted is the offset in the whole input up to which a core.Vetter has looked it over.
	Vetted int64

	Dialect DialectReader // nil under Godwit's own rules
	// TagWalker is walk.Tags if the format has tags, and so no other links their code.
	TagWalker config.Feature
	// Generated is the state of generated code once some has run. Each family's run
	// time defines its type.
	Generated any
}

// In returns in, for the Readers that embed it.
func (in *Input) In() *Input { return in }

// Exact reports whether a value may be read only as its own kind.
func (in *Input) Exact() bool { return in.Config.Has(config.ExactKinds) }

// Offset returns Pos. It suits a Reader whose Peek stops at the value.
func (in *Input) Offset() int { return in.Pos }

// Mark returns the current place.
func (in *Input) Mark() Mark { return Mark{Pos: in.Pos, Floor: in.Floor} }

// Rewind goes back to m.
func (in *Input) Rewind(m Mark) { in.Pos, in.Floor = m.Pos, m.Floor }

// MoveTo sets the position and the depth, which an engine keeps in registers,
// before it hands a value to the reference.
func (in *Input) MoveTo(pos, depth int) { in.Pos, in.Depth = pos, depth }

// Open starts a decode of data.
func (in *Input) Open(data []byte) {
	in.Buf, in.Pos, in.Floor, in.Nesting = data, 0, 0, fast.Nesting{}
	in.RenewBudget()
}

// Close ends a decode, and lets go of the caller's memory.
func (in *Input) Close() {
	in.Buf = nil
	in.Slab.Reset()
}

// RenewBudget gives the value at Pos its full allowance of memory.
func (in *Input) RenewBudget() {
	in.Budget = in.Config.MaxMemory
	if in.Budget == 0 {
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
	if total := product(n, size); total > math.MaxInt-8 || !in.Spend(int64(total)) {
		return in.OverBudget(at)
	}
	return nil
}

// OverBudget reports that the value at offset at is beyond the memory limit, and
// makes every later charge fail too.
//
//go:noinline
func (in *Input) OverBudget(at int) error {
	in.Budget = -1
	return fault.New(fault.ErrLimit, at, "decoding needs more memory than its limit allows (see godwit.MaxMemory)")
}

// trustedBytes is the most that a length buys while the Input is Piecemeal.
const trustedBytes = 1 << 10

// Reserve claims input and charges memory for the count items of the container at
// offset at, pulling from the stream if need be. It returns how many items it has
// paid for: none if count is Uncounted, and perhaps only some if the Input is
// Piecemeal. The caller charges for the others as they arrive.
func (in *Input) Reserve(c *fast.Cost, count, at int) (paid int, err error) {
	switch {
	case count == Uncounted:
		return 0, nil
	case c.Claim == 0:
	case in.Piecemeal:
		count = min(count, max(1, int(trustedBytes/max(c.Item, 1))))
	default:
		if err := in.Claim(count, c.Claim, at); err != nil {
			return 0, err
		}
	}
	return count, in.ChargeItems(c, count, at)
}

// ChargeItems charges for count items of the container at offset at.
func (in *Input) ChargeItems(c *fast.Cost, count, at int) error {
	return in.Charge(count, uintptr(c.Item), at)
}

// ChargeMap charges for a new map of count entries, which may be Uncounted.
func (in *Input) ChargeMap(c *fast.Cost, count, at int) error {
	return in.Charge(1, uintptr(c.NewMap(count)), at)
}

// product multiplies without wrapping around.
func product(n int, size uintptr) uint64 {
	hi, lo := bits.Mul64(uint64(n), uint64(size))
	if hi != 0 {
		return math.MaxUint64
	}
	return lo
}

// Enter counts the container at offset at, until Leave.
func (in *Input) Enter(at int) error {
	if !in.TryEnter(in.Config.MaxDepth) {
		return in.TooDeep(at)
	}
	return nil
}

// Hop counts a step that consumes no input, until Unhop.
func (in *Input) Hop(at int) error {
	if !in.TryHop(in.Config.MaxDepth) {
		return in.TooDeep(at)
	}
	return nil
}

// TooDeep reports that the container at offset at is beyond the depth limit.
//
//go:noinline
func (in *Input) TooDeep(at int) error {
	return fault.New(fault.ErrLimit, at, "nesting depth exceeds %d (see %s)", in.Config.MaxDepth, in.Config.DepthOption)
}

// OwnString is KeepString with an error for a string that the budget does not cover.
func (in *Input) OwnString(view []byte, at int) (string, error) {
	if s, ok := in.KeepString(view, at); ok {
		return s, nil
	}
	return "", in.OverBudget(at)
}

// OwnBytes is [Input.OwnString] for bytes. The result is not nil.
func (in *Input) OwnBytes(view []byte, at int) ([]byte, error) {
	if own, ok := in.KeepBytes(view, at); ok {
		return own, nil
	}
	return nil, in.OverBudget(at)
}
