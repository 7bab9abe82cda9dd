package msgpcode_test

import (
	"fmt"

	"github.com/godwit-codec/godwit/dropin/vmihailenco/msgpack"
	"github.com/godwit-codec/godwit/dropin/vmihailenco/msgpack/msgpcode"
)

func Example() {
	data, _ := msgpack.Marshal("godwit")
	fmt.Println(msgpcode.IsString(data[0]), data[0]&msgpcode.FixedStrMask)
	// Output: true 6
}
