package binc_test

import (
	"fmt"
	"io"
	"math"
	"testing"
	"time"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/binc"
	"github.com/godwit-codec/godwit/internal/conformance/testtypes"
	"github.com/godwit-codec/godwit/internal/testkit"
)

var pair = testkit.Pair{Format: binc.Format}

type row struct {
	value any
	hex   string
}

func TestValuesHaveTheBytesOfGoCodec(t *testing.T) {
	for _, c := range []row{
		{false, "01"},
		{true, "02"},
		{0, "07"},
		{1, "90"},
		{16, "9f"},
		{17, "1011"},
		{255, "10ff"},
		{256, "110100"},
		{65535, "11ffff"},
		{65536, "12010000"},
		{1 << 23, "1300800000"},
		{uint32(1<<32 - 1), "13ffffffff"},
		{int64(1 << 32), "140100000000"},
		{int64(1 << 39), "15008000000000"},
		{uint64(math.MaxUint64), "17ffffffffffffffff"},
		{-1, "08"},
		{-2, "2002"},
		{-256, "210100"},
		{-65536, "2300010000"},
		{int64(-1 << 32), "270000000100000000"},
		{int64(math.MinInt64), "278000000000000000"},
		{0.0, "06"},
		{1.5, "3b023ff8"},
		{0.1, "333fb999999999999a"},
		{float32(1.5), "313fc00000"},
		{math.Inf(1), "04"},
		{math.Inf(-1), "05"},
		{math.NaN(), "03"},
		{float32(0), "06"},
		{"", "44"},
		{"hi", "466869"},
		{"hello, world", "400c68656c6c6f2c20776f726c64"},
		{[]byte{}, "54"},
		{[]byte{1, 2, 3}, "57010203"},
		{[]int(nil), "00"},
		{[]int{}, "64"},
		{[]int{1, 2}, "669091"},
		{map[string]int{}, "74"},
		{map[string]int{"a": 1}, "75456190"},
		{binc.Ext{Number: 7, Data: []byte{1, 2}}, "f6070102"},
		{binc.Ext{Number: 255, Data: []byte{}}, "f4ff"},
		{time.Unix(0, 0).UTC(), "8100"},
		{time.Unix(-1, 0).UTC(), "8280ff"},
		{time.Unix(128, 128).UTC(), "85c500800080"},
		{time.Unix(1700000000, 123456789).UTC(), "89cf6553f100075bcd15"},
		{time.Unix(1700000000, 0).In(time.FixedZone("", -8*3600)), "87ac6553f1003e20"},
	} {
		pair.Writes(t, c.value, c.hex)
		pair.Reads(t, c.hex, c.value)
	}
}

func TestValuesThatGoCodecChangesAreKept(t *testing.T) {
	for _, c := range []row{
		{int64(1 - 1<<32), "23ffffffff"},
		{int64(-4286578688), "23ff800000"},
		{math.Copysign(0, -1), "3b0180"},
		{float32(math.Copysign(0, -1)), "3180000000"},
		{math.Float64frombits(0x7ff8000000000123), "337ff8000000000123"},
		{time.Time{}, "8690f1886e0900"},
	} {
		pair.Writes(t, c.value, c.hex)
		pair.Reads(t, c.hex, c.value)
	}
	pair.ReadsAny(t, "178000000000000000", uint64(1<<63))
}

func TestZonesNeverMoveTheInstant(t *testing.T) {
	for offset, hex := range map[int]string{0: "83200000", 3601: "8320003c", -59: "83200000", 8192 * 60: "8100"} {
		pair.Writes(t, time.Unix(0, 0).In(time.FixedZone("", offset)), hex)
	}
}

func TestEveryWidthIsRead(t *testing.T) {
	for _, c := range []row{
		{1, "170000000000000001"}, {0, "2000"}, {-1, "22000001"},
		{"a", "400161"}, {"a", "41000161"}, {"a", "420000000161"}, {"a", "43000000000000000161"},
		{[]int{1}, "63000000000000000190"}, {testtypes.Row{A: 1}, "710001 4541 90"},
		{float32(1.5), "39023fc0"}, {0.0, "3b00"}, {0.1, "3b083fb999999999999a"},
		{time.Unix(0, 0).In(time.FixedZone("", 3600)), "8320c03c"}, // with the bits for summer time
		{time.Time{}, "00"},
	} {
		pair.Reads(t, c.hex, c.value)
	}
}

func TestUnassignedLeadBytesAreRefused(t *testing.T) {
	for _, span := range [][2]byte{{0x09, 0x0f}, {0x18, 0x1f}, {0x28, 0x30}, {0x32, 0x32}, {0x34, 0x38}, {0x3a, 0x3a}, {0x3c, 0x3f}, {0xa0, 0xaf}, {0xc0, 0xef}} {
		for lead := span[0]; lead <= span[1]; lead++ {
			pair.Refuses(t, fmt.Sprintf("%02x", lead), new(any), godwit.ErrSyntax)
			pair.Refuses(t, fmt.Sprintf("75 4558 %02x", lead), new(testtypes.Row), godwit.ErrSyntax)
		}
	}
}

func TestBadInputIsRefused(t *testing.T) {
	for _, c := range []struct {
		hex    string
		target any
		cause  error
	}{
		{"178000000000000000", new(int64), godwit.ErrOverflow},
		{"278000000000000001", new(int64), godwit.ErrOverflow},
		{"3905 0000000000", new(float32), godwit.ErrSyntax},
		{"80", new(time.Time), godwit.ErrSyntax},
		{"8180", new(time.Time), godwit.ErrSyntax},
		{"820000", new(time.Time), godwit.ErrSyntax},
		{"85433b9aca00", new(time.Time), godwit.ErrSyntax}, // 10^9 nanoseconds
		{"43ffffffffffffffff", new(string), io.ErrUnexpectedEOF},
		{"73ffffffffffffffff", new(any), io.ErrUnexpectedEOF},
	} {
		pair.Refuses(t, c.hex, c.target, c.cause)
	}
}
