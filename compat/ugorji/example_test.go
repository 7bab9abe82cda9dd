package codec_test

import (
	"fmt"

	"github.com/ugorji/go/codec"
)

func Example() {
	var handle codec.MsgpackHandle
	var data []byte
	codec.NewEncoderBytes(&data, &handle).MustEncode(map[string]int{"n": 200})

	var back map[string]int
	codec.NewDecoderBytes(data, &handle).MustDecode(&back)
	fmt.Printf("%x %v\n", data, back)
	// Output: 81a16ed100c8 map[n:200]
}
