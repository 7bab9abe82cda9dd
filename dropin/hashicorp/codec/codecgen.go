package codec

import (
	"encoding"
	"encoding/json"
	"fmt"
	"reflect"

	"github.com/godwit-codec/godwit/internal/dialect/gocodec"
	"github.com/godwit-codec/godwit/internal/dialect/hashicorp"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/token"
)

// This file lets the files that the fork's codecgen wrote compile and run. The methods
// have the names and the signatures that those call, and fail by panicking.

// GenVersion is the version of codecgen whose files work with this package.
const GenVersion = 10

// GenHelperEncoder is for the files that codecgen wrote, inside CodecEncodeSelf.
func GenHelperEncoder(e *Encoder) (ge genHelperEncoder, ee genHelperEncDriver) {
	e.items.Attach(e.state)
	return genHelperEncoder{genHelper: genHelper{e.handle}, e: e}, genHelperEncDriver{&e.items}
}

// GenHelperDecoder is for the files that codecgen wrote, inside CodecDecodeSelf.
func GenHelperDecoder(d *Decoder) (gd genHelperDecoder, dd genHelperDecDriver) {
	d.items.Attach(d.state)
	return genHelperDecoder{genHelper: genHelper{d.handle}, d: d}, genHelperDecDriver{&d.items}
}

type (
	genHelperEncDriver struct{ *hashicorp.ItemWriter }
	genHelperDecDriver struct{ *hashicorp.ItemReader }
)

// genHelper has what both directions are asked.
type genHelper struct{ handle Handle }

func (g genHelper) IsJSONHandle() bool {
	_, ok := g.handle.(*JsonHandle)
	return ok
}

// I2Rtid returns a number that identifies the type of v, and is only ever compared.
func (genHelper) I2Rtid(v any) uintptr { return idOf(reflect.TypeOf(v)) }

func idOf(t reflect.Type) uintptr { return reflect.ValueOf(t).Pointer() }

// Extension returns the extension of the type with that number, or of what that points to, or nil.
func (g genHelper) Extension(id uintptr) *gocodec.Extension {
	return g.handle.basic().registry.Find(func(x *gocodec.Extension) bool {
		return idOf(x.Type) == id || idOf(reflect.PointerTo(x.Type)) == id
	})
}

type genHelperEncoder struct {
	genHelper
	M parsed
	e *Encoder
}

func (g genHelperEncoder) EncBasicHandle() *BasicHandle { return g.handle.basic() }
func (g genHelperEncoder) EncBinary() bool              { return !g.IsJSONHandle() }
func (g genHelperEncoder) BytesView(s string) []byte    { return []byte(s) }
func (g genHelperEncoder) EncFallback(v any)            { gocodec.Must(g.e.state.Member(v)) }
func (g genHelperEncoder) EncRaw(raw Raw)               { g.EncFallback(raw) }
func (g genHelperEncoder) WriteStr(s string)            { gocodec.Must(g.e.state.Tokens().Raw(mem.AsBytes(s))) }

func (g genHelperEncoder) EncExtension(v any, x *gocodec.Extension) {
	gocodec.Must(g.e.state.ByExtension(x, v))
}

func (g genHelperEncoder) EncBinaryMarshal(m encoding.BinaryMarshaler) {
	g.e.items.EncodeStringBytesRaw(hashicorp.Checked(m.MarshalBinary()))
}

func (g genHelperEncoder) EncTextMarshal(m encoding.TextMarshaler) {
	if text := hashicorp.Checked(m.MarshalText()); text != nil {
		gocodec.Must(g.e.state.Text(mem.AsString(text)))
	} else {
		g.e.items.EncodeNil()
	}
}

func (g genHelperEncoder) EncJSONMarshal(m json.Marshaler) {
	gocodec.Must(g.e.state.Tokens().Raw(hashicorp.Checked(m.MarshalJSON())))
}

type genHelperDecoder struct {
	genHelper
	C narrowing
	d *Decoder
}

func (g genHelperDecoder) DecBasicHandle() *BasicHandle     { return g.handle.basic() }
func (g genHelperDecoder) DecBinary() bool                  { return !g.IsJSONHandle() }
func (g genHelperDecoder) StringView(text []byte) string    { return string(text) }
func (g genHelperDecoder) DecScratchArrayBuffer() *[64]byte { return new([64]byte) }
func (g genHelperDecoder) DecSwallow()                      { gocodec.Must(g.d.state.Tokens().Skip()) }
func (g genHelperDecoder) DecFallback(v any, _ bool)        { gocodec.Must(g.d.state.Decode(v)) }

func (g genHelperDecoder) DecSliceHelperStart() (hashicorp.List, int) {
	return hashicorp.OpenList(&g.d.items)
}

func (g genHelperDecoder) DecRaw() []byte {
	return append([]byte{}, hashicorp.Checked(g.d.state.Tokens().Raw())...)
}

func (g genHelperDecoder) DecExtension(v any, x *gocodec.Extension) {
	gocodec.Must(g.d.state.ByExtension(x, v))
}

func (g genHelperDecoder) DecBinaryUnmarshal(u encoding.BinaryUnmarshaler) {
	gocodec.Must(u.UnmarshalBinary(g.d.items.DecodeBytes(nil, true)))
}

func (g genHelperDecoder) DecTextUnmarshal(u encoding.TextUnmarshaler) {
	gocodec.Must(u.UnmarshalText([]byte(g.d.items.DecodeString())))
}

func (g genHelperDecoder) DecJSONUnmarshal(u json.Unmarshaler) {
	gocodec.Must(u.UnmarshalJSON(g.DecRaw()))
}

// DecStructFieldNotFound deals with the value of an unknown key, or if index is not
// negative with a surplus element.
func (g genHelperDecoder) DecStructFieldNotFound(index int, name string) {
	if g.handle.basic().ErrorIfNoField && (index >= 0 || name != "") {
		gocodec.Must(fault.New(fault.ErrUnknownField, g.d.state.Tokens().Offset(), "no matching struct field for %q", fault.Clip(name)))
	}
	g.DecSwallow()
}

func (g genHelperDecoder) DecArrayCannotExpand(room, length int) {
	if g.handle.basic().ErrorIfNoArrayExpand {
		gocodec.Must(fault.New(fault.ErrOverflow, g.d.state.Tokens().Offset(), "%d elements do not fit in %d", length, room))
	}
}

// DecInferLen returns how many elements of size bytes to allocate for a stated length.
func (genHelperDecoder) DecInferLen(length, limit, size int) int {
	const usualBytes = 256 << 10
	if limit <= 0 {
		limit = max(usualBytes/max(size, 1), 1)
	}
	return min(max(length, 0), limit)
}

// narrowing refuses integers that do not fit in so many bits.
type narrowing struct{}

func (narrowing) IntV(x int64, bits uint8) int64 {
	if !token.FitsInt(x, int(bits)) {
		gocodec.Must(fault.Overflow(fault.NoOffset, fmt.Sprint(x)))
	}
	return x
}

func (narrowing) UintV(x uint64, bits uint8) uint64 {
	if !token.FitsUint(x, int(bits)) {
		gocodec.Must(fault.Overflow(fault.NoOffset, fmt.Sprint(x)))
	}
	return x
}

// parsed takes the results of a parser, and fails with its error.
type parsed struct{}

func (parsed) Int(x int64, err error) int64       { return hashicorp.Checked(x, err) }
func (parsed) Uint(x uint64, err error) uint64    { return hashicorp.Checked(x, err) }
func (parsed) Float(x float64, err error) float64 { return hashicorp.Checked(x, err) }
