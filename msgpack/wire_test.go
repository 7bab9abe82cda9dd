package msgpack_test

import (
	"errors"
	"io"
	"math"
	"math/big"
	"net/netip"
	"strings"
	"testing"
	"time"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/internal/conformance/testtypes"
	"github.com/godwit-codec/godwit/internal/testkit"
	"github.com/godwit-codec/godwit/msgpack"
)

var pair = testkit.Pair{Format: msgpack.Format}

type row struct {
	value any
	hex   string
}

func TestValuesTakeTheirShortestForm(t *testing.T) {
	for _, c := range []row{
		{0, "00"}, {127, "7f"}, {128, "cc80"}, {255, "ccff"}, {256, "cd0100"}, {65535, "cdffff"}, {65536, "ce00010000"},
		{int64(1<<32 - 1), "ceffffffff"}, {int64(1 << 32), "cf0000000100000000"}, {uint64(math.MaxUint64), "cfffffffffffffffff"},
		{-1, "ff"}, {-32, "e0"}, {-33, "d0df"}, {-128, "d080"}, {-129, "d1ff7f"}, {-32768, "d18000"}, {-32769, "d2ffff7fff"},
		{math.MinInt32, "d280000000"}, {int64(math.MinInt32 - 1), "d3ffffffff7fffffff"}, {int64(math.MinInt64), "d38000000000000000"},
		{float32(1.5), "ca3fc00000"}, {1.5, "cb3ff8000000000000"}, {math.Copysign(0, -1), "cb8000000000000000"},
		{complex64(1 + 2i), "92 ca3f800000 ca40000000"},
		{strings.Repeat("a", 31), "bf" + strings.Repeat("61", 31)},
		{strings.Repeat("a", 32), "d920" + strings.Repeat("61", 32)},
		{strings.Repeat("a", 256), "da0100" + strings.Repeat("61", 256)},
		{strings.Repeat("a", 65536), "db00010000" + strings.Repeat("61", 65536)},
		{[]byte{}, "c400"}, {[2]byte{1, 2}, "c4020102"}, {make([]byte, 256), "c50100" + strings.Repeat("00", 256)},
		{make([]int, 15), "9f" + strings.Repeat("00", 15)},
		{make([]int, 16), "dc0010" + strings.Repeat("00", 16)},
		{make([]int, 65536), "dd00010000" + strings.Repeat("00", 65536)},
		{testtypes.Counter{Hits: map[uint16]bool{443: true}}, "81a44869747381cd01bbc3"},
		{testtypes.Pin{A: 1, Z: 2}, "82 a141 01 a15a 02"},
		{*new(big.Int).Lsh(big.NewInt(1), 64), "b4 3138343436373434303733373039353531363136"},
		{time.Unix(1, 0).UTC(), "d6ff00000001"},
		{time.Unix(1900000000, 123456789).UTC(), "d7ff1d6f3454713fb300"},
		{time.Unix(-1, 0).UTC(), "c70cff00000000ffffffffffffffff"},
		{time.Time{}, "c70cff00000000fffffff1886e0900"},
		{msgpack.Ext{Number: -128, Data: []byte{}}, "c70080"},
		{msgpack.Ext{Number: 127, Data: make([]byte, 16)}, "d87f" + strings.Repeat("00", 16)},
		{msgpack.Ext{Number: 1, Data: make([]byte, 256)}, "c8010001" + strings.Repeat("00", 256)},
	} {
		pair.Writes(t, c.value, c.hex)
		pair.Reads(t, c.hex, c.value)
	}
}

func TestTimeHasOneFormHoweverItIsPassed(t *testing.T) {
	second := time.Unix(1, 0)
	boxed := any(&second)
	for _, v := range []any{second, &second, &boxed} {
		pair.Writes(t, v, "d6ff00000001")
	}
}

func TestTimeDecodesToUTCInAnyLocalZone(t *testing.T) {
	defer func(local *time.Location) { time.Local = local }(time.Local)
	time.Local = time.FixedZone("IST", 5*3600+1800)
	data := testkit.Hex("c70cff00000000fffffff1886e0900")
	var typed time.Time
	var boxed any
	if err := msgpack.Unmarshal(data, &typed); err != nil || typed != (time.Time{}) {
		t.Errorf("into a time: got %#v, %v", typed, err)
	}
	if err := msgpack.Unmarshal(data, &boxed); err != nil || boxed != (time.Time{}) {
		t.Errorf("into an any: got %#v, %v", boxed, err)
	}
}

func TestOtherWritersFormsAreRead(t *testing.T) {
	address := netip.MustParseAddr("192.0.2.1")
	for _, c := range []row{
		{3.0, "03"}, {int64(200), "ccc8"}, {int64(5000000000), "cb41f2a05f20000000"}, {uint8(128), "d10080"},
		{map[string]int{"k": 1}, "81c4016b01"},
		{testtypes.Row{A: 1}, "9101"}, {testtypes.Row{A: 1, B: 2}, "920102"}, {testtypes.Row{A: 1, B: 2}, "93010203"},
		{testtypes.Row{B: 2}, "de0001 d90142 02"},
		{address, "a9 3139322e302e322e31"},
		{time.Unix(1, 2).UTC(), "c70c05 0000000000000001 00000002"}, // tinylib/msgp
		// The dialect from before 2013 has only strings.
		{[]byte{1, 2}, "a20102"}, {[2]byte{1, 2}, "da00020102"}, {address, "a4c0000201"},
		{time.Unix(1, 0).UTC(), "a400000001"},
		{time.Unix(1900000000, 123456789).UTC(), "a81d6f3454713fb300"},
		{time.Unix(-1, 0).UTC(), "ac00000000ffffffffffffffff"},
	} {
		pair.Reads(t, c.hex, c.value)
	}
}

func TestAnyGetsTheDataModel(t *testing.T) {
	for _, c := range []row{
		{map[string]any{"a": map[string]any{"b": int64(1)}}, "81a16181a16201"},
		{[]any{map[any]any{int64(1): "x"}}, "918101a178"},
		{map[any]any{"a": nil, true: nil}, "82a161c0c3c0"},
		{[]any{"hi", []byte("hi")}, "92a26869c4026869"},
		{int64(math.MaxInt64), "cf7fffffffffffffff"}, {uint64(1 << 63), "cf8000000000000000"},
		{1.5, "ca3fc00000"},
		{msgpack.Ext{Number: -2, Data: []byte{7}}, "d4fe07"},
	} {
		pair.ReadsAny(t, c.hex, c.value)
	}
}

func TestBadInputIsRefused(t *testing.T) {
	for _, c := range []struct {
		hex    string
		target any
		cause  error
	}{
		{"c1", new(any), godwit.ErrSyntax},
		{"81 a158 91c1", new(testtypes.Row), godwit.ErrSyntax},
		{"0000", new(int), godwit.ErrSyntax},
		{"ccc8", new(int8), godwit.ErrOverflow},
		{"cf8000000000000000", new(int64), godwit.ErrOverflow},
		{"cb3ff8000000000000", new(int64), godwit.ErrOverflow},
		{"81 9101 01", new(any), godwit.ErrType},
		{"01", new(bool), godwit.ErrType},
		{"ac 68656c6c6f2c20776f726c64", new(time.Time), godwit.ErrType},
		{"d7ff ee6b280000000000", new(time.Time), godwit.ErrSyntax}, // 10^9 nanoseconds
		{"d5ff 0000", new(time.Time), godwit.ErrSyntax},
		{"c70cff 00000000 7fffffffffffffff", new(any), godwit.ErrOverflow},
		{"dbffffffff", new(string), io.ErrUnexpectedEOF},
		{"c9ffffffff01", new(any), io.ErrUnexpectedEOF},
	} {
		pair.Refuses(t, c.hex, c.target, c.cause)
	}
}

func TestATruncatedElementBehindAnEmbeddedPointerIsAnError(t *testing.T) {
	type Inner struct{ N int }
	var v struct{ *Inner }
	if err := msgpack.Unmarshal([]byte("\x91\xa9\x7f"), &v); !errors.Is(err, io.ErrUnexpectedEOF) {
		t.Errorf("got %v, want io.ErrUnexpectedEOF", err)
	}
}
