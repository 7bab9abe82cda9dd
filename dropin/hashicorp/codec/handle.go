package codec

import (
	"reflect"

	"github.com/godwit-codec/godwit/internal/dialect/gocodec"
)

// A Handle is a format with its options: a pointer to a [MsgpackHandle] or a
// [JsonHandle]. The zero value of each is ready for use. A Handle is safe for
// concurrent use as long as no one changes it.
type Handle interface {
	// Name returns the name of the format.
	Name() string

	basic() *BasicHandle
	// describe sets what only this kind of handle knows, and adds its flags to the common ones.
	describe(o *gocodec.Options, common gocodec.Flags)
}

// BasicHandle holds what every handle has.
type BasicHandle struct {
	// TypeInfos gives the keys of struct tags. The default is "codec", then "json".
	TypeInfos *TypeInfos

	RPCOptions

	// TimeNotBuiltin writes every time.Time, the zero one included, by MarshalBinary in
	// MessagePack and by MarshalJSON in JSON. A handle without it reads those too.
	TimeNotBuiltin bool

	// ExplicitRelease has no effect, since nothing must be released.
	ExplicitRelease bool

	DecodeOptions
	EncodeOptions

	registry *gocodec.Registry
}

func (h *BasicHandle) basic() *BasicHandle { return h }

// readOptions brings what both directions use up to date.
func readOptions(h Handle, b *BasicHandle, o *gocodec.Options) {
	gocodec.Update(o, &o.TimeNotBuiltin, b.TimeNotBuiltin)
	gocodec.Update(o, &o.Registry, b.registry)
	gocodec.Update(o, &o.HasTagKeys, b.TypeInfos != nil)
	if o.HasTagKeys {
		gocodec.Update(o, &o.TagKeys, b.TypeInfos.keys)
	}
	h.describe(o, gocodec.NilDeletes.If(b.DeleteOnNilMapValue))
}

// SetExt registers ext for the named type rt, or for what rt points to. A nil ext
// removes the registration. One for time.Time, [Raw] or [RawExt] is ignored.
func (h *BasicHandle) SetExt(rt reflect.Type, tag uint64, ext Ext) (err error) {
	return h.register(rt, tag, ext)
}

// AddExt is SetExt for a pair of functions. If either is nil, the registration is removed.
func (h *BasicHandle) AddExt(rt reflect.Type, tag byte, encfn func(reflect.Value) ([]byte, error), decfn func(reflect.Value, []byte) error) (err error) {
	return h.register(rt, uint64(tag), gocodec.ExtOfFuncs(encfn, decfn))
}

func (h *BasicHandle) register(rt reflect.Type, tag uint64, ext any) (err error) {
	h.registry, err = library.Register(h.registry, rt, tag, ext)
	return err
}

// Intf2Impl makes a nil interface of type intf decode into a new value of type
// impl. A nil impl removes the binding.
func (h *BasicHandle) Intf2Impl(intf, impl reflect.Type) (err error) {
	h.registry, err = h.registry.WithImpl(intf, impl)
	return err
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

func (h *MsgpackHandle) describe(o *gocodec.Options, common gocodec.Flags) {
	o.Format = gocodec.Msgpack
	gocodec.Update(o, &o.Flags, common|gocodec.NoFixedNum.If(h.NoFixedNum)|gocodec.WriteExt.If(h.WriteExt)|
		gocodec.PositiveIntUnsigned.If(h.PositiveIntUnsigned))
}

// A JsonHandle reads and writes JSON. As in the fork, a key that is no string has no
// quotes unless MapKeyAsString is set, and NaN, +Inf and -Inf are written as those words.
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

	// TermWhitespace ends each value with a space, or with a newline once an array or
	// an object has been written.
	TermWhitespace bool

	// MapKeyAsString puts quotes around keys that are numbers or bools, and
	// takes them off again for a key of interface type.
	MapKeyAsString bool

	// RawBytesExt, if set, converts every []byte, which is otherwise written in base64.
	RawBytesExt InterfaceExt
}

// Name returns "json".
func (h *JsonHandle) Name() string { return gocodec.JSON.String() }

// SetInterfaceExt registers ext for the named type rt. JSON does not write the tag.
func (h *JsonHandle) SetInterfaceExt(rt reflect.Type, tag uint64, ext InterfaceExt) (err error) {
	return h.register(rt, tag, ext)
}

func (h *JsonHandle) describe(o *gocodec.Options, common gocodec.Flags) {
	o.Format = gocodec.JSON
	gocodec.Update(o, &o.Flags, common|(gocodec.CustomBytes|gocodec.RawBytesExt).If(h.RawBytesExt != nil))
	j := &o.JSON
	gocodec.Update(o, &j.IntegerAsString, h.IntegerAsString)
	gocodec.Update(o, &j.HTMLCharsAsIs, h.HTMLCharsAsIs)
	// No plan depends on these.
	j.Indent, j.PreferFloat, j.TermWhitespace, j.MapKeyAsString = h.Indent, h.PreferFloat, h.TermWhitespace, h.MapKeyAsString
	j.RawBytesExt = h.RawBytesExt
}
