package cbor_test

import (
	"bytes"
	"fmt"
	"log"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/cbor"
)

type Bird struct {
	Name string `cbor:"name"`
	Km   int    `cbor:"km,omitempty"`
}

func Example() {
	data, err := cbor.Marshal(Bird{Name: "E7", Km: 11680})
	if err != nil {
		log.Fatal(err)
	}
	var bird Bird
	if err := cbor.Unmarshal(data, &bird); err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%x\n%+v\n", data, bird)
	// Output:
	// a2646e616d65624537626b6d192da0
	// {Name:E7 Km:11680}
}

func ExampleNewDecoder() {
	var stream bytes.Buffer
	e := cbor.NewEncoder(&stream)
	for _, name := range []string{"E7", "B6"} {
		if err := e.Encode(Bird{Name: name}); err != nil {
			log.Fatal(err)
		}
	}
	for d := cbor.NewDecoder(&stream); d.More(); {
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

// COSE and CWT have integer keys.
func Example_integerKeys() {
	type Claims struct {
		Issuer string `cbor:"1,keyasint"`
		Expiry int64  `cbor:"4,keyasint"`
	}
	data, err := cbor.Marshal(cbor.Tag{Number: 61, Content: Claims{Issuer: "me", Expiry: 1444064944}})
	fmt.Printf("%x %v\n", data, err)
	// Output: d83da201626d65041a5612aeb0 <nil>
}

func ExampleIndefiniteLength() {
	data, err := godwit.Marshal(cbor.Format, []int{1, 2}, cbor.IndefiniteLength())
	fmt.Printf("%x %v\n", data, err)
	// Output: 9f0102ff <nil>
}
