package msgpack

import (
	"io"
	"reflect"
	"sync"

	"github.com/godwit-codec/godwit/internal/dialect/vmihailenco"
)

// A Decoder reads values, or their parts, from a stream. It is not safe for concurrent use.
type Decoder vmihailenco.Decoder

func (d *Decoder) core() *vmihailenco.Decoder { return (*vmihailenco.Decoder)(d) }

// NewDecoder returns a Decoder on r. If r is an io.ByteScanner, each call leaves it just
// after what that call has decoded. Any other reader is read ahead, through a buffer.
func NewDecoder(r io.Reader) *Decoder {
	d := new(Decoder)
	d.Reset(r)
	return d
}

var decoders = sync.Pool{New: func() any { return NewDecoder(nil) }}

// GetDecoder returns a Decoder from a pool. Call [Decoder.Reset] before using it.
func GetDecoder() *Decoder { return decoders.Get().(*Decoder) }

// PutDecoder returns dec to the pool.
func PutDecoder(dec *Decoder) {
	dec.ResetReader(nil)
	decoders.Put(dec)
}

// Reset makes d a new Decoder on r, with no options.
func (d *Decoder) Reset(r io.Reader) { d.ResetDict(r, nil) }

// ResetDict is [Decoder.Reset] with the strings in dict interned already.
func (d *Decoder) ResetDict(r io.Reader, dict []string) {
	d.ResetReader(r)
	d.core().Options().Clear()
	d.core().SwapDict(dict)
}

// ResetReader points d at r, and forgets its interned strings and the function of
// [Decoder.SetMapDecoder]. The other options stay.
func (d *Decoder) ResetReader(r io.Reader) { d.core().Reset(library, r) }

// WithDict calls fn while dict holds the interned strings.
func (d *Decoder) WithDict(dict []string, fn func(*Decoder) error) error {
	defer d.core().SwapDict(d.core().SwapDict(dict))
	return fn(d)
}

// Buffered returns the rest of the input, with what d has read ahead. Inside a hook the
// result serves until the hook returns.
func (d *Decoder) Buffered() io.Reader { return d.core().Reader() }

// SetMapDecoder has fn read each map that an interface gets, in place of [Decoder.DecodeMap].
func (d *Decoder) SetMapDecoder(fn func(*Decoder) (any, error)) {
	if fn == nil {
		d.core().SetMapReader(nil)
		return
	}
	d.core().SetMapReader(func(d *vmihailenco.Decoder) (any, error) { return fn((*Decoder)(d)) })
}

// SetCustomStructTag names the tag that counts where a field has no msgpack tag.
func (d *Decoder) SetCustomStructTag(tag string) { d.core().Options().SetTag(tag) }

// UseLooseInterfaceDecoding gives every interface the types of [Decoder.DecodeInterfaceLoose].
func (d *Decoder) UseLooseInterfaceDecoding(on bool) {
	d.core().Options().Set(vmihailenco.LooseInterfaces, on)
}

// DisallowUnknownFields makes a key that selects no field of its struct an error.
func (d *Decoder) DisallowUnknownFields(on bool) {
	d.core().Options().Set(vmihailenco.RefuseUnknown, on)
}

// UseInternedStrings reads what an Encoder writes under its option of that name.
func (d *Decoder) UseInternedStrings(on bool) { d.core().Options().Set(vmihailenco.InternStrings, on) }

// UsePreallocateValues changes nothing, since small values always share their allocations.
func (d *Decoder) UsePreallocateValues(on bool) {}

// DisableAllocLimit lifts the limit on the memory that one value may take. A length must
// still fit the input.
func (d *Decoder) DisableAllocLimit(on bool) { d.core().Options().Set(vmihailenco.NoAllocLimit, on) }

// Decode reads the next value into what v points to. It returns io.EOF if none is left.
func (d *Decoder) Decode(v any) error { return d.core().Decode(v) }

// DecodeMulti reads a value into each of v in turn.
func (d *Decoder) DecodeMulti(v ...any) error {
	for _, x := range v {
		if err := d.Decode(x); err != nil {
			return err
		}
	}
	return nil
}

// DecodeValue reads the next value into v, which is addressable or a pointer.
func (d *Decoder) DecodeValue(v reflect.Value) error { return d.core().DecodeValue(v) }
