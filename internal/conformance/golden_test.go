package conformance_test

import (
	stdjson "encoding/json"
	"flag"
	"fmt"
	"math"
	"math/big"
	"net/netip"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/binc"
	"github.com/godwit-codec/godwit/cbor"
	tt "github.com/godwit-codec/godwit/internal/conformance/testtypes"
	"github.com/godwit-codec/godwit/internal/testkit"
)

var addGolden = flag.Bool("add-golden", false, "add the samples that the golden files lack")

// goldenSamples cover every feature that shows on the wire. Their bytes are in
// testdata/golden, where a line is never changed: stored data depend on it.
func goldenSamples() []behaviour {
	instant, u := time.Unix(1900000000, 0).UTC(), url.URL{Scheme: "https", Host: "example.com"}
	drawing := tt.Drawing{Shapes: []tt.Shape{tt.Circle{R: 1}, nil, tt.Group{Parts: []tt.Shape{&tt.Square{Side: 2}}}}}
	onlyCBOR := formats{cbor.Format}
	return []behaviour{
		{name: "order", value: *tt.NewOrder()},
		{name: "signed", value: []int64{0, 1, 16, 17, 23, 24, 127, 128, 255, 256, 1 << 16, 1 << 23, 1 << 32, math.MaxInt64, -1, -2, -24, -25, -32, -33, -129, -1 << 16, 1 - 1<<32, math.MinInt64}},
		{name: "unsigned", value: []uint64{0, 128, 1<<16 - 1, 1<<32 - 1, math.MaxUint64}},
		{name: "float32", value: []float32{0, 1.5, 0.1, float32(math.Inf(1))}},
		{name: "float64", value: []float64{0, math.Copysign(0, -1), 1.5, 0.1, math.Inf(-1), math.NaN()}},
		{name: "complex", value: 1.5 - 2i},
		{name: "big", value: []*big.Int{big.NewInt(-5), power(63), power(100), new(big.Int).Neg(power(64)), nil}},
		{name: "strings", value: []string{"", "é", strings.Repeat("a", 12), strings.Repeat("b", 32), "\xff"}},
		{name: "bytes", value: tt.Box[[2][]byte]{V: [2][]byte{{}, {1, 2}}}},
		{name: "byte-array", value: [3]byte{1, 2, 3}},
		{name: "nil", value: tt.Collections{}},
		{name: "empty", value: tt.Collections{Ints: []int{}, Bytes: []byte{}, Map: map[string]int{}}},
		{name: "times", value: []time.Time{{}, instant, instant.Add(1), time.Unix(-1, 5e8).UTC(), time.Unix(1<<34, 0).UTC()}},
		{name: "zone", in: formats{binc.Format, cbor.Format}, options: options{cbor.TimeAsText()}, value: instant.In(time.FixedZone("", -8*3600))},
		{name: "time-as-text", options: options{godwit.TimeAs(godwit.TimeRFC3339)}, value: instant.In(time.FixedZone("", 19800))},
		{name: "time-as-number", options: options{godwit.TimeAs(godwit.TimeUnixMilli)}, value: instant},
		{name: "any", value: []any{nil, true, int64(-1), uint64(1 << 63), 1.5, "s", []byte{1}, instant, map[string]any{"a": map[any]any{int64(1): "x"}}}},
		{name: "embedded", value: []tt.Pin{{A: 1}, {Geo: &tt.Geo{Lat: 2}}}},
		{name: "omitted", value: tt.Sparse{B: 1}},
		{name: "inline", value: tt.Inlined{A: 1, Hull: tt.Hull{Len: 2}}},
		{name: "toarray", value: tt.Tuple{A: 1, B: "b"}},
		{name: "keyasint", value: tt.Claims{Issuer: "i", Curve: 1, Name: "n"}},
		{name: "catch-all", value: tt.Open{ID: 1, Rest: map[string]any{"x": "y"}}},
		{name: "composite-key", value: map[tt.Row]bool{{A: 1, B: 2}: true}},
		{name: "text-marshaler", value: tt.Grade(3)},
		{name: "binary-marshaler", value: netip.MustParseAddr("192.0.2.1")},
		{name: "selfer", value: tt.Route{Stops: []int64{1}, Via: &tt.Row{}}},
		{name: "extension", options: urlAsText(godwit.TagNumber(32), godwit.ExtNumber(7)), value: tt.Link{URL: u}},
		{name: "union", options: shapes(), value: drawing},
		{name: "discriminator", options: shapes(godwit.Discriminator("type")), value: drawing},
		{name: "canonical", options: options{godwit.Canonical()}, value: map[any]tt.Unsorted{"aa": {}, "b": {}, int64(-1): {}, int64(1): {}, 1.5: {}}},
		{name: "ext", in: withExt, value: []any{godwit.Ext{Number: 9, Data: []byte{1, 2, 3}}}},
		{name: "tag", in: onlyCBOR, value: []any{godwit.Tag{Number: 1000, Content: godwit.Simple(99)}}},
		{name: "indefinite", in: onlyCBOR, options: options{cbor.IndefiniteLength()}, value: []tt.Row{{A: 1}}},
		{name: "named-time", value: day(instant)},
		{name: "json-methods", value: []anyJSON{{`{"b":[1,-2,0.5],"a":"512Mi"}`}}},
		{name: "json-number", value: []stdjson.Number{"12", "0.1", "1.0"}},
		{name: "bytes-key", value: map[any]any{godwit.ByteString("\xff"): nil}},
		{name: "symbols", in: formats{binc.Format}, options: options{binc.Symbols()}, value: []tt.Ferry{{Port: "a"}, {Port: "b"}}},
	}
}

func TestGoldenBytes(t *testing.T) {
	tagged.each(t, func(t *testing.T, s subject) {
		path := filepath.Join("testdata", "golden", s.format.String()+".txt")
		file, err := os.ReadFile(path)
		must(t, err)
		words := strings.Fields(string(file))
		for _, b := range goldenSamples() {
			if b.in != nil && !s.in(b.in) {
				continue
			}
			t.Run(b.name, func(t *testing.T) {
				s := s.with(b.options...)
				got, i := s.encoded(t, b.value), slices.Index(words, b.name)
				switch {
				case i >= 0:
					expectBytes(t, got, testkit.Hex(words[i+1]))
					behaviour{want: b.value}.checkDecoding(t, s, testkit.Hex(words[i+1]))
				case *addGolden:
					file = fmt.Appendf(file, "%s %x\n", b.name, got)
					must(t, os.WriteFile(path, file, 0o644))
				default:
					t.Errorf("%s lacks the sample; run with -add-golden", path)
				}
			})
		}
	})
}
