package config

// JSON holds the settings of package json, whose options document them.
type JSON struct {
	Indented       bool
	Prefix, Indent string

	KeepHTML           bool
	UseNumber          bool
	LargeIntsAsStrings bool

	// OverflowsToZero stores a number beyond float64 in an any as 0, beside the error.
	OverflowsToZero bool
}
