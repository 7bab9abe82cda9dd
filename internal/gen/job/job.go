// Package job holds what "godwit gen" and its helper say to each other.
package job

// Formats are the names of the formats that code is generated for.
var Formats = []string{"json", "cbor", "msgpack", "binc", "simple", "compact", "kv"}

// A Request says what to generate.
type Request struct {
	Package  string   // the name in the package clause
	Declared []string // the names that the package's other files declare, in any build
	Types    []Type
	// UnportableFields are those whose types differ between builds, as FieldID names them.
	UnportableFields []string `json:",omitempty"`

	Formats []string
	Compat  bool // for package codec's handles, in place of the formats themselves

	// The options that the program will run with.
	TagKeys                  []string
	StructAsArray, OmitEmpty bool
	FieldNames               uint8 `json:",omitempty"` // a godwit.NameStyle, or 0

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
	// Unportable says why code for it would not compile in every build, or is "".
	Unportable string `json:",omitempty"`
}

// FieldID names a field of a declared struct type. pkgPath is "" for the output's package.
func FieldID(pkgPath, typeName, field string) string { return pkgPath + "." + typeName + "." + field }

// A Result is a generated file, and what it does not cover.
type Result struct {
	Source  string
	Skipped []string // types that cannot be serialized, or are not the same in every build
	Notes   []string // values that are left to the engine
}
