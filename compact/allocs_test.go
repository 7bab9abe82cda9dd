//go:build !godwit.safe && !race

package compact_test

import (
	"net/netip"
	"testing"
	"time"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/compact"
)

type common struct {
	When   time.Time
	Text   *string
	Links  []Link
	Floats [][2]float64
	Names  map[string]string
	Rows   map[uint16]Row
}

var commonValue = common{
	time.Now(), new("text"), []Link{{&Link{}}}, [][2]float64{{1, 2}},
	map[string]string{"a": "b", "c": "d"}, map[uint16]Row{1: {}, 300: {ID: 1}},
}

func TestAppendAllocatesNothing(t *testing.T) {
	type record struct {
		common
		Addr   netip.Addr
		Shapes []Shape
		Any    any
	}
	v := record{commonValue, netip.IPv6Loopback(), []Shape{Circle{1}, &Square{}, nil}, []any{1.5, "a"}}
	for _, option := range []godwit.Option{{}, godwit.Canonical(), compact.Fingerprint()} {
		c, buf := godwit.MustFor[record](compact.Format, shapes, option), make([]byte, 0, 1024)
		if n := testing.AllocsPerRun(100, func() {
			if _, err := c.Append(buf, &v); err != nil {
				t.Fatal(err)
			}
		}); n != 0 {
			t.Errorf("got %v allocations", n)
		}
	}
}

func TestSerializeAllocatesNothing(t *testing.T) {
	var stock compact.Writer
	for _, w := range []compact.BinaryWriter{&stock, foreignWriter{&stock}} {
		if n := testing.AllocsPerRun(100, func() {
			stock.Reset()
			if err := compact.Serialize(w, &commonValue); err != nil {
				t.Fatal(err)
			}
		}); n != 0 {
			t.Errorf("%T: got %v allocations", w, n)
		}
	}
}
