package msgpack_test

import (
	"errors"
	"math"
	"math/big"
	"testing"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/cbor"
	"github.com/godwit-codec/godwit/msgpack"
)

func TestLargeNumbersConvertExactlyOrNotAtAll(t *testing.T) {
	for _, f := range []float64{1<<53 + 2, 1 << 63, 1<<63 + 2048, 1<<64 - 2048, 1 << 64, 1e30, 0x1p1023, math.MaxFloat64} {
		for _, f := range []float64{f, -f} {
			want, _ := big.NewFloat(f).Int(nil)
			data, _ := msgpack.Marshal(f)
			var z big.Int
			if err := msgpack.Unmarshal(data, &z); err != nil || z.Cmp(want) != 0 {
				t.Errorf("%v into a big.Int: got %v, %v", f, &z, err)
			}
			var u uint64
			if err := msgpack.Unmarshal(data, &u); (err == nil) != want.IsUint64() || err == nil && u != want.Uint64() {
				t.Errorf("%v into a uint64: got %v, %v", f, u, err)
			}
			var i int64
			if err := msgpack.Unmarshal(data, &i); (err == nil) != want.IsInt64() || err == nil && i != want.Int64() {
				t.Errorf("%v into an int64: got %v, %v", f, i, err)
			}

			// CBOR shares the conversions, and has big integers to convert back.
			for _, z := range []*big.Int{want, new(big.Int).Add(want, big.NewInt(1)), new(big.Int).Lsh(want, 1)} {
				data, _ = cbor.Marshal(z)
				var got float64
				err := cbor.Unmarshal(data, &got)
				nearest, accuracy := z.Float64()
				if exact := accuracy == big.Exact; exact && (err != nil || got != nearest) || !exact && !errors.Is(err, godwit.ErrOverflow) {
					t.Errorf("%v into a float64: got %v, %v", z, got, err)
				}
			}
		}
	}
}
