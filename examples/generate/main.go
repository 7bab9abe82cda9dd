// Generate shows that code from "godwit gen" changes no call site. After a
// change to the types, run "go generate" in this folder.
package main

import (
	"fmt"
	"log"
	"time"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/json"
	"github.com/godwit-codec/godwit/msgpack"
)

// In your own module this line is "go tool godwit gen -formats json,msgpack".
//go:generate go run ../../cmd/godwit gen -formats json,msgpack

// A Sighting is one bird, seen once.
type Sighting struct {
	Ring    string     `json:"ring"`
	At      time.Time  `json:"at"`
	Place   [2]float64 `json:"place"`
	Flights []Flight   `json:"flights,omitempty"`
}

// A Flight is one leg of a migration.
type Flight struct {
	Kilometres int `json:"km"`
	Days       int `json:"days"`
}

var sightings = godwit.MustFor[Sighting](msgpack.Format)

func main() {
	seen := Sighting{
		Ring: "4BBRW", At: time.Date(2020, 9, 27, 9, 30, 0, 0, time.UTC),
		Place: [2]float64{-37.2, 175.3}, Flights: []Flight{{12200, 11}},
	}
	data, err := sightings.Marshal(&seen)
	if err != nil {
		log.Fatal(err)
	}
	var back Sighting
	if err := sightings.Unmarshal(data, &back); err != nil {
		log.Fatal(err)
	}
	text, err := json.Marshal(back)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("generated: %v\n%d bytes of MessagePack hold\n%s\n", sightings.Generated(), len(data), text)
}
