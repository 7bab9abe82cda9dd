package codec_test

import (
	"bytes"
	"fmt"
	"io"

	"github.com/godwit-codec/godwit/codec"
)

func Example() {
	type Order struct {
		ID    int      `codec:"id"`
		Notes []string `codec:"notes,omitempty"`
	}
	handle := &codec.MsgpackHandle{WriteExt: true}

	var stream bytes.Buffer
	encoder := codec.NewEncoder(&stream, handle)
	encoder.MustEncode(Order{ID: 1})
	encoder.MustEncode(Order{ID: 2, Notes: []string{"gift"}})

	decoder := codec.NewDecoder(&stream, handle)
	for {
		var order Order
		if err := decoder.Decode(&order); err == io.EOF {
			break
		} else if err != nil {
			panic(err)
		}
		fmt.Println(order)
	}
	// Output:
	// {1 []}
	// {2 [gift]}
}
