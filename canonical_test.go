package godwit_test

import (
	"fmt"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/msgpack"
)

func ExampleRequireCanonical() {
	var counts map[string]int
	fmt.Println(godwit.Unmarshal(msgpack.Format, []byte("\x81\xa1n\x07"), &counts, godwit.RequireCanonical()), counts)
	fmt.Println(godwit.Unmarshal(msgpack.Format, []byte("\x81\xa1n\xcc\x07"), &counts, godwit.RequireCanonical()))
	// Output:
	// <nil> map[n:7]
	// msgpack: n: found an integer that is not in its shortest form, which godwit.RequireCanonical refuses (offset 3)
}
