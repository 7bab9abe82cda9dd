package godwit

import (
	"fmt"
	"strings"

	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/core"
	"github.com/godwit-codec/godwit/internal/fast"
	"github.com/godwit-codec/godwit/internal/walk"
)

// An Option changes how values are encoded or decoded. Options are immutable,
// and one that means nothing to a format or a direction has no effect there.
type Option config.Option

// Canonical makes equal values give equal bytes. Maps are sorted, and in
// MessagePack, CBOR, Binc and Simple struct keys are too, by their encoding.
// CBOR follows the core deterministic encoding of RFC 8949, section 4.2.1.
// A [Raw] and the output of a hook are written as they are.
func Canonical() Option {
	return Option(config.SetWith(config.Canonical, func(c *config.Config) { c.Sorting = walk.Sorting{} }))
}

// RejectUnknownFields fails with [ErrUnknownField] on a key that matches no
// field, and on an array element that the target has no place for.
func RejectUnknownFields() Option { return Option(config.Set(config.RejectUnknownFields)) }

// RejectDuplicateKeys fails with [ErrDuplicateKey] when two keys of a decoded
// map are equal or select the same field, in a skipped value and a [Raw] too.
// By default the last wins.
func RejectDuplicateKeys() Option {
	return Option(config.SetWith(config.RejectDuplicateKeys, bringUniqueness))
}

func bringUniqueness(c *config.Config) { c.Uniqueness = walk.Uniqueness{} }

// MatchCase makes a key select a field only if it is spelled exactly as its name.
func MatchCase() Option { return Option(config.Set(config.MatchCase)) }

// ValidateUTF8 fails on a string that is not valid UTF-8, in both directions.
// By default JSON replaces the bad bytes with U+FFFD and other formats keep them.
func ValidateUTF8() Option { return Option(config.SetWith(config.ValidateUTF8, bringUTF8)) }

func bringUTF8(c *config.Config) { c.UTF8 = fast.UTF8 }

// ExactKinds takes a value only in the kind in which its target is written, and fails
// with [ErrType] on any other. 3.0 is then no integer, text is no bytes, nil is no value
// of a type that cannot be nil, and a tag is not passed over. A struct is a map, or with
// toarray an array, and an array has just the length of its target. An [Extension] must
// bear its tag or its number. A time must be in the format's standard form, and as text
// follow the grammar of RFC 3339.
func ExactKinds() Option { return Option(config.Set(config.ExactKinds)) }

// Strict is the option for a trust boundary: [ExactKinds], [MatchCase], [ValidateUTF8],
// [RejectUnknownFields] and [RejectDuplicateKeys] together. It also fails with
// [ErrUnsupported] on a struct that would be written empty because its fields are unexported.
func Strict() Option {
	return Option(config.SetWith(config.ExactKinds|config.MatchCase|config.ValidateUTF8|
		config.RejectUnknownFields|config.RejectDuplicateKeys|config.RefusesHollow, func(c *config.Config) {
		bringUniqueness(c)
		bringUTF8(c)
	}))
}

// StructAsArray writes every struct as an array of its fields, as the tag
// option toarray does. Nothing is omitted from an array.
func StructAsArray() Option { return Option(config.Set(config.StructAsArray)) }

// OmitEmpty gives every field that is not required the option omitempty.
func OmitEmpty() Option { return Option(config.Set(config.OmitEmpty)) }

// NilAsEmpty writes nil slices and maps as empty ones.
func NilAsEmpty() Option { return Option(config.Set(config.NilAsEmpty)) }

// TagKeys replaces the list of struct tag keys that are read. The first that a
// field has is used.
func TagKeys(keys ...string) Option {
	joined := strings.Join(keys, " ")
	return Option(config.Func(func(c *config.Config) { c.TagKeys, c.HasTagKeys = joined, true }))
}

// ZeroCopy lets decoded strings and byte slices point into the input, which
// must then never change. It has no effect on a [Decoder].
func ZeroCopy() Option { return Option(config.Set(config.ZeroCopy)) }

// NoSlabs gives each decoded string and slice an allocation of its own. By
// default, short strings and small pointer-free slices from one decode share
// chunks of at most 1 KiB, and keeping one of them keeps its chunk.
func NoSlabs() Option { return Option(config.Set(config.NoSlabs)) }

// LargeSlabs makes all small values from one decode share chunks of up to
// 16 KiB, the targets of pointers included. It is faster, but keeping one value
// keeps its chunk and all that the chunk points to, and runtime.SetFinalizer
// must not be called on a decoded pointer.
func LargeSlabs() Option { return Option(config.Set(config.LargeSlabs)) }

// Recycle decodes as if into a zero value, but in the target's own memory. Slices keep
// their capacity at every depth, maps are emptied and filled again, and pointers keep
// their targets. What the input lacks ends as zero or nil.
//
// Whatever else refers to that memory sees it change. Strings are never overwritten,
// so one that was kept from the target stays valid.
func Recycle() Option {
	return Option(config.SetWith(config.Recycle, func(c *config.Config) { c.Recycling = core.Recycling{} }))
}

// NoGenerated uses the engine even for types that have generated code.
func NoGenerated() Option { return Option(config.Set(config.NoGenerated)) }

// MaxDepth limits the nesting of arrays, maps and tags, in both directions.
// The default is 10,000, and n may be from 1 to 50,000.
func MaxDepth(n int) Option {
	if n < 1 || n > config.DepthCeiling {
		return invalid("MaxDepth(%d) is not from 1 to %d", n, config.DepthCeiling)
	}
	return Option(config.Func(func(c *config.Config) { c.MaxDepth = n }))
}

// MaxMemory limits the bytes that decoding one value allocates. The default is
// 64 MiB plus 256 times the size of the input. The count is an estimate, and what is
// allocated stays within twice the limit. The stack counts too: nesting is limited to
// 32 levels, and one more for each 2 KiB.
func MaxMemory(bytes int64) Option {
	if bytes < 1 {
		return invalid("MaxMemory(%d) is not positive", bytes)
	}
	return Option(config.Func(func(c *config.Config) { c.MaxMemory = bytes }))
}

// MaxValueSize limits the encoded size of one value that a [Decoder] reads
// whole. The default is 256 MiB.
func MaxValueSize(bytes int) Option {
	if bytes < 1 {
		return invalid("MaxValueSize(%d) is not positive", bytes)
	}
	return Option(config.Func(func(c *config.Config) { c.MaxValueSize = bytes }))
}

// invalid returns an option that makes its call fail with [ErrUsage].
func invalid(format string, args ...any) Option {
	return Option(config.Invalid(fmt.Sprintf(format, args...)))
}
