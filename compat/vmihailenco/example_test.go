package msgpack_test

import (
	"fmt"

	"github.com/vmihailenco/msgpack/v5"
	"github.com/vmihailenco/msgpack/v5/msgpcode"
)

func Example() {
	data, _ := msgpack.Marshal(int16(200))

	var back any
	err := msgpack.Unmarshal(data, &back)
	fmt.Printf("%x %v %T %v\n", data, data[0] == msgpcode.Int16, back, err)
	// Output: d100c8 true int16 <nil>
}
