package godwit_test

import (
	"bytes"
	"errors"
	"fmt"
	"log"
	"net/url"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/cbor"
	"github.com/godwit-codec/godwit/json"
	"github.com/godwit-codec/godwit/msgpack"
)

type Bird struct {
	Name string `json:"name"`
	Km   uint16 `json:"km,omitempty"`
}

// One type with one set of tags serves every format.
func Example() {
	for _, format := range []godwit.Format{json.Format, cbor.Format, msgpack.Format} {
		data, err := godwit.Marshal(format, Bird{Name: "E7", Km: 11680})
		if err != nil {
			log.Fatal(err)
		}
		var bird Bird
		if err := godwit.Unmarshal(format, data, &bird); err != nil {
			log.Fatal(err)
		}
		fmt.Println(format, len(data), bird)
	}
	// Output:
	// json 24 {E7 11680}
	// cbor 15 {E7 11680}
	// msgpack 15 {E7 11680}
}

func ExampleFor() {
	birds, err := godwit.For[Bird](msgpack.Format, godwit.StructAsArray())
	if err != nil {
		log.Fatal(err)
	}
	var buffer []byte
	for _, bird := range []Bird{{"E7", 11680}, {"B6", 13560}} {
		buffer, err = birds.Append(buffer[:0], &bird)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%x\n", buffer)
	}
	// Output:
	// 92a24537cd2da0
	// 92a24236cd34f8
}

func ExampleError() {
	data, _ := cbor.Marshal([]map[string]int{{"km": 11680}, {"km": 70000}})
	err := cbor.Unmarshal(data, new([]Bird))
	if e, ok := errors.AsType[*godwit.Error](err); ok {
		fmt.Println(e.Path, e.Offset, errors.Is(err, godwit.ErrOverflow))
	}
	fmt.Println(err)
	// Output:
	// [1].km 12 true
	// cbor: [1].km: 70000 does not fit (Go type uint16, offset 12)
}

func ExampleCanonical() {
	data, err := godwit.Marshal(cbor.Format, map[string]float64{"bb": 1.5, "c": 0, "a": 1}, godwit.Canonical())
	fmt.Printf("%x %v\n", data, err)
	// Output: a36161f93c006163f90000626262f93e00 <nil>
}

func ExampleExtension() {
	urls := godwit.Extension(
		func(u *url.URL) (string, error) { return u.String(), nil },
		url.Parse,
		godwit.TagNumber(32))

	data, err := godwit.Marshal(cbor.Format, []*url.URL{{Scheme: "https", Host: "go.dev"}}, urls)
	if err != nil {
		log.Fatal(err)
	}
	var links []any
	err = godwit.Unmarshal(cbor.Format, data, &links, urls)
	fmt.Printf("%q\n%T %v\n", data, links[0], err)
	// Output:
	// "\x81\xd8 nhttps://go.dev"
	// *url.URL <nil>
}

func ExampleTimeAs() {
	data, err := godwit.Marshal(json.Format, time.Date(2007, 8, 29, 0, 0, 0, 0, time.UTC), godwit.TimeAs(godwit.TimeUnixMilli))
	fmt.Println(string(data), err)
	// Output: 1188345600000 <nil>
}

type (
	Event     interface{ event() }
	Departure struct{ From string }
	Sighting  struct{ Count int }
)

func (Departure) event() {}
func (Sighting) event()  {}

func ExampleUnion() {
	events := godwit.MustFor[[]Event](json.Format, godwit.Union[Event](
		godwit.Discriminator("type"),
		godwit.Variant[Departure]("departure"),
		godwit.Variant[Sighting]("sighting")))

	data, err := events.Marshal(&[]Event{Departure{From: "Alaska"}, Sighting{Count: 3}})
	if err != nil {
		log.Fatal(err)
	}
	var decoded []Event
	err = events.Unmarshal(data, &decoded)
	fmt.Printf("%s\n%+v %v\n", data, decoded, err)
	// Output:
	// [{"type":"departure","From":"Alaska"},{"type":"sighting","Count":3}]
	// [{From:Alaska} {Count:3}] <nil>
}

// A Span keeps its fields private, and is written as a pair.
type Span struct{ from, to int64 }

func (s Span) MarshalSelf(e *godwit.Encoder) error {
	_ = e.BeginArray(2) // the first error stays, and EndArray returns it
	_ = e.WriteInt(s.from)
	_ = e.WriteInt(s.to)
	return e.EndArray()
}

func (s *Span) UnmarshalSelf(d *godwit.Decoder) error {
	_, _ = d.BeginArray()
	s.from, _ = d.ReadInt()
	s.to, _ = d.ReadInt()
	return d.EndArray()
}

func ExampleSelfer() {
	for _, format := range []godwit.Format{json.Format, msgpack.Format} {
		data, err := godwit.Marshal(format, Span{3, 9})
		if err != nil {
			log.Fatal(err)
		}
		var span Span
		err = godwit.Unmarshal(format, data, &span)
		fmt.Printf("%q %v %v\n", data, span, err)
	}
	// Output:
	// "[3,9]" {3 9} <nil>
	// "\x92\x03\t" {3 9} <nil>
}

func ExampleRaw() {
	var message struct {
		Kind string
		Body godwit.Raw
	}
	if err := json.Unmarshal([]byte(`{"Body":{"name":"E7"},"Kind":"bird"}`), &message); err != nil {
		log.Fatal(err)
	}
	var bird Bird
	err := json.Unmarshal(message.Body, &bird)
	fmt.Println(message.Kind, bird.Name, err)
	// Output: bird E7 <nil>
}

func ExampleDecoder() {
	var stream bytes.Buffer
	e := godwit.NewEncoder(cbor.Format, &stream)
	if err := errors.Join(e.Encode(Bird{Name: "E7"}), e.Encode("no bird"), e.Encode(Bird{Name: "B6"})); err != nil {
		log.Fatal(err)
	}
	for d := godwit.NewDecoder(cbor.Format, &stream); d.More(); {
		var bird Bird
		if err := d.Decode(&bird); err != nil {
			fmt.Println("passed over:", errors.Is(err, godwit.ErrType))
			continue
		}
		fmt.Println(bird.Name)
	}
	// Output:
	// E7
	// passed over: true
	// B6
}

func ExampleEncodeSeq() {
	e := godwit.NewEncoder(json.Format, os.Stdout)
	if err := godwit.EncodeSeq(e, slices.Values([]Bird{{Name: "E7"}, {Name: "B6"}})); err != nil {
		log.Fatal(err)
	}
	// Output: [{"name":"E7"},{"name":"B6"}]
}

// Tokens lead to the array, whose elements then arrive one at a time.
func ExampleDecodeSeq() {
	d := godwit.NewDecoder(json.Format, strings.NewReader(`{"birds": [{"name":"E7"}, {"name":"B6"}]}`))
	if _, err := d.BeginMap(); err != nil {
		log.Fatal(err)
	}
	if key, err := d.ReadString(); key != "birds" {
		log.Fatal(key, err)
	}
	for bird, err := range godwit.DecodeSeq[Bird](d) {
		fmt.Println(bird.Name, err)
	}
	// Output:
	// E7 <nil>
	// B6 <nil>
}

func ExampleStrict() {
	var order struct{ Count int }
	data, _ := cbor.Marshal(map[string]any{"Count": 3.0})
	fmt.Println(godwit.Unmarshal(cbor.Format, data, &order), order.Count)
	fmt.Println(godwit.Unmarshal(cbor.Format, data, &order, godwit.Strict()))
	// Output:
	// <nil> 3
	// cbor: Count: found float, want integer (Go type int, offset 7)
}

func ExampleUnmarshalFirst() {
	var key map[int]int
	rest, err := godwit.UnmarshalFirst(cbor.Format, []byte("\xa1\x01\x02more"), &key)
	fmt.Printf("%v %s %v\n", key, rest, err)
	// Output: map[1:2] more <nil>
}
