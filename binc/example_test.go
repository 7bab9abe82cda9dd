package binc_test

import (
	"bytes"
	"fmt"
	"log"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/binc"
)

type Bird struct {
	Name string `godwit:"name"`
	Km   int    `godwit:"km,omitempty"`
}

func Example() {
	data, err := binc.Marshal(Bird{Name: "E7", Km: 11680})
	if err != nil {
		log.Fatal(err)
	}
	var bird Bird
	if err := binc.Unmarshal(data, &bird); err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%x\n%+v\n", data, bird)
	// Output:
	// 76486e616d65464537466b6d112da0
	// {Name:E7 Km:11680}
}

func ExampleNewDecoder() {
	var stream bytes.Buffer
	e := binc.NewEncoder(&stream)
	for _, name := range []string{"E7", "B6"} {
		if err := e.Encode(Bird{Name: name}); err != nil {
			log.Fatal(err)
		}
	}
	for d := binc.NewDecoder(&stream); d.More(); {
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

func ExampleSymbols() {
	data, err := godwit.Marshal(binc.Format, []Bird{{Name: "E7"}, {Name: "B6"}}, binc.Symbols())
	fmt.Printf("%q %v\n", data, err)
	// Output: "fu\xb4\x01\x04nameFE7u\xb0\x01FB6" <nil>
}
