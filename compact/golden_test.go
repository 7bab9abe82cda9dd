package compact_test

import (
	"encoding/hex"
	"math"
	"math/big"
	"net/netip"
	"reflect"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/compact"
	"github.com/godwit-codec/godwit/internal/testkit"
)

type (
	Shape  interface{ Area() float64 }
	Circle struct{ R int }
	Square struct{ side uint8 }
	Group  []Shape
)

func (Circle) Area() float64  { return 0 }
func (*Square) Area() float64 { return 0 }
func (Group) Area() float64   { return 0 }

var shapes = godwit.Union[Shape](godwit.Variant[Circle]("o"), godwit.NumberedVariant[*Square](4), godwit.Variant[Group]("g"))

// A Level is written as tokens and read by peeking, skipping and decoding.
type Level struct{ N int8 }

func (l *Level) MarshalSelf(e *godwit.Encoder) error {
	_ = e.BeginArray(godwit.Uncounted)
	_ = e.Encode(struct{ Note string }{"x"})
	_ = e.WriteInt(int64(l.N))
	return e.EndArray()
}

func (l *Level) UnmarshalSelf(d *godwit.Decoder) error {
	_, _ = d.BeginArray()
	for d.More() {
		if kind, _ := d.Peek(); kind == godwit.KindInt {
			_ = d.Decode(&l.N)
		} else {
			_ = d.Skip()
		}
	}
	return d.EndArray()
}

type Inner struct{ A, b uint8 }

type Fields struct {
	Inner
	*Circle
	_       int
	Skipped int `json:"-"`
	Lock    sync.Mutex
	Empty   int `json:",omitempty"`
	private string
}

type Held struct{ V any }

func held(v any) *Held { return &Held{v} }

func fromHex(t testing.TB, text string) []byte {
	t.Helper()
	data, err := hex.DecodeString(strings.ReplaceAll(text, " ", ""))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

var twoTo64 = new(big.Int).Lsh(big.NewInt(1), 64)

// golden pins the format, and each row follows from docs/compact.md. Later
// releases must read these bytes, so no row may change.
var golden = []struct {
	name  string
	value any // a pointer
	bytes string
}{
	{"bools", &[2]bool{false, true}, "00 01"},
	{"int8", new(int8(-2)), "fe"},
	{"uint8", new(uint8(200)), "c8"},
	{"int16", &[]int16{-1, 1, -64, 64, math.MinInt16}, "0a 01 02 7f 8001 ffff03"},
	{"uint16", new(uint16(300)), "ac02"},
	{"int32", new(int32(math.MaxInt32)), "feffffff0f"},
	{"int64", &[2]int64{math.MinInt64, math.MaxInt64}, "ffffffffffffffffff01 feffffffffffffffff01"},
	{"uint64", &[]uint64{1<<56 - 1, 1 << 56, 1 << 63}, "06 ffffffffffffff7f 808080808080808001 80808080808080808001"},
	{"float32", new(float32(1.5)), "0000c03f"},
	{"float64", &[]float64{-2}, "02 00000000000000c0"},
	{"complex64", new(complex64(1 - 2i)), "0000803f 000000c0"},
	{"complex128", new(1 - 2i), "000000000000f03f 00000000000000c0"},
	{"string", new("hé"), "06 68c3a9"},
	{"long string", new(strings.Repeat("a", 64)), "8001" + strings.Repeat("61", 64)},
	{"bytes", &[]byte{1, 2}, "04 0102"},
	{"byte array", &[3]byte{1, 2, 3}, "010203"},
	{"nil slice", new([]int), "00"},
	{"nil map", new(map[int]int), "00"},
	{"map", &map[string]uint{"b": 1, "aa": 2, "": 3}, "06 00 03 0262 01 046161 02"},
	{"pointers", &[2]*int{nil, new(0)}, "00 0100"},
	{"empty struct", &struct{}{}, ""},
	{"empty structs", &[]struct{}{{}, {}, {}}, "06"},
	{"fields", &Fields{Inner: Inner{1, 2}, Circle: &Circle{3}, private: "p"}, "0102 0106 00 0270"},
	{"time", new(time.Unix(1900000000, 123456789).UTC()), "80ccfd930e aab4de75"},
	{"zoned time", new(time.Unix(-1, 0).In(time.FixedZone("", 19800))), "01 01 b0b502"},
	{"zero time", new(time.Time), "ffdb8ff9ce03 00"},
	{"big integers", &[]*big.Int{big.NewInt(-256), twoTo64, new(big.Int)}, "06 01 01 040100 01 00 12010000000000000000 01 00 00"},
	{"binary marshaler", new(netip.MustParseAddr("10.0.0.1")), "08 0a000001"},
	{"text marshaler", big.NewRat(1, 3), "06 312f33"},
	{"union", &[]Shape{nil, Circle{1}, &Square{2}, Group{nil}}, "08 00 01026f02 02080102 0102670200"},
	{"selfer", &Level{-3}, "16 a2 b1 844e6f7465 8178 d402"},
	{"any nil", held(nil), "00"},
	{"any bool", held(true), "02 c2"},
	{"any integers", held([]any{int64(5), int64(128), int64(-257), uint64(1 << 63)}), "20 a4 05 d080 d50100 d38000000000000000"},
	{"any big integers", held([]any{twoTo64, new(big.Int).Neg(twoTo64)}), "2e a2 ec09010000000000000000 f009010000000000000000"},
	{"any float", held(1.5), "12 c43ff8000000000000"},
	{"any text", held([]any{"a", []byte{1}, nil}), "0e a3 8161 dc0101 c0"},
	{"any long string", held(strings.Repeat("a", 32)), "44 d820" + strings.Repeat("61", 32)},
	{"any time", held(time.Unix(1, 1).UTC()), "08 c502 0202"},
	{"any maps", held(map[string]any{"k": map[any]any{int64(1): false}}), "0c b1 816b b1 01 c1"},
	{"any marks", held([]any{godwit.Tag{Number: 300, Content: "a"}, godwit.Ext{Number: -2, Data: []byte{7}}, godwit.Simple(9)}),
		"1a a3 e9012c8161 f401fffe07 c609"},
}

// backEnds are the options that select each back end.
var backEnds = map[string]godwit.Option{"default": {}, "reference": testkit.Reference()}

func fresh(like any) any { return reflect.New(reflect.TypeOf(like).Elem()).Interface() }

func TestGoldenBytes(t *testing.T) {
	for _, c := range golden {
		for name, backEnd := range backEnds {
			t.Run(c.name+"/"+name, func(t *testing.T) {
				opts, want := []godwit.Option{backEnd, shapes, godwit.Canonical()}, fromHex(t, c.bytes)
				if got, err := godwit.Marshal(compact.Format, c.value, opts...); err != nil || string(got) != string(want) {
					t.Errorf("got % x, %v; want % x", got, err, want)
				}
				got := fresh(c.value)
				if err := godwit.Unmarshal(compact.Format, want, got, opts...); err != nil {
					t.Fatal(err)
				}
				if d := testkit.Diff(got, c.value, 0); d != "" {
					t.Errorf("value%s", d)
				}
			})
		}
	}
}

func TestNaNsKeepTheirBits(t *testing.T) {
	type floats struct {
		F float32
		B bool
		C complex64
		D float64
	}
	data := fromHex(t, "0100807f 00 020080ff 0300807f 010000000000f07f")
	for name, backEnd := range backEnds {
		c, v := godwit.MustFor[floats](compact.Format, backEnd), new(floats)
		if err := c.Unmarshal(data, v); err != nil {
			t.Fatal(err)
		}
		if got, err := c.Marshal(v); err != nil || string(got) != string(data) {
			t.Errorf("%s: got % x, %v", name, got, err)
		}
	}
}
