package testtypes

import (
	"iter"
	"math/big"
	"net/url"
	"time"

	"github.com/godwit-codec/godwit"
)

// Tuple is written as an array.
type Tuple struct {
	_ struct{} `godwit:",toarray"`
	A int
	B string `godwit:",omitempty"`
	*Geo
}

// Claims has integer keys beside a name.
type Claims struct {
	Issuer string `godwit:"1,keyasint"`
	Curve  int    `godwit:"-2,keyasint,omitempty"`
	Name   string `godwit:"name,omitempty"`
}

// Sparse omits all its empty fields.
type Sparse struct {
	_    struct{} `godwit:",omitempty"`
	A, B int
	C    []int
}

// Inlined flattens fields that are not embedded.
type Inlined struct {
	A    int
	Hull Hull `godwit:",inline"`
	Geo  *Geo `godwit:",inline"`
}

// Login has a required field.
type Login struct {
	User string `godwit:"user,required,omitempty"`
	Note string `godwit:"note,omitempty"`
}

// Open and OpenRaw keep unknown keys.
type (
	Open struct {
		ID   int
		Rest map[string]any `godwit:",unknown"`
	}
	OpenRaw struct {
		ID   int
		Rest map[string]godwit.Raw `godwit:",unknown"`
	}
)

// Envelope keeps its body encoded.
type Envelope struct {
	Kind string
	Body godwit.Raw
	Z    int
}

// Feed has a sequence.
type Feed struct {
	Items iter.Seq[int]
	Z     int
}

// Unsorted has fields in no canonical order.
type Unsorted struct {
	Long int `godwit:"aa"`
	B    int `godwit:"b"`
	A    int `godwit:"a"`
}

// Shape is the interface of a union.
type Shape interface{ Area() int }

// Circle, Square and Group are the variants of Shape; Blot is none.
type (
	Circle struct{ R int }
	Square struct{ Side int }
	Group  struct{ Parts []Shape }
	Blot   int
)

// Area implements Shape.
func (c Circle) Area() int { return 3 * c.R * c.R }

// Area implements Shape.
func (s *Square) Area() int { return s.Side * s.Side }

// Area implements Shape.
func (g Group) Area() (sum int) {
	for _, part := range g.Parts {
		sum += part.Area()
	}
	return sum
}

// Area implements Shape.
func (b Blot) Area() int { return int(b) }

// Drawing holds unions.
type Drawing struct{ Shapes []Shape }

// Link holds a type from another package, for an extension.
type Link struct {
	URL  url.URL
	Next *url.URL
}

// Event holds times.
type Event struct {
	At    time.Time
	Until *time.Time `json:",omitempty"`
}

// Piped holds what cannot be serialized.
type Piped struct {
	Name  string
	Inner *struct {
		Done chan int `json:"done"`
	}
}

// Numbers has every numeric kind that all formats hold.
type Numbers struct {
	I8  int8
	I16 int16
	I32 int32
	I64 int64
	U8  uint8
	U16 uint16
	U32 uint32
	U64 uint64
	F32 float32
	F64 float64
	Big *big.Int
}

// Order is a realistic value of plain kinds.
type (
	Order struct {
		ID       uint64            `json:"id"`
		Customer string            `json:"customer"`
		Placed   time.Time         `json:"placed"`
		Paid     bool              `json:"paid"`
		Lines    []Line            `json:"lines"`
		Labels   map[string]string `json:"labels,omitempty"`
		Stock    map[int32]Line    `json:"stock,omitempty"`
		Token    []byte            `json:"token,omitempty"`
		Ship     *Address          `json:"ship,omitempty"`
		Corners  [2]float64        `json:"corners"`
		Extra    any               `json:"extra,omitempty"`
	}
	Line struct {
		SKU   string  `json:"sku"`
		Count int     `json:"count"`
		Price float64 `json:"price"`
	}
)

// NewOrder returns an Order with every field set, and one entry in each map.
func NewOrder() *Order {
	return &Order{
		ID: 1 << 40, Customer: "Zoë O'Neill", Placed: time.Unix(1700000000, 123456789).UTC(), Paid: true,
		Lines:  []Line{{"tea", 2, 3.5}, {"a description that is longer than a short string", -300, 0.1}},
		Labels: map[string]string{"gift": "yes"}, Stock: map[int32]Line{-7: {"cup", 70000, 12.25}},
		Token: []byte{0, 1, 255}, Ship: &Address{Zip: 9016}, Corners: [2]float64{-43.5, 172.6}, Extra: "fragile",
	}
}
