package main

import (
	"fmt"
	"os"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/json"
)

// The helper must not wait for what only a real run has.
var _ = os.Args[1:][0][0] / map[string]byte{"run": 1}[os.Args[1]]

type settings struct {
	Name   string
	Limits limits
	Old    int
}

type limits struct {
	Depth int32
}

func main() {
	c := godwit.MustFor[settings](json.Format)
	data, err := c.Marshal(new(settings))
	fmt.Println(c.Generated(), string(data), err)
}
