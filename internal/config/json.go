package config

// JSON holds the settings of package json, whose options document them.
type JSON struct {
	Indented       bool
	Prefix, Indent string

	KeepHTML           bool
	UseNumber          bool
	LargeIntsAsStrings bool

	// KeepsInfinity stores a number beyond float64 in an any as an infinity, beside the error.
	KeepsInfinity bool
}
