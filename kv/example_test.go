package kv_test

import (
	"fmt"
	"log"
	"time"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/kv"
)

type Trade struct {
	ID     int       `map:"id"`
	Time   time.Time `map:"date_time"`
	Symbol string    `map:"symbol"`
	Price  float64   `map:"price"`
	Amount float64   `map:"amount"`
}

func Example() {
	trades := godwit.MustFor[Trade](kv.Format, kv.FloatDigits(2))
	at := time.Date(2022, 4, 30, 10, 55, 25, 0, time.FixedZone("", 2*60*60))
	text, err := trades.Marshal(&Trade{ID: 1, Time: at, Symbol: "BTC", Price: 60000})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(string(text))
	// Output:
	// id:1
	// date_time:2022-04-30T10:55:25+02:00
	// symbol:BTC
	// price:60000.00
	// amount:0.00
}

func ExampleUnmarshal() {
	var order struct {
		Customer string
		Items    []struct{ Qty uint8 }
	}
	err := kv.Unmarshal([]byte("customer : Ada\r\n\r\nitems.0.qty : 3\r\n"), &order)
	fmt.Println(order, err)
	fmt.Println(kv.Unmarshal([]byte("customer:Ada\nitems.0.qty:300\n"), &order))
	// Output:
	// {Ada [{3}]} <nil>
	// kv: Items[0].Qty: 300 does not fit (Go type uint8, line 2, column 13, offset 25)
}
