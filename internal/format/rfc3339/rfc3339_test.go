package rfc3339

import (
	"math"
	"math/rand/v2"
	"reflect"
	"testing"
	"time"
)

func checkAppend(t *testing.T, v time.Time) {
	t.Helper()
	want, wantErr := v.MarshalText()
	got, err := Append([]byte("x"), v)
	if (err != nil) != (wantErr != nil) || string(got) != "x"+string(want) {
		t.Fatalf("Append(%v) = %q, %v; want %q, %v", v, got, err, want, wantErr)
	}
	if err == nil {
		if _, n := Consume(want); n != len(want) {
			t.Fatalf("Consume(%q) took %d bytes", want, n)
		}
		checkParse(t, want)
	}
}

func checkParse(t *testing.T, text []byte) {
	t.Helper()
	var want time.Time
	wantErr := want.UnmarshalText(text)
	got, err := Parse(text)
	if (err != nil) != (wantErr != nil) || !reflect.DeepEqual(got, want) {
		t.Fatalf("Parse(%q) = %v, %v; want %v, %v", text, got, err, want, wantErr)
	}
}

func TestEveryDayOfAnEra(t *testing.T) {
	for day := range int64(daysPerEra + 400) {
		checkAppend(t, time.Unix(firstSecond+day*secondsPerDay+day%secondsPerDay, 0).UTC())
	}
}

func TestRandomTimesMatchPackageTime(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 20000 {
		unit := nanosPerDigit[r.IntN(len(nanosPerDigit))]
		v := time.Unix(firstSecond+r.Int64N(lastSecond-firstSecond), r.Int64N(1e9)/unit*unit)
		checkAppend(t, v)
		checkAppend(t, v.In(time.FixedZone("", r.IntN(50*3600)-25*3600)))
	}
}

func TestEdgesOfTheRange(t *testing.T) {
	for _, sec := range []int64{math.MinInt64, firstSecond - 1, firstSecond, 0, lastSecond, lastSecond + 1, math.MaxInt64} {
		for _, offset := range []int{0, 1, -1, 59, -60, 86399, -86399, 86400, -86400} {
			checkAppend(t, time.Unix(sec, 0).In(time.FixedZone("", offset)))
		}
	}
}

func TestDamagedTextMatchesPackageTime(t *testing.T) {
	for _, text := range []string{
		"2024-02-29T23:59:59Z", "1900-02-28T10:00:00.1234567891+05:30", "2000-12-31T00:00:00.5-00:00", "2023-09-30T20:20:20+23:59",
	} {
		for i := range text {
			checkParse(t, []byte(text[:i]))
			for c := range 256 {
				damaged := []byte(text)
				damaged[i] = byte(c)
				checkParse(t, damaged)
			}
		}
	}
}
