package gocodec

import (
	"reflect"
	"time"

	"github.com/godwit-codec/godwit/internal/config"
)

// Options are all that a handle says. Package codec documents them.
type Options struct {
	Format Format
	Common
	// Changed says that an option may have changed the shape since that was last found.
	Changed bool

	// Dialect holds the flags that the format's own options turn on.
	Dialect config.CompatFlags

	IndefiniteLength, TimeRFC3339, SkipUnexpectedTags bool // CBOR
	Symbols                                           bool // Binc
	ZeroAsNil                                         bool // Simple
	JSON                                              JSONOptions
}

// Common are the options that every handle has.
type Common struct {
	Encode         EncodeOptions
	Decode         DecodeOptions
	TimeNotBuiltin bool
	TagKeys        string // separated by spaces
	HasTagKeys     bool
	Registry       *Registry // nil if it is empty
}

// EncodeOptions converts from codec.EncodeOptions.
type EncodeOptions struct {
	WriterBufferSize int
	ChanRecvTimeout  time.Duration

	StructToArray, Canonical, CheckCircularRef, RecursiveEmptyCheck, Raw       bool
	StringToRaw, OptimumSize, NoAddressableReadonly, NilCollectionToZeroLength bool
}

// DecodeOptions converts from codec.DecodeOptions.
type DecodeOptions struct {
	MapType, SliceType                        reflect.Type
	MaxInitLen, MaxBytesLen, ReaderBufferSize int
	MaxDepth                                  int16

	ErrorIfNoField, ErrorIfNoArrayExpand, SignedInteger                  bool
	MapValueReset, SliceElementReset, InterfaceReset                     bool
	InternString, PreferArrayOverSlice, DeleteOnNilMapValue, RawToString bool
	ZeroCopy, PreferPointerForStructOrArray, ValidateUnicode             bool
}

// JSONOptions are those of codec.JsonHandle.
type JSONOptions struct {
	Indent          int8
	IntegerAsString byte

	HTMLCharsAsIs, PreferFloat, TermWhitespace, MapKeyAsString bool

	RawBytesExt             InterfaceExt
	TimeFormat, BytesFormat []string
}

// A shape is the part of the options that plans and programs depend on, in one
// direction. The walker reads the others as it goes, so handles that differ
// only in those share their compiled types.
type shape struct {
	flags      config.Flags
	compat     config.CompatFlags
	maxDepth   int32
	keepHTML   bool
	hasTagKeys bool
	tagKeys    string
	extended   any
}

func when[F config.Flags | config.CompatFlags](on bool, flags F) F {
	if on {
		return flags
	}
	return 0
}

func (o *Options) commonShape() shape {
	s := shape{compat: config.GoCodec | o.Dialect, hasTagKeys: o.HasTagKeys}
	if o.HasTagKeys {
		s.tagKeys = o.TagKeys
	}
	s.compat |= when(o.TimeNotBuiltin, config.TimeNotBuiltin)
	if o.Registry != nil {
		s.extended = o.Registry.types
	}
	return s
}

func (o *Options) encodeShape() shape {
	s, e := o.commonShape(), &o.Encode
	s.maxDepth, s.keepHTML = max(config.DefaultDepth, int32(o.Decode.MaxDepth)), o.JSON.HTMLCharsAsIs
	s.compat |= when(e.Canonical, config.NaturalOrder) | when(e.RecursiveEmptyCheck, config.RecursiveEmptyCheck) |
		when(e.StringToRaw, config.StringToRaw) | when(e.OptimumSize, config.OptimumSize) |
		when(o.JSON.IntegerAsString == 'A', config.QuotedIntegers) | when(o.JSON.IntegerAsString == 'L', config.QuotedLargeIntegers)
	s.flags = when(e.StructToArray, config.StructAsArray) | when(e.NilCollectionToZeroLength, config.NilAsEmpty) |
		when(!e.Canonical, config.UnsortedMaps) | when(o.Symbols && !e.StringToRaw, config.Symbols) |
		when(o.IndefiniteLength, config.IndefiniteLength) | when(o.TimeRFC3339, config.TimeAsText) |
		when(o.rewritesScalars(), config.Reference)
	return s
}

// rewritesScalars reports whether an option changes the plain cases in a way
// that no engine knows.
func (o *Options) rewritesScalars() bool {
	return o.IndefiniteLength || o.ZeroAsNil || o.Format == JSON && o.Encode.StringToRaw
}

const defaultMaxDepth = 1024

func (o *Options) decodeShape() shape {
	s, d := o.commonShape(), &o.Decode
	// go-codec fails on reaching its limit, and Godwit on passing it.
	if s.maxDepth = defaultMaxDepth - 1; d.MaxDepth > 0 {
		s.maxDepth = int32(d.MaxDepth) - 1
	}
	s.compat |= when(d.InternString, config.InternString) | when(d.ValidateUnicode, config.ValidateUnicode) |
		when(d.SliceElementReset || d.ErrorIfNoArrayExpand, config.ArrayOptions)
	s.flags = config.MatchCase | when(d.ErrorIfNoField, config.RejectUnknownFields) | when(d.ZeroCopy, config.ZeroCopy) |
		when(d.ValidateUnicode && o.Format == JSON, config.ValidateUTF8) | when(d.ReaderBufferSize <= 0, config.ExactReads)
	return s
}

// noSizeLimit is a MaxValueSize that no buffer reaches, and that sums of offsets can hold.
const noSizeLimit = int(^uint(0) >> 2)

func (s *shape) config() config.Config {
	c := config.Config{
		Flags: s.flags, MaxDepth: int(s.maxDepth), MaxValueSize: noSizeLimit,
		TagKeys: "codec json", HasTagKeys: true,
		JSON:   config.JSON{KeepHTML: s.keepHTML},
		Compat: config.Compat{Flags: s.compat, Extended: s.extended},
	}
	if s.hasTagKeys {
		c.TagKeys = s.tagKeys
	}
	return c
}
