package codec_test

import (
	"bytes"
	"testing"
	"testing/iotest"

	"github.com/godwit-codec/godwit/codec"
	"github.com/godwit-codec/godwit/internal/testkit"
)

// sources are the ways in which a Decoder gets its input.
var sources = []func([]byte, codec.Handle) *codec.Decoder{
	codec.NewDecoderBytes,
	func(data []byte, h codec.Handle) *codec.Decoder { return codec.NewDecoder(bytes.NewReader(data), h) },
	func(data []byte, h codec.Handle) *codec.Decoder {
		return codec.NewDecoder(iotest.OneByteReader(bytes.NewReader(data)), h)
	},
}

// rounds returns how many seeds a property tries.
func rounds(usual uint64) uint64 {
	if testkit.Wide() {
		usual *= 5
	}
	if testing.Short() {
		usual /= 5
	}
	return usual
}
