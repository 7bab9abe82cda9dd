package codec

import (
	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/dialect/gocodec"
)

var referenceLibrary = func() *gocodec.Library {
	l := gocodec.NewLibrary[Raw, RawExt, Selfer]()
	l.NewEncoderFace, l.NewDecoderFace, l.BackEnds = library.NewEncoderFace, library.NewDecoderFace, config.Reference
	return l
}()

// ByReference makes d, which is new, work as it does in the godwit.safe build.
func ByReference(d *Decoder) *Decoder {
	d.state.Library = referenceLibrary
	return d
}

// EncoderByReference is ByReference for an Encoder.
func EncoderByReference(e *Encoder) *Encoder {
	e.state.Library = referenceLibrary
	return e
}
