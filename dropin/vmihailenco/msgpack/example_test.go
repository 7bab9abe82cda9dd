package msgpack_test

import (
	"bytes"
	"fmt"

	"github.com/godwit-codec/godwit/dropin/vmihailenco/msgpack"
)

func Example() {
	type Bird struct {
		Name string `msgpack:"name,alias:species"`
		Ring uint16 `msgpack:"ring,omitempty"`
	}
	data, _ := msgpack.Marshal(Bird{"godwit", 7})

	var back map[string]any
	err := msgpack.Unmarshal(data, &back)
	fmt.Printf("%x\n%v %T %v\n", data, back, back["ring"], err)
	// Output:
	// 82a46e616d65a6676f64776974a472696e67cd0007
	// map[name:godwit ring:7] uint16 <nil>
}

func ExampleDecoder_Query() {
	data, _ := msgpack.Marshal(map[string]any{"stops": []map[string]string{{"at": "Alaska"}, {"at": "Miranda"}}})
	fmt.Println(msgpack.NewDecoder(bytes.NewReader(data)).Query("stops.*.at"))
	// Output: [Alaska Miranda] <nil>
}
