package gocodec

import (
	"reflect"
	"time"

	"github.com/godwit-codec/godwit/internal/config"
)

// Options are all that a handle says. Package codec documents them.
type Options struct {
	Library *Library
	Format  Format
	Common
	// Changed says that an option may have changed the shape since that was last found.
	Changed bool

	// Flags are those that the format's own options turn on.
	Flags Flags

	IndefiniteLength, TimeRFC3339 bool // CBOR
	Symbols                       bool // Binc
	ZeroAsNil                     bool // Simple
	JSON                          JSONOptions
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
// direction. The hooks and the wrappers read the others as it goes, so handles that differ
// only in those share their compiled types.
type shape struct {
	options    config.Flags
	flags      Flags
	maxDepth   int32
	keepHTML   bool
	hasTagKeys bool
	tagKeys    string
	extended   typeList
}

func when[F config.Flags | Flags](on bool, flags F) F {
	if on {
		return flags
	}
	return 0
}

func (o *Options) shape(decoding bool) shape {
	if decoding {
		return o.decodeShape()
	}
	return o.encodeShape()
}

func (o *Options) commonShape() shape {
	s := shape{flags: o.Flags, hasTagKeys: o.HasTagKeys}
	if o.HasTagKeys {
		s.tagKeys = o.TagKeys
	}
	s.flags |= when(o.TimeNotBuiltin, TimeNotBuiltin)
	if o.Registry != nil {
		s.extended = o.Registry.types
	}
	return s
}

func (o *Options) encodeShape() shape {
	s, e := o.commonShape(), &o.Encode
	s.maxDepth, s.keepHTML = max(config.DefaultDepth, int32(o.Decode.MaxDepth)), o.JSON.HTMLCharsAsIs
	s.flags |= when(e.Canonical, NaturalOrder) | when(e.RecursiveEmptyCheck, RecursiveEmptyCheck) |
		when(e.StringToRaw, StringToRaw) | when(e.OptimumSize, OptimumSize) |
		when(o.JSON.IntegerAsString == 'A', QuotedIntegers) | when(o.JSON.IntegerAsString == 'L', QuotedLargeIntegers)
	s.options = when(e.StructToArray, config.StructAsArray) | when(e.NilCollectionToZeroLength, config.NilAsEmpty) |
		when(o.Symbols && !e.StringToRaw, config.Symbols) |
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
	s.maxDepth = defaultMaxDepth - 1
	if d.MaxDepth > 0 {
		s.maxDepth = int32(d.MaxDepth) - 1
	}
	s.flags |= when(d.InternString, InternString) | when(d.ValidateUnicode, ValidateUnicode) |
		when(d.SliceElementReset, SliceElementReset) | when(d.MapValueReset, MapValueReset) |
		when(d.InterfaceReset, InterfaceReset) | when(d.ErrorIfNoArrayExpand, ErrorIfNoArrayExpand)
	s.options = config.MatchCase | when(d.ErrorIfNoField, config.RejectUnknownFields) | when(d.ZeroCopy, config.ZeroCopy) |
		when(d.ValidateUnicode && o.Format == JSON, config.ValidateUTF8) | when(d.ReaderBufferSize <= 0, config.ExactReads)
	return s
}

// noSizeLimit is a MaxValueSize that no buffer reaches, and that sums of offsets can hold.
const noSizeLimit = int(^uint(0) >> 2)

func (s *shape) config() config.Config {
	c := config.Config{
		Flags: s.options, MaxDepth: int(s.maxDepth), DepthOption: "DecodeOptions.MaxDepth", MaxValueSize: noSizeLimit,
		TagKeys: "codec json", HasTagKeys: true,
		JSON: config.JSON{KeepHTML: s.keepHTML},
	}
	if s.hasTagKeys {
		c.TagKeys = s.tagKeys
	}
	return c
}
