package legacy

import (
	"testing"

	"github.com/godwit-codec/godwit/codec"
)

func TestHandleWritesWhatGoCodecDoes(t *testing.T) {
	var data []byte
	codec.NewEncoderBytes(&data, &handle).MustEncode(&Request{ID: 200})
	var back Request
	if err := codec.NewDecoderBytes(data, &handle).Decode(&back); string(data) != "\x81\xa2id\xd1\x00\xc8" || err != nil || back.ID != 200 {
		t.Errorf("got %q, then %+v, %v", data, back, err)
	}
}
