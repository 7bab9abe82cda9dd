package conformance_test

import (
	"math"
	"math/big"
	"net"
	"net/netip"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/cbor"
	tt "github.com/godwit-codec/godwit/internal/conformance/testtypes"
	"github.com/godwit-codec/godwit/internal/testkit"
	"github.com/godwit-codec/godwit/json"
	"github.com/godwit-codec/godwit/msgpack"
)

func power(bits uint) *big.Int { return new(big.Int).Lsh(big.NewInt(1), bits) }

func TestRecursiveTypes(t *testing.T) {
	check(t, []behaviour{
		{name: "itself", value: tt.List{V: 1, Next: &tt.List{V: 2}}, doc: `{"V":1,"Next":{"V":2}}`},
		{name: "mutual", value: tt.Even{Odds: []tt.Uneven{{Evens: map[string]*tt.Even{"a": {}}}}}, doc: `{"Odds":[{"Evens":{"a":{"Odds":null}}}]}`},
		{name: "embedded", in: keyed, value: tt.Chain{Chain: &tt.Chain{V: 2}, V: 1}, doc: `{"V":1}`, want: tt.Chain{V: 1}},
		{name: "slice", value: testkit.Nest{{}, {{}}}, doc: `[[],[[]]]`},
	})
}

func TestPointerShapedValues(t *testing.T) {
	all.each(t, func(t *testing.T, s subject) {
		for _, v := range []any{
			tt.OnePointer{P: new(7)}, tt.OnePointer{}, tt.OneMap{M: map[string]int{"a": 1}}, tt.OneMap{},
			[1]*int{new(7)}, [1]*int{}, tt.Padded{P: new(7)}, tt.Padded{}, [1]tt.OnePointer{{P: new(7)}},
			map[string]int{"a": 1},
		} {
			want := s.encoded(t, pointerTo(v))
			expectBytes(t, s.encoded(t, v), want)
			if s.in(keyed) {
				expectBytes(t, s.encoded(t, []any{v}), s.encoded(t, []any{pointerTo(v)}))
			}
			behaviour{want: v}.checkDecoding(t, s, want)
		}
	})
}

func TestNilAndEmpty(t *testing.T) {
	empty := tt.Collections{Ints: []int{}, Bytes: []byte{}, Map: map[string]int{}}
	full := func() any { return &tt.Collections{Ints: []int{1}, Bytes: []byte{1}, Map: map[string]int{"a": 1}} }
	check(t, []behaviour{
		{name: "nil", value: tt.Collections{}, doc: `{"Ints":null,"Bytes":null,"Map":null}`},
		{name: "empty", value: empty},
		{name: "nil clears", in: keyed, value: tt.Collections{}, into: full},
		{name: "NilAsEmpty", options: options{godwit.NilAsEmpty()}, value: tt.Collections{}, want: empty},
		{name: "NilAsEmpty spares pointers", options: options{godwit.NilAsEmpty()}, value: tt.OnePointer{}, doc: `{"P":null}`},
		{name: "nil leaves a scalar", doc: `{"A":null}`, into: func() any { return &tt.Row{A: 1} }, want: tt.Row{A: 1}},
		{name: "nil leaves a struct", in: typed, doc: `null`, into: func() any { return &tt.Row{A: 1} }, want: tt.Row{A: 1}},
		{name: "nil elements", value: []*int{nil, new(0)}, doc: `[null,0]`},
	})
}

func TestTargetsAreMerged(t *testing.T) {
	check(t, []behaviour{
		{name: "pointer to zero", value: tt.Switch{On: new(false)}, into: func() any { return &tt.Switch{N: 9} }},
		{name: "absent fields stay", doc: `{"A":7}`, into: func() any { return &tt.Row{A: 1, B: 2} }, want: tt.Row{A: 7, B: 2}},
		{name: "through a pointer", doc: `{"Lat":7}`, into: func() any { return &tt.Pin{Geo: &tt.Geo{Lon: 2}} }, want: tt.Pin{Geo: &tt.Geo{Lat: 7, Lon: 2}}},
		{name: "spare capacity starts from zero", doc: `[{"A":7}]`, into: func() any { return new([]tt.Row{{A: 1, B: 2}}[:0]) }, want: []tt.Row{{A: 7}}},
		{name: "elements start from zero", doc: `[{"A":7}]`, into: func() any { return &[]*tt.Row{{B: 2}, {B: 3}} }, want: []*tt.Row{{A: 7}}},
		{name: "nil elements are zero", doc: `[null,1]`, into: func() any { return &[]int{5, 6, 7} }, want: []int{0, 1}},
		{
			name: "maps keep other keys", doc: `{"a":{"A":7}}`,
			into: func() any { return &map[string]tt.Row{"a": {B: 2}, "b": {B: 3}} }, want: map[string]tt.Row{"a": {A: 7}, "b": {B: 3}},
		},
		{name: "map values are apart", doc: `{"a":{"A":1},"b":{"B":2}}`, want: map[string]*tt.Row{"a": {A: 1}, "b": {B: 2}}},
		{name: "a short array is padded", doc: `[7]`, into: func() any { return &[2]int{1, 2} }, want: [2]int{7}},
		{name: "a long array is cut", doc: `[7,8,9]`, want: [2]int{7, 8}},
		{name: "an any with a pointer", doc: `{"A":7}`, into: func() any { return new(any(&tt.Row{B: 2})) }, want: &tt.Row{A: 7, B: 2}},
		{name: "an any with a value", doc: `{"A":"x"}`, into: func() any { return new(any(map[string]any{"B": 2})) }, want: map[string]any{"A": "x"}},
		{name: "nil into an any", doc: `{"V":null}`, into: func() any { return &tt.Box[any]{V: &tt.Row{}} }, want: tt.Box[any]{}},
		{name: "an interface with a pointer", doc: `{"Side":7}`, into: func() any { return new(tt.Shape(&tt.Square{})) }, want: &tt.Square{Side: 7}},
		{name: "an interface with nothing", doc: `{"Side":7}`, into: to[tt.Shape](), fails: failure{godwit.ErrType, "", "Shape"}},
	})
}

func TestNumbers(t *testing.T) {
	overflow := func(name, doc string, in formats) behaviour {
		return behaviour{name: "overflow " + doc, in: in, doc: `{"` + name + `":` + doc + `}`, into: to[tt.Numbers](), fails: failure{godwit.ErrOverflow, name, ""}}
	}
	check(t, []behaviour{
		{name: "largest", value: tt.Numbers{
			I8: math.MaxInt8, I16: math.MaxInt16, I32: math.MaxInt32, I64: math.MaxInt64,
			U8: math.MaxUint8, U16: math.MaxUint16, U32: math.MaxUint32, U64: math.MaxUint64,
			F32: math.MaxFloat32, F64: math.MaxFloat64, Big: power(9000),
		}},
		{name: "least", value: tt.Numbers{
			I8: math.MinInt8, I16: math.MinInt16, I32: math.MinInt32, I64: math.MinInt64,
			F32: math.SmallestNonzeroFloat32, F64: math.SmallestNonzeroFloat64, Big: new(big.Int).Neg(power(64)),
		}},
		{name: "floats", value: []float64{2.5e-8, 1e21, 1e20, math.Copysign(0, -1)}},
		{name: "not finite", in: all.without(json.Format), value: []float64{math.NaN(), math.Inf(1), math.Inf(-1)}},
		{name: "not finite in JSON", in: formats{json.Format}, value: tt.Numbers{F64: math.NaN()}, fails: failure{godwit.ErrUnsupported, "F64", "NaN"}},
		{name: "complex", in: all.without(json.Format), value: []complex128{1.5 - 2i}, doc: `[[1.5,-2.0]]`},
		{name: "no complex in JSON", in: formats{json.Format}, value: 1i, fails: failure{godwit.ErrUnsupported, "", "complex"}},
		{name: "a real number into a complex", in: tagged, doc: `2`, want: 2 + 0i},
		{name: "three parts", in: tagged, doc: `[1,2,3]`, into: to[complex64](), fails: failure{godwit.ErrType, "", "imaginary"}},
		{name: "big as text", in: withExt, value: power(64), doc: `"18446744073709551616"`},
		{name: "beyond a float's precision", doc: `{"I64":9007199254740993}`, want: tt.Numbers{I64: 9007199254740993}},
		{name: "integers into floats", doc: `{"F32":-3,"F64":9007199254740992}`, want: tt.Numbers{F32: -3, F64: 1 << 53}},
		{name: "floats into integers", in: tagged, doc: `{"I8":-3.0,"U64":1e19,"Big":1e2}`, want: tt.Numbers{I8: -3, U64: 1e19, Big: big.NewInt(100)}},
		{name: "to the largest float32", doc: `{"F32":3.4028235e38}`, want: tt.Numbers{F32: math.MaxFloat32}},
		{name: "a float rounds", doc: `{"F32":0.1}`, want: tt.Numbers{F32: 0.1}},
		overflow("I8", "128", keyed), overflow("I8", "-129", keyed), overflow("I16", "32768", keyed), overflow("I32", "-2147483649", keyed),
		overflow("I64", "9223372036854775808", keyed), overflow("U8", "256", keyed), overflow("U16", "65536", keyed),
		overflow("U32", "5000000000", keyed), overflow("U64", "-1", tagged), overflow("F32", "1e39", keyed),
		overflow("I64", "1.5", tagged), overflow("U64", "1e20", tagged), overflow("F32", "16777217", tagged), overflow("F64", "9007199254740993", tagged),
		{name: "a string is no number", in: typed, doc: `{"I8":"1"}`, into: to[tt.Numbers](), fails: failure{godwit.ErrType, "I8", "string"}},
	})
}

func TestBytesAndText(t *testing.T) {
	check(t, []behaviour{
		{name: "bytes", value: []byte{0, 255}, doc: `"x:00ff"`},
		{name: "named bytes", value: []testkit.Octet{0, 255}, doc: `"x:00ff"`},
		{name: "byte array", in: all.without(json.Format), value: [2]byte{0, 255}, doc: `"x:00ff"`},
		{name: "an array into bytes", doc: `[1,2]`, want: []byte{1, 2}},
		{name: "a string into bytes", in: tagged, doc: `"hi"`, want: []byte("hi")},
		{name: "bytes into a string", in: tagged, doc: `"x:6869"`, want: "hi"},
		{name: "too many for an array", in: tagged, doc: `"x:010203"`, into: to[[2]byte](), fails: failure{cause: godwit.ErrOverflow}},
		{name: "standard types", value: struct {
			IP    net.IP
			Addr  netip.AddrPort
			Month time.Month
			Wait  time.Duration
			Rat   *big.Rat
		}{net.ParseIP("192.0.2.1"), netip.MustParseAddrPort("[2001:db8::1]:80"), time.May, time.Hour, big.NewRat(2, 3)}},
	})
}

func TestMapKeys(t *testing.T) {
	check(t, []behaviour{
		{name: "integer", value: tt.Counter{Hits: map[uint16]bool{443: true}}, doc: `{"Hits":{"#443":true}}`},
		{name: "text methods", value: map[tt.Grade]int{3: 1}, doc: `{"g3":1}`},
		{name: "time", value: map[time.Time]int{time.Unix(1, 2).UTC(): 1}},
		{name: "awkward strings", value: map[string]int{"": 1, "a.b": 2, "0": 3, "a:b\n": 4, " ": 5}},
		{name: "bool and float", in: all.without(json.Format), value: map[bool]map[float64]int{true: {1.5: 1}}},
		{name: "composite", in: binary, value: map[tt.Row]map[[2]int]int{{A: 1}: {{2, 3}: 4}}},
		{name: "composite as text", in: text, value: map[tt.Row]int{{}: 1}, fails: failure{godwit.ErrUnsupported, "", "Row"}},
		{name: "bytes in an any", in: tagged, doc: `{"x:61":1}`, want: map[any]int{godwit.ByteString("a"): 1}},
		{name: "overflow", doc: `{"Hits":{"#65536":true}}`, into: to[tt.Counter](), fails: failure{godwit.ErrOverflow, "*", "Hits"}},
		{name: "wrong kind", doc: `{"Hits":{"x":true}}`, into: to[tt.Counter](), fails: failure{godwit.ErrType, "*", "Hits"}},
	})
}

func TestWhatAnAnyGets(t *testing.T) {
	model := []any{
		nil, true, int64(-1), int64(math.MaxInt64), uint64(1 << 63), 1.5, "s", []byte{1}, time.Unix(1, 2).UTC(),
		[]any{}, map[string]any{"a": map[any]any{int64(1): "x"}},
	}
	check(t, []behaviour{
		{name: "the data model", in: binary, value: model},
		{name: "widths", in: tagged, value: []any{int8(1), uint(2), float32(0.5)}, want: []any{int64(1), int64(2), 0.5}},
		{name: "structs", in: tagged, value: []any{tt.Hull{Len: 1}}, want: []any{map[string]any{"Len": int64(1)}}},
		{name: "big", in: formats{cbor.Format}, value: []any{power(64)}},
		{name: "tags and simple values", in: formats{cbor.Format}, value: []any{godwit.Tag{Number: 99, Content: []any{godwit.Simple(7)}}}},
		{name: "extension values", in: withExt, value: []any{godwit.Ext{Number: 9, Data: []byte{1}}}},
		{name: "no tags", in: keyed.without(cbor.Format), value: []any{godwit.Tag{Number: 99}}, fails: failure{godwit.ErrUnsupported, "[0]", "tag 99"}},
		{name: "no extension values", in: append(formats{cbor.Format}, text...), value: godwit.Ext{Number: 9}, fails: failure{godwit.ErrUnsupported, "", "extension 9"}},
		{name: "extension number", in: withExt, value: godwit.Ext{Number: 256}, fails: failure{godwit.ErrUnsupported, "", "256"}},
		{name: "JSON", in: formats{json.Format}, doc: `[1,"x:01",{"#1":null}]`, into: to[any](), want: []any{1.0, "AQ==", map[string]any{"1": nil}}},
	})
	tagged.each(t, func(t *testing.T, s subject) {
		data := s.encoded(t, map[[1]int]int{{1}: 2})
		failure{godwit.ErrType, "", "key"}.check(t, s.unmarshal(data, new(any)))
		failure{godwit.ErrType, "", "key"}.check(t, s.unmarshal(data, new(map[any]int)))
	})
}

func TestTimes(t *testing.T) {
	precise := time.Unix(1900000000, 123456789).UTC()
	zoned, early := precise.In(time.FixedZone("", 19800)), time.Unix(-2, 999999999).UTC()
	zoneless := formats{msgpack.Format, cbor.Format}
	as := func(form godwit.TimeForm) options { return options{godwit.TimeAs(form)} }
	check(t, []behaviour{
		{name: "nanoseconds", value: tt.Event{At: precise, Until: &early}, doc: `{"At":"t:1900000000.123456789","Until":"t:-2.999999999"}`},
		{name: "zero", value: tt.Event{}},
		{name: "zone is kept", in: keyed.without(msgpack.Format).without(cbor.Format), value: zoned},
		{name: "no zone is UTC", in: zoneless, value: zoned, want: precise},
		{name: "RFC 3339 text is read", doc: `"2030-03-17T23:16:40.123456789+05:30"`, want: zoned},
		{name: "RFC3339", options: as(godwit.TimeRFC3339), value: zoned, doc: `"2030-03-17T23:16:40.123456789+05:30"`},
		{name: "RFC3339 with seconds in the zone", options: as(godwit.TimeRFC3339), value: precise.In(time.FixedZone("", 1172)), want: precise},
		{name: "Unix", options: as(godwit.TimeUnix), value: tt.Event{At: zoned, Until: &early}, doc: `{"At":1900000000,"Until":-2}`,
			want: tt.Event{At: time.Unix(1900000000, 0).UTC(), Until: new(time.Unix(-2, 0).UTC())}},
		{name: "UnixMilli", options: as(godwit.TimeUnixMilli), value: early, doc: `-1001`, want: time.UnixMilli(-1001).UTC()},
		{name: "UnixMicro", options: as(godwit.TimeUnixMicro), value: precise, doc: `1900000000123456`, want: precise.Truncate(time.Microsecond)},
		{name: "UnixNano", options: as(godwit.TimeUnixNano), value: precise, doc: `1900000000123456789`},
		{name: "beyond UnixNano", options: as(godwit.TimeUnixNano), value: tt.Event{}, fails: failure{godwit.ErrOverflow, "At", "year 1"}},
		{name: "beyond time.Time", options: as(godwit.TimeUnix), doc: `{"At":9223372036854775807}`, into: to[tt.Event](), fails: failure{godwit.ErrOverflow, "At", ""}},
		{name: "wrong kind", doc: `{"At":[1]}`, into: to[tt.Event](), fails: failure{godwit.ErrType, "At", ""}, in: tagged},
	})
	// JSON drops the seconds of a zone, as encoding/json does.
	all.without(json.Format).each(t, func(t *testing.T, s subject) {
		var got time.Time
		must(t, s.unmarshal(s.encoded(t, precise.In(time.FixedZone("LMT", -17762))), &got))
		if !got.Equal(precise) {
			t.Errorf("a zone with seconds moved the instant to %v", got)
		}
	})
}

// Long lists of floats, and strings up to a few hundred bytes, have loops of their own.
func TestLongListsAndStringsComeBack(t *testing.T) {
	points := make([][3]float64, 700)
	for i := range points {
		points[i] = [3]float64{float64(i) / 7, math.Inf(-1), float64(i)}
	}
	var texts []string
	for _, size := range []int{64, 65, 255, 256, 257, 511, 512, 513} {
		texts = append(texts, strings.Repeat("0123456789", 52)[:size])
	}
	for _, f := range binary {
		for _, opts := range []options{nil, {godwit.Canonical()}, {cbor.IndefiniteLength()}, {godwit.MaxDepth(1)}} {
			for _, v := range []any{&points, new(slices.Concat(points[5][:], make([]float64, 300))), &texts} {
				pair := testkit.Pair{Format: f, Options: opts}
				if data, err := pair.Marshal(t, v); err == nil {
					back, err := pair.Unmarshal(t, data, func() any { return reflect.New(reflect.TypeOf(v).Elem()).Interface() })
					must(t, err)
					expect(t, back, v)
				}
			}
		}
	}
}
