package jsonwire

import (
	"bytes"
	"encoding/json"
	"flag"
	"math"
	"math/big"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"
)

// padding puts a number far enough from the end for the word-wide paths.
const padding = ",                                        "

func checkNumberText(t *testing.T, text string) {
	t.Helper()
	valid := json.Valid([]byte(text)) && strings.Trim(text, "0123456789+-.eE") == ""
	if IsNumber([]byte(text)) != valid {
		t.Fatalf("IsNumber(%q) = %v", text, !valid)
	}
	for _, data := range [][]byte{[]byte(" " + text), []byte(" " + text + padding)} {
		check := func(name string, same bool, next int, ok bool, err error) {
			t.Helper()
			ok = ok && next == 1+len(text)
			if ok != (valid && err == nil) || ok && !same {
				t.Fatalf("%s(%q): ok %v, same value %v; strconv says %v", name, data, ok, same, err)
			}
		}
		wantInt, err := strconv.ParseInt(text, 10, 64)
		i, next, ok := ParseInt(data, 1)
		check("ParseInt", i == wantInt, next, ok, err)
		wantUint, err := strconv.ParseUint(text, 10, 64)
		u, next, ok := ParseUint(data, 1)
		check("ParseUint", u == wantUint, next, ok, err)
		want, err := strconv.ParseFloat(text, 64)
		f, next, ok := ParseFloat64(data, 1)
		check("ParseFloat64", math.Float64bits(f) == math.Float64bits(want), next, ok, err)
		want, err = strconv.ParseFloat(text, 32)
		g, next, ok := ParseFloat32(data, 1)
		check("ParseFloat32", math.Float32bits(g) == math.Float32bits(float32(want)), next, ok, err)
	}
}

func checkFloat(t *testing.T, f float64) {
	t.Helper()
	for _, v := range []any{f, float32(f)} {
		want, err := json.Marshal(v)
		if err != nil {
			continue
		}
		got := AppendFloat64(nil, f)
		if g, ok := v.(float32); ok {
			got = AppendFloat32(nil, g)
		}
		if !bytes.Equal(got, want) {
			t.Fatalf("%T %x is printed as %s, want %s", v, v, got, want)
		}
		checkNumberText(t, string(want))
	}
}

func TestIntegersMatchStrconv(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	values := []uint64{math.MaxInt64, 1 << 63, 1<<63 + 1, math.MaxUint64}
	for p, n := uint64(1), 0; n <= maxExactDigits; p, n = p*10, n+1 {
		values = append(values, p-1, p, p+1)
	}
	for range 5000 {
		values = append(values, r.Uint64()>>r.IntN(64))
	}
	for _, v := range values {
		for want, got := range map[string][]byte{
			strconv.FormatUint(v, 10):        AppendUint([]byte("x"), v),
			strconv.FormatInt(-int64(v), 10): AppendInt([]byte("x"), -int64(v)),
		} {
			if string(got) != "x"+want {
				t.Fatalf("printed %s, want x%s", got, want)
			}
			checkNumberText(t, want)
		}
	}
}

func TestOddNumbers(t *testing.T) {
	for _, text := range strings.Fields(`- -0 -0.0 00 01 -01 012345678 0123456789012345678 1. .5 1.e1 1e 1e+ +1 1E5 1e-5 3.0 12345678.5
		12345678e1 0e999999 1e99999999999999999999 1e-99999999999999999999 1e00005 18446744073709551616 99999999999999999999
		28446744073709551615 184467440737095516160 -9223372036854775809 1e39 1e309 1.7976931348623157e308 1.7976931348623159e308
		3.4028235e38 3.4028235677973366e38 3.4028235677973367e38 4.9e-324 2.4703282292062327e-324 2.4703282292062328e-324
		2.2250738585072011e-308 2.2250738585072014e-308 1e-45 7e-46 9007199254740993 16777217 1.00000017881393432617187499
		0.000000000000000000000000123456789012345678 1e23 8.5e22 x 1x`) {
		checkNumberText(t, text)
	}
}

func TestFloatsMatchEncodingJSON(t *testing.T) {
	around := func(f float64) {
		checkFloat(t, f)
		checkFloat(t, math.Nextafter(f, 0))
		checkFloat(t, -math.Nextafter(f, math.Inf(1)))
		checkFloat(t, float64(math.Nextafter32(float32(f), 0)))
		checkFloat(t, float64(math.Nextafter32(float32(f), math.MaxFloat32)))
	}
	for e := -1075; e <= 1024; e++ {
		around(math.Ldexp(1, e))
	}
	for e := -324; e <= 308; e++ {
		around(math.Pow10(e))
	}
	r := rand.New(rand.NewPCG(3, 4))
	for range *floatRounds {
		checkFloat(t, math.Float64frombits(r.Uint64()))
		around(float64(r.Int64N(1e15)>>r.IntN(50)) / math.Pow10(r.IntN(8)))
		digits := strconv.FormatUint(r.Uint64()>>r.IntN(64), 10) + strings.Repeat("9", r.IntN(2)*r.IntN(9))
		point := r.IntN(min(len(digits), 9) + 1)
		checkNumberText(t, digits[:point]+"."+digits[point:])
		checkFloat(t, math.Float64frombits(r.Uint64()>>(12+r.IntN(52))))
		checkFloat(t, float64(math.Float32frombits(r.Uint32())))
		checkFloat(t, math.Ldexp(float64(r.Uint64()>>r.IntN(64)), r.IntN(80)-50))
		checkFloat(t, float64(r.Uint64()>>r.IntN(64))*math.Pow10(r.IntN(50)-25))
	}
}

func TestTiesRoundToEven(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 6))
	for range *floatRounds {
		for _, precision := range []int{24, 53} {
			odd := r.Uint64()>>(63-precision) | 1<<precision | 1
			tie := new(big.Float).SetMantExp(new(big.Float).SetUint64(odd), r.IntN(40)-20)
			checkNumberText(t, strings.TrimSuffix(strings.TrimRight(tie.Text('f', 30), "0"), "."))
			checkNumberText(t, tie.Text('e', 15+r.IntN(4)))
		}
	}
}

func TestPowersCanBeRoundedUpWithoutCarry(t *testing.T) {
	for i, p := range pow10Table {
		if p.lo == math.MaxUint64 {
			t.Errorf("1e%d ends in 64 ones", i+minPow10)
		}
	}
}

var (
	floatRounds  = flag.Int("float-rounds", 3000, "how many rounds of random floats to check")
	everyFloat32 = flag.Bool("every-float32", false, "check every float32, which takes minutes")
)

func TestEveryFloat32(t *testing.T) {
	if !*everyFloat32 {
		t.Skip("needs -every-float32")
	}
	for exponent := range uint32(255) {
		t.Run(strconv.Itoa(int(exponent)), func(t *testing.T) {
			var got, want []byte
			for fraction := range uint32(1 << 23) {
				f := math.Float32frombits(exponent<<23 | fraction)
				format := byte('f')
				if f != 0 && (f < 1e-6 || f >= 1e21) {
					format = 'e'
				}
				got, want = AppendFloat32(got[:0], f), strconv.AppendFloat(want[:0], float64(f), format, -1, 32)
				if n := len(want); format == 'e' && want[n-2] == '0' {
					want = append(want[:n-2], want[n-1])
				}
				if back, _, ok := ParseFloat32(got, 0); !bytes.Equal(got, want) || !ok || back != f {
					t.Fatalf("%x is printed as %s and read as %x, want %s", f, got, back, want)
				}
			}
		})
	}
}

func BenchmarkFloat(b *testing.B) {
	r := rand.New(rand.NewPCG(7, 8))
	var floats [1024]float64
	var texts [len(floats)]string
	var padded [len(floats)][]byte
	for i := range floats {
		floats[i] = r.Float64()*360 - 180
		texts[i] = string(AppendFloat64(nil, floats[i]))
		padded[i] = []byte(texts[i] + padding)
	}
	buf := make([]byte, 0, 64)
	for name, f := range map[string]func(i int){
		"append":         func(i int) { AppendFloat64(buf, floats[i]) },
		"append/strconv": func(i int) { strconv.AppendFloat(buf, floats[i], 'f', -1, 64) },
		"parse":          func(i int) { ParseFloat64(padded[i], 0) },
		"parse/strconv":  func(i int) { _, _ = strconv.ParseFloat(texts[i], 64) },
	} {
		b.Run(name, func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				f(i % len(floats))
			}
		})
	}
}
