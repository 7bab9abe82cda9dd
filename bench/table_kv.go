package main

import (
	"fmt"
	"reflect"
	"strconv"
	"time"

	"github.com/godwit-codec/godwit/kv"
)

type trade struct {
	ID       int       `map:"id"`
	DateTime time.Time `map:"date_time"`
	Symbol   string    `map:"symbol"`
	Price    float64   `map:"price"`
	Amount   float64   `map:"amount"`
}

func init() {
	value := &trade{1, time.Date(2022, 4, 30, 10, 55, 25, 0, time.FixedZone("", 2*60*60)), "BTC", 60000, 0}
	sprintf := tradeWriter("Sprintf", sprintfTrade)
	trades := []source{{"trade", func() (*subject, error) { return newSubject(value), nil }}}
	race{
		name: "kv-marshal", title: "kv.Marshal, which writes floats in their shortest form, against a hand-written fmt.Sprintf",
		workloads: trades, ours: plainLibrary("Godwit", kv.Marshal, kv.Unmarshal, 0), peers: []library{sprintf},
		only: encoding, goal: goal{encode: 3},
	}.register()
	race{
		name: "kv", title: "Key:value lines against a hand-written fmt.Sprintf",
		workloads: trades,
		ours:      engine(kv.Format, 0, kv.FloatDigits(2)),
		peers:     []library{sprintf},
		baselines: []library{tradeWriter("reflection", appendByReflection)},
		oracle:    &sprintf, only: encoding, goal: goal{encode: 3},
	}.register()
}

// tradeWriter returns a library that only writes. Godwit reads its output for
// the check.
func tradeWriter(name string, write func(buf []byte, t *trade) []byte) library {
	return library{name: name, bind: func(s *subject) (binding, error) {
		t, buf := s.values[0].(*trade), make([]byte, 0, 1024)
		return binding{
			encode: func(int) ([]byte, error) { return write(buf, t), nil },
			decode: func(data []byte) (any, error) {
				fresh := new(trade)
				return fresh, kv.Unmarshal(data, fresh)
			},
		}, nil
	}}
}

func sprintfTrade(buf []byte, t *trade) []byte {
	text := fmt.Sprintf("id:%d\ndate_time:%s\nsymbol:%s\nprice:%.2f\namount:%.2f\n",
		t.ID, t.DateTime.Format(time.RFC3339), t.Symbol, t.Price, t.Amount)
	return append(buf, text...)
}

// appendByReflection walks the fields and reads their tags on every call.
func appendByReflection(buf []byte, t *trade) []byte {
	v := reflect.ValueOf(t).Elem()
	for i := range v.NumField() {
		buf = append(append(buf, v.Type().Field(i).Tag.Get("map")...), ':')
		switch field := v.Field(i); field.Kind() {
		case reflect.Int:
			buf = strconv.AppendInt(buf, field.Int(), 10)
		case reflect.Float64:
			buf = strconv.AppendFloat(buf, field.Float(), 'f', 2, 64)
		case reflect.String:
			buf = append(buf, field.String()...)
		default:
			buf = field.Addr().Interface().(*time.Time).AppendFormat(buf, time.RFC3339)
		}
		buf = append(buf, '\n')
	}
	return buf
}
