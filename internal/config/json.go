package config

// JSON holds the settings of package json, whose options document them.
type JSON struct {
	Indented       bool
	Prefix, Indent string

	KeepHTML           bool
	UseNumber          bool
	LargeIntsAsStrings bool

	// Comments comes with the flag AllowComments.
	Comments Feature
	// CommentsOption, if set, is what an error calls that option.
	CommentsOption string

	// OverflowsToZero stores a number beyond float64 in an any as 0, beside the error.
	OverflowsToZero bool
}
