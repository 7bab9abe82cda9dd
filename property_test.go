package godwit_test

import (
	"testing"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/binc"
	"github.com/godwit-codec/godwit/cbor"
	"github.com/godwit-codec/godwit/internal/testkit"
	"github.com/godwit-codec/godwit/msgpack"
	"github.com/godwit-codec/godwit/simple"
)

func TestRandomValuesComeBack(t *testing.T) {
	for _, f := range []godwit.Format{msgpack.Format, cbor.Format, binc.Format, simple.Format} {
		t.Run(f.String(), func(t *testing.T) {
			for seed := range uint64(300) {
				g := testkit.New(seed, testkit.ModelOf(f))
				testkit.Pair{Format: f}.Check(t, g, g.Type())
				g.Lossless = true
				testkit.Pair{Format: f}.RoundTrip(t, g, g.Type())
			}
		})
	}
}
