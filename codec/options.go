package codec

import (
	"reflect"
	"strings"
	"time"
)

// EncodeOptions are the options of an [Encoder] in every format.
type EncodeOptions struct {
	// WriterBufferSize is how much of a value is gathered before it is written
	// to a stream. At least 64 KiB always is, and all is written when Encode returns.
	WriterBufferSize int

	// ChanRecvTimeout says what is taken from a channel: what it has ready if
	// zero, what arrives in that time if positive, and all until it is closed if negative.
	ChanRecvTimeout time.Duration

	// StructToArray writes each struct as an array of its fields.
	StructToArray bool

	// Canonical sorts fields by name, and map keys by value or else by their encoding.
	Canonical bool

	// CheckCircularRef makes a cycle an error. Here it always is one.
	CheckCircularRef bool

	// RecursiveEmptyCheck makes omitempty look through pointers and interfaces,
	// and drop whatever has length zero.
	RecursiveEmptyCheck bool

	// Raw allows values of type [Raw] to be written.
	Raw bool

	// StringToRaw writes strings as bytes.
	StringToRaw bool

	// OptimumSize gives each CBOR float the narrowest width that holds it.
	OptimumSize bool

	// NoAddressableReadonly gives a copy of a value that has no address to its
	// pointer methods. Here they always get one.
	NoAddressableReadonly bool

	// NilCollectionToZeroLength writes nil slices, maps and channels as empty ones.
	NilCollectionToZeroLength bool
}

// DecodeOptions are the options of a [Decoder] in every format.
type DecodeOptions struct {
	// MapType is what a map becomes in an empty interface. The default is
	// map[any]any, or map[string]any under [JsonHandle.MapKeyAsString].
	MapType reflect.Type

	// SliceType is what an array becomes in an empty interface. The default is []any.
	SliceType reflect.Type

	// MaxInitLen limits the elements that are allocated on the input's word
	// alone. Here none are: a length is believed once that many bytes have arrived.
	MaxInitLen int

	// MaxBytesLen, if set, is the most that one Read is asked for. It counts as at least 4096.
	MaxBytesLen int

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

	// PreferArrayOverSlice makes an array in an empty interface a Go array.
	PreferArrayOverSlice bool

	// DeleteOnNilMapValue has no effect, as in go-codec.
	DeleteOnNilMapValue bool

	// RawToString makes bytes in an empty interface a string.
	RawToString bool

	// ZeroCopy lets strings and byte slices point into the input, if that is
	// no stream. It must then never change.
	ZeroCopy bool

	// PreferPointerForStructOrArray puts a pointer in an empty interface when
	// an extension's type is a struct or an array.
	PreferPointerForStructOrArray bool

	// ValidateUnicode fails on a string that is not valid UTF-8.
	ValidateUnicode bool
}

// RPCOptions are the options of [GoRpc] and [MsgpackSpecRpc].
type RPCOptions struct {
	// RPCNoBuffer has no effect, as in go-codec.
	RPCNoBuffer bool
}

// TypeInfos says which keys of a struct tag are read.
type TypeInfos struct{ keys string }

// NewTypeInfos returns a TypeInfos under which the first of tags that a field has is used.
func NewTypeInfos(tags []string) *TypeInfos { return &TypeInfos{strings.Join(tags, " ")} }
