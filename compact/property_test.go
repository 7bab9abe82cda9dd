package compact_test

import (
	"reflect"
	"testing"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/compact"
	"github.com/godwit-codec/godwit/internal/testkit"
)

var optionSets = [][]godwit.Option{
	nil,
	{godwit.Canonical()},
	{godwit.Canonical(), compact.Fingerprint(), godwit.ZeroCopy()},
	{godwit.ValidateUTF8(), godwit.RejectDuplicateKeys(), godwit.NoSlabs()},
	{godwit.Canonical(), godwit.MaxDepth(3)},
	{godwit.Canonical(), godwit.MaxMemory(200), godwit.LargeSlabs()},
	{godwit.MaxValueSize(40), godwit.TimeAs(godwit.TimeUnixMilli)},
}

func TestEngineAgreesWithReference(t *testing.T) {
	for seed := range uint64(seeds) {
		g := testkit.New(seed, testkit.ModelOf(compact.Format))
		testkit.Pair{Format: compact.Format, Options: optionSets[seed%uint64(len(optionSets))]}.Check(t, g, g.Type())
	}
}

const seeds = 420

func TestRandomValuesRoundTrip(t *testing.T) {
	for seed := range uint64(seeds) {
		g := testkit.New(seed, testkit.ModelOf(compact.Format))
		g.Lossless = true
		testkit.Pair{Format: compact.Format, Options: optionSets[seed%3]}.RoundTrip(t, g, g.Type())
	}
}

func FuzzUnmarshal(f *testing.F) {
	for i, c := range golden {
		f.Add(fromHex(f, c.bytes), uint8(i), uint8(0))
	}
	// A small memory limit keeps the elements that take no input from slowing the search.
	always := []godwit.Option{shapes, godwit.MaxMemory(1 << 20)}
	f.Fuzz(func(t *testing.T, data []byte, kind, options uint8) {
		typ := testkit.New(uint64(kind), testkit.ModelOf(compact.Format)).Type()
		if int(kind) < len(golden) {
			typ = reflect.TypeOf(golden[kind].value).Elem()
		}
		pair := testkit.Pair{Format: compact.Format, Options: append(always[:2:2], optionSets[int(options)%len(optionSets)]...)}
		target := func() any { return reflect.New(typ).Interface() }
		pair.Stream(t, data, target)
		if v, err := pair.Unmarshal(t, data, target); err == nil {
			_, _ = pair.Marshal(t, v)
		}
	})
}
