// Forms prints a value in JSON, and fails unless generated code agrees with the
// engine on it in every format.
package main

import (
	"bytes"
	"fmt"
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

type visit struct {
	UserID int
	At     time.Time     `godwit:",first"`
	Until  *time.Time    `godwit:",second"`
	Stay   time.Duration `godwit:",third"`
	Before []time.Time   `godwit:",time:date"`
	After  []time.Time
}

var options []godwit.Option

func main() {
	day := time.Unix(86400, 0).UTC()
	v := visit{7, day, &day, time.Second, []time.Time{day}, []time.Time{day}}
	for _, f := range []godwit.Format{json.Format, cbor.Format, msgpack.Format, binc.Format, simple.Format, compact.Format, kv.Format} {
		c, engine := godwit.MustFor[visit](f, options...), godwit.MustFor[visit](f, append(options, godwit.NoGenerated())...)
		got, err := c.Marshal(&v)
		want, _ := engine.Marshal(&v)
		var back visit
		if err != nil || !c.Generated() || !bytes.Equal(got, want) || c.Unmarshal(got, &back) != nil || !reflect.DeepEqual(back, v) {
			panic(fmt.Sprintf("%v: generated is %v; got %q, %v and then %v; want %q", f, c.Generated(), got, err, back, want))
		}
		if f == json.Format {
			fmt.Println(string(got))
		}
	}
	var sink compact.Writer
	err := compact.Serialize(struct{ compact.BinaryWriter }{&sink}, &v)
	if want, _ := compact.Marshal(&v); err != nil || !bytes.Equal(sink.Buf, want) {
		panic(fmt.Sprintf("a sink got %q, %v; want %q", sink.Buf, err, want))
	}
}
