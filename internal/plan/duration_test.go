package plan

import (
	"math/rand/v2"
	"testing"
	"time"
)

func TestDurationsAreReadAsPackageTimeReadsThem(t *testing.T) {
	pieces := []string{
		"-", "+", ".", ".", " ", "0", "1", "5", "25", "007", "999999999", "2562047", "2562048", "9223372036854775807",
		"9223372036854775808", "18446744073709551617", "ns", "us", "\u00b5s", "\u03bcs", "ms", "s", "s", "m", "h", "h", "d",
	}
	dice, accepted := rand.New(rand.NewPCG(1, 2)), 0
	for range 200_000 {
		text := ""
		for range dice.IntN(7) {
			text += pieces[dice.IntN(len(pieces))]
		}
		got, err := parseDuration(text)
		want, wantErr := time.ParseDuration(text)
		// Package time rounds a fraction through a float.
		if off := got - int64(want); (err == nil) != (wantErr == nil) || off < -1 || off > 1 {
			t.Fatalf("%q: got %d, %v; want %d, %v", text, got, err, want, wantErr)
		}
		if err == nil {
			accepted++
		}
		d := time.Duration(dice.Uint64()) >> dice.IntN(64)
		if got, err := parseDuration(d.String()); err != nil || got != int64(d) {
			t.Fatalf("%v: got %d, %v", d, got, err)
		}
	}
	if accepted < 5000 {
		t.Errorf("only %d texts were durations", accepted)
	}
}
