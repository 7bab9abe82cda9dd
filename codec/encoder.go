package codec

import (
	"errors"
	"io"

	"github.com/godwit-codec/godwit/internal/dialect/gocodec"
)

// An Encoder writes values to a stream or to a byte slice. It is not safe for
// concurrent use. After an error, every call returns that error until a reset.
type Encoder struct {
	handle Handle
	state  *gocodec.Encoder
}

// NewEncoder returns an Encoder that writes to w. If w is nil, output is
// dropped until [Encoder.Reset].
func NewEncoder(w io.Writer, h Handle) *Encoder {
	e := newEncoder(h)
	e.Reset(w)
	return e
}

// NewEncoderBytes returns an Encoder that overwrites *out, and sets it to all
// that has been encoded after each value.
func NewEncoderBytes(out *[]byte, h Handle) *Encoder {
	e := newEncoder(h)
	e.ResetBytes(out)
	return e
}

func newEncoder(h Handle) *Encoder {
	both := new(struct { // one allocation
		Encoder
		dialect gocodec.Encoder
	})
	both.handle, both.state = h, &both.dialect
	both.dialect.Library, both.dialect.Face = library, (*encoderFace)(&both.Encoder)
	if h != nil {
		h.basic().use()
	}
	return &both.Encoder
}

var errNoHandle = errors.New("codec: the Encoder or Decoder was not made with a handle")

// Encode writes v. A panic in a hook is returned as an error.
func (e *Encoder) Encode(v any) (err error) {
	if e.state == nil || e.state.Unbound() {
		if e.handle == nil {
			return errNoHandle
		}
		b, o := e.handle.basic(), &e.state.Options
		gocodec.Update(o, &o.Encode, gocodec.EncodeOptions(b.EncodeOptions))
		gocodec.Update(o, &o.Decode.MaxDepth, b.MaxDepth)
		readOptions(e.handle, b, o)
	}
	return e.state.Encode(v)
}

// MustEncode is like Encode, but panics with the error.
func (e *Encoder) MustEncode(v any) { gocodec.Must(e.Encode(v)) }

// NumBytesWritten returns how many bytes have been encoded since the last reset.
func (e *Encoder) NumBytesWritten() int { return e.state.Written() }

// Reset forgets any error and all symbols, and starts on w.
func (e *Encoder) Reset(w io.Writer) { e.state.ResetStream(w) }

// ResetBytes is like Reset, and starts at the beginning of *out.
func (e *Encoder) ResetBytes(out *[]byte) { e.state.ResetBytes(out) }

// Release does nothing.
//
// Deprecated: An Encoder holds nothing that must be released.
func (e *Encoder) Release() {}
