//go:build !godwit.safe

package genrt_test

import (
	"fmt"
	"reflect"
	"testing"
	"time"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/binc"
	"github.com/godwit-codec/godwit/cbor"
	"github.com/godwit-codec/godwit/compact"
	"github.com/godwit-codec/godwit/internal/core"
	"github.com/godwit-codec/godwit/internal/testkit"
	"github.com/godwit-codec/godwit/json"
	"github.com/godwit-codec/godwit/kv"
	"github.com/godwit-codec/godwit/msgpack"
)

// version1_test.go is what the first generator wrote for these types. It stands
// for the files that users have committed, so it must never be generated again.
type (
	record struct {
		*Base
		Name   string `json:"name,omitempty"`
		Flag   bool
		Small  int8
		Count  uint32
		Wide   int64
		Ratio  float32
		Point  [2]float64
		At     time.Time
		Data   []byte
		Key    [3]byte
		Note   *string
		Kids   []record
		Scores map[string]int
		Other  any
		Maybe  testkit.Maybe `json:",omitzero"`
	}
	Base struct{ ID int }
)

func TestCodeFromVersion1StillServes(t *testing.T) {
	typ := reflect.TypeFor[record]()
	for _, f := range []godwit.Format{json.Format, cbor.Format, msgpack.Format, binc.Format, compact.Format, kv.Format} {
		p := core.Format(f).Plain()
		if !core.EncoderOf(p.Encoding.Node(typ)).Generated || f != kv.Format && !core.DecoderOf(p.Decoding.Node(typ)).Generated {
			t.Errorf("%v: the fingerprint has changed", f)
		}
		for seed := range uint64(20) {
			testkit.Pair{Format: f}.Check(t, testkit.New(seed, testkit.ModelOf(f)), typ)
		}
	}
}

// Generated code registers itself with this package. A program only sees that
// its calls now use that code.
func Example() {
	fmt.Println(godwit.MustFor[record](msgpack.Format).Generated())
	// Output: true
}
