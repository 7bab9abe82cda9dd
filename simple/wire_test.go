package simple_test

import (
	"fmt"
	"io"
	"math"
	"testing"
	"time"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/internal/conformance/testtypes"
	"github.com/godwit-codec/godwit/internal/testkit"
	"github.com/godwit-codec/godwit/simple"
)

var pair = testkit.Pair{Format: simple.Format}

type row struct {
	value any
	hex   string
}

func TestValuesHaveTheBytesOfGoCodec(t *testing.T) {
	for _, c := range []row{
		{false, "02"},
		{true, "03"},
		{0, "0800"},
		{1, "0801"},
		{16, "0810"},
		{17, "0811"},
		{255, "08ff"},
		{256, "090100"},
		{65535, "09ffff"},
		{65536, "0a00010000"},
		{1 << 23, "0a00800000"},
		{uint32(1<<32 - 1), "0affffffff"},
		{int64(1 << 32), "0b0000000100000000"},
		{int64(1 << 39), "0b0000008000000000"},
		{uint64(math.MaxUint64), "0bffffffffffffffff"},
		{-1, "0c01"},
		{-2, "0c02"},
		{-256, "0d0100"},
		{-65536, "0e00010000"},
		{int64(-1 << 32), "0f0000000100000000"},
		{int64(math.MinInt64), "0f8000000000000000"},
		{int64(1 - 1<<32), "0effffffff"},
		{0.0, "050000000000000000"},
		{math.Copysign(0, -1), "058000000000000000"},
		{1.5, "053ff8000000000000"},
		{0.1, "053fb999999999999a"},
		{float32(1.5), "043fc00000"},
		{math.Inf(1), "057ff0000000000000"},
		{math.Inf(-1), "05fff0000000000000"},
		{math.NaN(), "057ff8000000000001"},
		{"", "d8"},
		{"hi", "d9026869"},
		{"hello, world", "d90c68656c6c6f2c20776f726c64"},
		{[]byte{}, "e0"},
		{[]byte{1, 2, 3}, "e103010203"},
		{[]int(nil), "01"},
		{[]int{}, "e8"},
		{[]int{1, 2}, "e90208010802"},
		{map[string]int{}, "f0"},
		{map[string]int{"a": 1}, "f101d901610801"},
		{simple.Ext{Number: 7, Data: []byte{1, 2}}, "f902070102"},
		{simple.Ext{Number: 255, Data: []byte{}}, "f8ff"},
		{time.Unix(0, 0).UTC(), "180f010000000e7791f70000000000ffff"},
		{time.Unix(-1, 0).UTC(), "180f010000000e7791f6ff00000000ffff"},
		{time.Unix(1700000000, 123456789).UTC(), "180f010000000edce5e800075bcd15ffff"},
		{time.Unix(1700000000, 0).In(time.FixedZone("", -8*3600)), "180f010000000edce5e80000000000fe20"},
	} {
		pair.Writes(t, c.value, c.hex)
		pair.Reads(t, c.hex, c.value)
	}
}

func TestEveryWidthIsRead(t *testing.T) {
	for _, c := range []row{
		{1, "0b0000000000000001"}, {0, "0c00"}, {"", "d900"},
		{"a", "da000161"}, {"a", "db0000000161"}, {"a", "dc000000000000000161"},
		{[]int{1}, "ec0000000000000001 0801"}, {testtypes.Row{A: 1}, "f20001 d90141 0801"},
		{time.Time{}, "01"},
	} {
		pair.Reads(t, c.hex, c.value)
	}
}

func TestZonesNeverMoveTheInstant(t *testing.T) {
	for offset, want := range map[int]int{3600: 3600, 3601: 3601, -3601: 0, -60: 0, 40000 * 60: 0} {
		data, err := pair.Marshal(t, time.Unix(5, 6).In(time.FixedZone("", offset)))
		if err != nil {
			t.Fatalf("offset %d: %v", offset, err)
		}
		pair.Reads(t, fmt.Sprintf("%x", data), time.Unix(5, 6).In(time.FixedZone("", want)))
	}
}

func TestUnassignedLeadBytesAreRefused(t *testing.T) {
	for lead := range 256 {
		if lead >= 1 && lead <= 5 || lead >= 8 && lead <= 15 || lead == 0x18 || lead >= 0xd8 && lead%8 <= 4 {
			continue
		}
		pair.Refuses(t, fmt.Sprintf("%02x", lead), new(any), godwit.ErrSyntax)
		pair.Refuses(t, fmt.Sprintf("f101 d90158 %02x", lead), new(testtypes.Row), godwit.ErrSyntax)
	}
}

func TestBadInputIsRefused(t *testing.T) {
	for _, c := range []struct {
		hex    string
		target any
		cause  error
	}{
		// go-codec takes this integer for an empty string or map.
		{"0801", new(string), godwit.ErrType},
		{"0801", new(map[string]int), godwit.ErrType},
		{"0801", new(testtypes.Row), godwit.ErrType},

		{"0b8000000000000000", new(int64), godwit.ErrOverflow},
		{"0f8000000000000001", new(int64), godwit.ErrOverflow},
		{"1800", new(time.Time), godwit.ErrSyntax},
		{"180f 09 0000000e7791f700 00000000 ffff", new(time.Time), godwit.ErrSyntax},
		{"180f 01 0000000e7791f700 3b9aca00 ffff", new(time.Time), godwit.ErrSyntax}, // 10^9 nanoseconds
		{"dcffffffffffffffff", new(string), io.ErrUnexpectedEOF},
		{"f4ffffffffffffffff", new(any), io.ErrUnexpectedEOF},
	} {
		pair.Refuses(t, c.hex, c.target, c.cause)
	}
	testkit.Pair{Format: simple.Format, Options: []godwit.Option{godwit.ValidateUTF8()}}.Refuses(t, "d901ff", new(any), godwit.ErrSyntax)
}
