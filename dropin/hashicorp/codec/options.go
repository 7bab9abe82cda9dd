package codec

import (
	"reflect"
	"strings"
	"time"

	"github.com/godwit-codec/godwit/internal/dialect/gocodec"
)

// EncodeOptions are the options of an [Encoder] in both formats.
type EncodeOptions struct {
	// WriterBufferSize is how much of a value is gathered before it is written
	// to a stream. At least 64 KiB always is, and all is written when Encode returns.
	WriterBufferSize int

	// ChanRecvTimeout says what is taken from a channel: what it has ready if
	// zero, what arrives in that time if positive, and all until it is closed if negative.
	ChanRecvTimeout time.Duration

	// StructToArray writes each struct as an array of its fields, in their declared order.
	StructToArray bool

	// Canonical sorts map keys by value, or else by their encoding.
	Canonical bool

	// CheckCircularRef makes a cycle an error. Here it always is one.
	CheckCircularRef bool

	// RecursiveEmptyCheck makes omitempty look through pointers and interfaces, and
	// at the fields of a struct that cannot be compared.
	RecursiveEmptyCheck bool

	// Raw allows values of type [Raw] to be written.
	Raw bool

	// StringToRaw writes strings as bytes, except for the names of fields.
	StringToRaw bool
}

func (o *EncodeOptions) forEncoding() gocodec.EncodeOptions {
	return gocodec.EncodeOptions{
		WriterBufferSize: o.WriterBufferSize, ChanRecvTimeout: o.ChanRecvTimeout, StructToArray: o.StructToArray,
		Canonical: o.Canonical, RecursiveEmptyCheck: o.RecursiveEmptyCheck, Raw: o.Raw, StringToRaw: o.StringToRaw,
	}
}

// DecodeOptions are the options of a [Decoder] in both formats.
type DecodeOptions struct {
	// MapType is what a map becomes in an empty interface. The default is
	// map[any]any, or map[string]any under [JsonHandle.MapKeyAsString].
	MapType reflect.Type

	// SliceType is what an array becomes in an empty interface. The default is []any.
	SliceType reflect.Type

	// MaxInitLen limits the elements that are allocated on the input's word alone. Only
	// code from codecgen does that: elsewhere a length is believed once its bytes have arrived.
	MaxInitLen int

	// ReaderBufferSize, if set, lets a Decoder read ahead into a buffer of that
	// size. Otherwise it reads no byte beyond the value.
	ReaderBufferSize int

	// MaxDepth is the nesting of arrays and maps at which decoding fails. The default is 1024.
	MaxDepth int16

	// ErrorIfNoField fails on a key or an element that matches no field of a struct.
	ErrorIfNoField bool

	// ErrorIfNoArrayExpand fails on elements that do not fit a Go array.
	ErrorIfNoArrayExpand bool

	// SignedInteger makes every integer in an empty interface an int64.
	SignedInteger bool

	// MapValueReset decodes a map's values from zero, not into those that it has.
	MapValueReset bool

	// SliceElementReset decodes elements from zero, not into those that are there.
	SliceElementReset bool

	// InterfaceReset replaces what an interface holds, and does not decode into it.
	InterfaceReset bool

	// InternString makes equal short map keys share their memory.
	InternString bool

	// PreferArrayOverSlice makes an array in an empty interface a Go array, unless SliceType is set.
	PreferArrayOverSlice bool

	// DeleteOnNilMapValue makes a nil value remove its key from a map.
	DeleteOnNilMapValue bool

	// RawToString makes bytes in an empty interface a string.
	RawToString bool
}

func (o *DecodeOptions) forDecoding() gocodec.DecodeOptions {
	return gocodec.DecodeOptions{
		MapType: o.MapType, SliceType: o.SliceType, ReaderBufferSize: o.ReaderBufferSize, MaxDepth: o.MaxDepth,
		ErrorIfNoField: o.ErrorIfNoField, ErrorIfNoArrayExpand: o.ErrorIfNoArrayExpand, SignedInteger: o.SignedInteger, MapValueReset: o.MapValueReset,
		SliceElementReset: o.SliceElementReset, InterfaceReset: o.InterfaceReset, InternString: o.InternString,
		PreferArrayOverSlice: o.PreferArrayOverSlice && o.SliceType == nil, RawToString: o.RawToString,
	}
}

// RPCOptions are the options of [GoRpc] and [MsgpackSpecRpc].
type RPCOptions struct {
	// RPCNoBuffer keeps a codec from reading ahead on its connection, unless
	// [DecodeOptions.ReaderBufferSize] is set.
	RPCNoBuffer bool
}

// TypeInfos says which keys of a struct tag are read.
type TypeInfos struct{ keys string }

// NewTypeInfos returns a TypeInfos under which the first of tags that a field has is used.
func NewTypeInfos(tags []string) *TypeInfos { return &TypeInfos{strings.Join(tags, " ")} }
