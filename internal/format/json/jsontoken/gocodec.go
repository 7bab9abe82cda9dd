package jsontoken

// A Loose reader is go-codec's JSON, for package codec. The engine turns to it
// for keys and skipped values that are not strictly JSON. It also leaves to the
// walker each case in which that dialect nulls or merges in its own way.
type Loose interface {
	// Key consumes the key at Pos and its colon.
	Key(*Reader) ([]byte, error)
	// Skip consumes the value at Pos.
	Skip(*Reader) error
}
