package simple_test

import (
	"bytes"
	"fmt"
	"log"

	"github.com/godwit-codec/godwit/simple"
)

type Bird struct {
	Name string `godwit:"name"`
	Km   int    `godwit:"km,omitempty"`
}

func Example() {
	data, err := simple.Marshal(Bird{Name: "E7", Km: 11680})
	if err != nil {
		log.Fatal(err)
	}
	var bird Bird
	if err := simple.Unmarshal(data, &bird); err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%x\n%+v\n", data, bird)
	// Output:
	// f102d9046e616d65d9024537d9026b6d092da0
	// {Name:E7 Km:11680}
}

func ExampleNewDecoder() {
	var stream bytes.Buffer
	e := simple.NewEncoder(&stream)
	for _, name := range []string{"E7", "B6"} {
		if err := e.Encode(Bird{Name: name}); err != nil {
			log.Fatal(err)
		}
	}
	for d := simple.NewDecoder(&stream); d.More(); {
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
