package codec_test

import (
	"fmt"
	"time"

	"github.com/hashicorp/go-msgpack/v2/codec"
)

func Example() {
	var handle codec.MsgpackHandle
	handle.TimeNotBuiltin = true
	var data []byte
	codec.NewEncoderBytes(&data, &handle).MustEncode(struct{ AppendedAt time.Time }{})
	fmt.Printf("%x\n", data)
	// Output: 81aa417070656e6465644174af01000000000000000000000000ffff
}
