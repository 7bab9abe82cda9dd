package conformance_test

import (
	"bytes"
	"math"
	"math/big"
	"testing"
	"time"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/cbor"
	"github.com/godwit-codec/godwit/compact"
	tt "github.com/godwit-codec/godwit/internal/conformance/testtypes"
	"github.com/godwit-codec/godwit/json"
	"github.com/godwit-codec/godwit/kv"
	"github.com/godwit-codec/godwit/msgpack"
)

// These tests are about what other programs write.

func TestASignallingNaNKeepsItsBits(t *testing.T) {
	const bits = 0xff800001
	nan, wire := math.Float32frombits(bits), []byte{0xff, 0x80, 0, 1}
	tagged.each(t, func(t *testing.T, s subject) {
		for _, s := range []subject{s, s.with(godwit.Canonical())} {
			if s.format == cbor.Format && !bytes.Contains(s.encoded(t, 1.5), []byte{0xfb}) {
				continue // deterministic CBOR has one NaN
			}
			var numbers tt.Numbers
			var pair complex64
			must(t, s.unmarshal(s.encoded(t, &tt.Numbers{F32: nan}), &numbers), s.unmarshal(s.encoded(t, complex(nan, nan)), &pair))
			expect(t, []uint32{math.Float32bits(numbers.F32), math.Float32bits(imag(pair))}, []uint32{bits, bits})
			if data := s.encoded(t, []any{nan}); !bytes.HasSuffix(data, wire) {
				t.Errorf("in an any: got %x", data)
			}
		}
	})
}

func TestTimesOfOtherWriters(t *testing.T) {
	leap, newYear := `"2016-12-31T23:59:60Z"`, time.Date(2017, 1, 1, 0, 0, 0, 0, time.UTC)
	refused := failure{godwit.ErrType, "", "string|time"}
	check(t, []behaviour{
		{name: "leap second", in: keyed.without(json.Format), doc: leap, want: newYear},
		{name: "leap second under TimeAs", options: options{godwit.TimeAs(godwit.TimeRFC3339)}, doc: leap, want: newYear},
		{name: "date in digits", in: tagged, doc: `"20240101"`, into: to[time.Time](), fails: refused},
		{name: "year in digits", in: tagged, doc: `"2024"`, into: to[time.Time](), fails: refused},
		{name: "old dialect", in: formats{msgpack.Format}, doc: `"e024"`, want: time.Unix(0x65303234, 0).UTC()},
	})
}

func TestKeysThatHoldBytes(t *testing.T) {
	mixed, canonical := map[any]any{godwit.ByteString("a"): int64(1), "a": int64(2)}, options{godwit.Canonical()}
	ext := map[any]any{godwit.ExtKey{Number: 5, Data: "\x07"}: int64(1)}
	uuid := map[any]any{godwit.Tag{Number: 37, Content: godwit.ByteString("\xff")}: nil}
	check(t, []behaviour{
		{name: "not text", in: binary, value: tt.Box[any]{V: map[any]any{godwit.ByteString("\xff"): nil}}},
		{name: "as bytes", in: tagged, value: map[any]any{godwit.ByteString("\xff"): nil}, doc: `{"x:ff":null}`},
		{name: "beside text", in: binary, options: canonical, value: tt.Box[any]{V: mixed}},
		{name: "beside text in a typed map", in: binary, options: options{godwit.RejectDuplicateKeys()}, value: mixed},
		{name: "into string keys", in: tagged, doc: `{"x:61":1}`, want: map[string]int{"a": 1}},
		{name: "extension", in: append(formats{compact.Format}, withExt...), value: []any{ext}},
		{name: "extension in a typed map", in: withExt, value: ext},
		{name: "typed extension", in: withExt, value: map[godwit.ExtKey]int{{Number: 5}: 1}},
		{name: "under a tag", in: formats{cbor.Format, compact.Format}, value: []any{uuid}},
	})
}

func TestIntegerKeysAreNotTheirText(t *testing.T) {
	type both struct {
		Number int `godwit:"1,keyasint"`
		Text   int `godwit:"1"`
	}
	check(t, []behaviour{
		{name: "text is unknown", in: tagged, doc: `{"#1":"a","1":"b"}`, want: tt.Claims{Issuer: "a"}},
		{name: "two fields", in: tagged, options: options{godwit.RejectDuplicateKeys()}, value: both{-7, 5}, doc: `{"#1":-7,"1":5}`},
		{name: "two fields reversed", in: tagged, doc: `{"1":5,"#1":-7}`, want: both{-7, 5}},
	})
}

func TestTablesOfScriptingLanguages(t *testing.T) {
	check(t, []behaviour{
		{name: "empty", in: tagged, doc: `[]`, want: map[string]int{}},
		{name: "empty field", in: tagged, doc: `{"V":[]}`, want: tt.Box[map[int]any]{V: map[int]any{}}},
		{name: "empty keeps entries", in: tagged, doc: `[]`, into: func() any { return &map[int]int{1: 2} }, want: map[int]int{1: 2}},
		{name: "not empty", in: tagged, doc: `[1]`, into: to[map[string]int](), fails: failure{godwit.ErrType, "", "array|map"}},
		{name: "integer keys", in: tagged, doc: `{"#2031":1,"a":2,"#-1":3}`, want: map[string]int{"2031": 1, "a": 2, "-1": 3}},
		{name: "integer and its text", in: tagged, options: options{godwit.RejectDuplicateKeys()}, doc: `{"#1":1,"1":2}`,
			into: to[map[string]int](), fails: failure{godwit.ErrDuplicateKey, "1", ""}},
		{name: "only keys", in: tagged, doc: `{"a":1}`, into: to[map[string]string](), fails: failure{godwit.ErrType, "a", ""}},
	})
}

func TestAByteArrayTakesOnlyItsOwnLength(t *testing.T) {
	check(t, []behaviour{
		{name: "bytes", in: keyed.without(json.Format), doc: `"x:010203"`, into: to[[4]byte](), fails: failure{godwit.ErrType, "", "3 bytes|4"}},
		{name: "text", in: tagged, doc: `[""]`, into: to[[][4]byte](), fails: failure{godwit.ErrType, "[0]", "0 bytes"}},
	})
}

type dot struct{}

func (dot) Area() int { return 0 }

func TestAVariantWithoutDataReadsFromItsLabel(t *testing.T) {
	dots := []godwit.Member{godwit.Variant[dot]("Unit"), godwit.NumberedVariant[*dot](7)}
	for _, union := range []options{shapes(dots...), shapes(append(dots, godwit.Discriminator("type"))...)} {
		check(t, []behaviour{
			{name: "bare", options: union, doc: `{"Shapes":["Unit",7]}`, want: tt.Drawing{Shapes: []tt.Shape{dot{}, &dot{}}}},
			{name: "has data", options: union, doc: `["circle"]`, into: to[[]tt.Shape](), fails: failure{godwit.ErrType, "[0]", "map"}},
			{name: "unknown", options: union, doc: `["oval"]`, into: to[[]tt.Shape](), fails: failure{godwit.ErrType, "[0]", `"oval"`}},
		})
	}
}

func TestCanonicalRefusesKeysThatAreWrittenAlike(t *testing.T) {
	canonical, alike := options{godwit.Canonical()}, failure{godwit.ErrDuplicateKey, "*", ""}
	type floats map[float64]any
	check(t, []behaviour{
		{name: "integers", in: all.without(json.Format), options: canonical, value: map[any]any{1: "a", int64(1): "b"}, fails: alike},
		{name: "pointers", options: canonical, value: map[*big.Int]int{big.NewInt(1): 1, big.NewInt(1): 2}, in: tagged, fails: alike},
		{name: "times", options: canonical, value: map[time.Time]int{{}: 1, time.Time{}.In(time.FixedZone("", 0)): 2},
			in: formats{msgpack.Format, cbor.Format, json.Format, kv.Format}, fails: alike},
		{name: "NaNs whose lines would mingle", in: formats{kv.Format}, options: canonical, fails: alike,
			value: nested(60, floats{}, func(m floats) floats { return floats{math.NaN(): nil, math.NaN(): m} })},
	})
}

func TestEqualKeysWithPointersOfTheirOwnAreDuplicates(t *testing.T) {
	large := func() *big.Int { return new(big.Int).Lsh(big.NewInt(1), 70) }
	binary.each(t, func(t *testing.T, s subject) {
		strict, twice := s.with(godwit.RejectDuplicateKeys()), failure{godwit.ErrDuplicateKey, "*", ""}
		data := s.encoded(t, map[*big.Int]int{large(): 1, large(): 2})
		twice.check(t, strict.unmarshal(data, new(map[*big.Int]int)))
		if s.in(formats{cbor.Format, compact.Format}) {
			data = s.encoded(t, []any{map[any]any{godwit.Tag{Content: large(), Number: 9}: 1, godwit.Tag{Content: large(), Number: 9}: 2}})
			twice.check(t, strict.unmarshal(data, new([]any)))
		}
	})
}
