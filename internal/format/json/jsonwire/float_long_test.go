package jsonwire

import (
	"math"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"
)

func TestVeryLongNumbersRoundToNearest(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 40 {
		f := math.Float64frombits(r.Uint64N(0x7fe << 52))
		half := new(big.Rat).SetFloat64(f)
		half.Add(half, new(big.Rat).SetFloat64(math.Nextafter(f, math.Inf(1)))).Quo(half, big.NewRat(2, 1))
		tie := half.FloatString(1100)
		for _, text := range []string{tie, "-" + tie + "1", tie + "1e-3", tie + "E+2", strings.Repeat("9", 900) + "e-700", "0." + strings.Repeat("0", 900)} {
			exact, _ := new(big.Rat).SetString(text)
			want, _ := exact.Float64()
			if got, next, ok := ParseFloat64([]byte(text), 0); ok == math.IsInf(want, 0) || ok && (got != want || next != len(text)) {
				t.Fatalf("%s: got %v, %v; want %v", text, got, ok, want)
			}
		}
	}
}
