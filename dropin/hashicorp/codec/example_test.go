package codec_test

import (
	"encoding/hex"
	"fmt"
	"time"

	"github.com/godwit-codec/godwit/dropin/hashicorp/codec"
)

func Example() {
	stored, _ := hex.DecodeString("81aa417070656e6465644174af010000000edce5e80000000000ffff")
	var entry struct{ AppendedAt time.Time }
	if err := codec.NewDecoderBytes(stored, new(codec.MsgpackHandle)).Decode(&entry); err != nil {
		panic(err)
	}
	fmt.Println(entry.AppendedAt)

	var handle codec.MsgpackHandle
	handle.TimeNotBuiltin = true // as Raft has it
	var data []byte
	codec.NewEncoderBytes(&data, &handle).MustEncode(entry)
	fmt.Printf("%x\n", data)
	// Output:
	// 2023-11-14 22:13:20 +0000 UTC
	// 81aa417070656e6465644174af010000000edce5e80000000000ffff
}
