package kvwire

import (
	"math"
	"math/rand/v2"
	"strconv"
	"testing"

	"github.com/godwit-codec/godwit/internal/token"
)

func TestFixedFloatsMatchStrconv(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 50_000 {
		digits := r.IntN(21)
		for _, f := range []float64{
			math.Float64frombits(r.Uint64() >> r.IntN(3)),
			math.Ldexp(r.NormFloat64(), r.IntN(80)-20),
			math.Ldexp(float64(r.IntN(4096)), -r.IntN(12)), // ties, and zero
			-math.Nextafter(float64(r.IntN(100)), 0),       // carries
		} {
			if got, want := string(AppendFloat(nil, f, 64, digits)), strconv.FormatFloat(f, 'f', digits, 64); got != want {
				t.Fatalf("%v with %d digits: got %s, want %s", f, digits, got, want)
			}
		}
	}
}

func TestAnyKeyAndStringSurviveALine(t *testing.T) {
	pieces := []string{
		"a", "0", "1", ".", ":", "#", `"`, `\`, " ", "\t", "\n", "\r", "\x00", "\x7f", "\xff", "\xc2", "é", "\u0085", "\u00a0",
		"\u2028", "\ufeff", "\ufffd", "-", "---", "e", "null", "[]", "NaN", "base64:", "2024-02-29T12:00:00Z",
	}
	r := rand.New(rand.NewPCG(3, 4))
	random := func() (s string) {
		for range r.IntN(4) {
			s += pieces[r.IntN(len(pieces))]
		}
		return s
	}
	var l Line
	for range 50_000 {
		key, value := random(), random()
		text := AppendString(append(AppendKey(nil, key), ':'), value)
		if err := l.Parse(text, 9); err != nil || l.Kind != Entry || len(l.Path) != 1 {
			t.Fatalf("%q is no line with one key: %v", text, err)
		}
		gotKey, gotValue := text[l.Path[0].Start:l.Path[0].End], text[l.Value.Start:l.Value.End]
		if string(Unquote(gotKey)) != key || string(Unquote(gotValue)) != value || KindOf(gotValue) != token.KindString {
			t.Fatalf("%q does not give back %q and %q", text, key, value)
		}
	}
}
