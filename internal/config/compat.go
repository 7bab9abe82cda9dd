package config

// Compat holds the settings of package codec that shape a plan or a wire
// dialect. It is the zero value for every other package.
type Compat struct {
	Flags CompatFlags
	// Extended is a comparable list of the types that have an extension.
	Extended any
}

// On reports whether the profile follows go-codec's rules.
func (c *Compat) On() bool { return c.Flags != 0 }

// CompatFlags are the settings of package codec that are on or off.
type CompatFlags uint32

// The flags. Most stand for the handle's option of the same name.
const (
	GoCodec CompatFlags = 1 << iota // always set

	NaturalOrder // the option Canonical
	RecursiveEmptyCheck
	StringToRaw
	OptimumSize
	TimeNotBuiltin
	InternString
	ValidateUnicode
	ArrayOptions // SliceElementReset or ErrorIfNoArrayExpand

	WriteExt
	NoFixedNum
	PositiveIntUnsigned
	QuotedIntegers      // JSON's IntegerAsString is 'A'
	QuotedLargeIntegers // or 'L'
	CustomTime          // JSON's TimeFormat
	CustomBytes         // JSON's BytesFormat or RawBytesExt
)

// Has reports whether any of flags is set.
func (c *Compat) Has(flags CompatFlags) bool { return c.Flags&flags != 0 }
