package codec_test

import (
	"math"
	"testing"

	"github.com/godwit-codec/godwit/dropin/hashicorp/codec"
)

// A rawFloat writes itself as the code from codecgen does.
type rawFloat uint32

func (f rawFloat) CodecEncodeSelf(e *codec.Encoder) {
	_, items := codec.GenHelperEncoder(e)
	items.EncodeFloat32(math.Float32frombits(uint32(f)))
}

func (*rawFloat) CodecDecodeSelf(*codec.Decoder) {}

func TestCodecgenKeepsTheBitsOfASignallingNaN(t *testing.T) {
	var data []byte
	err := codec.NewEncoderBytes(&data, new(codec.MsgpackHandle)).Encode(new(rawFloat(0x7f800001)))
	if string(data) != "\xca\x7f\x80\x00\x01" || err != nil {
		t.Errorf("got %x, %v", data, err)
	}
}
