package compact_test

import (
	"errors"
	"fmt"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/compact"
)

func Example() {
	type Reading struct {
		Sensor string
		Values []int
		ok     bool
	}
	data, err := compact.Marshal(Reading{"t1", []int{-1, 300}, true})
	fmt.Printf("% x %v\n", data, err)

	var back Reading
	err = compact.Unmarshal(data, &back)
	fmt.Println(back, err)
	// Output:
	// 04 74 31 04 01 d8 04 01 <nil>
	// {t1 [-1 300] true} <nil>
}

func ExampleFingerprint() {
	type Before struct{ Width, Height int }
	type After struct{ Height, Width int }
	data, _ := godwit.Marshal(compact.Format, Before{Width: 4, Height: 3}, compact.Fingerprint())

	err := godwit.Unmarshal(compact.Format, data, new(After), compact.Fingerprint())
	fmt.Println(errors.Is(err, godwit.ErrType))
	// Output: true
}

func ExampleMakeSerializer() {
	type Point struct{ X, Y int }
	serialize, err := compact.MakeSerializer[Point]()
	if err != nil {
		panic(err)
	}
	var w compact.Writer // or any other BinaryWriter
	for _, p := range []Point{{1, 2}, {-3, 4}} {
		if err := serialize(&w, &p); err != nil {
			panic(err)
		}
	}

	r := compact.NewReader(w.Bytes())
	for p := new(Point); compact.Deserialize(r, p) == nil; {
		fmt.Println(*p)
	}
	// Output:
	// {1 2}
	// {-3 4}
}

func ExampleFormerly() {
	type BoxV1 struct{ Side int }
	type Box struct{ Width, Height int }
	stored, _ := godwit.Marshal(compact.Format, []BoxV1{{2}, {3}}, compact.Fingerprint())

	c := godwit.MustFor[[]Box](compact.Format, compact.Fingerprint(), compact.Formerly(func(old *BoxV1, b *Box) error {
		b.Width, b.Height = old.Side, old.Side
		return nil
	}))
	var boxes []Box
	err := c.Unmarshal(stored, &boxes)
	fmt.Println(boxes, err)
	// Output: [{2 2} {3 3}] <nil>
}
