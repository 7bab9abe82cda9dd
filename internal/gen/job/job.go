// Package job holds what "godwit gen" and its helper say to each other.
package job

// Formats are the names of the formats that code is generated for.
var Formats = []string{"json", "cbor", "msgpack", "binc", "simple", "compact", "kv"}

// A Request says what to generate.
type Request struct {
	Package  string   // the name in the package clause
	Declared []string // the names that the package's other files declare
	Types    []Type

	Formats []string
	Compat  bool // for package codec's handles, in place of the formats themselves

	// The options that the program will run with.
	TagKeys                  []string
	StructAsArray, OmitEmpty bool

	BuildTags string // a constraint for the output
	Suffix    string // for identifiers
}

// A Type describes one of the types that the helper is given.
type Type struct {
	Name string // as the source spells it
	// Asked says that failing to generate it is an error.
	Asked bool
	// IfStruct says to pass it over in silence unless it is a struct.
	IfStruct bool
}

// A Result is a generated file, and what it does not cover.
type Result struct {
	Source  string
	Skipped []string // types that cannot be serialized
	Notes   []string // values that are left to the engine
}
