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
func rounds(usual int) uint64 {
	switch {
	case testkit.Wide():
		return uint64(5 * usual)
	case testing.Short():
		return uint64(usual / 5)
	}
	return uint64(usual)
}
