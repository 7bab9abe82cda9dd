package codec

import (
	"errors"
	"reflect"
	"sync/atomic"

	"github.com/godwit-codec/godwit/internal/dialect/gocodec"
)

// A Handle is a format with its options: a pointer to a [JsonHandle], a
// [CborHandle], a [MsgpackHandle], a [BincHandle] or a [SimpleHandle]. The zero
// value of each is ready for use. A Handle is safe for concurrent use as long
// as no one changes it.
type Handle interface {
	// Name returns the name of the format.
	Name() string

	basic() *BasicHandle
	// describe sets what only this kind of handle knows.
	describe(*gocodec.Options)
}

// BasicHandle holds what every handle has.
type BasicHandle struct {
	// TypeInfos gives the keys of struct tags. The default is "codec", then "json".
	TypeInfos *TypeInfos

	DecodeOptions
	EncodeOptions
	RPCOptions

	// TimeNotBuiltin writes a time.Time by its extension or its marshaler. As
	// in go-codec, fields and elements keep the format's own form. Both are read.
	TimeNotBuiltin bool

	// ExplicitRelease has no effect, as in go-codec.
	ExplicitRelease bool

	registry *gocodec.Registry
	used     uint32 // no atomic.Bool, since a handle may be copied before use
}

func (h *BasicHandle) basic() *BasicHandle { return h }

// use ends the registration of extensions.
func (h *BasicHandle) use() {
	if atomic.LoadUint32(&h.used) == 0 {
		atomic.StoreUint32(&h.used, 1)
	}
}

// readOptions brings what both directions use up to date.
func readOptions(h Handle, b *BasicHandle, o *gocodec.Options) {
	gocodec.Update(o, &o.TimeNotBuiltin, b.TimeNotBuiltin)
	gocodec.Update(o, &o.Registry, b.registry)
	gocodec.Update(o, &o.HasTagKeys, b.TypeInfos != nil)
	if o.HasTagKeys {
		gocodec.Update(o, &o.TagKeys, b.TypeInfos.keys)
	}
	h.describe(o)
}

// SetExt registers ext for the named type rt, or for what rt points to. A nil
// ext removes the registration. It fails once the handle has been used.
//
// Deprecated: Use the handle's SetBytesExt or SetInterfaceExt.
func (h *BasicHandle) SetExt(rt reflect.Type, tag uint64, ext Ext) (err error) {
	return h.register(rt, tag, ext)
}

// AddExt is SetExt for a pair of functions. If either is nil, the registration is removed.
//
// Deprecated: Use the handle's SetBytesExt or SetInterfaceExt.
func (h *BasicHandle) AddExt(rt reflect.Type, tag byte, encfn func(reflect.Value) ([]byte, error), decfn func(reflect.Value, []byte) error) (err error) {
	return h.register(rt, uint64(tag), gocodec.ExtOfFuncs(encfn, decfn))
}

func (h *BasicHandle) register(rt reflect.Type, tag uint64, ext any) (err error) {
	if atomic.LoadUint32(&h.used) != 0 {
		return errors.New("codec: an extension cannot be registered once its handle has been used")
	}
	h.registry, err = library.Register(h.registry, rt, tag, ext)
	return err
}

// Intf2Impl makes a nil interface of type intf decode into a new value of type
// impl. A nil impl removes the binding.
func (h *BasicHandle) Intf2Impl(intf, impl reflect.Type) (err error) {
	h.registry, err = h.registry.WithImpl(intf, impl)
	return err
}

// A JsonHandle reads and writes JSON. As in go-codec, a key that is no string
// has no quotes unless MapKeyAsString is set, and NaN and the infinities are null.
type JsonHandle struct {
	BasicHandle

	// Indent is the number of spaces for each level, or of tabs if it is negative.
	Indent int8

	// IntegerAsString puts quotes around all integers if it is 'A', and around
	// those beyond 2^53 if it is 'L'.
	IntegerAsString byte

	// HTMLCharsAsIs leaves <, > and & unescaped.
	HTMLCharsAsIs bool

	// PreferFloat makes every number in an empty interface a float64.
	PreferFloat bool

	// TermWhitespace writes a space after each outermost value.
	TermWhitespace bool

	// MapKeyAsString puts quotes around keys that are numbers or bools, and
	// takes them off again for a key of interface type.
	MapKeyAsString bool

	// RawBytesExt, if set, converts every []byte, in place of BytesFormat.
	RawBytesExt InterfaceExt

	// TimeFormat lists layouts of package time, and may start with unix,
	// unixmilli, unixmicro or unixnano. The first is written and all are read.
	// The default is time.RFC3339Nano.
	TimeFormat []string

	// BytesFormat lists some of base64, base64url, base32, base32hex, base16,
	// hex and array. The first is written and all are read. The default is base64.
	BytesFormat []string
}

// Name returns "json".
func (h *JsonHandle) Name() string { return gocodec.JSON.String() }

// SetInterfaceExt registers ext for the named type rt. JSON does not write the tag.
func (h *JsonHandle) SetInterfaceExt(rt reflect.Type, tag uint64, ext InterfaceExt) (err error) {
	return h.register(rt, tag, ext)
}

func (h *JsonHandle) describe(o *gocodec.Options) {
	o.Format = gocodec.JSON
	gocodec.Update(o, &o.Flags, gocodec.CustomTime.If(len(h.TimeFormat) > 0)|gocodec.CustomBytes.If(len(h.BytesFormat) > 0 || h.RawBytesExt != nil)|
		gocodec.RawBytesExt.If(h.RawBytesExt != nil))
	j := &o.JSON
	gocodec.Update(o, &j.IntegerAsString, h.IntegerAsString)
	gocodec.Update(o, &j.HTMLCharsAsIs, h.HTMLCharsAsIs)
	// No plan depends on these.
	j.Indent, j.PreferFloat, j.TermWhitespace, j.MapKeyAsString = h.Indent, h.PreferFloat, h.TermWhitespace, h.MapKeyAsString
	j.RawBytesExt, j.TimeFormat, j.BytesFormat = h.RawBytesExt, h.TimeFormat, h.BytesFormat
}

// The bytes that open and close a CBOR item of indefinite length, for programs
// that write them to the stream themselves.
const (
	CborStreamBytes  byte = 0x5f
	CborStreamString byte = 0x7f
	CborStreamArray  byte = 0x9f
	CborStreamMap    byte = 0xbf
	CborStreamBreak  byte = 0xff
)

// A CborHandle reads and writes CBOR. As in go-codec, times are rounded to microseconds.
type CborHandle struct {
	BasicHandle

	// IndefiniteLength writes arrays, maps, strings and bytes without their lengths.
	IndefiniteLength bool

	// TimeRFC3339 writes times as text under tag 0, not as numbers under tag 1.
	TimeRFC3339 bool

	// SkipUnexpectedTags passes over a tag that means nothing to the target.
	SkipUnexpectedTags bool
}

// Name returns "cbor".
func (h *CborHandle) Name() string { return gocodec.CBOR.String() }

// SetInterfaceExt registers ext for the named type rt, under the given tag.
func (h *CborHandle) SetInterfaceExt(rt reflect.Type, tag uint64, ext InterfaceExt) (err error) {
	return h.register(rt, tag, ext)
}

func (h *CborHandle) describe(o *gocodec.Options) {
	o.Format = gocodec.CBOR
	gocodec.Update(o, &o.Flags, gocodec.SkipUnexpectedTags.If(h.SkipUnexpectedTags))
	gocodec.Update(o, &o.IndefiniteLength, h.IndefiniteLength)
	gocodec.Update(o, &o.TimeRFC3339, h.TimeRFC3339)
}

// A MsgpackHandle reads and writes MessagePack. Unless WriteExt is set it
// writes the dialect from before 2013, and a string in an empty interface is a []byte.
type MsgpackHandle struct {
	BasicHandle

	// NoFixedNum writes small integers in two bytes, not one.
	NoFixedNum bool

	// WriteExt selects the current specification, which has bin, str8 and extensions.
	WriteExt bool

	// PositiveIntUnsigned writes a signed integer as an unsigned one unless it is negative.
	PositiveIntUnsigned bool
}

// Name returns "msgpack".
func (h *MsgpackHandle) Name() string { return gocodec.Msgpack.String() }

// SetBytesExt registers ext for the named type rt. The tag is written only under WriteExt.
func (h *MsgpackHandle) SetBytesExt(rt reflect.Type, tag uint64, ext BytesExt) (err error) {
	return h.register(rt, tag, ext)
}

func (h *MsgpackHandle) describe(o *gocodec.Options) {
	o.Format = gocodec.Msgpack
	gocodec.Update(o, &o.Flags, gocodec.NoFixedNum.If(h.NoFixedNum)|gocodec.WriteExt.If(h.WriteExt)|gocodec.PositiveIntUnsigned.If(h.PositiveIntUnsigned))
}

// A BincHandle reads and writes Binc.
type BincHandle struct {
	BasicHandle

	// AsSymbols, if it is 1, writes each key once and a short id from then on.
	// The ids last until the Encoder is reset.
	AsSymbols uint8
}

// Name returns "binc".
func (h *BincHandle) Name() string { return gocodec.Binc.String() }

// SetBytesExt registers ext for the named type rt, under a tag of at most 255.
func (h *BincHandle) SetBytesExt(rt reflect.Type, tag uint64, ext BytesExt) (err error) {
	return h.register(rt, tag, ext)
}

func (h *BincHandle) describe(o *gocodec.Options) {
	o.Format = gocodec.Binc
	gocodec.Update(o, &o.Symbols, h.AsSymbols == 1)
}

// A SimpleHandle reads and writes Simple.
type SimpleHandle struct {
	BasicHandle

	// EncZeroValuesAsNil writes false, 0 and "" as nil, except as keys.
	EncZeroValuesAsNil bool
}

// Name returns "simple".
func (h *SimpleHandle) Name() string { return gocodec.Simple.String() }

// SetBytesExt registers ext for the named type rt, under a tag of at most 255.
func (h *SimpleHandle) SetBytesExt(rt reflect.Type, tag uint64, ext BytesExt) (err error) {
	return h.register(rt, tag, ext)
}

func (h *SimpleHandle) describe(o *gocodec.Options) {
	o.Format = gocodec.Simple
	gocodec.Update(o, &o.ZeroAsNil, h.EncZeroValuesAsNil)
}
