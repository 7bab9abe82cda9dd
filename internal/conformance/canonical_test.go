package conformance_test

import (
	"bytes"
	"errors"
	"io"
	"math"
	"math/big"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/binc"
	"github.com/godwit-codec/godwit/cbor"
	"github.com/godwit-codec/godwit/compact"
	tt "github.com/godwit-codec/godwit/internal/conformance/testtypes"
	"github.com/godwit-codec/godwit/internal/core"
	"github.com/godwit-codec/godwit/internal/format/tagged/taggedtoken"
	"github.com/godwit-codec/godwit/internal/testkit"
	"github.com/godwit-codec/godwit/msgpack"
	"github.com/godwit-codec/godwit/simple"
)

// uncanonical are values that are well formed, with words of their refusal.
var uncanonical = map[godwit.Format]map[string]string{
	msgpack.Format: {
		"cc7f": "an integer", "d001": "an integer", "d0e0": "an integer", "d1ff80": "an integer", "cf00000000ffffffff": "an integer",
		"d90161": "a length", "c5000100": "a length", "dc0000": "a length", "df00000000": "a length",
		"c7010500": "an extension", "c8001105" + strings.Repeat("00", 17): "an extension",
		"d7ff0000000000000001": "a time", "c704ff00000001": "a time",
	},
	cbor.Format: {
		"1817": "an integer", "3900ff": "an integer", "1b00000000ffffffff": "an integer", "780161": "a length", "9800": "a length", "d80600": "a tag",
		"9fff": "indefinite", "bfff": "indefinite", "5fff": "indefinite", "7f6161ff": "indefinite", "f7": "undefined", "d9d9f700": "a tag",
		"fa3fc00000": "a float", "fb3ff8000000000000": "a float", "f97e01": "a float", "fa7fc00000": "a float", "fa7f800000": "a float",
		"c24101": "a big integer", "c348ffffffffffffffff": "a big integer", "c24a00010000000000000000": "a big integer", "c25f49010000000000000000ff": "a big integer",
		"c11800": "a time", "c1f93c00": "a time", "c074313937302d30312d30315430303a30303a30315a": "a time",
	},
	binc.Format: {
		"1001": "an integer", "2001": "an integer", "1300010000": "an integer", "400161": "a length", "6000": "a length",
		"333ff8000000000000": "a float", "3100000000": "a float", "39023fc0": "a float", "3b033ff800": "a float",
		"b40102 6162": "a symbol", "f0010500": "an extension", "83840001": "a time",
	},
	simple.Format: {
		"090001": "an integer", "0c00": "an integer", "d900": "a length", "ea00010801": "a length", "fa00010500": "an extension",
		"1810020000000e7791f70100000000ffff00": "a time",
	},
}

// readTokens reads all of the next value, entering each container by its tokens.
func readTokens(d *godwit.Decoder) error {
	kind, err := d.Peek()
	end := d.EndArray
	switch {
	case err != nil:
	case kind == godwit.KindArray:
		_, err = d.BeginArray()
	case kind == godwit.KindMap:
		_, err = d.BeginMap()
		end = d.EndMap
	case kind == godwit.KindTag:
		if _, err := d.ReadTag(); err != nil {
			return err
		}
		return readTokens(d)
	case kind == godwit.KindString:
		_, err = d.ReadString()
		return err
	default:
		return d.Skip()
	}
	for err == nil && d.More() {
		err = readTokens(d)
	}
	if err != nil {
		return err
	}
	return end()
}

// everyWayToRead returns the ways in which s can read a map that has the key V.
func everyWayToRead(s subject) map[string]func([]byte) error {
	stream := func(data []byte) *godwit.Decoder { return s.decoder(iotest.OneByteReader(bytes.NewReader(data))) }
	return map[string]func([]byte) error{
		"an any":    func(data []byte) error { return s.unmarshal(data, new(any)) },
		"a field":   func(data []byte) error { return s.unmarshal(data, new(tt.Box[any])) },
		"a Raw":     func(data []byte) error { return s.unmarshal(data, new(tt.Box[godwit.Raw])) },
		"no field":  func(data []byte) error { return s.unmarshal(data, new(struct{ Other int })) },
		"a Decoder": func(data []byte) error { return stream(data).Decode(new(tt.Box[any])) },
		"Skip":      func(data []byte) error { return stream(data).Skip() },
		"tokens":    func(data []byte) error { return readTokens(stream(data)) },
		"a Codec": func(data []byte) error {
			return godwit.MustFor[tt.Box[any]](s.format, append(slices.Clip(s.options), godwit.MaxDepth(9))...).Unmarshal(data, new(tt.Box[any]))
		},
		"the first value": func(data []byte) error {
			_, err := godwit.UnmarshalFirst(s.format, append(slices.Clip(data), 0xc1, 0xff), new(any), s.options...)
			return err
		},
	}
}

func expectOffset(t *testing.T, err error, want int) {
	t.Helper()
	if e, ok := errors.AsType[*godwit.Error](err); !ok || e.Offset != int64(want) {
		t.Errorf("got %v, want the offset %d", err, want)
	}
}

func TestEveryWayToReadRefusesWhatIsNotCanonical(t *testing.T) {
	tagged.each(t, func(t *testing.T, s subject) {
		lenient, strict := everyWayToRead(s), everyWayToRead(s.with(godwit.RequireCanonical()))
		whole := s.encoded(t, map[string][]any{"V": {1, nil}})
		start := whole[:len(whole)-1]
		for way, read := range strict {
			t.Run(way, func(t *testing.T) {
				must(t, read(whole))
				for hex, words := range uncanonical[s.format] {
					data := slices.Concat(start, testkit.Hex(hex))
					must(t, lenient[way](data))
					err := read(data)
					failure{godwit.ErrSyntax, "V[1]", words + "|RequireCanonical"}.check(t, err)
					expectOffset(t, err, len(start))
				}
			})
		}
	})
}

func TestCanonicalKeysAreSortedAndUnique(t *testing.T) {
	tagged.each(t, func(t *testing.T, s subject) {
		entries := func(items ...any) []byte {
			var out bytes.Buffer
			e := s.with(godwit.Canonical()).encoder(&out)
			must(t, e.BeginMap(1), e.WriteString("V"), e.BeginMap(len(items)/2))
			for _, item := range items {
				must(t, e.Encode(item))
			}
			must(t, e.EndMap(), e.EndMap())
			return out.Bytes()
		}
		for _, read := range everyWayToRead(s.with(godwit.RequireCanonical())) {
			must(t, read(entries("a", 2, "b", 1, "aa", 0)), read(entries(math.NaN(), 1, math.NaN(), 2)))
			failure{godwit.ErrSyntax, "V.b", "out of order"}.check(t, read(entries("aa", 1, "b", 1)))
			failure{godwit.ErrSyntax, "V[1]", "out of order"}.check(t, read(entries(2, 1, 1, 1)))
			failure{godwit.ErrSyntax, "V[NaN]", "out of order"}.check(t, read(entries(math.NaN(), 2, math.NaN(), 1)))
			failure{godwit.ErrDuplicateKey, "V.a", ""}.check(t, read(entries("a", 1, "a", 2)))
		}
	})
}

func TestWhateverCanonicalWritesIsAccepted(t *testing.T) {
	count := uint64(100)
	if testing.Short() {
		count = 50
	}
	for _, f := range binary {
		for seed := range count {
			g := testkit.New(seed, testkit.ModelOf(f))
			more := testkit.Pick(g, cbor.TimeAsText(), cbor.IndefiniteLength(), binc.Symbols(), compact.Fingerprint(), godwit.StructAsArray(), godwit.Recycle())
			pair := testkit.Pair{Format: f, Options: options{godwit.Canonical(), godwit.RequireCanonical(), more}}
			pair.Check(t, g, g.Type())
			g.Lossless = true
			pair.RoundTrip(t, g, g.Type())
		}
	}
}

func TestEveryWidthOfAHeadIsCanonicalWhereItIsWritten(t *testing.T) {
	var values []any
	for shift := range 70 {
		for step := int64(-2); step <= 2; step++ {
			z := new(big.Int).Lsh(big.NewInt(1), uint(shift))
			z.Add(z, big.NewInt(step))
			values = append(values, z, new(big.Int).Neg(z))
			if n := int(z.Int64()); shift <= 16 && n >= 0 && step*step <= 1 {
				values = append(values, make([]byte, n), strings.Repeat("a", n), make([]bool, n))
			}
		}
	}
	values = append(values, time.Unix(1, 0).In(time.FixedZone("", 0)), time.Unix(-1, 1).In(time.FixedZone("", 3600)), time.Time{}, float32(0.1))
	for _, f := range binary {
		data, err := godwit.Marshal(f, values, godwit.Canonical())
		must(t, err, godwit.Unmarshal(f, data, new([]any), godwit.RequireCanonical()))
	}
}

// changesInAnAny reports whether data have an item that Canonical may write, but not from
// an any: a float32 that is written in full, or a Binc time whose zone has no offset.
func changesInAnAny(f godwit.Format, data []byte) bool {
	r := core.Format(f).Plain().NewReader().(*taggedtoken.Reader)
	r.Open(data)
	for it := new(taggedtoken.Item); f != cbor.Format && r.Read(it) == nil; {
		if it.Lead == r.Float32 || f == binc.Format && it.Kind == godwit.KindTime && bytes.HasSuffix(it.Data, []byte{0, 0}) {
			return true
		}
	}
	return false
}

func TestInputIsCanonicalIfAndOnlyIfAnAnyGivesItBack(t *testing.T) {
	count := uint64(800)
	if testing.Short() {
		count = 200
	}
	for _, f := range tagged {
		verdicts := map[bool]int{}
		reencode := func(data []byte) ([]byte, bool) {
			var v any
			if godwit.Unmarshal(f, data, &v) != nil {
				return nil, false
			}
			again, err := godwit.Marshal(f, v, godwit.Canonical())
			return again, err == nil
		}
		for seed := range count {
			w, g := foreignWriter{Rand: rand.New(rand.NewPCG(seed, 1)), t: t, format: f}, testkit.New(seed, testkit.Model{})
			foreign := w.value(int(seed % 4))
			canonical, _ := reencode(foreign)
			for _, data := range [][]byte{foreign, canonical, g.Damage(canonical), g.Damage(canonical), g.Damage(foreign)} {
				err := godwit.Unmarshal(f, data, new(godwit.Raw), godwit.RequireCanonical())
				if err == nil {
					must(t, godwit.Unmarshal(f, data, new(godwit.Raw)))
				}
				again, ok := reencode(data)
				if !ok || changesInAnAny(f, data) {
					continue
				}
				verdicts[err == nil]++
				if bytes.Equal(again, data) != (err == nil) {
					t.Fatalf("%v: %x gives %v, and is written again as %x", f, data, err, again)
				}
			}
		}
		if verdicts[true] < int(count/2) || verdicts[false] < int(count/4) {
			t.Errorf("%v: too few inputs were tried: %v", f, verdicts)
		}
	}
}

func TestCompactRefusesWhatIsNotCanonical(t *testing.T) {
	union := godwit.Union[any](godwit.Variant[bool]("1"))
	formats{compact.Format}.each(t, func(t *testing.T, s subject) {
		for _, c := range []struct {
			hex    string
			into   func() any
			fails  failure
			offset int
			option godwit.Option
		}{
			{hex: "8200", into: to[tt.Box[int]](), fails: failure{godwit.ErrSyntax, "V", "an integer"}},
			{hex: "04 00 8000", into: to[[]string](), fails: failure{godwit.ErrSyntax, "[1]", "an integer"}, offset: 2},
			{hex: "00 04 0001", into: to[big.Int](), fails: failure{godwit.ErrSyntax, "", "a big integer"}},
			{hex: "01 00", into: to[big.Int](), fails: failure{godwit.ErrSyntax, "", "a big integer"}},
			{hex: "02 01 00", into: to[time.Time](), fails: failure{godwit.ErrSyntax, "", "a time"}},
			{hex: "04 0400 0200", into: to[tt.Box[map[int]int]](), fails: failure{godwit.ErrSyntax, "V", "out of order"}, offset: 3},
			{hex: "04 0200 0202", into: to[map[int]int](), fails: failure{godwit.ErrDuplicateKey, "[1]", ""}, offset: 3},
			{hex: "06 a1 d001", into: to[tt.Box[any]](), fails: failure{godwit.ErrSyntax, "V[0]", "an integer"}, offset: 2},
			{hex: "02 02 01", into: to[any](), fails: failure{godwit.ErrSyntax, "", "label"}, option: union},
		} {
			must(t, s.with(c.option).unmarshal(testkit.Hex(c.hex), c.into()))
			strict := s.with(c.option, godwit.RequireCanonical())
			for _, err := range []error{strict.unmarshal(testkit.Hex(c.hex), c.into()), strict.decoder(bytes.NewReader(testkit.Hex(c.hex))).Decode(c.into())} {
				c.fails.check(t, err)
				expectOffset(t, err, c.offset)
			}
		}
		_, err := s.with(godwit.RequireCanonical()).decoder(strings.NewReader("\x82\x00")).ReadInt()
		failure{godwit.ErrSyntax, "", "an integer"}.check(t, err)
	})
}

func TestCanonicalCompactIsWrittenAgainAsItCame(t *testing.T) {
	accepted := 0
	for seed := range uint64(400) {
		model := testkit.ModelOf(compact.Format)
		model.NoAny, model.AnyKeys = true, false
		g := testkit.New(seed, model)
		g.Lossless = true
		typ := g.Type()
		data, err := godwit.Marshal(compact.Format, g.Value(typ), godwit.Canonical())
		must(t, err)
		for range 10 {
			damaged, v := g.Damage(data), reflect.New(typ).Interface()
			if godwit.Unmarshal(compact.Format, damaged, v, godwit.RequireCanonical()) == nil {
				accepted++
				if again, err := godwit.Marshal(compact.Format, v, godwit.Canonical()); err != nil || !bytes.Equal(again, damaged) {
					t.Fatalf("%v: %x became %x, %v", typ, damaged, again, err)
				}
			}
		}
	}
	if accepted < 100 {
		t.Errorf("only %d inputs were accepted", accepted)
	}
}

func TestTheEncodedPayloadOfAnExtensionMustBeCanonical(t *testing.T) {
	type celsius int
	extension := godwit.Extension(func(c celsius) (int, error) { return int(c), nil }, func(n int) (celsius, error) { return celsius(n), nil }, godwit.ExtNumber(5))
	formats{msgpack.Format}.each(t, func(t *testing.T, s subject) {
		s = s.with(extension, godwit.RequireCanonical())
		must(t, s.unmarshal(testkit.Hex("91 d405 01"), new([]celsius)))
		failure{godwit.ErrSyntax, "[0]", "an integer|offset 3"}.check(t, s.unmarshal(testkit.Hex("91 d505 cc01"), new([]celsius)))
	})
}

func TestAStreamGoesOnAfterAValueThatIsNotCanonical(t *testing.T) {
	formats{cbor.Format}.each(t, func(t *testing.T, s subject) {
		s = s.with(godwit.RequireCanonical(), godwit.MaxValueSize(16))
		long := slices.Concat(testkit.Hex("99 2711 1801"), make([]byte, 10_000))
		d := s.decoder(bytes.NewReader(slices.Concat(testkit.Hex("81 1801"), long, testkit.Hex("07"))))
		failure{godwit.ErrSyntax, "[0]", "offset 1"}.check(t, d.Decode(new(any)))
		count := 0
		for _, err := range godwit.DecodeSeq[int](d) { // an array is not held whole
			if count == 0 {
				failure{godwit.ErrSyntax, "[0]", "offset 6"}.check(t, err)
			} else {
				must(t, err)
			}
			count++
		}
		if last, err := d.ReadInt(); count != 10_001 || last != 7 || err != nil || d.Skip() != io.EOF {
			t.Errorf("got %d elements, and then %d, %v", count, last, err)
		}
		d.Reset(bytes.NewReader(testkit.Hex("1801")))
		failure{godwit.ErrSyntax, "", "an integer"}.check(t, d.Skip())
	})
}

func TestLookingOverInputKeepsToTheLimits(t *testing.T) {
	for _, level := range []string{"81", "a1", "c6", "a100"} {
		err := godwit.Unmarshal(cbor.Format, append(bytes.Repeat(testkit.Hex(level), 20_000), 0), new(any), godwit.RequireCanonical())
		failure{godwit.ErrLimit, "*", "MaxDepth"}.check(t, err)
	}
	endless := io.MultiReader(bytes.NewReader(testkit.Hex("9affffffff")), bytes.NewReader(make([]byte, 1<<20)))
	err := godwit.NewDecoder(cbor.Format, endless, godwit.RequireCanonical(), godwit.MaxValueSize(1000)).Skip()
	failure{godwit.ErrLimit, "*", "MaxValueSize"}.check(t, err)
}

func TestLookingOverInputAllocatesNothing(t *testing.T) {
	measures(t)
	type reading struct {
		At    time.Time
		Level float64
		Count [3]int
	}
	for _, f := range tagged {
		codec, v := godwit.MustFor[reading](f, godwit.Canonical(), godwit.RequireCanonical()), reading{time.Unix(1, 5).UTC(), 1.5, [3]int{1, -300, 1 << 30}}
		data, err := codec.Marshal(&v)
		must(t, err)
		if allocs := testing.AllocsPerRun(100, func() { err = codec.Unmarshal(data, &v) }); allocs > 0 || err != nil {
			t.Errorf("%v: got %v allocations, %v", f, allocs, err)
		}
	}
}

func TestCBORsOptionsMeanNothingToOtherFormats(t *testing.T) {
	v := struct {
		Z map[int]float32
		A time.Time
		S string
	}{map[int]float32{1: 1.5}, time.Unix(1, 0).UTC(), "\xff"}
	for _, f := range all.without(cbor.Format) {
		opts := options{cbor.DAG(), cbor.CTAP2(), cbor.RejectTags(), cbor.RejectIndefiniteLength()}
		if slices.Contains(text, f) {
			opts = append(opts, godwit.RequireCanonical())
		}
		want, wantErr := godwit.Marshal(f, v)
		got, err := godwit.Marshal(f, v, opts...)
		must(t, wantErr, err, godwit.Unmarshal(f, want, zeroLike(v), opts...))
		expectBytes(t, got, want)
	}
}

func TestDAGWidensTheFloatsOfEveryBackEnd(t *testing.T) {
	formats{cbor.Format}.each(t, func(t *testing.T, s subject) {
		v := make([]tt.Numbers, 100)
		for i := range v {
			v[i].F32, v[i].F64 = 0.1*float32(i), -float64(i)
		}
		var back []tt.Numbers
		s = s.with(cbor.DAG())
		must(t, s.unmarshal(s.encoded(t, &v), &back))
		v[0].F64 = 0
		expect(t, back, v)
		v[7].F64 = math.Inf(1)
		_, err := s.marshal(&v)
		failure{godwit.ErrUnsupported, "[7].F64", "infinity"}.check(t, err)
	})
}

func TestWhatAFormerTypeWroteMustBeCanonicalToo(t *testing.T) {
	formerly := compact.Formerly(func(old *int, now *tt.Box[int]) error {
		now.V = *old
		return nil
	})
	formats{compact.Format}.each(t, func(t *testing.T, s subject) {
		data := s.with(compact.Fingerprint()).encoded(t, 1)
		s = s.with(compact.Fingerprint(), formerly, godwit.RequireCanonical())
		must(t, s.unmarshal(data, new(tt.Box[int])))
		failure{godwit.ErrSyntax, "", "an integer"}.check(t, s.unmarshal(append(data[:8:8], 0x82, 0), new(tt.Box[int])))
	})
}

func TestAllThatGetIsGivenMustBeCanonical(t *testing.T) {
	formats{cbor.Format}.each(t, func(t *testing.T, s subject) {
		opts := s.with(godwit.RequireCanonical()).options
		for _, path := range []string{"a", "b[0]"} {
			_, err := godwit.Get[int](s.format, testkit.Hex("a2 6161 01 6162 81 01"), path, opts...)
			must(t, err)
			_, err = godwit.Get[int](s.format, testkit.Hex("a2 6161 01 6162 81 1801"), path, opts...)
			failure{godwit.ErrSyntax, "b[0]", "an integer|offset 7"}.check(t, err)
		}
	})
}
