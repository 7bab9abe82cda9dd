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

func TestCanonicalHandleSortsByText(t *testing.T) {
	var data []byte
	canonical := new(codec.MsgpackHandle)
	canonical.Canonical = true
	codec.NewEncoderBytes(&data, canonical).MustEncode(&Counts{Z: map[string]int{"c": 3, "b": 2, "aa": 1}})
	if want := "\x82\xa2Aa\x00\xa1Z\x83\xa2aa\x01\xa1b\x02\xa1c\x03"; string(data) != want {
		t.Errorf("got %q, want %q", data, want)
	}
}
