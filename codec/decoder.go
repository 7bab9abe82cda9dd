package codec

import (
	"io"

	"github.com/godwit-codec/godwit/internal/dialect/gocodec"
	"github.com/godwit-codec/godwit/internal/mem"
)

// A Decoder reads values from a stream or from memory. It is not safe for
// concurrent use. After an error, every call returns that error until a reset.
type Decoder struct {
	handle Handle
	state  *gocodec.Decoder
}

// NewDecoder returns a Decoder that reads from r. Unless
// [DecodeOptions.ReaderBufferSize] is set it takes no byte beyond a value,
// except for the one that ends an outermost JSON number. A nil r is empty.
func NewDecoder(r io.Reader, h Handle) *Decoder {
	d := newDecoder(h)
	d.Reset(r)
	return d
}

// NewDecoderBytes returns a Decoder that reads from in.
func NewDecoderBytes(in []byte, h Handle) *Decoder {
	d := newDecoder(h)
	d.ResetBytes(in)
	return d
}

// NewDecoderString returns a Decoder that reads from s.
func NewDecoderString(s string, h Handle) *Decoder {
	d := newDecoder(h)
	d.ResetString(s)
	return d
}

func newDecoder(h Handle) *Decoder {
	both := new(struct { // one allocation
		Decoder
		dialect gocodec.Decoder
	})
	both.handle, both.state = h, &both.dialect
	both.dialect.Library, both.dialect.Face = library, (*decoderFace)(&both.Decoder)
	if h != nil {
		h.basic().use()
	}
	return &both.Decoder
}

// Decode reads the next value into what v points to, or into v if that is a
// map, a slice, a channel or a settable reflect.Value.
//
// It merges: fields, elements and map values that are there are decoded into,
// and so is what an interface holds. Nil in the input zeroes its target. If the
// input ends between values the error is io.EOF itself.
func (d *Decoder) Decode(v any) (err error) {
	if err := d.ready(); err != nil {
		return err
	}
	return d.state.Decode(v)
}

func (d *Decoder) ready() error {
	if d.state == nil || d.state.Unbound() {
		if d.handle == nil {
			return errNoHandle
		}
		b, o := d.handle.basic(), &d.state.Options
		gocodec.Update(o, &o.Decode, gocodec.DecodeOptions(b.DecodeOptions))
		readOptions(d.handle, b, o)
	}
	return nil
}

// MustDecode is like Decode, but panics with the error.
func (d *Decoder) MustDecode(v any) { gocodec.Must(d.Decode(v)) }

// NumBytesRead returns how many bytes have been decoded since the last reset.
func (d *Decoder) NumBytesRead() int { return d.state.Read() }

// HandleName returns the name of the format.
func (d *Decoder) HandleName() string {
	if d.handle == nil {
		return d.state.Format.String()
	}
	return d.handle.Name()
}

// Reset forgets any error, all symbols and any buffered input, and starts on r.
func (d *Decoder) Reset(r io.Reader) { d.state.ResetStream(r) }

// ResetBytes is like Reset, and starts on in.
func (d *Decoder) ResetBytes(in []byte) { d.state.ResetBytes(in) }

// ResetString is like Reset, and starts on s.
func (d *Decoder) ResetString(s string) { d.state.ResetBytes(mem.AsBytes(s)) }

// Release does nothing.
//
// Deprecated: A Decoder holds nothing that must be released.
func (d *Decoder) Release() {}
