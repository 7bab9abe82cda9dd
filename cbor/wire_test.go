package cbor_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"math/big"
	"slices"
	"testing"
	"time"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/cbor"
	"github.com/godwit-codec/godwit/internal/conformance/testtypes"
	"github.com/godwit-codec/godwit/internal/testkit"
)

var (
	pair      = with()
	canonical = with(godwit.Canonical())
)

func with(opts ...godwit.Option) testkit.Pair {
	return testkit.Pair{Format: cbor.Format, Options: opts}
}

type row struct {
	value any
	hex   string
}

func integer(decimal string) *big.Int {
	z, _ := new(big.Int).SetString(decimal, 10)
	return z
}

func text(s string) string { return fmt.Sprintf("%x", s) }

func TestValuesHaveTheirBytes(t *testing.T) {
	for _, c := range []row{
		{23, "17"}, {24, "1818"}, {256, "190100"}, {65536, "1a00010000"}, {int64(1 << 32), "1b0000000100000000"},
		{-24, "37"}, {-25, "3818"}, {-256, "38ff"}, {-257, "390100"}, {int64(math.MinInt64), "3b7fffffffffffffff"},
		{float32(1.5), "fa3fc00000"}, {1.5, "fb3ff8000000000000"},
		{integer("5"), "05"},
		{integer("-9223372036854775809"), "3b8000000000000000"},
		{integer("-18446744073709551616"), "3bffffffffffffffff"},
		{integer("18446744073709551616"), "c249010000000000000000"},
		{integer("-18446744073709551617"), "c349010000000000000000"},
		{time.Unix(1363896240, 0).UTC(), "c11a514b67b0"}, {time.Unix(-1, 0).UTC(), "c120"},
		{time.Unix(1900000000, 123456789).UTC(), "c0781e" + text("2030-03-17T17:46:40.123456789Z")},
		{time.Unix(0, 5e8).UTC(), "c076" + text("1970-01-01T00:00:00.5Z")},
		{cbor.Tag{Number: math.MaxUint64, Content: cbor.Tag{Number: 4}}, "dbffffffffffffffff c4 f6"},
		{cbor.Simple(0), "e0"}, {cbor.Simple(32), "f820"},
		{testtypes.Claims{Issuer: "x", Curve: 1}, "a2 01 6178 21 01"},
	} {
		pair.Writes(t, c.value, c.hex)
		pair.Reads(t, c.hex, c.value)
	}
}

func TestTimeAsTextKeepsTheOffsetAndTheInstant(t *testing.T) {
	p, second := with(cbor.TimeAsText()), time.Unix(0, 0)
	east := "c07819" + text("1970-01-01T05:30:00+05:30")
	p.Writes(t, second.In(time.FixedZone("", 19800)), east)
	p.Reads(t, east, second.In(time.FixedZone("", 19800)))
	p.Writes(t, second.In(time.FixedZone("", 19801)), "c074"+text("1970-01-01T00:00:00Z"))
	if data, err := p.Marshal(t, time.Date(10000, 1, 1, 0, 0, 0, 0, time.UTC)); !errors.Is(err, godwit.ErrUnsupported) {
		t.Errorf("the year 10000: got %x, %v", data, err)
	}
}

func TestCanonicalIsTheCoreDeterministicEncoding(t *testing.T) {
	for _, c := range []row{
		// The keys of RFC 8949, section 4.2.1, in its order.
		{map[any]int{10: 0, 100: 0, -1: 0, "z": 0, "aa": 0, [1]int{100}: 0, [1]int{-1}: 0, false: 0},
			"a8 0a00 186400 2000 617a00 62616100 81186400 812000 f400"},
		{map[string]int{"aa": 1, "b": 2}, "a2 616202 62616101"},
		{map[int]int{-1: 0, 1: 0}, "a2 0100 2000"},
		{testtypes.Unsorted{Long: 1, B: 2, A: 3}, "a3 616103 616202 62616101"},
		{[]float64{0, 1.5, 65504, 65505, 0x1p-24, 0x1p-25, 0.1}, "87 f90000 f93e00 f97bff fa477fe100 f90001 fa33000000 fb3fb999999999999a"},
		{[]float32{1.5, 0.1, float32(math.Inf(-1))}, "83 f93e00 fa3dcccccd f9fc00"},
		{math.Float64frombits(0xfff8000000000123), "f97e00"},
		{testtypes.Feed{Items: slices.Values([]int{1})}, "a2 615a00 654974656d73 8101"},
	} {
		canonical.Writes(t, c.value, c.hex)
		with(cbor.IndefiniteLength(), godwit.Canonical()).Writes(t, c.value, c.hex)
	}
}

func TestEveryHalfFloatIsReadAndWrittenBack(t *testing.T) {
	codec := godwit.MustFor[float64](cbor.Format, godwit.Canonical())
	for half := range 1 << 16 {
		data, exponent, fraction := []byte{0xf9, byte(half >> 8), byte(half)}, half>>10&31, float64(half&1023)
		want := math.Ldexp(1024+fraction, exponent-25)
		if exponent == 0 {
			want = math.Ldexp(fraction, -24)
		} else if exponent == 31 {
			continue
		}
		var got float64
		err := codec.Unmarshal(data, &got)
		again, _ := codec.Marshal(&got)
		if err != nil || got != math.Copysign(want, float64(1<<15-1-half)) || !bytes.Equal(again, data) {
			t.Fatalf("%x: got %v, %v, written as %x; want a magnitude of %v", data, got, err, again, want)
		}
	}
}

func TestIndefiniteLengths(t *testing.T) {
	for _, c := range []row{
		{[]int{}, "9fff"}, {[][]int{{1}, nil}, "9f 9f01ff f6 ff"}, {[2]bool{}, "9ff4f4ff"},
		{map[string]int{"a": 1}, "bf616101ff"}, {testtypes.Row{A: 1, B: 2}, "bf 614101 614202 ff"},
		{testtypes.Tuple{A: 1}, "9f 01 60 f6 f6 ff"},
	} {
		with(cbor.IndefiniteLength()).Writes(t, c.value, c.hex)
		pair.Reads(t, c.hex, c.value)
	}
	pair.Writes(t, slices.Values([]int{1, 2}), "9f0102ff")
}

func TestOtherWritersFormsAreRead(t *testing.T) {
	for _, c := range []row{
		{[]byte{1, 2}, "820102"}, {[2]byte{1, 2}, "5f 4101 40 4102 ff"}, {"", "7fff"}, {1, "1b0000000000000001"},
		{testtypes.Row{A: 1}, "a1 7f 60 6141 ff 01"},
		{1, "c24101"}, {-2, "c3420001"}, {0, "c240"}, {1.0, "c2 5f4101ff"}, {1, "f93c00"},
		{(*int)(nil), "f7"},
		{"x", "d820 6178"}, {testtypes.Row{A: 1}, "d9d9f7 d864 a1 d9d9f7 6141 d865 01"},
		{time.Unix(1, 0).UTC(), "01"}, {time.Unix(-2, 5e8).UTC(), "c1f9be00"},
		{time.Unix(0, 0).UTC(), "74" + text("1970-01-01T00:00:00Z")},
		{time.Unix(0, 0).UTC(), "c0 7f 6a" + text("1970-01-01") + "6a" + text("T00:00:00Z") + "ff"},
		{"abcé", "7f64616263c361a9ff"}, // go-codec splits characters
	} {
		pair.Reads(t, c.hex, c.value)
	}
	pair.ReadsAny(t, "d9d9f7 81 d9d9f7 01", []any{int64(1)})
	pair.ReadsAny(t, "c4 82 21 196ab3", cbor.Tag{Number: 4, Content: []any{int64(-2), int64(27315)}})
	pair.ReadsAny(t, "c2 48 ffffffffffffffff", uint64(math.MaxUint64))
	pair.Reads(t, "a4 6158 f0 6159 f820 615a c1 6178 6141 01", testtypes.Row{A: 1})
}

// The tags that have a meaning of their own still serve those who ask for them.
func TestTagsZeroToThreeCanBeHandledByHand(t *testing.T) {
	asFloat := with(godwit.Extension(
		func(t time.Time) (float64, error) { return float64(t.UnixMilli()) / 1e3, nil },
		func(f float64) (time.Time, error) { return time.UnixMilli(int64(f * 1e3)).UTC(), nil },
		godwit.TagNumber(1)))
	asFloat.Writes(t, time.Unix(1, 5e8), "c1 fb3ff8000000000000")
	asFloat.Reads(t, "c1 fb3ff8000000000000", time.Unix(1, 5e8).UTC())
	asFloat.Refuses(t, "c0 74"+text("1970-01-01T00:00:00Z"), new(time.Time), godwit.ErrType)

	pair.Reads(t, "c1 01", cbor.Tag{Number: 1, Content: int64(1)})
	pair.Reads(t, "c2 4101", cbor.Tag{Number: 2, Content: []byte{1}})
	d := cbor.NewDecoder(bytes.NewReader(testkit.Hex("c1 05")))
	tag, tagErr := d.ReadTag()
	if seconds, err := d.ReadInt(); tag != 1 || seconds != 5 || errors.Join(tagErr, err) != nil {
		t.Errorf("by tokens: got tag %d, %v, content %d, %v", tag, tagErr, seconds, err)
	}
}

// The kinds are those of RFC 8949, appendix F.
func TestMalformedInputIsRefusedEvenWhenSkipped(t *testing.T) {
	for cause, inputs := range map[error][]string{
		io.ErrUnexpectedEOF: {"18", "5affffffff00", "7bffffffffffffffff00", "9bffffffffffffffff00", "bb800000000000000000", "a100", "c6", "5f4100", "9f01", "bf0102", "f900"},
		godwit.ErrSyntax: {
			"1c", "3d", "5e", "7c", "9d", "be", "dc", "fc", "fd", "fe", // reserved
			"1f", "3f", "df00", // no indefinite form
			"f800", "f81f", // a simple value in two bytes
			"5f00ff", "5f6100ff", "7f4100ff", "5f5f4100ffff", "5fc64100ff", // chunks
			"ff", "81ff", "8200ff", "a1ff00", "a100ff", "c6ff", "9f81ff", "bf00ff", "d9d9f7ff", "9fd9d9f7ff", // breaks
		},
	} {
		for _, hex := range inputs {
			pair.Refuses(t, hex, new(any), cause)
			pair.Refuses(t, hex, new(godwit.Raw), cause)
			pair.Refuses(t, "a16158"+hex, new(testtypes.Row), cause)
		}
	}
}

func TestValuesThatDoNotSuitAreRefused(t *testing.T) {
	for _, c := range []struct {
		hex    string
		target any
		cause  error
	}{
		{"3bffffffffffffffff", new(int64), godwit.ErrOverflow},
		{"c249010000000000000000", new(uint64), godwit.ErrOverflow},
		{"0161", new(string), godwit.ErrType},
		{"f0", new(int), godwit.ErrType},
		{"c001", new(any), godwit.ErrSyntax},
		{"c06178", new(any), godwit.ErrSyntax},
		{"c16178", new(time.Time), godwit.ErrSyntax},
		{"c201", new(big.Int), godwit.ErrSyntax},
		{"c1f97e00", new(time.Time), godwit.ErrOverflow},
		{"c11bffffffffffffffff", new(time.Time), godwit.ErrOverflow},
		{"a1 c680 01", new(any), godwit.ErrType},
		{"82 01 190100", new([]byte), godwit.ErrOverflow},
	} {
		pair.Refuses(t, c.hex, c.target, c.cause)
	}
	with(godwit.ValidateUTF8()).Refuses(t, "7f64616263c361a9ff", new(string), godwit.ErrSyntax)
	with(godwit.RejectDuplicateKeys()).Refuses(t, "a2 c249010000000000000000 01 c249010000000000000000 02", new(any), godwit.ErrDuplicateKey)
	for _, v := range []any{cbor.Simple(20), cbor.Simple(23), cbor.Simple(24), cbor.Simple(31), godwit.Ext{}} {
		if data, err := pair.Marshal(t, v); !errors.Is(err, godwit.ErrUnsupported) {
			t.Errorf("%#v: got %x, %v", v, data, err)
		}
	}
}
