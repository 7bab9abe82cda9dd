package token_test

import (
	"math"
	"math/big"
	"strings"
	"testing"

	"github.com/godwit-codec/godwit/internal/token"
)

func TestIntegersFitUpToTheEndsOfTheirRange(t *testing.T) {
	for _, bits := range []int{8, 16, 32} {
		top := int64(1) << (bits - 1)
		if !token.FitsInt(top-1, bits) || token.FitsInt(top, bits) || !token.FitsInt(-top, bits) || token.FitsInt(-top-1, bits) ||
			!token.FitsUint(uint64(2*top-1), bits) || token.FitsUint(uint64(2*top), bits) {
			t.Errorf("%d bits have the wrong range", bits)
		}
	}
	if !token.FitsInt(math.MinInt64, 64) || !token.FitsUint(math.MaxUint64, 64) {
		t.Error("64 bits have the wrong range")
	}
}

func TestNarrowRoundsAsIEEEDoes(t *testing.T) {
	const halfway = 1<<128 - 1<<103
	for _, f := range []float64{0, 0.1, 1e-46, 1e-45, math.MaxFloat32, math.Nextafter(halfway, 0), halfway, math.MaxFloat64, math.Inf(1)} {
		for _, f := range []float64{f, -f} {
			want, _ := big.NewFloat(f).Float32()
			got, ok := token.Narrow(f, 32)
			if ok != (math.IsInf(f, 0) == math.IsInf(float64(want), 0)) || ok && math.Float64bits(got) != math.Float64bits(float64(want)) {
				t.Errorf("%v: got %v, %v; want %v", f, got, ok, want)
			}
		}
	}
}

func TestParseBigIntTakesOnlyDecimalIntegers(t *testing.T) {
	for _, s := range []string{"0", "-7", strings.Repeat("1234567", 1001), "-1" + strings.Repeat("0", 4000) + "1"} {
		if z := new(big.Int); !token.ParseBigInt(z, s) || z.String() != s {
			t.Errorf("%.20s: got %.20s", s, z.String())
		}
	}
	for _, s := range []string{"", "-", "+1", "--1", "1_0", "0x1", "1.0", " 1", "١"} {
		if token.ParseBigInt(new(big.Int), s) {
			t.Errorf("%q was taken", s)
		}
	}
}
