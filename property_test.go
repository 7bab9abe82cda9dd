package godwit_test

import (
	"flag"
	"fmt"
	"slices"
	"testing"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/binc"
	"github.com/godwit-codec/godwit/cbor"
	"github.com/godwit-codec/godwit/compact"
	"github.com/godwit-codec/godwit/internal/testkit"
	tt "github.com/godwit-codec/godwit/internal/testtypes"
	"github.com/godwit-codec/godwit/json"
)

var (
	firstSeed = flag.Uint64("seed", 0, "the first seed of the property tests")
	seedCount = flag.Uint64("seeds", 200, "how many seeds the property tests try in each format")
)

// eachSeed runs test for every format and seed.
func eachSeed(t *testing.T, test func(*testing.T, godwit.Format, *testkit.Gen)) {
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
		{godwit.StructAsArray(), godwit.NoSlabs()},
		{godwit.RejectUnknownFields(), godwit.RejectDuplicateKeys(), godwit.MatchCase()},
		{godwit.ZeroCopy(), json.UnsortedMaps()},
		{godwit.LargeSlabs(), cbor.TimeAsText(), compact.Fingerprint()},
		{binc.Symbols(), cbor.IndefiniteLength(), json.Indented(" ", "\t"), json.NoHTMLEscape()},
	}
	everyOption = slices.Concat(losslessOptions, []options{
		{godwit.OmitEmpty(), godwit.NilAsEmpty()},
		{godwit.ValidateUTF8(), godwit.RejectUnknownFields()},
		{godwit.MaxDepth(3)},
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

// These types are the ones that have generated code.
func TestBackEndsAgreeOnNamedTypes(t *testing.T) {
	types := testkit.TypesOf(
		tt.Ferry{}, tt.CrewFirst{}, tt.Pin{}, tt.Rivals{}, tt.Cased{}, tt.Names{}, tt.Tags{}, tt.Quoted{}, tt.Empties{}, tt.Zeros{},
		tt.List{}, tt.Even{}, tt.Chain{}, tt.Collections{}, tt.Counter{}, tt.Directory{}, tt.Graded{}, tt.Hooked{}, []tt.Route{},
		tt.Tuple{}, tt.Claims{}, tt.Sparse{}, tt.Inlined{}, tt.Login{}, tt.Open{}, tt.Event{}, tt.Numbers{}, tt.Order{}, tt.Order{})
	eachSeed(t, func(t *testing.T, f godwit.Format, g *testkit.Gen) {
		testkit.Pair{Format: f, Options: testkit.Pick(g, everyOption...)}.Check(t, g, testkit.Pick(g, types...))
	})
}
