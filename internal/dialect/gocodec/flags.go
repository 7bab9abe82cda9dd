package gocodec

// Flags are the options that are on or off, and that plans or programs depend on.
type Flags uint32

// The flags. Most stand for the handle's option of the same name.
const (
	NaturalOrder Flags = 1 << iota // the option Canonical
	RecursiveEmptyCheck
	StringToRaw
	OptimumSize
	TimeNotBuiltin
	InternString
	ValidateUnicode
	SliceElementReset
	MapValueReset
	InterfaceReset
	ErrorIfNoArrayExpand
	SkipUnexpectedTags
	WriteExt
	NoFixedNum
	PositiveIntUnsigned
	QuotedIntegers      // JSON's IntegerAsString is 'A'
	QuotedLargeIntegers // JSON's IntegerAsString is 'L'
	CustomTime          // JSON's TimeFormat
	CustomBytes         // JSON's BytesFormat or RawBytesExt
	RawBytesExt
	NilDeletes // the option DeleteOnNilMapValue, where that has an effect
)

func (f Flags) has(some Flags) bool { return f&some != 0 }

// If returns f if on is set, and otherwise no flags.
func (f Flags) If(on bool) Flags { return when(on, f) }
