package conformance_test

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/binc"
	"github.com/godwit-codec/godwit/cbor"
	"github.com/godwit-codec/godwit/compact"
	tt "github.com/godwit-codec/godwit/internal/conformance/testtypes"
	"github.com/godwit-codec/godwit/internal/testkit"
	"github.com/godwit-codec/godwit/json"
	"github.com/godwit-codec/godwit/kv"
)

var (
	firstSeed = flag.Uint64("seed", 0, "the first seed of the property tests")
	seedCount = flag.Uint64("seeds", 150, "how many seeds the property tests try in each format")
)

// eachSeed runs test for every format and seed.
func eachSeed(t *testing.T, test func(*testing.T, godwit.Format, *testkit.Gen)) {
	t.Parallel()
	for _, f := range all {
		t.Run(f.String(), func(t *testing.T) {
			for i := range *seedCount {
				seed := *firstSeed + i
				t.Run(fmt.Sprint(seed), func(t *testing.T) { test(t, f, testkit.New(seed, testkit.ModelOf(f))) })
			}
		})
	}
}

// An option of one format has no effect on the others, so all share these sets.
var (
	losslessOptions = []options{
		nil, nil, nil,
		{godwit.Canonical()},
		{godwit.Canonical(), godwit.RequireCanonical()},
		{godwit.StructAsArray(), godwit.NoSlabs()},
		{godwit.RejectUnknownFields(), godwit.RejectDuplicateKeys(), godwit.MatchCase()},
		{godwit.ExactKinds()},
		{godwit.ExactKinds(), godwit.RejectUnknownFields(), godwit.RejectDuplicateKeys(), godwit.StructAsArray()},
		{godwit.ZeroCopy(), json.UnsortedMaps()},
		{godwit.LargeSlabs(), cbor.TimeAsText(), compact.Fingerprint()},
		{binc.Symbols(), cbor.IndefiniteLength(), json.Indented(" ", "\t"), json.NoHTMLEscape()},
	}
	everyOption = slices.Concat(losslessOptions, []options{
		{godwit.OmitEmpty(), godwit.NilAsEmpty()},
		{godwit.ValidateUTF8(), godwit.RejectUnknownFields()},
		{godwit.Strict()},
		{godwit.RequireCanonical(), godwit.Canonical(), cbor.DAG()},
		{godwit.MaxDepth(3)},
		{godwit.MaxMemory(400), godwit.MaxValueSize(500)},
		{godwit.TimeAs(godwit.TimeUnixMilli), json.UseNumber(), json.LargeIntsAsStrings()},
		{godwit.Canonical(), binc.Symbols(), godwit.Extension(
			func(n int64) ([]int32, error) { return []int32{int32(n)}, nil },
			func(parts []int32) (int64, error) { return int64(len(parts)), nil },
			godwit.TagNumber(1000), godwit.ExtNumber(1))},
	})
)

func TestRandomValuesComeBack(t *testing.T) {
	eachSeed(t, func(t *testing.T, f godwit.Format, g *testkit.Gen) {
		g.Lossless = true
		testkit.Pair{Format: f, Options: testkit.Pick(g, losslessOptions...)}.RoundTrip(t, g, g.Type())
	})
}

func TestBackEndsAgreeOnRandomTypes(t *testing.T) {
	eachSeed(t, func(t *testing.T, f godwit.Format, g *testkit.Gen) {
		testkit.Pair{Format: f, Options: testkit.Pick(g, everyOption...)}.Check(t, g, g.Type())
	})
}

// Engines keep sets of fields in words, and flatten only so many.
func TestWideStructsComeBack(t *testing.T) {
	t.Parallel()
	for _, f := range all {
		g := testkit.New(1, testkit.ModelOf(f))
		g.Lossless = true
		for _, width := range []int{15, 16, 24, 64, 65, 128, 256, 257} {
			fields := make([]reflect.StructField, width)
			for i := range fields {
				fields[i] = reflect.StructField{Name: fmt.Sprint("F", i), Type: testkit.Pick(g, testkit.TypesOf(0, "", false, tt.Row{}, []int8{})...)}
			}
			for _, opts := range []options{nil, {godwit.OmitEmpty()}, {godwit.StructAsArray()}} {
				pair := testkit.Pair{Format: f, Options: opts}
				pair.Check(t, g, reflect.StructOf(fields))
			}
			testkit.Pair{Format: f}.RoundTrip(t, g, reflect.StructOf(fields))
		}
	}
}

// namedTypes are the ones that have generated code, in the generatedFormats, and the maps that have loops of their own.
var namedTypes = testkit.TypesOf(
	tt.Ferry{}, tt.CrewFirst{}, tt.Pin{}, tt.Rivals{}, tt.Cased{}, tt.Names{}, tt.Tags{}, tt.Quoted{}, tt.Empties{}, tt.Zeros{},
	tt.List{}, tt.Even{}, tt.Chain{}, tt.Collections{}, tt.Counter{}, tt.Directory{}, tt.Graded{}, tt.Hooked{}, []tt.Route{},
	tt.Tuple{}, tt.Claims{}, tt.Sparse{}, tt.Inlined{}, tt.Login{}, tt.Open{}, tt.Event{}, tt.Numbers{}, tt.Order{}, tt.Order{},
	map[string]string{}, map[string][]string{}, map[string]any{})

func TestBackEndsAgreeOnNamedTypes(t *testing.T) {
	eachSeed(t, func(t *testing.T, f godwit.Format, g *testkit.Gen) {
		testkit.Pair{Format: f, Options: testkit.Pick(g, everyOption...)}.Check(t, g, testkit.Pick(g, namedTypes...))
	})
}

func TestBackEndsAgreeOnAnExtensionThatIsCutShort(t *testing.T) {
	type reading struct{ Level, Peak int }
	asText := godwit.Extension(func(n int) (string, error) { return fmt.Sprint(n), nil }, strconv.Atoi)
	for _, f := range all {
		pair := testkit.Pair{Format: f, Options: options{asText, godwit.ValidateUTF8()}}
		data, err := pair.Marshal(t, &reading{123456, 789})
		must(t, err)
		_, _ = pair.Unmarshal(t, bytes.Replace(data, []byte("3"), []byte{0xff}, 1), to[reading]())
		for end := range data {
			_, _ = pair.Unmarshal(t, testkit.Exact(data[:end]), to[reading]())
		}
	}
}

// A struct of scalars is first read with no Reader, by a loop of its own.
func TestBackEndsAgreeOnADamagedFlatMessage(t *testing.T) {
	type flat struct {
		Sent   time.Time
		Name   string
		Ready  bool
		Level  int8
		Port   uint16
		Delta  int32
		Serial uint64
		Weight float64
		Note   string
		Seen   time.Time
		Last   int64
	}
	at := time.Date(2031, 5, 6, 7, 8, 9, 123456789, time.UTC)
	values := []flat{{}, {at, "né", true, -3, 65535, -70000, 1 << 63, 2.5, strings.Repeat("n", 70), at.Truncate(time.Second), 1 << 40}}
	for _, f := range all {
		for _, opts := range []options{nil, {godwit.ValidateUTF8()}} {
			pair := testkit.Pair{Format: f, Options: opts}
			for _, value := range values {
				data, err := pair.Marshal(t, &value)
				must(t, err)
				got, err := pair.Unmarshal(t, data, to[flat]())
				must(t, err)
				expect(t, got.(*flat).Last, value.Last)
				for k := range data {
					_, _ = pair.Unmarshal(t, data[:k], to[flat]())
					for _, flip := range []byte{0x01, 0x04, 0x80} {
						damaged := slices.Clone(data)
						damaged[k] ^= flip
						_, _ = pair.Unmarshal(t, damaged, to[flat]())
					}
				}
			}
		}
	}
}

// A long list of times is written by a loop of its own.
func TestBackEndsAgreeOnALongListOfTimes(t *testing.T) {
	times := make([]time.Time, 40)
	for i := range times[1:] {
		times[i] = time.Unix(int64(i-9)<<30, int64(i%3)*1001).In([]*time.Location{time.UTC, time.FixedZone("", 5400)}[i%2])
	}
	for _, f := range all.without(kv.Format) {
		pair := testkit.Pair{Format: f}
		data, err := pair.Marshal(t, &times)
		must(t, err)
		got, err := pair.Unmarshal(t, data, to[[]time.Time]())
		must(t, err)
		expect(t, slices.EqualFunc(*got.(*[]time.Time), times, time.Time.Equal), true)

		_, err = pair.Marshal(t, append(slices.Clone(times), time.Date(12000, 1, 1, 0, 0, 0, 1, time.UTC)))
		if e, failed := errors.AsType[*godwit.Error](err); failed && e.Path != "[40]" || !failed && f == cbor.Format {
			t.Errorf("%v: a time that text cannot hold gives %v", f, err)
		}
	}
}
