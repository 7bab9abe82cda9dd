package plan

// A KeyOrder is the order in which a map's entries are written.
type KeyOrder uint8

// The orders.
const (
	Unordered  KeyOrder = iota
	ByText              // of the keys, bytewise, in a text format
	ByEncoding          // of the keys, bytewise
	ByValue             // of the Go keys, where their kind has an order, and otherwise ByEncoding
)

// A NilRule says what nil in the input does to a target.
type NilRule uint8

// The rules for nil.
const (
	NilLeaves NilRule = iota // the target stays as it is
	NilZeroes
	NilZeroesPointee // pointers that are set stay, and what they lead to becomes zero
	NilIsValue       // the node decodes it as it does any other value
)
