package json_test

import (
	"fmt"
	"strings"

	"github.com/godwit-codec/godwit/dropin/json"
)

func Example() {
	type Bird struct {
		Name string `json:"name"`
		Ring int64  `json:"ring,omitempty"`
	}
	data, _ := json.Marshal(Bird{Name: "knot"})
	fmt.Println(string(data))

	var b Bird
	err := json.NewDecoder(strings.NewReader(`{"name":"ruff","ring":"7"}`)).Decode(&b)
	if e, ok := err.(*json.UnmarshalTypeError); ok {
		fmt.Println(b.Name, e.Field, e.Value)
	}
	// Output:
	// {"name":"knot"}
	// ruff ring string
}
