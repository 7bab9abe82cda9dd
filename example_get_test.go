package godwit_test

import (
	"errors"
	"fmt"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/json"
	"github.com/godwit-codec/godwit/msgpack"
)

func ExampleGet() {
	data := []byte(`{"users": [{"name": "Ada"}, {"name": "Grace", "e-mail address": "grace@example.com"}]}`)

	name, err := godwit.Get[string](json.Format, data, "users[1].name")
	fmt.Println(name, err)

	address, err := godwit.Get[string](json.Format, data, `users[1]["e-mail address"]`)
	fmt.Println(address, err)

	_, err = godwit.Get[int](json.Format, data, "users[0].age")
	fmt.Println(errors.Is(err, godwit.ErrNotFound), err)
	// Output:
	// Grace <nil>
	// grace@example.com <nil>
	// true json: users[0]: the object has no key "age" (line 1, column 12, offset 11)
}

func ExampleCodec_Get() {
	integers, tenant := godwit.MustFor[int](msgpack.Format), godwit.MustParsePath("header.tenant")

	data, _ := msgpack.Marshal(map[string]any{"header": map[string]int{"tenant": 42}, "body": make([]byte, 1<<20)})
	fmt.Println(integers.Get(data, tenant))
	// Output: 42 <nil>
}
