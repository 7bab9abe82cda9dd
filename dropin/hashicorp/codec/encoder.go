package codec

import (
	"errors"
	"io"
	"reflect"
	"time"

	"github.com/godwit-codec/godwit/internal/dialect/gocodec"
	"github.com/godwit-codec/godwit/internal/dialect/hashicorp"
)

// An Encoder writes values to a stream or to a byte slice. It is not safe for
// concurrent use. After an error, every call returns that error until a reset.
type Encoder struct {
	handle    Handle
	state     *gocodec.Encoder
	items     hashicorp.ItemWriter
	hasOutput bool
}

// NewEncoder returns an Encoder that writes to w. If w is nil, it fails until it is reset.
func NewEncoder(w io.Writer, h Handle) *Encoder {
	e := newEncoder(h)
	e.Reset(w)
	return e
}

// NewEncoderBytes returns an Encoder that overwrites *out, and sets it to all
// that has been encoded after each value. If out is nil, it fails until it is reset.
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
	return &both.Encoder
}

var errNoOutput = errors.New("Encoder not initialized")

// Encode writes v, or what it holds if it is a reflect.Value. A panic in a hook is
// returned as an error.
func (e *Encoder) Encode(v any) (err error) {
	if !e.hasOutput {
		return errNoOutput
	}
	if e.state.Unbound() {
		b, o := e.handle.basic(), &e.state.Options
		gocodec.Update(o, &o.Encode, b.forEncoding())
		gocodec.Update(o, &o.Decode.MaxDepth, b.MaxDepth)
		readOptions(e.handle, b, o)
	}
	if err := e.state.Encode(outermost(v)); err != nil {
		return hashicorp.Bare(err)
	}
	return nil
}

// outermost returns what stands for v as an argument of Encode, to which some rules
// for the values inside others do not apply.
func outermost(v any) any {
	switch x := v.(type) {
	case *time.Time:
		return (*hashicorp.LoneTime)(x)
	case reflect.Value:
		return heldBy(x)
	case Selfer:
		held := reflect.Indirect(reflect.ValueOf(x))
		if kind := held.Kind(); kind == reflect.Invalid || (kind == reflect.Slice || kind == reflect.Map) && held.IsNil() {
			return nilSelfer{x}
		}
	}
	return v
}

func heldBy(v reflect.Value) any {
	switch {
	case !v.IsValid():
		return nil
	case !v.CanInterface():
		return unexported{}
	case v.CanAddr():
		return v.Addr().Interface()
	}
	return v.Interface()
}

// A nilSelfer has the method of a Selfer called although that is nil.
type nilSelfer struct{ Selfer }

// unexported stands for a reflect.Value that may not be read.
type unexported struct{ Selfer }

func (unexported) CodecEncodeSelf(*Encoder) {
	panic(errors.New("the reflect.Value comes from an unexported field"))
}

// MustEncode is like Encode, but panics with the error.
func (e *Encoder) MustEncode(v any) { gocodec.Must(e.Encode(v)) }

// Reset forgets any error and starts on w. It does nothing if w is nil.
func (e *Encoder) Reset(w io.Writer) {
	if w != nil && e.start() {
		e.state.ResetStream(w)
	}
}

// ResetBytes is like Reset, and starts at the beginning of *out.
func (e *Encoder) ResetBytes(out *[]byte) {
	if out != nil && e.start() {
		e.state.ResetBytes(out)
	}
}

// start reports whether e was made with a handle, and so can be reset.
func (e *Encoder) start() bool {
	e.hasOutput = e.handle != nil
	e.items.Reset()
	return e.hasOutput
}

// Release does nothing, since an Encoder holds nothing that must be released.
func (e *Encoder) Release() {}
