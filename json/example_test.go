package json_test

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/json"
)

type Bird struct {
	Name string  `json:"name"`
	Ring int64   `json:"ring,omitempty"`
	Mass float64 `json:"mass"`
}

func Example() {
	data, _ := json.Marshal(Bird{Name: "bar-tailed godwit", Mass: 0.31})
	fmt.Println(string(data))

	var b Bird
	err := json.Unmarshal(data, &b)
	fmt.Println(b.Name, err)
	// Output:
	// {"name":"bar-tailed godwit","mass":0.31}
	// bar-tailed godwit <nil>
}

func ExampleDecoder() {
	d := json.NewDecoder(strings.NewReader("{\"name\":\"knot\"}\r\n{\"name\":\"ruff\"}\r\n"))
	for {
		var b Bird
		if err := d.Decode(&b); err == io.EOF {
			break
		} else if err != nil {
			fmt.Println(err)
			return
		}
		fmt.Println(b.Name)
	}
	// Output:
	// knot
	// ruff
}

func ExampleSyntaxError() {
	fmt.Println(json.Unmarshal([]byte("{\n  \"name\": \"knot\",\n}"), new(Bird)))
	// Output:
	// invalid character '}' looking for beginning of object key string: JSON allows no trailing comma (see json.AllowComments) (line 3, column 1)
}

func ExampleUnmarshalTypeError() {
	err := json.Unmarshal([]byte(`[{"ring":7},{"ring":"seven"}]`), new([]Bird))
	fmt.Println(err)
	if e, ok := errors.AsType[*godwit.Error](err); ok {
		fmt.Println(e.Path, e.Offset)
	}
	// Output:
	// json: cannot unmarshal string into Go struct field Bird.ring of type int64
	// [1].ring 20
}

func ExampleIndented() {
	birds := godwit.MustFor[Bird](json.Format, json.Indented("", "  "), json.NoHTMLEscape(), json.LargeIntsAsStrings())
	data, _ := birds.Marshal(&Bird{Name: "<unknown>", Ring: 1 << 60})
	fmt.Println(string(data))
	// Output:
	// {
	//   "name": "<unknown>",
	//   "ring": "1152921504606846976",
	//   "mass": 0
	// }
}

func ExampleAllowComments() {
	const settings = `{
		"name": "knot", // as on its ring
		/* "ring": 7, */
	}`
	var b Bird
	err := godwit.Unmarshal(json.Format, []byte(settings), &b, json.AllowComments())
	fmt.Println(b.Name, b.Ring, err)
	// Output: knot 0 <nil>
}
