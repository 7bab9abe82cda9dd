package shop

import (
	"cmp"
	"image"
	"net"
	"time"

	a "example.com/shop/a/model"
	b "example.com/shop/b/model"
	"example.com/shop/runtime"
	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/compact"
	"github.com/godwit-codec/godwit/msgpack"
)

// These are set before any init function runs.
var (
	early              = godwit.MustFor[Order](msgpack.Format)
	earlyBytes, _      = early.Marshal(new(Order))
	earlySerializer, _ = compact.MakeSerializer[line]()
)

// These take names that generated code would like.
var genrt, gentagged, encodeMsgpackOrder, model int

type Number interface{ ~int | ~float64 }

type Box[T any] struct{ Value T }

type Pair[K comparable, V any] struct {
	Key    K
	Values map[K]V
}

type (
	IntBox = Box[int]
	Place  = image.Point
	Sorted = cmp.Ordered
)

type Order struct {
	image.Point
	Month  time.Month
	At     time.Time
	IP     net.IP
	Buyer  a.User
	Seller *b.User
	Stats  runtime.Stats
	Boxes  []Box[b.User]
	Pair   Pair[string, Box[*a.User]]
	Odd    Box[struct{ A, B int }]
	Lines  []line
	Shape  Shape
	V      v
}

type line struct {
	SKU   string `json:"sku,omitempty"`
	Count int
}

type v struct{ N n }

type n int

type Shape interface{ Area() int }

func (l line) Area() int { return l.Count }

type Broken struct {
	Name string
	Done chan int
}

func durations() any { return new(Box[time.Duration]) }

func generic[T any]() any {
	type local struct{}
	return []any{Box[T]{}, Box[local]{}}
}
