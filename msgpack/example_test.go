package msgpack_test

import (
	"bytes"
	"fmt"
	"log"

	"github.com/godwit-codec/godwit/msgpack"
)

type Bird struct {
	Name string `msgpack:"name"`
	Km   int    `msgpack:"km,omitempty"`
}

func Example() {
	data, err := msgpack.Marshal(Bird{Name: "E7", Km: 11680})
	if err != nil {
		log.Fatal(err)
	}
	var bird Bird
	if err := msgpack.Unmarshal(data, &bird); err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%x\n%+v\n", data, bird)
	// Output:
	// 82a46e616d65a24537a26b6dcd2da0
	// {Name:E7 Km:11680}
}

func ExampleNewDecoder() {
	var stream bytes.Buffer
	e := msgpack.NewEncoder(&stream)
	for _, name := range []string{"E7", "B6"} {
		if err := e.Encode(Bird{Name: name}); err != nil {
			log.Fatal(err)
		}
	}
	for d := msgpack.NewDecoder(&stream); d.More(); {
		var bird Bird
		if err := d.Decode(&bird); err != nil {
			log.Fatal(err)
		}
		fmt.Println(bird.Name)
	}
	// Output:
	// E7
	// B6
}

// An any keeps an extension that it does not know, and writes it back.
func ExampleExt() {
	var v any
	if err := msgpack.Unmarshal([]byte{0xd5, 42, 1, 2}, &v); err != nil {
		log.Fatal(err)
	}
	data, err := msgpack.Marshal(v)
	fmt.Printf("%+v %x %v\n", v.(msgpack.Ext), data, err)
	// Output: {Number:42 Data:[1 2]} d52a0102 <nil>
}
