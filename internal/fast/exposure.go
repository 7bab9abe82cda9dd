package fast

// Exposure says what a user's code may do while the entries of a map are written.
type Exposure uint8

// The exposures, from the least.
const (
	Sealed       Exposure = iota // none runs
	ExposedByAny                 // the values are of type any, and none runs for a plain scalar, or a list or a map of those
	Exposed                      // it may change the map, so the entries are copied first
	Lent                         // it may also keep an entry's address, so the copy is not used again
)
