//go:build !godwit.safe

package testtypes_test

import (
	"slices"
	"testing"
	"time"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/binc"
	"github.com/godwit-codec/godwit/cbor"
	"github.com/godwit-codec/godwit/compact"
	tt "github.com/godwit-codec/godwit/internal/conformance/testtypes"
	"github.com/godwit-codec/godwit/internal/testkit"
	"github.com/godwit-codec/godwit/json"
	"github.com/godwit-codec/godwit/kv"
	"github.com/godwit-codec/godwit/msgpack"
	"github.com/godwit-codec/godwit/simple"
)

// formats returns those for which the package has generated code.
func formats() []godwit.Format {
	if testkit.Wide() {
		return []godwit.Format{json.Format, cbor.Format, msgpack.Format, binc.Format, simple.Format, compact.Format, kv.Format}
	}
	return []godwit.Format{msgpack.Format}
}

// The shared tables would pass on the engine too, so would not notice.
func TestGeneratedCodeIsInUse(t *testing.T) {
	for _, f := range formats() {
		for _, opts := range [][]godwit.Option{nil, {godwit.Canonical()}, {godwit.TimeAs(godwit.TimeUnixMilli)}} {
			if !godwit.MustFor[tt.Order](f, opts...).Generated() {
				t.Errorf("%v with %d options uses the engine", f, len(opts))
			}
		}
		if godwit.MustFor[tt.Order](f, godwit.NoGenerated()).Generated() {
			t.Errorf("%v ignores NoGenerated", f)
		}
	}
}

// largestWrite keeps the size of the largest write, and the total.
type largestWrite struct{ largest, total int }

func (w *largestWrite) Write(b []byte) (int, error) {
	w.largest, w.total = max(w.largest, len(b)), w.total+len(b)
	return len(b), nil
}

func TestGeneratedCodeLetsAStreamDrain(t *testing.T) {
	const count = 200_000
	for _, f := range formats() {
		for _, v := range []any{
			slices.Repeat([]tt.Event{{At: time.Unix(1e9, 1)}}, count),
			&tt.Order{Lines: slices.Repeat([]tt.Line{{SKU: "tea"}}, count)},
		} {
			var w largestWrite
			if err := godwit.NewEncoder(f, &w).Encode(v); err != nil || w.largest > 256<<10 || w.total < 4*count {
				t.Errorf("%v: a %T gives %d of %d bytes in one write, %v", f, v, w.largest, w.total, err)
			}
		}
	}
}
