//go:build !godwit.safe

package conformance_test

import (
	"testing"

	"github.com/godwit-codec/godwit"
	tt "github.com/godwit-codec/godwit/internal/conformance/testtypes"
)

func expectNoAllocations[T any](t *testing.T, s subject, v *T) {
	t.Helper()
	codec, buffer := godwit.MustFor[T](s.format, s.options...), make([]byte, 0, 4096)
	if n := testing.AllocsPerRun(20, func() {
		if _, err := codec.Append(buffer, v); err != nil {
			t.Fatal(err)
		}
	}); n != 0 {
		t.Errorf("appending a %T allocates %v times", *v, n)
	}
}

func TestAppendAllocatesNothing(t *testing.T) {
	if raceDetector {
		t.Skip("the race detector makes sync.Pool drop what it is given")
	}
	all.each(t, func(t *testing.T, s subject) {
		if s.backEnd == "reference" {
			return
		}
		order := tt.NewOrder()
		order.Labels["second"], order.Stock[8] = "entry", tt.Line{}
		expectNoAllocations(t, s, order)
		expectNoAllocations(t, s, &tt.Ferry{Port: "x"})
		expectNoAllocations(t, s, &tt.Pin{Geo: &tt.Geo{}})
		expectNoAllocations(t, s, &tt.List{Next: &tt.List{}})
		expectNoAllocations(t, s, &tt.Tuple{})
		expectNoAllocations(t, s, &tt.Claims{})
		expectNoAllocations(t, s, &tt.Counter{Hits: map[uint16]bool{443: true, 80: false}})
		expectNoAllocations(t, s, &map[string]map[int][]string{"a": {1: {"x"}, 2: nil}, "b": nil})
		expectNoAllocations(t, s, &[]any{int64(1000), "x", 1.5, nil, []any{true}, map[string]any{"a": "b", "c": nil}})
	})
}
