// Package config holds the settings that options fold into.
//
// A Config is comparable, so that calls with equal options share their
// compiled types. Each format family keeps its own settings in a file here.
package config

// Flags are the settings that are on or off.
type Flags uint64

// The flags. Most have an option of the same name, which documents them.
const (
	Canonical Flags = 1 << iota
	RejectUnknownFields
	RejectDuplicateKeys
	MatchCase
	ValidateUTF8
	StructAsArray
	OmitEmpty
	NilAsEmpty
	ZeroCopy
	NoSlabs
	LargeSlabs
	NoGenerated
	Recycle
	ExactKinds
	RequireCanonical

	Symbols                // Binc
	IndefiniteLength       // CBOR
	TimeAsText             // CBOR
	RejectIndefiniteLength // CBOR
	RejectTags             // CBOR
	CTAP2                  // CBOR
	DAG                    // CBOR
	AllowComments          // JSON
	Fingerprint            // compact
	UnsortedMaps           // text formats

	// RefusesHollow makes it an error to write a struct all of whose fields are hidden.
	RefusesHollow
	// Reference selects the reflect back end, as the godwit.safe build does.
	Reference
	// ExactReads makes a stream decoder ask for no byte beyond the value.
	ExactReads
)

// Config is the outcome of a list of options.
type Config struct {
	Flags Flags

	MaxDepth     int
	MaxMemory    int64 // 0 means in proportion to the input
	MaxValueSize int

	TagKeys    string // separated by spaces
	HasTagKeys bool

	// Overrides are the extensions and the unions, the last one first.
	Overrides Chain
	// DepthOption is what an error calls MaxDepth.
	DepthOption string

	// Sorting comes with the flag Canonical, Uniqueness with RejectDuplicateKeys, and
	// Recycling with Recycle.
	Sorting, Uniqueness, Recycling Feature
	// UTF8 comes with ValidateUTF8, and with a dialect that has some text checked.
	UTF8 *Validator
	// Vetting comes with RequireCanonical, and with CBOR's flags that refuse input.
	Vetting Feature
	// Naming, if set, names the fields that their tags do not.
	Naming Feature
	// Formers are the earlier types whose data compact reads, the last one first.
	Formers Chain

	JSON JSON
	KV   KV

	// Invalid says why an option's argument cannot be used.
	Invalid string
}

// A Chain is a list of the rules that options bring, which package plan defines.
// Two are equal if they were made from the same options. The empty one is nil.
type Chain interface {
	Earlier() Chain
}

// A Feature is the code of a flag. The option brings it along, so that a program
// without the option does not link it. Packages walk and core define the features, and
// whoever uses one knows its methods.
type Feature interface{ IsFeature() }

// A Validator holds fast.ValidUTF8 for the tagged formats, which do not call that by its
// name, so that it is linked only where text is checked.
type Validator struct {
	Valid func(text []byte) bool
}

// Default returns the settings that apply when no option is given.
func Default() Config {
	return Config{MaxDepth: DefaultDepth, DepthOption: depthOption, MaxValueSize: DefaultValueSize}
}

const depthOption = "godwit.MaxDepth"

// Of returns the settings that opts make.
func Of(opts []Option) *Config {
	c := Default()
	for _, o := range opts {
		o.Apply(&c)
	}
	return &c
}

// Has reports whether any of flags is set.
func (c *Config) Has(flags Flags) bool { return c.Flags&flags != 0 }

// An Option changes a Config. The zero Option changes nothing.
type Option struct {
	flags Flags
	apply func(*Config)
	bring func(*Config) // the Feature that the flags need
}

// Set returns the option that turns flags on.
func Set(flags Flags) Option { return Option{flags: flags} }

// SetWith is [Set] for flags that need a [Feature], which bring puts in its place.
func SetWith(flags Flags, bring func(*Config)) Option { return Option{flags: flags, bring: bring} }

// Func returns the option that calls apply.
func Func(apply func(*Config)) Option { return Option{apply: apply} }

// Invalid returns an option that makes every call fail with the given reason.
func Invalid(reason string) Option { return Func(func(c *Config) { c.Invalid = reason }) }

// FlagsOf returns the flags that opts set, and whether that is all that they do.
func FlagsOf(opts []Option) (flags Flags, only bool) {
	for _, o := range opts {
		if o.apply != nil {
			return 0, false
		}
		flags |= o.flags
	}
	return flags, true
}

// Apply changes c.
func (o Option) Apply(c *Config) {
	c.Flags |= o.flags
	if o.bring != nil {
		o.bring(c)
	}
	if o.apply != nil {
		o.apply(c)
	}
}
