package godwit_test

import (
	"fmt"
	"time"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/json"
)

// A field's godwit tag can give its times or durations a form of their own.
func Example_timeForms() {
	type Booking struct {
		Made   time.Time     `godwit:"made,time:unix"`
		Nights []time.Time   `godwit:"nights,time:date"`
		Hold   time.Duration `godwit:"hold,time:text"`
	}
	day := time.Date(2007, 8, 29, 0, 0, 0, 0, time.UTC)
	data, err := json.Marshal(Booking{day, []time.Time{day.AddDate(0, 0, 1)}, 90 * time.Minute})
	fmt.Println(string(data), err)
	// Output: {"made":1188345600,"nights":["2007-08-30"],"hold":"1h30m0s"} <nil>
}

func ExampleFieldNames() {
	type Session struct {
		UserID   int
		PeerIPv6 string
		Token    string `json:"jwt"`
	}
	data, err := godwit.Marshal(json.Format, Session{7, "::1", "t"}, godwit.FieldNames(godwit.SnakeCase))
	fmt.Println(string(data), err)
	// Output: {"user_id":7,"peer_ipv6":"::1","jwt":"t"} <nil>
}
