package codec

import (
	"errors"
	"io"
	"time"

	"github.com/godwit-codec/godwit/internal/dialect/gocodec"
	"github.com/godwit-codec/godwit/internal/dialect/hashicorp"
)

// A Decoder reads values from a stream or from memory. It is not safe for
// concurrent use. After an error, every call returns that error until a reset.
type Decoder struct {
	handle   Handle
	state    *gocodec.Decoder
	items    hashicorp.ItemReader
	hasInput bool
}

// NewDecoder returns a Decoder that reads from r. Unless
// [DecodeOptions.ReaderBufferSize] is set it takes no byte beyond a value, except
// for the one that ends an outermost JSON number if r is no io.ByteScanner. If r is nil, it
// fails until it is reset.
func NewDecoder(r io.Reader, h Handle) *Decoder {
	d := newDecoder(h)
	d.Reset(r)
	return d
}

// NewDecoderBytes returns a Decoder that reads from in. If in is nil, it fails until it is reset.
func NewDecoderBytes(in []byte, h Handle) *Decoder {
	d := newDecoder(h)
	d.ResetBytes(in)
	return d
}

func newDecoder(h Handle) *Decoder {
	both := new(struct { // one allocation
		Decoder
		dialect gocodec.Decoder
	})
	both.handle, both.state = h, &both.dialect
	both.dialect.Library, both.dialect.Face = library, (*decoderFace)(&both.Decoder)
	return &both.Decoder
}

var errNoInput = errors.New("Decoder not initialized")

// Decode reads the next value into what v points to, or into v if that is a
// map, a slice, a channel or a settable reflect.Value.
//
// It merges: fields and elements that are there are decoded into, and so is what an
// interface holds. Nil in the input zeroes its target. If the input ends, between
// values or inside one, the error is io.EOF itself.
func (d *Decoder) Decode(v any) (err error) {
	if err := d.ready(); err != nil {
		return err
	}
	if t, ok := v.(*time.Time); ok && d.state.TimeNotBuiltin {
		v = (*hashicorp.LoneTime)(t)
	}
	if err := d.state.Decode(v); err != nil {
		return hashicorp.Bare(err)
	}
	d.state.GiveBack()
	return nil
}

func (d *Decoder) ready() error {
	if !d.hasInput {
		return errNoInput
	}
	if d.state.Unbound() {
		b, o := d.handle.basic(), &d.state.Options
		gocodec.Update(o, &o.Decode, b.forDecoding())
		readOptions(d.handle, b, o)
	}
	return nil
}

// MustDecode is like Decode, but panics with the error.
func (d *Decoder) MustDecode(v any) { gocodec.Must(d.Decode(v)) }

// NumBytesRead returns how many bytes have been decoded since the last reset.
func (d *Decoder) NumBytesRead() int {
	if !d.hasInput {
		return 0
	}
	return d.state.Read()
}

// Reset forgets any error and any buffered input, and starts on r. It does nothing if r is nil.
func (d *Decoder) Reset(r io.Reader) {
	if r != nil && d.start() {
		d.state.ResetStream(r)
	}
}

// ResetBytes is like Reset, and starts on in.
func (d *Decoder) ResetBytes(in []byte) {
	if in != nil && d.start() {
		d.state.ResetBytes(in)
	}
}

// start reports whether d was made with a handle, and so can be reset.
func (d *Decoder) start() bool {
	d.hasInput = d.handle != nil
	d.items.Reset()
	return d.hasInput
}

// Release does nothing, since a Decoder holds nothing that must be released.
func (d *Decoder) Release() {}
