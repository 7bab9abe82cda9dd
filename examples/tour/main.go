// Tour takes one value through all seven formats, and shows the sizes and what
// an error looks like:
//
//	go run ./examples/tour
package main

import (
	"bytes"
	"errors"
	"fmt"
	"log"
	"net/netip"
	"reflect"
	"time"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/binc"
	"github.com/godwit-codec/godwit/cbor"
	"github.com/godwit-codec/godwit/compact"
	"github.com/godwit-codec/godwit/json"
	"github.com/godwit-codec/godwit/kv"
	"github.com/godwit-codec/godwit/msgpack"
	"github.com/godwit-codec/godwit/simple"
)

// An Order has one set of tags, which serves every format.
type Order struct {
	ID       uint64            `json:"id"`
	Placed   time.Time         `json:"placed"`
	Customer Customer          `json:"customer"`
	Items    []Item            `json:"items"`
	Labels   map[string]string `json:"labels"`
	Receipt  []byte            `json:"receipt"`
	Coupon   *string           `json:"coupon,omitempty"`
}

// A Customer holds a type that has marshalers of its own.
type Customer struct {
	Name string     `json:"name"`
	From netip.Addr `json:"from"`
}

// An Item is one line of an order.
type Item struct {
	SKU   string  `json:"sku"`
	Qty   uint16  `json:"qty"`
	Price float64 `json:"price"`
}

var order = Order{
	ID:       90210417,
	Placed:   time.Date(2026, time.March, 14, 9, 26, 53, 0, time.UTC),
	Customer: Customer{Name: "Hēmi Ngata", From: netip.MustParseAddr("203.0.113.7")},
	Items:    []Item{{"SCOPE-20X", 1, 649.5}, {"TIDE-TABLE", 12, 4.95}},
	Labels:   map[string]string{"wrap": "yes"},
	Receipt:  []byte{0xca, 0xfe, 0xf0, 0x0d},
}

func main() {
	for _, stop := range []func() error{showSizes, showText, showError} {
		if err := stop(); err != nil {
			log.Fatal(err)
		}
	}
}

func showSizes() error {
	fmt.Println("One order, there and back:")
	for _, f := range []godwit.Format{json.Format, kv.Format, simple.Format, binc.Format, cbor.Format, msgpack.Format, compact.Format} {
		orders, err := godwit.For[Order](f)
		if err != nil {
			return err
		}
		data, err := orders.Marshal(&order)
		if err != nil {
			return err
		}
		var back Order
		if err := orders.Unmarshal(data, &back); err != nil {
			return err
		}
		if !reflect.DeepEqual(back, order) {
			return fmt.Errorf("%v changed the order to %+v", f, back)
		}
		fmt.Printf("  %-8v %3d bytes\n", f, len(data))
	}
	return nil
}

func showText() error {
	text, err := kv.Marshal(order)
	fmt.Printf("\nIn kv:\n")
	for line := range bytes.Lines(text) {
		fmt.Printf("  %s", line)
	}
	return err
}

func showError() error {
	data, err := cbor.Marshal(map[string]any{"items": []map[string]int{{"qty": 1}, {"qty": 70000}}})
	if err != nil {
		return err
	}
	err = cbor.Unmarshal(data, new(Order))
	if !errors.Is(err, godwit.ErrOverflow) {
		return fmt.Errorf("a quantity of 70000 gave %v, want an overflow", err)
	}
	fmt.Printf("\nAn error says what and where:\n  %v\n", err)
	return nil
}
